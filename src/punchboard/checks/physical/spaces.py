"""Checks spaces against their board, against each other, and against what they hold."""

from collections.abc import Iterator
from functools import lru_cache

from punchboard.diagnostics import Location, Related, Report
from punchboard.geometry import Box, Matrix, Path, Size, polygons
from punchboard.model.game import Game
from punchboard.model.markers import Marker, Standee
from punchboard.model.pieces import Board, Piece, PieceSet
from punchboard.model.spaces import Space
from punchboard.pieces.outline import cut_shape
from punchboard.pieces.spaces import space_box, space_outline, space_path, space_turn
from punchboard.pieces.standees import footprint
from punchboard.units import dimensions

_SLACK = 0.1  # mm


def check_spaces(game: Game, report: Report) -> None:
    for board in game.boards_and_mats.values():
        # The spaces of a grid or a numbered track share one place in the file, and never overlap.
        families: dict[Location, list[tuple[Box, Space]]] = {}
        for space in board.spaces.values():
            if not space.size.width:  # its track has no room, which is an error already
                continue
            bounds = space_box(space).transformed(space_turn(space))
            families.setdefault(space.at, []).append((bounds, space))
        shape = cut_shape(board.outline, Report(), board.root)
        trim = polygons.region(shape.trim, even_odd=True)
        whole = Box(0.0, 0.0, *shape.size) if shape.path is None and not shape.holes else None
        earlier: list[tuple[Box, Space]] = []
        for family in families.values():
            off_board = [
                space
                for bounds, space in family
                if not (whole and whole.contains(bounds))
                and not polygons.contains(trim, space_outline(space), _SLACK)
            ]
            if off_board:
                _off_board(board, shape.size, off_board, report)
            for space, other in _overlaps(family, earlier):
                report.warning(
                    "spaces-overlap",
                    f'spaces "{other.id}" and "{space.id}" of {board.kind} "{board.root}" overlap',
                    space.at,
                    hint="move one, or make it smaller; at is a space's centre",
                    related=[Related(f'"{other.id}" is here', other.at)],
                    subject=board.root,
                )
                break
            earlier += family
            # Of the spaces that hold the same things, the smallest speaks for all.
            by_size = sorted((space for _, space in family), key=lambda space: sum(space.size))
            for space in {space.holds: space for space in reversed(by_size)}.values():
                _check_holdings(game, board, space, report)


def _off_board(board: Board, size: Size, spaces: list[Space], report: Report) -> None:
    more = f", as do {len(spaces) - 1} more" if len(spaces) > 1 else ""
    report.warning(
        "space-off-board",
        f'space "{spaces[0].id}" reaches past the edge of {board.kind} "{board.root}"{more}',
        spaces[0].at,
        hint=f"the {board.kind} is {dimensions(size)} mm, and at is a space's centre",
        related=[Related(f"the {board.kind}'s size is set here", board.outline.at)],
        subject=board.root,
    )


def _overlaps(
    family: list[tuple[Box, Space]], earlier: list[tuple[Box, Space]]
) -> Iterator[tuple[Space, Space]]:
    for bounds, space in family:
        for other_bounds, other in earlier:
            if bounds.overlaps(other_bounds, _SLACK):
                both = polygons.intersection(space_outline(space), space_outline(other))
                if polygons.offset(both, -_SLACK):
                    yield space, other


def _check_holdings(game: Game, board: Board, space: Space, report: Report) -> None:
    box = space_box(space)
    room = space_path(space, Box(-box.width / 2, -box.height / 2, *box.size))
    for holding in space.holds:
        for held in game.find(holding.what.text)[:1]:
            pieces = held.pieces if isinstance(held, PieceSet) else (held,)
            for piece in {id(piece.outline): piece for piece in pieces}.values():
                if size := _size_if_too_big(piece, room):
                    what = f"a {piece.kind} of" if piece is not held else piece.kind
                    what = f"the base of {what}" if _standee(piece) else what
                    report.warning(
                        "too-big-for-space",
                        f'{what} "{held.id}" ({dimensions(size)} mm) does not fit in space '
                        f'"{space.id}" (a {space.shape} of {dimensions(box.size)} mm)',
                        space.at,
                        hint=f"make the space larger, or the {piece.kind} smaller",
                        related=[Related("its size is set here", piece.outline.at)],
                        subject=board.root,
                    )


def _standee(piece: Piece) -> Standee | None:
    return piece.standee if isinstance(piece, Marker) else None


def _size_if_too_big(piece: Piece, room: Path) -> Size | None:
    """Returns the piece's size if it fits the room at no angle, and else None."""
    shape = cut_shape(piece.outline, Report(), "")
    if standee := _standee(piece):
        base = footprint(standee, shape.size)
        return None if _fits(base, room) else base.bounds().size
    return None if _fits(shape.path or shape.trim, room) else shape.size


@lru_cache(maxsize=256)
def _fits(piece: Path, room: Path) -> bool:
    body, inside = polygons.region(piece, tolerance=0.02), polygons.region(room, tolerance=0.02)
    if polygons.area(body) > polygons.area(inside) * 1.02:
        return False
    corners = [point for loop in body.loops for point in loop]
    # A triangle sits best in a circle on the mean of its corners.
    x, y = (sum(parts) / len(corners) for parts in zip(*corners, strict=True))
    for angle in (0, 90, *range(15, 180, 15)):
        turn = Matrix.rotation(angle)
        turned = body.transformed(turn)
        for dx, dy in (turned.bounds.centre, turn.apply((x, y))):
            if polygons.contains(inside, turned.transformed(Matrix.translation(-dx, -dy)), _SLACK):
                return True
    return False
