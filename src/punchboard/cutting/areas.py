"""Flattens a drawing into a list of painted areas, from which a laser's work is decided."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import cycle, pairwise
from typing import Literal

from punchboard.drawing import Color, Font, Image, Item, PaintedItem, Shape, Text, walk
from punchboard.drawing.extent import outline
from punchboard.drawing.interning import text_cache
from punchboard.drawing.items import LaserRole
from punchboard.frozen import frozen
from punchboard.geometry import Matrix, Path, Point, polygons
from punchboard.geometry.polygons import Region

Line = Sequence[Point]  # a closed one ends on its start
AreaKind = Literal["fill", "line", "text", "picture"]

_TOLERANCE = 0.008  # mm, for art: a cut keeps to `polygons.TOLERANCE`
_SHORTEST_DASH = 0.05  # mm: a finer pattern is a solid line to any beam
_MOST_DASHES = 5_000  # along one path, or it is taken as solid


@frozen(eq=False)
class PaintedArea:
    """A PaintedArea is one fill, line, text or picture. Its geometry is found on first use."""

    kind: AreaKind
    item: Shape | Text | Image
    matrix: Matrix
    role: LaserRole
    opacity: float
    source: PaintedItem

    @cached_property
    def lines(self) -> list[list[Point]]:
        """Returns the path that a pen would follow, without its dashes."""
        if not isinstance(self.item, Shape):
            return [[*loop, loop[0]] for loop in self.area.loops]
        tolerance = polygons.TOLERANCE if self.role in ("cut", "score") else _TOLERANCE
        return outline(self.source).flattened(tolerance)

    @property
    def dashes(self) -> Sequence[Line]:
        stroke = self.item.stroke if isinstance(self.item, Shape) else None
        pattern = [dash * self.matrix.scale for dash in stroke.dash] if stroke else []
        if sum(pattern) < _SHORTEST_DASH or length(self.lines) > _MOST_DASHES * sum(pattern):
            return self.lines
        offset = stroke.dash_offset * self.matrix.scale if stroke else 0.0
        return [dash for line in self.lines for dash in _dashed(line, pattern, offset)]

    @cached_property
    def area(self) -> Region:
        item = self.item
        if isinstance(item, Text):
            whole = _text_region(item, self.matrix)
        elif isinstance(item, Image):
            whole = polygons.region(outline(self.source))
        elif self.kind == "line" and (pen := item.stroke):
            width = pen.width * self.matrix.scale
            whole = polygons.stroked(
                self.dashes, width, pen.cap, pen.join, _TOLERANCE, pen.miter_limit
            )
        else:
            whole = polygons.enclosed(self.lines, even_odd=item.even_odd)
        return self.clipped(whole)

    @property
    def windows(self) -> list[Region]:
        """Returns the clips that it shows through."""
        return [_window(*clip) for clip in self.source.clips]

    def clipped(self, shape: Region) -> Region:
        for window in self.windows:
            shape = polygons.intersection(shape, window.near(shape.bounds))
        return shape

    @property
    def thickness(self) -> float:
        """Returns the mean width of its strokes in mm, before any clip."""
        item, scale = self.item, self.matrix.scale
        if isinstance(item, Text):
            fonts = {word.font for run in item.runs for word in run.words}
            return min(map(_stem, fonts), default=math.inf) * item.size * scale
        if isinstance(item, Image):
            return math.inf
        if self.kind == "line" and item.stroke:
            return item.stroke.width * scale
        return _path_thickness(item.path, item.even_odd) * scale

    def color_at(self, point: Point) -> Color | None:
        """Returns the colour that it paints at a point, or None if it is a picture."""
        item = self.item
        if isinstance(item, Image):
            return None
        if isinstance(item, Text):
            paint = item.color
        elif self.kind == "line" and item.stroke:
            paint = item.stroke.color
        elif isinstance(item.fill, Color):
            paint = item.fill
        elif item.fill:
            paint = item.fill.color_at(self.matrix.inverse().apply(point))
        return paint if self.opacity == 1 else paint._replace(alpha=paint.alpha * self.opacity)


def length(lines: Iterable[Line]) -> float:
    return sum(sum(map(math.dist, line, line[1:])) for line in lines)


def painted_areas(items: Iterable[Item]) -> list[PaintedArea]:
    areas: list[PaintedArea] = []
    for source in walk(items):
        item, matrix, role = source.item, source.matrix, source.laser
        if matrix.scale <= 1e-9 or (isinstance(item, Text) and item.stroke):
            continue
        kinds: list[AreaKind] = []
        if not isinstance(item, Shape):
            kinds.append("text" if isinstance(item, Text) else "picture")
        else:
            if item.fill is not None:
                kinds.append("fill")
            if item.stroke and item.stroke.width > 0:
                kinds.append("line")
        areas += (PaintedArea(kind, item, matrix, role, source.opacity, source) for kind in kinds)
    return areas


@lru_cache(maxsize=256)
def _window(clip: Path, matrix: Matrix) -> Region:
    return polygons.region(clip.transformed(matrix), even_odd=True)


@lru_cache(maxsize=1024)
def _path_thickness(path: Path, even_odd: bool) -> float:
    """Returns the mean width of a fill, or infinity if the path encloses nothing."""
    size = path.control_box().size
    shape = polygons.region(path, even_odd=even_odd, tolerance=max(*size, 1e-6) / 200)
    return shape.thickness or math.inf


@text_cache(maxsize=64)
def _stem(font: Font) -> float:
    """Returns the width of a font's strokes, in em."""
    return _glyph(font, font.shaper.get_nominal_glyph(ord("H")) or 0, 10.0).thickness / 10


@text_cache(maxsize=4096)
def _glyph(font: Font, glyph: int, size: float) -> Region:
    lines = font.outline(glyph).flattened(_TOLERANCE / size)
    return polygons.enclosed([(x * size, y * size) for x, y in line] for line in lines)


def _text_region(text: Text, matrix: Matrix) -> Region:
    scale = matrix.scale
    size = round(text.size * scale, 4)
    if size <= 0:
        return Region()
    if text.turns:
        return polygons.region(text.outlines().transformed(matrix), tolerance=_TOLERANCE)
    a, b, c, d = (part / scale for part in matrix[:4])
    return polygons.union(
        *(
            _glyph(font, glyph, size).transformed(Matrix(a, b, c, d, *matrix.apply((x, y))))
            for run in text.runs
            for font, glyph, x, y in run.glyphs(text.size)
        )
    )


def _dashed(line: Line, pattern: Sequence[float], offset: float) -> Iterator[Line]:
    lengths = cycle(max(span, 1e-3) for span in pattern)
    dash, left, drawing = [line[0]], next(lengths) - offset, True
    while left <= 0:
        left, drawing = left + next(lengths), not drawing
    for (x0, y0), (x1, y1) in pairwise(line):
        span, passed = math.hypot(x1 - x0, y1 - y0), 0.0
        while span - passed > left:
            passed += left
            point = x0 + (x1 - x0) * passed / span, y0 + (y1 - y0) * passed / span
            if drawing:
                yield [*dash, point]
            dash, left, drawing = [point], next(lengths), not drawing
        left -= span - passed
        dash.append((x1, y1))
    if drawing:
        yield dash
