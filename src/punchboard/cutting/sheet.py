"""Lists what a laser does to one sheet of stock, in the order that it does it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from punchboard.cutting.areas import Line
from punchboard.cutting.parts import CutPart, PartFace
from punchboard.geometry import Box, Matrix, Point, Size, polygons
from punchboard.geometry.box_index import BoxIndex
from punchboard.geometry.polygons import UNITS, Region

Loop = Sequence[Point]  # closed, without repeating its first point


class LaserSheet(NamedTuple):
    size: Size
    engravings: Sequence[Sequence[Loop]] = ()  # one area for each part, with its counters
    scores: Sequence[Line] = ()
    holes: Sequence[Loop] = ()
    outlines: Sequence[Loop] = ()
    slits: Sequence[Line] = ()  # open cuts, which are made before the holes
    guides: Sequence[Line] = ()  # which place the file, and are not worked

    def framed(self) -> "LaserSheet":
        """Adds the sheet's edge as a guide, for software that centres what it imports."""
        corners = Box(0.0, 0.0, *self.size).corners
        return self._replace(guides=[[*corners, corners[0]], *self.guides])


class PlacedPart(NamedTuple):
    part: CutPart
    path: Region  # of the beam
    matrix: Matrix


def front_sheet(size: Size, placed: Sequence[PlacedPart]) -> LaserSheet:
    holes, outlines = cutting_order([(path, matrix) for _, path, matrix in placed])
    faces = surface(size, [(part.front, matrix) for part, _, matrix in placed])
    slits = [[*map(matrix.apply, line)] for part, _, matrix in placed for line in part.slits]
    return faces._replace(holes=holes, outlines=outlines, slits=slits)


def back_sheet(size: Size, placed: Sequence[PlacedPart]) -> LaserSheet | None:
    """Returns the work on the sheet once it is turned from left to right. Nothing is cut again."""
    faces = [
        (part.back, part.flip.then(matrix).then(Matrix.mirroring(size.width)))
        for part, _, matrix in placed
        if part.back
    ]
    return surface(size, faces) if faces else None


def turned_over(front: LaserSheet, back: LaserSheet) -> LaserSheet:
    """Returns the back as it looks, with the cuts that come through from the front."""
    holes, outlines = (
        [[(front.size.width - x, y) for x, y in loop] for loop in loops]
        for loops in (front.holes, front.outlines)
    )
    return back._replace(holes=holes, outlines=outlines)


def surface(size: Size, faces: Sequence[tuple[PartFace, Matrix]]) -> LaserSheet:
    return LaserSheet(
        size,
        [_loops(face.engraving.rings, matrix) for face, matrix in faces if face.engraving],
        [[*map(matrix.apply, line)] for face, matrix in faces for line in face.scores],
    )


def cutting_order(placed: Sequence[tuple[Region, Matrix]]) -> tuple[list[Loop], list[Loop]]:
    """Returns the inner loops, smallest first so that none falls out uncut, and the outer ones.

    The outline of a part that lies in another's hole is an inner loop.
    """
    holes = [hole.transformed(matrix) for path, matrix in placed for hole in path.holes]
    index = BoxIndex((hole.bounds, hole) for hole in holes)
    inner: list[tuple[float, Loop]] = []
    outer: list[Loop] = []
    for path, matrix in placed:
        for ring, loop in zip(path.rings, _loops(path.rings, matrix), strict=True):
            area, at = polygons.area(Region([ring])), loop[0]
            if area < 0 or any(hole.covers(at) for hole in index.at(at)):
                inner.append((abs(area), loop))
            else:
                outer.append(loop)
    return [loop for _, loop in sorted(inner, key=lambda each: each[0])], outer


def _loops(rings: Iterable[polygons.Ring], matrix: Matrix) -> list[Loop]:
    a, b, c, d, e, f = Matrix.scaling(1 / UNITS).then(matrix)
    return [[(a * x + c * y + e, b * x + d * y + f) for x, y in ring] for ring in rings]
