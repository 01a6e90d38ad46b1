"""Turns coloured art into the two tones that a laser has: burnt and bare.

What matters is contrast, not darkness. The art is taken in the order painted, and each area is
compared with what lies just outside its edge. If it stands out, it takes the other tone; if not,
the same. Backgrounds stay bare whatever their colour, so light marks on them are burnt.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from punchboard.cutting.areas import PaintedArea
from punchboard.drawing import WHITE, Color, Image, Text
from punchboard.geometry import Box, Point, polygons
from punchboard.geometry.box_index import BoxIndex
from punchboard.geometry.polygons import UNITS, Region

_PROBES = 16  # places round an area at which it is compared with its surroundings
_REACH = 0.06  # mm outside the edge
_DISTINCT = 0.2  # the least `_difference` that counts as contrast
_WHOLE = 0.85  # of a piece: whatever covers this much is a background
_BROAD = 0.35  # of a piece: a panel that covers this much is one too
_LARGE = 600.0  # mm²: and so is any solid shape of this size
_SOLID = 2.5  # mm: the least thickness of a shape that is not a stroke or a pattern
_SMALL_TYPE = 2.3  # mm to the em (6.5 pt): left standing in a burn, smaller letters char over
_KEYLINE = 0.25  # mm: the line that marks the edge of a bare panel
_HALO = {"text": 0.6, "fill": 0.3, "line": 0.3}  # mm cleared round a mark on a mixed ground
_CELLS = 32  # along a piece, for telling which areas are neighbours
_FEW_PASSES = 8


class Engraving(NamedTuple):
    passes: Sequence[_Pass]
    marks: tuple[PaintedArea, ...]  # those that show in it
    skipped: tuple[PaintedArea, ...]  # pictures that were taken as backgrounds

    def area(self) -> Region:
        """Adds up the passes, which takes about as long as it took to find them."""
        return _burnt(self.passes)


class _Pass(NamedTuple):
    clears: bool  # or else it burns
    areas: Sequence[Region]


class _ToneLayer(NamedTuple):
    painted: PaintedArea
    area: Region
    burnt: bool | None  # None leaves the tone beneath


class _Probe(NamedTuple):
    distinct: bool
    burnt: bool
    busy: bool = False  # on a picture, which may have any tone


def engrave(
    art: Sequence[PaintedArea], material: Region, only: Container[PaintedArea] | None = None
) -> Engraving:
    """With `only`, it just finds out which of those marks show, and its passes mean nothing."""
    burns, carried = _BurnMap(material), _CarriedMarks(art)
    marks, skipped = [], []
    for index, painted in enumerate(art):
        if painted.kind == "text" and painted.role not in ("auto", "engrave"):
            continue
        area = painted.area if painted.kind == "text" else burns.within(painted.area)
        if not area:
            continue
        if painted.role not in ("auto", "engrave"):
            burns.add(_ToneLayer(painted, area, None))
        elif _is_background(painted, area, carried, index, burns.area):
            _lay_background(burns, painted, area)
            if painted.kind == "picture":
                skipped.append(painted)
        elif isinstance(painted.item, Image):
            _lay_picture(burns, painted, painted.item, area)
        elif only is not None and painted not in only:
            burns.add(_ToneLayer(painted, area, False))
        elif _lay_mark(burns, painted, area):
            marks.append(painted)
    return Engraving(burns.passes(), tuple(marks), tuple(skipped))


def _is_background(
    painted: PaintedArea, area: Region, carried: _CarriedMarks, index: int, whole: float
) -> bool:
    if painted.role != "auto" or painted.kind in ("text", "line"):
        return False
    size = polygons.area(area)
    if painted.kind == "picture":
        return size > _WHOLE * whole and any(carried.on(area, index))
    if size > _WHOLE * whole:
        return True
    if not _is_solid(area):
        return False
    if size > _LARGE or size > whole / 2:
        return True
    return any(size > _BROAD * whole or _is_small_type(mark) for mark in carried.on(area, index))


class _CarriedMarks:
    """Finds the marks that are painted on an area."""

    def __init__(self, art: Sequence[PaintedArea]) -> None:
        self._art = art

    @cached_property
    def _index(self) -> BoxIndex[int]:
        marks = (pair for pair in enumerate(self._art) if pair[1].role != "none")
        return BoxIndex((mark.area.bounds, index) for index, mark in marks)

    def on(self, area: Region, index: int) -> Iterator[PaintedArea]:
        """Yields the marks that lie within an area, and come after this index in the art."""
        inside = area.bounds.grown(-_REACH)
        for mark in (self._art[it] for it in self._index.near(area.bounds) if it > index):
            if inside.contains(mark.area.bounds) and area.covers(mark.area.bounds.centre):
                yield mark


def _is_small_type(painted: PaintedArea) -> bool:
    return isinstance(painted.item, Text) and painted.item.size * painted.matrix.scale < _SMALL_TYPE


def _lay_background(burns: _BurnMap, painted: PaintedArea, area: Region) -> None:
    probes = burns.probes(painted, area)
    if not _is_opaque(painted, area):
        burns.add(_ToneLayer(painted, area, None))
        return
    burns.add(_ToneLayer(painted, area, False))
    if _stands_out(probes) and not all(probe.burnt for probe in probes):
        _lay_keyline(burns, area)


def _lay_keyline(burns: _BurnMap, area: Region) -> None:
    edge = polygons.difference(area, polygons.offset(area, -_KEYLINE, "miter"))
    inside = polygons.offset(burns.material, -1.2 * _KEYLINE, "miter")
    burns.tone(polygons.intersection(edge, inside), True)


def _lay_picture(burns: _BurnMap, painted: PaintedArea, image: Image, area: Region) -> None:
    from punchboard.cutting.tracing import traced

    ground, on_burn = burns.beneath(area.bounds.centre)
    figure, opaque = traced(image.picture, image.matrix.then(painted.matrix), area, ground or WHITE)
    burns.add(_ToneLayer(painted, area, False if opaque else None))
    burns.tone(figure, opaque or not on_burn)


def _lay_mark(burns: _BurnMap, painted: PaintedArea, area: Region) -> bool:
    """Gives a mark its tone, and tells whether it shows in the engraving."""
    probes = burns.probes(painted, area)
    item = painted.item
    # The laser leaves out an outline or a gradient, which may be all that sets a text off.
    if not _stands_out(probes) and not (isinstance(item, Text) and (item.under or item.gradient)):
        burnt: bool | None = True
        if painted.role == "auto":
            hides = painted.kind == "fill" and _is_opaque(painted, area)
            burnt = 2 * sum(probe.burnt for probe in probes) > len(probes) if hides else None
        burns.add(_ToneLayer(painted, area, burnt))
        return painted.role == "engrave"
    text = painted.kind == "text"
    grounds = [probe.burnt for probe in probes if probe.distinct or text]
    burnt = sum(grounds) < len(grounds) * (0.9 if text else 0.7)
    # The ends of stripes meet another ground than the one they lie on, and must not outvote it.
    is_mixed = len(set(grounds)) > 1 or len(area.rings) > 1
    if painted.kind == "fill" and is_mixed:
        covered = set(burns.probes(painted, area, -_REACH))
        if covered == {_Probe(distinct=True, burnt=burnt)}:
            burnt = not burnt
    # Where part of its ground has its own tone, a mark needs something to set it off.
    merges = grounds.count(burnt) > (0 if text else 1) or any(probe.busy for probe in probes)
    if merges and (burnt or text):
        burns.tone(polygons.offset(area, _HALO[painted.kind], tolerance=0.02), not burnt)
    burns.add(_ToneLayer(painted, area, burnt))
    if merges and not burnt and not text and _is_solid(area):
        _lay_keyline(burns, area)
    return True


def _is_solid(area: Region) -> bool:
    return area.thickness >= _SOLID and len(area.outlines) <= 2


def _stands_out(probes: Sequence[_Probe]) -> bool:
    return 3 * sum(probe.distinct for probe in probes) > len(probes)


def _is_opaque(painted: PaintedArea, area: Region) -> bool:
    colors = map(painted.color_at, (area.bounds.centre, *area.bounds.corners))
    return all(color is None or color.alpha > 0.8 for color in colors)


class _BurnMap:
    """A burn map records what has been painted so far, and the tones that it was given."""

    def __init__(self, material: Region) -> None:
        self.material = material
        self.area = polygons.area(material)
        self._cell = max(*material.bounds.size, 1.0) / _CELLS
        self._layers: BoxIndex[_ToneLayer] = BoxIndex()
        # Even passes burn and odd ones clear. An area joins the earliest pass that keeps its
        # order with its neighbours, so that a few sums do for any number of areas.
        self._passes: defaultdict[int, list[Region]] = defaultdict(list)
        self._last_pass: dict[tuple[int, int], int] = {}

    def within(self, area: Region) -> Region:
        return polygons.intersection(area, self.material.near(area.bounds))

    def add(self, layer: _ToneLayer) -> None:
        if layer.painted.kind != "text":
            self._layers.add(layer.area.bounds, layer)
        if layer.burnt is not None:
            self.tone(layer.area, layer.burnt)

    def tone(self, area: Region, burnt: bool) -> None:
        if not area or not (burnt or self._passes):
            return
        cells = list(self._cells(area.bounds))
        number = max((self._last_pass.get(cell, 0) for cell in cells), default=0)
        if (number % 2 == 0) != burnt:
            number += 1
        self._passes[number].append(area)
        self._last_pass.update(dict.fromkeys(cells, number))

    def passes(self) -> list[_Pass]:
        return [_Pass(number % 2 == 1, areas) for number, areas in sorted(self._passes.items())]

    def beneath(self, point: Point) -> tuple[Color | None, bool]:
        """Returns the printed colour at a point (None on a picture), and whether it is burnt."""
        colors: list[Color | None] = []
        burnt, covered = None, False
        for layer in reversed(self._layers.at(point)):
            if not layer.area.covers(point):
                continue
            if not covered:
                color = layer.painted.color_at(point)
                colors.append(color)
                covered = color is None or color.alpha == 1
            burnt = layer.burnt if burnt is None else burnt
            if covered and burnt is not None:
                break
        seen = WHITE
        for color in reversed(colors):
            if color is None:
                return None, bool(burnt)
            seen = color if color.alpha == 1 else color.over(seen)
        return seen, bool(burnt)

    def probes(self, painted: PaintedArea, area: Region, reach: float = _REACH) -> list[_Probe]:
        found = []
        for point in filter(self.material.covers, _around(area, reach)):
            (ground, burnt), color = self.beneath(point), painted.color_at(point)
            if ground is None or color is None:
                found.append(_Probe(color is None or color.alpha > 0.5, burnt, ground is None))
            else:
                found.append(_Probe(_difference(color, ground) > _DISTINCT, burnt))
        return found

    def _cells(self, box: Box) -> Iterator[tuple[int, int]]:
        def span(start: float, end: float) -> range:
            first, last = int(start // self._cell), int(end // self._cell)
            return range(max(0, first), min(2 * _CELLS, last) + 1)

        return product(span(box.x, box.right), span(box.y, box.bottom))


def _burnt(passes: Sequence[_Pass]) -> Region:
    """Many passes are added up by halves, so that each does not go over the whole result."""
    if len(passes) > _FEW_PASSES:
        earlier, later = passes[: len(passes) // 2], passes[len(passes) // 2 :]
        cleared = (area for each in later if each.clears for area in each.areas)
        return polygons.union(polygons.difference(_burnt(earlier), *cleared), _burnt(later))
    result = Region()
    for clears, areas in passes:
        result = (polygons.difference if clears else polygons.union)(result, *areas)
    return result


def _around(area: Region, reach: float) -> Iterator[Point]:
    """Yields points `reach` mm outside an area, evenly spread along its edge."""
    step = area.perimeter * UNITS / _PROBES
    ahead = step * 0.382  # off the corners of a regular shape
    for ring in area.rings:
        for (x0, y0), (x1, y1) in pairwise([*ring, ring[0]]):
            length = math.hypot(x1 - x0, y1 - y0)
            while ahead < length:
                dx, dy = (x1 - x0) / length, (y1 - y0) / length
                x, y = (x0 + dx * ahead) / UNITS, (y0 + dy * ahead) / UNITS
                yield x + dy * reach, y - dx * reach
                ahead += step
            ahead -= length


@lru_cache(maxsize=4096)
def _difference(color: Color, ground: Color) -> float:
    """Rates a contrast from 0 to about 1. It is mostly of lightness, but hue counts too."""
    seen = color.over(ground)
    red, green, blue = (a - b for a, b in zip(seen[:3], ground[:3], strict=True))
    light = 1.16 * (max(seen.luminance, 0.003) ** (1 / 3) - max(ground.luminance, 0.003) ** (1 / 3))
    return math.hypot(light, 0.35 * (red - green), 0.25 * ((red + green) / 2 - blue))
