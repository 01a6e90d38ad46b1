"""From a declared outline to the shape that is cut."""

from __future__ import annotations

import math

from punchboard import limits
from punchboard.diagnostics import Fault, Report
from punchboard.geometry import Box, Path, Pose, Size
from punchboard.model.outline import Outline
from punchboard.pieces.shape import CutShape
from punchboard.units import decimal, dimensions

# Its corners as shares of its box, clockwise from a point at the top.
HEXAGON = ((0.5, 0.0), (1.0, 0.25), (1.0, 0.75), (0.5, 1.0), (0.0, 0.75), (0.0, 0.25))
_REGULAR = math.sqrt(3) / 2
_STAND_IN = Box(0.0, 0.0, 30.0, 30.0)  # for a shape that is in error, so that checks go on


def cut_shape(outline: Outline, report: Report, name: str) -> CutShape:
    """Returns the shape of the piece `name`. A faulty one is reported, and can still be drawn."""
    try:
        shape = _body(outline, report, name)
    except Fault as fault:
        report.fault(fault)
        return CutShape(_STAND_IN.size)
    rounded = outline.radius > 0 and outline.shape not in ("rect", "circle")
    if not rounded and not outline.features:
        return shape

    from punchboard.pieces import features

    if rounded:
        shape = features.with_round_corners(shape, outline, report, name)
    return features.with_features(shape, outline, report, name)


def _body(outline: Outline, report: Report, name: str) -> CutShape:
    if outline.shape == "band":
        return _band(outline, report, name)
    if outline.shape == "polygon":
        return _polygon(outline, name)
    width, height = outline.size or _STAND_IN.size
    box = Box(0.0, 0.0, width, height)
    if outline.loops:
        return CutShape(box.size, outline.loops[0], outline.loops[1:])
    if outline.shape == "rect":
        return CutShape(box.size, Path.rect(box, outline.radius) if outline.radius > 0 else None)
    if outline.shape == "circle":
        return CutShape(box.size, Path.ellipse(box))
    if outline.shape == "triangle":
        height *= _REGULAR if width == height else 1.0
        points = [(width / 2, 0.0), (width, height), (0.0, height)]
        return CutShape(Size(width, height), Path.polygon(points))
    height /= _REGULAR if width == height else 1.0
    corners = [(y, x) for x, y in reversed(HEXAGON)] if width > height else HEXAGON
    return CutShape(Size(width, height), Path.polygon((x * width, y * height) for x, y in corners))


def _polygon(outline: Outline, name: str) -> CutShape:
    from punchboard.geometry import polygons

    frame = Box.around(outline.points)
    limits.PIECE_SIDE.check(max(frame.size), outline.at)
    path = Path.polygon(outline.points)
    filled = polygons.region(path)
    points = outline.points
    sides = zip(points, (*points[1:], *points[:1]), strict=True)
    enclosed = abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides)) / 2
    if len(filled.rings) != 1 or abs(polygons.area(filled) - enclosed) > sum(frame.size) * 1e-3:
        problem = "cross each other" if filled else "enclose nothing"
        raise Fault(
            "bad-shape",
            f'the sides of "{name}" {problem}',
            outline.at,
            hint="list at least three corners, in the order met on a walk around the edge",
        )
    return CutShape(frame.size, path).framed(frame)


def _band(outline: Outline, report: Report, name: str) -> CutShape:
    half = outline.width / 2
    legs = [leg for leg in outline.legs if leg.length > 0]
    if not legs or half <= 0:
        return CutShape(_STAND_IN.size)  # the reader has said why
    from punchboard.geometry.centreline import CentreLine, Stretch

    line = CentreLine(Pose(0.0, 0.0), tuple(Stretch(leg.length, leg.turn) for leg in legs))
    tightest = math.inf
    for leg, stretch in zip(legs, line.stretches, strict=True):
        radius = abs(stretch.radius) if leg.turn else math.inf
        tightest = min(tightest, radius)
        if abs(leg.turn) > 360:
            raise Fault("bad-shape", f'"{name}" turns through more than a full circle', leg.at)
        if radius < half - 1e-6:
            report.error(
                "bad-shape",
                f'"{name}" bends too tightly: a radius of {decimal(radius)} mm is less than '
                f"half its width of {decimal(outline.width)} mm",
                leg.at,
                hint=f"the radius is the centre line's: make it at least {decimal(half)} mm",
                subject=name,
            )
    path = line.band(0.0, line.length, -half, half)
    frame = path.bounds()
    limits.PIECE_SIDE.check(max(frame.size), outline.at)
    anchors = {"entry": line.pose(0.0), "exit": line.pose(line.length)}
    shape = CutShape(frame.size, path, (), anchors, line).framed(frame)
    if outline.loops:
        return _cut_to_drawing(shape, outline, name)
    # A band that turns by half a circle at most, around a real inner edge, cannot meet itself.
    if tightest < half - 1e-6 or (tightest > half + 1e-6 and sum(abs(g.turn) for g in legs) <= 180):
        return shape
    return _untangled(shape, line.length, outline, report, name)


def _cut_to_drawing(band: CutShape, outline: Outline, name: str) -> CutShape:
    """Returns the drawing's outline, with the band's centre line laid over the middle of it."""
    (width, height), drawn = band.size, outline.loops[0].bounds()
    if max(abs(drawn.width - width), abs(drawn.height - height)) > outline.width / 2:
        raise Fault(
            "bad-shape",
            f'"{name}" is drawn {dimensions(drawn.size)} mm, '
            f"but its path covers {dimensions(band.size)} mm",
            outline.at,
            hint="draw it with its entry at the bottom, heading up, and give the path its sizes",
        )
    frame = Box((width - drawn.width) / 2, (height - drawn.height) / 2, *drawn.size)
    return band.framed(frame)._replace(path=outline.loops[0], holes=outline.loops[1:])


def _untangled(
    shape: CutShape, length: float, outline: Outline, report: Report, name: str
) -> CutShape:
    """A band whose edges may meet: a ring is sound, but an overlap is not."""
    from punchboard.geometry import polygons

    filled = polygons.region(shape.trim, tolerance=polygons.TOLERANCE / 4)
    # Closing hairline slits joins the two ends of a ring.
    filled = polygons.offset(polygons.offset(filled, 0.002, "miter"), -0.002, "miter")
    if outline.width * length - polygons.area(filled) > length * polygons.TOLERANCE / 2:
        report.error(
            "bad-shape",
            f'"{name}" crosses itself',
            outline.at,
            hint="turn through a smaller angle, use a larger radius, or make it narrower",
            subject=name,
        )
    outer = max(filled.outlines, key=polygons.area, default=filled)
    return shape._replace(path=outer.path, holes=tuple(hole.path for hole in filled.holes))
