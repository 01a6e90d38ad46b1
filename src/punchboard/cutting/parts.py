"""Describes a piece as a machine makes it: the material that stays, and the work on each face."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from punchboard.cutting.areas import Line, PaintedArea, length, painted_areas
from punchboard.cutting.engraving import engrave
from punchboard.drawing import Drawing, DrawnPiece
from punchboard.geometry import Box, Matrix, Path, Point, polygons
from punchboard.geometry.polygons import Region

_EDGE = 0.02  # mm: a line this near the cut lies on it
_SPECK = 0.004  # mm²: less than any beam can burn or spare


class PartFace(NamedTuple):
    engraving: Region = Region()
    scores: Sequence[Line] = ()
    skipped_picture: bool = False


class CutPart(NamedTuple):
    piece: DrawnPiece
    material: Region  # at its finished size
    front: PartFace
    back: PartFace | None  # as seen after turning the part over from left to right
    slits: Sequence[Line] = ()

    @property
    def flip(self) -> Matrix:
        """Returns the transform that takes the back's coordinates to the front's, and back."""
        return Matrix.mirroring(self.piece.front.size.width)


def make_part(piece: DrawnPiece) -> CutPart:
    art = painted_areas(piece.front.items)
    stock = material(piece.front, art)
    front = _face(art, stock)
    if folds := lines_of(piece.front.folds):
        front = front._replace(scores=[*front.scores, *folds])
    part = CutPart(piece, stock, front, None, lines_of(piece.front.slits))
    if piece.back:
        back = _face(painted_areas(piece.back.items), stock.transformed(part.flip))
        if back.engraving or back.scores:
            return part._replace(back=back)
    return part


def lines_of(paths: Iterable[Path]) -> list[Line]:
    return [line for path in paths for line in path.flattened(polygons.TOLERANCE)]


def material(drawing: Drawing, art: Iterable[PaintedArea]) -> Region:
    """Returns the trim less what the layout cuts out. An open cut line leaves a slot."""
    trim = polygons.region(drawing.trim, even_odd=True)
    removed = []
    for painted in art:
        if painted.role != "cut":
            continue
        shape = painted.area
        unbroken = painted.kind == "line" and painted.dashes is painted.lines
        if unbroken and all(map(_closed, painted.lines)):
            shape = painted.clipped(polygons.enclosed(painted.lines, even_odd=True))
        if not polygons.contains(shape, trim):  # the outline itself is cut in any case
            removed.append(shape)
    if not removed:
        return trim
    rest = polygons.difference(trim, *removed)
    return Region([ring for ring in rest.rings if _wide(ring)])


def _wide(ring: polygons.Ring) -> bool:
    """Tells a real ring from the sliver left between two edges that were meant to be one."""
    return abs(Region([ring]).thickness) > 2 * polygons.TOLERANCE


def _closed(line: Line) -> bool:
    return len(line) > 3 and line[0] == line[-1]


def _face(art: Sequence[PaintedArea], stock: Region) -> PartFace:
    engraving = engrave(art, stock)
    burnt = polygons.without_specks(polygons.intersection(engraving.area(), stock), _SPECK)
    return PartFace(burnt, _scores(art, stock), bool(engraving.skipped))


def _scores(art: Iterable[PaintedArea], stock: Region) -> list[Line]:
    """Returns the lines to score. A shared stretch is scored once, and none along the cut."""
    scored = [painted for painted in art if painted.role == "score"]
    if not scored:
        return []
    inside = polygons.offset(stock, -_EDGE, "miter")
    found: list[Line] = []
    done: set[frozenset[Point]] = set()

    def is_new(stretch: tuple[Point, Point]) -> bool:
        key = frozenset((round(x, 2), round(y, 2)) for x, y in stretch)
        new = key not in done
        done.add(key)
        return new

    for painted in scored:
        lines = painted.dashes
        for window in (*painted.windows, inside):
            lines = [part for line in lines for part in _inside(line, window)]
        for line in lines:
            for new, group in groupby(pairwise(line), is_new):
                if new:
                    stretches = list(group)
                    found.append([stretches[0][0], *(end for _, end in stretches)])
    return found


def _inside(line: Line, window: Region) -> Sequence[Line]:
    # Clipper drops the last side of an open path that ends on its start, so that goes in halves.
    halves = [line[:2], line[1:]] if _closed(line) else [line]
    parts = polygons.lines_within(halves, window.near(Box.around(line)))
    return [line] if abs(length(parts) - length([line])) < 1e-2 else parts
