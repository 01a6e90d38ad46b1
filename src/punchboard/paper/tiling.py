"""Cuts a piece that is larger than the paper into overlapping tiles, at true size."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from punchboard.diagnostics import Fault
from punchboard.drawing import Drawing, DrawnPiece
from punchboard.geometry import Box, Path, Seams, Size
from punchboard.limits import TILES
from punchboard.paper.sheet import (
    CAPTION,
    OVERLAP,
    SLACK,
    PagePlacement,
    PageTile,
    PieceCopy,
    PrintSettings,
    SheetSide,
    onto,
)
from punchboard.units import column_letter, decimal


class Tiling(NamedTuple):
    seams: Seams  # as seen from the front
    turned: bool
    area: Box  # of the page, in which a tile is centred

    @property
    def tile_count(self) -> int:
        return (len(self.seams.x) + 1) * (len(self.seams.y) + 1)


def tiling(piece: DrawnPiece, settings: PrintSettings) -> Tiling:
    """Chooses the fewest tiles and, of those, the best seams and then the most margin.

    It raises Fault if the designer's own seams leave a tile that is too large for the paper.
    """
    tight = settings.trim_area
    captioned = tight._replace(height=tight.height - CAPTION - 0.5)
    size, choices = piece.front.size, []
    for area in (settings.roomy(tight), captioned, tight):
        for turned in (False, True) if min(area.size) > 2 * OVERLAP else ():
            room = _room(area, turned)
            seams = Seams(*(piece.seams[i] or _even(size[i], room[i]) for i in (0, 1)))
            if all(_longest(seams[i], size[i]) <= room[i] + SLACK for i in (0, 1)):
                choices.append(Tiling(seams, turned, area))
    if not choices:
        raise _too_far_apart(piece, tight)
    fewest = min(choice.tile_count for choice in choices)
    choices = [choice for choice in choices if choice.tile_count == fewest]
    if fewest > TILES.most:
        return choices[0]
    # No seam is worth the caption that names the tile.
    choices = [choice for choice in choices if choice.area != tight] or choices

    from punchboard.paper.seams import best_seams, obstacles

    avoided, half, costed = obstacles(piece), OVERLAP / 2, []
    for choice in choices:
        total, found = 0.0, list(choice.seams)
        for axis, side in enumerate(_room(choice.area, choice.turned)):
            if not piece.seams[axis]:
                span = half, size[axis] - half, side - OVERLAP
                cost, places = best_seams(avoided, axis, found[axis], *span)
                total, found[axis] = total + cost, tuple(places)
        costed.append((round(total), choice._replace(seams=Seams(*found))))
    return min(costed, key=lambda pair: pair[0])[1]


def tiles(drawing: Drawing, seams: Seams) -> list[PageTile]:
    """Returns the tiles row by row, without those that miss the piece's outline."""
    found = []
    for row, (top, bottom, y0, y1) in enumerate(_spans(seams.y, drawing.size.height)):
        for column, (left, right, x0, x1) in enumerate(_spans(seams.x, drawing.size.width)):
            own = Box(left, top, right - left, bottom - top)
            shown = Box(x0, y0, x1 - x0, y1 - y0)
            if _holds_some(drawing, own):
                found.append(PageTile(f"{column_letter(column)}{row + 1}", own, shown))
    return found


def tiled(copies: Iterable[PieceCopy], settings: PrintSettings) -> Iterator[SheetSide]:
    plans: dict[int, Tiling] = {}
    for copy in copies:
        if id(copy.piece) not in plans:
            plans[id(copy.piece)] = tiling(copy.piece, settings)
        seams, turned, area = plans[id(copy.piece)]
        if copy.face == "back":
            seams = seams._replace(x=tuple(copy.drawing.size.width - at for at in seams.x[::-1]))
        for tile in tiles(copy.drawing, seams):
            box = Box.centred(area.centre, *_room(tile.shown, turned))
            yield SheetSide((PagePlacement(copy, onto(tile.shown, box, turned), box, tile),))


def _room(area: Box, turned: bool) -> Size:
    return Size(area.height, area.width) if turned else area.size


def _even(length: float, room: float) -> tuple[float, ...]:
    """Returns the fewest seams, spread so that all tiles are of one size."""
    count = max(1, ceil((length - OVERLAP - SLACK) / (room - OVERLAP)))
    return tuple(i * (length - OVERLAP) / count + OVERLAP / 2 for i in range(1, count))


def _spans(seams: Sequence[float], length: float) -> list[tuple[float, float, float, float]]:
    """Returns where each tile starts and ends: first between its seams, then with the overlap."""
    return [
        (start, end, max(start - OVERLAP / 2, 0.0), min(end + OVERLAP / 2, length))
        for start, end in pairwise((0.0, *seams, length))
    ]


def _longest(seams: Sequence[float], length: float) -> float:
    return max(end - start for _, _, start, end in _spans(seams, length))


def _too_far_apart(piece: DrawnPiece, area: Box) -> Fault:
    size = piece.front.size
    longest = [decimal(_longest(piece.seams[i], size[i]), 1) for i in (0, 1) if piece.seams[i]]
    short, long = (decimal(floor(side - OVERLAP)) for side in sorted(area.size))
    return Fault(
        "impossible-size",
        f'the seams of "{piece.name}" leave a tile of {" × ".join(longest)} mm with its overlap, '
        "which does not fit on the paper",
        piece.seams_at,
        hint=f"keep them at most {short} mm apart one way and {long} mm the other, "
        "or use larger --paper",
    )


def _holds_some(drawing: Drawing, box: Box) -> bool:
    if drawing.outline is None:
        return True
    from punchboard.geometry.polygons import intersection

    return bool(intersection(drawing.trim, Path.rect(box)))
