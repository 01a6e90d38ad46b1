"""Slices of a column that no page break may divide, and ways to put them together."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from punchboard.drawing import Group, Item
from punchboard.geometry import Box, Matrix


class Strip(NamedTuple):
    """Its top left corner is the origin."""

    height: float
    items: tuple[Item, ...] = ()
    gap: float = 0.0  # above it, unless it opens a page
    keep: bool = False  # on the same page as the next
    opens_page: bool = False
    anchors: tuple[tuple[str, float], ...] = ()  # and the height of each
    links: tuple[tuple[Box, str], ...] = ()
    header: Strip | None = None  # repeated above it when it opens a page

    def moved(self, x: float, y: float = 0.0) -> Strip:
        return self._replace(
            items=(Group(self.items, Matrix.translation(x, y)),) if self.items else (),
            anchors=tuple((name, top + y) for name, top in self.anchors),
            links=tuple((b._replace(x=b.x + x, y=b.y + y), to) for b, to in self.links),
        )

    def padded(self, above: float, below: float) -> Strip:
        return self.moved(0.0, above)._replace(height=above + self.height + below)

    def on(self, *ground: Item) -> Strip:
        return self._replace(items=(*ground, *self.items))

    def named(self, anchor: str) -> Strip:
        return self._replace(anchors=(*self.anchors, (anchor, 0.0))) if anchor else self


def overlaid(strips: Sequence[Strip]) -> Strip:
    return Strip(
        max((strip.height for strip in strips), default=0.0),
        tuple(item for strip in strips for item in strip.items),
        anchors=tuple(anchor for strip in strips for anchor in strip.anchors),
        links=tuple(link for strip in strips for link in strip.links),
    )


def stacked(strips: Sequence[Strip]) -> Strip:
    if not strips:
        return Strip(0.0)
    placed, y = [], -strips[0].gap
    for strip in strips:
        placed.append(strip.moved(0.0, y + strip.gap))
        y += strip.gap + strip.height
    return overlaid(placed)._replace(height=y, gap=strips[0].gap, keep=strips[-1].keep)


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips) - (strips[0].gap if strips else 0.0)


def dealt(strips: Iterable[Strip], height: float) -> list[list[Strip]]:
    """The strips in columns no taller than `height`. A run too long to keep together is parted."""
    columns: list[list[Strip]] = [[]]
    for run in _runs(strips):
        for part in [run] if height_of(run) <= 0.9 * height else [[strip] for strip in run]:
            column = columns[-1]
            if column and (part[0].opens_page or height_of(column + part) > height):
                columns.append([part[0].header] if part[0].header else [])
            columns[-1] += part
    return columns if columns[0] else []


def balanced_height(strips: Sequence[Strip], step: float, most: float = math.inf) -> float:
    """The least height, to within `step`, at which two columns hold the strips; `most` at most."""
    height = height_of(strips) / 2
    while height < most and len(dealt(strips, height)) > 2:
        height += step
    return min(height, most)


def beside(columns: Sequence[Sequence[Strip]], tallest: float) -> list[Strip]:
    """Columns, each already moved to its place, as one strip; or as several, if too tall."""
    parts = ([stacked(part) for part in dealt(column, tallest)] for column in columns)
    return [overlaid(level) for level in zip_longest(*parts, fillvalue=Strip(0.0))]


def spaced(strips: Sequence[Strip], gap: float) -> list[Strip]:
    """With at least that gap above the first."""
    return [strips[0]._replace(gap=max(gap, strips[0].gap)), *strips[1:]] if strips else []


def kept(strips: Iterable[Strip]) -> list[Strip]:
    return [strip._replace(keep=True) for strip in strips]


def _runs(strips: Iterable[Strip]) -> list[list[Strip]]:
    runs: list[list[Strip]] = []
    for strip in strips:
        if runs and runs[-1][-1].keep and not strip.opens_page:
            runs[-1].append(strip)
        else:
            runs.append([strip])
    return runs
