"""Finds the grid cells that a part takes up, at each angle that is worth trying.

A set of cells is one integer, with a bit for each cell, column after column. Shifting it moves
the whole shape, so that one operation tests every position on a sheet at once.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from punchboard.frozen import frozen
from punchboard.geometry import Box, Matrix, Point, Size, polygons
from punchboard.geometry.polygons import Region

_SLACK = 2e-4  # mm: the rounding of a region's coordinates
_BOXY = 0.9  # a part that fills this much of its box gains nothing from a slant
_SLANT = 15  # degrees between the angles that are tried


class NestGrid(NamedTuple):
    room: Size  # the sheet within its margins
    cell: float
    gap: float  # between parts: each carries half of it all round

    @property
    def rows(self) -> int:
        return math.ceil((self.room.height + self.gap) / self.cell) + 2


@frozen(eq=False)
class Footprint:
    matrix: Matrix  # turns the part, and brings the corner of its bounds to the origin
    size: Size
    cells: int
    blocks: tuple[tuple[int, int, int], ...]  # the cells as rectangles: first cell, rows, columns
    places: int  # the cells at which its corner may lie on an empty sheet
    balance: float  # mm from its left to its centre of mass


def spread(cells: int, times: int, step: int) -> int:
    """Returns the cells with `times - 1` copies, each `step` bits lower than the last."""
    done = 1
    while done < times:
        more = min(done, times - done)
        cells |= cells >> more * step
        done += more
    return cells


def hull(shape: Region) -> list[Point]:
    """Returns the convex hull, by Andrew's monotone chain."""

    def chain(points: Iterable[Point]) -> list[Point]:
        kept: list[Point] = []
        for x, y in points:
            while len(kept) > 1:
                (x0, y0), (x1, y1) = kept[-2:]
                if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    points = sorted(point for loop in shape.loops for point in loop)
    return chain(points) + chain(reversed(points))


def _bounds(points: Sequence[Point], angle: float) -> Box:
    return Box.around(map(Matrix.rotation(angle).apply, points))


def _fits(size: Size, room: Size) -> bool:
    return size.width <= room.width + _SLACK and size.height <= room.height + _SLACK


def _level_angles(corners: Sequence[Point]) -> list[float]:
    """Returns the turns, under a quarter, that lay each of the longest sides of a hull level."""
    sides = sorted(pairwise([*corners, corners[0]]), key=lambda side: -math.dist(*side))
    longest = [side for side in sides[:3] if math.dist(*side) > 5]
    return [
        round(-math.degrees(math.atan2(y1 - y0, x1 - x0)), 4) % 90 for (x0, y0), (x1, y1) in longest
    ]


def square_angles(shape: Region, room: Size) -> list[float]:
    """Returns the quarter turns at which a part fits the room."""
    width, height = shape.bounds.size
    sizes = Size(width, height), Size(height, width)
    return [90.0 * quarter for quarter in range(4) if _fits(sizes[quarter % 2], room)]


def fitting_angles(shape: Region, room: Size, *, slanted: bool = False) -> Iterator[float]:
    """Yields the turns at which a part fits the room: the plain ones, or else any that does."""
    corners = hull(shape)
    area = polygons.area(shape)
    angles = [0.0]
    if area < _BOXY * math.prod(shape.bounds.size):
        angles += _level_angles(corners)
        disc = math.pi * (max(shape.bounds.size) / 2) ** 2
        boxes = (math.prod(_bounds(corners, angle).size) for angle in angles)
        if slanted and area < _BOXY * min(*boxes, disc):
            angles += range(_SLANT, 90, _SLANT)
    found = False
    for angle in dict.fromkeys(angles):
        size = _bounds(corners, angle).size
        for quarter in range(4):
            if _fits(Size(size.height, size.width) if quarter % 2 else size, room):
                found = True
                yield angle + 90 * quarter
    if not found and area <= math.prod(room):
        for step in range(720):
            if _fits(_bounds(corners, step / 4).size, room):
                yield from (step / 4, step / 4 + 180)
                return


def fits(shape: Region, room: Size) -> bool:
    return _fits(shape.bounds.size, room) or next(fitting_angles(shape, room), None) is not None


