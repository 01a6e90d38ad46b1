"""Finds which of many things lie at a point or near a box, without looking at the rest."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from typing import Generic, TypeVar

from punchboard.geometry.plane import Box, Point

T = TypeVar("T")

_FINEST = 0.05  # mm: no grid has smaller cells


class BoxIndex(Generic[T]):
    """A BoxIndex keeps each thing in a grid whose cells are a little larger than its box.

    Its answers are in the order in which the things were added.
    """

    def __init__(self, things: Iterable[tuple[Box, T]] = ()) -> None:
        self._boxes: list[Box] = []
        self._things: list[T] = []
        # There is a grid for each side of a cell, and a cell lists the numbers of its things.
        self._grids: defaultdict[float, dict[tuple[float, float], list[int]]] = defaultdict(dict)
        for box, thing in things:
            self.add(box, thing)

    def add(self, box: Box, thing: T) -> None:
        side = 4.0 ** math.ceil(math.log(max(box.width, box.height, _FINEST), 4))
        for cell in product(*_spans(box, side)):
            self._grids[side].setdefault(cell, []).append(len(self._things))
        self._boxes.append(box)
        self._things.append(thing)

    def at(self, point: Point) -> list[T]:
        """Returns the things whose boxes cover a point."""
        (x, y), boxes = point, self._boxes
        found = []
        for side, grid in self._grids.items():
            for number in grid.get((x // side, y // side), ()):
                left, top, width, height = boxes[number]
                if 0 <= x - left <= width and 0 <= y - top <= height:
                    found.append(number)
        return [self._things[number] for number in sorted(found)]

    def near(self, box: Box) -> list[T]:
        """Returns the things whose boxes overlap or touch this one."""
        found: set[int] = set()
        for side, grid in self._grids.items():
            columns, rows = _spans(box, side)
            for cell in grid if len(columns) * len(rows) > len(grid) else product(columns, rows):
                found.update(grid.get(cell, ()))
        touching = (number for number in found if self._boxes[number].overlaps(box, -1e-6))
        return [self._things[number] for number in sorted(touching)]


def _spans(box: Box, side: float) -> tuple[range, range]:
    """Returns the columns and the rows of the cells that a box touches."""
    return (
        range(int(box.x // side), int(box.right // side) + 1),
        range(int(box.y // side), int(box.bottom // side) + 1),
    )
