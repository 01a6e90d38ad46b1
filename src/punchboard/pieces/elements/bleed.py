"""A fill that touches the edge of a piece runs on past it. Nothing inside the trim changes."""

from functools import lru_cache

from punchboard.geometry import IDENTITY, Box, Path, Point, Segment
from punchboard.pieces.elements.stage import Frame

REACH = 10.0  # mm past the trim
_BAND_REACH = 4.0
_TOUCH = 0.02


def flood(frame: Frame) -> Path:
    """All of the piece and its bleed."""
    path = Path.rect(frame.surface.box.grown(REACH))
    return path if frame.matrix is IDENTITY else path.transformed(frame.matrix.inverse())


def run_on(path: Path, frame: Frame) -> Path:
    surface, matrix = frame.surface, frame.matrix
    own = path if matrix is IDENTITY else path.transformed(matrix)
    reach = Box.around(point for _, points in own.segments for point in points)
    if surface.box.grown(-_TOUCH).contains(reach):
        return path
    if surface.shape.path and reach.contains(surface.box, _TOUCH):
        from punchboard.geometry import polygons

        if polygons.contains(own, surface.shape.path, 2 * _TOUCH):
            return flood(frame)
    pushed = _pushed(own, surface.box)
    return pushed if matrix is IDENTITY else pushed.transformed(matrix.inverse())


def _pushed(path: Path, box: Box) -> Path:
    """Each straight side that lies on an edge of the box, or past it, makes a detour outward."""

    def edges(point: Point) -> set[int]:
        gaps = point[0], point[1], box.width - point[0], box.height - point[1]
        return {edge for edge, gap in enumerate(gaps) if gap <= _TOUCH}

    def outward(point: Point) -> Point:
        (x, y), on = point, edges(point)
        x = min(x, -REACH) if 0 in on else max(x, box.width + REACH) if 2 in on else x
        y = min(y, -REACH) if 1 in on else max(y, box.height + REACH) if 3 in on else y
        return x, y

    segments: list[Segment] = []
    start = last = (0.0, 0.0)
    for op, points in path.segments:
        end = points[-1] if points else start
        if op == "M":
            start = end
        elif op != "C" and last != end and edges(last) & edges(end):
            if len(segments) > 2 and segments[-2] == ("L", (outward(last),)):
                segments.pop()  # the last detour need not come back first
            else:
                segments.append(("L", (outward(last),)))
            segments.append(("L", (outward(end),)))
        segments.append((op, points))
        last = end
    return Path(tuple(segments))


def band_run_on(start: float, end: float, left: float, right: float, frame: Frame) -> Path:
    """A stretch of a template, widened wherever it meets the template's edge."""
    shape, half = frame.surface.shape, frame.surface.band / 2
    line = shape.centre_line
    assert line
    tightest = min((abs(s.radius) for s in line.stretches if s.turn), default=half + _BAND_REACH)
    edge = max(half, min(half + _BAND_REACH, tightest))
    wide = line.band(
        min(start, -_BAND_REACH) if start <= _TOUCH else start,
        max(end, line.length + _BAND_REACH) if end >= line.length - _TOUCH else end,
        min(left, -edge) if left <= _TOUCH - half else left,
        max(right, edge) if right >= half - _TOUCH else right,
    )
    if sum(abs(stretch.turn) for stretch in line.stretches) <= 120 and not shape.features:
        return wide
    return _kept_off(wide, line.band(start, end, left, right), shape.trim)


@lru_cache(maxsize=256)  # slow, and the same in each language and on each redraw
def _kept_off(wide: Path, exact: Path, trim: Path) -> Path:
    """A template may come close to itself, or have a tab: the bleed stays off those parts."""
    from punchboard.geometry import polygons

    beyond = polygons.difference(polygons.region(wide), trim)
    inside = polygons.offset(polygons.region(exact), 2 * polygons.TOLERANCE, "miter")
    return polygons.union(beyond, inside).path