def least_room(shape: Region, room: Size) -> Size:
    """Returns a part's bounds at the plain turn for which the room would have to grow least."""
    corners = hull(shape)
    angles = [angle + turn for angle in (0.0, *_level_angles(corners)) for turn in (0, 90)]
    sizes = [_bounds(corners, angle).size for angle in angles]
    return min(sizes, key=lambda size: round(math.prod(map(max, size, room))))


def footprints(shape: Region, grid: NestGrid, angles: Iterable[float]) -> list[Footprint]:
    # The gap closes a narrow hole in any case, but Clipper is slow to find that out.
    rings = [ring for ring in shape.rings if not _is_narrow_hole(Region([ring]), grid.gap)]
    loops = polygons.offset(Region(rings), grid.gap / 2, "miter").loops
    corners = hull(shape)
    found: dict[int, Footprint] = {}
    for angle in angles:
        box = _bounds(corners, angle)
        matrix = Matrix.rotation(angle).then(Matrix.translation(-box.x, -box.y))
        to_cells = matrix.then(Matrix.translation(grid.gap / 2, grid.gap / 2))
        to_cells = to_cells.then(Matrix.scaling(1 / grid.cell))
        width, height = (math.ceil((side + grid.gap - _SLACK) / grid.cell) for side in box.size)
        columns = _columns([list(map(to_cells.apply, loop)) for loop in loops], width, height)
        cells = sum(column << i * grid.rows for i, column in enumerate(columns))
        if cells not in found:
            weights = [column.bit_count() for column in columns]
            balance = sum(i * weight for i, weight in enumerate(weights)) / sum(weights)
            blocks, places = _blocks(columns, grid.rows), _places(box.size, grid)
            found[cells] = Footprint(matrix, box.size, cells, blocks, places, balance * grid.cell)
    return list(found.values())


def _is_narrow_hole(ring: Region, gap: float) -> bool:
    return polygons.area(ring) < 0 and min(ring.bounds.size) < gap


def _columns(loops: Iterable[Sequence[Point]], width: int, height: int) -> list[int]:
    """Returns, column by column, every cell that the loops enter or surround."""
    edge, inside = [0] * width, [0] * width
    floor, ceil, epsilon = math.floor, math.ceil, 1e-6
    for loop in loops:
        for start, end in pairwise([*loop, loop[0]]):
            (x0, y0), (x1, y1) = (start, end) if start < end else (end, start)
            if x1 - x0 < epsilon:
                slope, y0, rise = 0.0, min(y0, y1), abs(y1 - y0)
            else:
                slope, rise = (y1 - y0) / (x1 - x0), 0.0
            for column in range(max(0, floor(x0 + epsilon)), min(width, ceil(x1 - epsilon))):
                top = y0 + slope * (column - x0) if column > x0 else y0
                low = y0 + slope * (min(x1, column + 1) - x0) + rise
                if slope < 0:
                    top, low = low, top
                first, last = max(0, floor(top + epsilon)), max(0, ceil(low - epsilon))
                if last > first:
                    edge[column] |= (1 << last) - (1 << first)
                if x0 <= column + 0.5 < x1:
                    inside[column] ^= -1 << max(0, round(y0 + slope * (column + 0.5 - x0)))
    return [(a | b) & ((1 << height) - 1) for a, b in zip(edge, inside, strict=True)]


def _blocks(columns: Sequence[int], rows: int) -> tuple[tuple[int, int, int], ...]:
    runs: defaultdict[tuple[int, int], list[list[int]]] = defaultdict(list)
    for i, column in enumerate(columns):
        while column:
            lowest = column & -column
            rest = column & (column + lowest)
            spans = runs[lowest.bit_length() - 1, (column ^ rest).bit_count()]
            if spans and sum(spans[-1]) == i:
                spans[-1][1] += 1
            else:
                spans.append([i, 1])
            column = rest
    blocks = sorted(
        (first * rows + top, height, count)
        for (top, height), spans in runs.items()
        for first, count in spans
    )
    # Far-flung blocks come first, since they rule out most places soonest.
    order = sorted(range(len(blocks)), key=lambda i: -(i & -i) if i else -len(blocks))
    return tuple(blocks[i] for i in order)


def _places(size: Size, grid: NestGrid) -> int:
    across, down = (
        math.floor((room - side + _SLACK) / grid.cell) + 1
        for room, side in zip(grid.room, size, strict=True)
    )
    across, down = max(across, 1), max(down, 1)
    return spread(((1 << down) - 1) << (across - 1) * grid.rows, across, grid.rows)
