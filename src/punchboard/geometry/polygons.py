"""Unites, subtracts and offsets areas of the plane. Only this module knows Clipper.

Every function takes a `Region` or a `Path`. A path is filled by the even-odd rule, as a piece's
trim is; `region(path)` fills one by the non-zero rule, as text and most art need.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, Literal

import pyclipper

from punchboard.frozen import frozen
from punchboard.geometry.box_index import BoxIndex
from punchboard.geometry.path import Path
from punchboard.geometry.plane import Box, Matrix, Point

TOLERANCE = 0.002  # mm by which a chord may leave its curve
UNITS = 10_000  # to the mm
_FARTHEST = 10**15  # Clipper aborts the process on a coordinate past 2^62

Ring = Sequence[Sequence[int]]
Join = Literal["miter", "round", "bevel"]
Cap = Literal["butt", "round", "square"]

_JOINS = {"miter": pyclipper.JT_MITER, "round": pyclipper.JT_ROUND, "bevel": pyclipper.JT_SQUARE}
_CAPS = {
    "butt": pyclipper.ET_OPENBUTT,
    "round": pyclipper.ET_OPENROUND,
    "square": pyclipper.ET_OPENSQUARE,
}


@frozen(eq=False)
class Region:
    """A Region is rings that do not cross, in `UNITS`. Outlines run clockwise, and holes do not."""

    rings: Sequence[Ring] = ()

    def __bool__(self) -> bool:
        return bool(self.rings)

    @property
    def loops(self) -> list[list[Point]]:
        """Returns the rings in mm. The first point of each is not repeated."""
        return _in_mm(self.rings)

    @property
    def path(self) -> Path:
        return Path.joined(map(Path.polygon, self.loops))

    @cached_property
    def bounds(self) -> Box:
        xs, ys = zip(*chain.from_iterable(self.rings or [[(0, 0)]]), strict=True)
        x, y = min(xs), min(ys)
        return Box(x / UNITS, y / UNITS, (max(xs) - x) / UNITS, (max(ys) - y) / UNITS)

    @cached_property
    def perimeter(self) -> float:
        return sum(sum(map(math.dist, ring, [*ring[1:], ring[0]])) for ring in self.rings) / UNITS

    @property
    def thickness(self) -> float:
        """Returns the mean width of its strokes. For a disc, that is the radius."""
        return 2 * area(self) / self.perimeter if self else 0.0

    @cached_property
    def _strips(self) -> tuple[float, dict[float, list[tuple[int, int, int, int]]]]:
        """Returns the height of level strips and the edges in each, so that a point meets few."""
        height = 1 + self.bounds.height * UNITS / math.sqrt(sum(map(len, self.rings)) or 1)
        strips: dict[float, list[tuple[int, int, int, int]]] = defaultdict(list)
        for ring in self.rings:
            for (x0, y0), (x1, y1) in pairwise([*ring, ring[0]]):
                edge = (x0, y0, x1, y1) if y0 < y1 else (x1, y1, x0, y0)
                for strip in range(int(edge[1] // height), int(edge[3] // height) + 1):
                    strips[strip].append(edge)
        return height, strips

    def covers(self, point: Point) -> bool:
        if not self.bounds.covers(point):
            return False
        x, y = point[0] * UNITS, point[1] * UNITS
        (height, strips), inside = self._strips, False
        for x0, y0, x1, y1 in strips.get(y // height, ()):
            if y0 <= y < y1 and (x - x0) * (y1 - y0) < (x1 - x0) * (y - y0):
                inside = not inside
        return inside

    def near(self, box: Box) -> Region:
        """Returns a region that is the same within a box, but lacks the rings far from it.

        Clipper reads every ring that it is given, which is slow if a small shape meets many holes.
        """
        return Region(self._ring_index.near(box)) if len(self.rings) > 1 else self

    @cached_property
    def _ring_index(self) -> BoxIndex[Ring]:
        return BoxIndex((Region([ring]).bounds, ring) for ring in self.rings)

    @property
    def outlines(self) -> list[Region]:
        """Returns each island, with its holes filled."""
        return [Region([ring]) for ring in self.rings if pyclipper.Orientation(ring)]

    @property
    def holes(self) -> list[Region]:
        return [Region([ring[::-1]]) for ring in self.rings if not pyclipper.Orientation(ring)]

    def transformed(self, matrix: Matrix) -> Region:
        a, b, c, d, e, f = matrix
        e, f, way = e * UNITS, f * UNITS, 1 if a * d > b * c else -1
        return Region(
            [
                [(round(a * x + c * y + e), round(b * x + d * y + f)) for x, y in ring[::way]]
                for ring in self.rings
            ]
        )


Area = Region | Path


def region(path: Path, *, even_odd: bool = False, tolerance: float = TOLERANCE) -> Region:
    return enclosed(path.flattened(tolerance), even_odd=even_odd)


def enclosed(loops: Iterable[Sequence[Point]], *, even_odd: bool = False) -> Region:
    rule = pyclipper.PFT_EVENODD if even_odd else pyclipper.PFT_NONZERO
    return _combine(pyclipper.CT_UNION, _in_units(loops), (), rule)


def union(*areas: Area) -> Region:
    return _combine(pyclipper.CT_UNION, [ring for each in areas for ring in _rings(each)], ())


def difference(first: Area, *others: Area) -> Region:
    taken = [ring for each in others for ring in _rings(each)]
    return _combine(pyclipper.CT_DIFFERENCE, _rings(first), taken)


def intersection(first: Area, second: Area) -> Region:
    return _combine(pyclipper.CT_INTERSECTION, _rings(first), _rings(second))


def offset(shape: Area, by: float, join: Join = "round", tolerance: float = TOLERANCE) -> Region:
    """Returns the shape grown by `by` on every side, or shrunk if that is negative."""
    rings = _rings(shape)
    if not by or not rings:
        return Region(rings)
    offsetter = pyclipper.PyclipperOffset(2.0, tolerance * UNITS)
    offsetter.AddPaths(rings, _JOINS[join], pyclipper.ET_CLOSEDPOLYGON)
    return Region(offsetter.Execute(by * UNITS))


def stroked(
    lines: Iterable[Sequence[Point]],
    width: float,
    cap: Cap,
    join: Join,
    tolerance: float,
    miter_limit: float = 4.0,
) -> Region:
    """Returns the area that a pen covers. A line that ends on its start is closed."""
    offsetter = pyclipper.PyclipperOffset(miter_limit, tolerance * UNITS)
    for line in _in_units(lines):
        closed = len(line) > 3 and line[0] == line[-1]
        offsetter.AddPath(line, _JOINS[join], pyclipper.ET_CLOSEDLINE if closed else _CAPS[cap])
    return Region(offsetter.Execute(min(width / 2 * UNITS, _FARTHEST)))


def lines_within(lines: Iterable[Sequence[Point]], shape: Area) -> list[list[Point]]:
    """Returns the parts of open lines that lie in a shape."""
    clipper = pyclipper.Pyclipper()
    if not (
        _add(clipper, _in_units(lines), pyclipper.PT_SUBJECT, closed=False)
        and _add(clipper, _rings(shape), pyclipper.PT_CLIP)
    ):
        return []
    rule = pyclipper.PFT_NONZERO
    tree = clipper.Execute2(pyclipper.CT_INTERSECTION, rule, rule)
    return _in_mm(pyclipper.OpenPathsFromPolyTree(tree))


def area(shape: Area) -> float:
    return float(sum(map(pyclipper.Area, _rings(shape)))) / UNITS**2


def contains(outer: Area, inner: Area, slack: float = 0.01) -> bool:
    """Tells whether `inner` lies within `outer`, give or take `slack` mm."""
    outside = difference(inner, outer)
    return not outside or not offset(outside, -slack / 2)


def without_specks(shape: Region, least: float) -> Region:
    """Returns the shape without its islands and holes of up to `least` mm²."""
    return Region([ring for ring in shape.rings if abs(area(Region([ring]))) > least])


def simplified(shape: Area, within: float) -> Region:
    """Removes the corners that lie closer than `within` mm to the line of their neighbours."""
    rings = pyclipper.CleanPolygons(_rings(shape), within * UNITS)
    return _combine(pyclipper.CT_UNION, rings, ())


def _rings(shape: Area) -> Sequence[Ring]:
    return (shape if isinstance(shape, Region) else region(shape, even_odd=True)).rings


def _in_units(lines: Iterable[Sequence[Point]]) -> list[list[tuple[int, int]]]:
    far = _FARTHEST / UNITS
    return [
        [(round(x * UNITS), round(y * UNITS)) for x, y in line if abs(x) + abs(y) < far]
        for line in lines
    ]


def _in_mm(rings: Iterable[Ring]) -> list[list[Point]]:
    return [[(x / UNITS, y / UNITS) for x, y in ring] for ring in rings]


def _add(clipper: Any, rings: Sequence[Ring], role: int, *, closed: bool = True) -> bool:
    """Gives Clipper the rings, and returns False if none of them has any extent."""
    try:
        return bool(clipper.AddPaths(rings, role, closed))
    except pyclipper.ClipperException:
        return False


def _combine(
    operation: int,
    subject: Sequence[Ring],
    clip: Sequence[Ring],
    rule: int = pyclipper.PFT_NONZERO,
) -> Region:
    clipper = pyclipper.Pyclipper()
    if not _add(clipper, subject, pyclipper.PT_SUBJECT):
        return Region()
    _add(clipper, clip, pyclipper.PT_CLIP)
    return Region(clipper.Execute(operation, rule, rule))
