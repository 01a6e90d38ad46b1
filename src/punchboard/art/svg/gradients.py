"""Reads a linear or radial gradient, and fills a shape with it."""

import math
from xml.etree.ElementTree import Element

from punchboard.art.svg import values
from punchboard.art.svg.context import SvgContext, measure
from punchboard.art.svg.pixels import SvgGradient
from punchboard.drawing import Color, Gradient, Group, Item, Shape
from punchboard.geometry import Box, Matrix, Size

_MOST_REPEATS = 16  # PDFium draws a gradient in 256 steps


def read_gradient(
    context: SvgContext, element: Element, opacity: float, box: Box, port: Size
) -> SvgGradient | Color | None:
    """`box` is around the shape that it paints. A gradient may come to one colour, or to none."""
    given, holder = context.inherited(element)
    stops: list[tuple[float, Color]] = []
    parent = context.styles.in_place(holder)
    for stop in holder.findall("stop"):
        style = context.styles.of(stop, parent)
        context.report_left_out(stop)
        alpha = opacity * values.share(style.get("stop-opacity", "1"))
        offset = max(values.share(style.get("offset", "0")), stops[-1][0] if stops else 0)
        stops.append((offset, context.color(style.get("stop-color", "#000"), style, alpha)))
    matrix = values.transform(given.get("gradientTransform", ""))
    if given.get("gradientUnits") != "userSpaceOnUse":
        if min(box.size) <= 0:
            return None
        matrix, port = matrix.then(Matrix.onto(box)), Size(1.0, 1.0)
    focus, inner = None, 0.0
    if radial := element.tag == "radialGradient":
        x, y, radius = (measure(given, key, port, "50%") for key in ("cx", "cy", "r"))
        start, end, inner = (x, y), (x + radius, y), measure(given, "fr", port)
        focus = measure(given, "fx", port, repr(x)), measure(given, "fy", port, repr(y))
        if math.dist(focus, start) <= abs(radius) / 100:
            focus = None
    else:
        start = measure(given, "x1", port), measure(given, "y1", port)
        end = measure(given, "x2", port, "100%"), measure(given, "y2", port)
    if len(stops) < 2 or start == end or matrix.scale < 1e-9:
        return stops[-1][1] if stops else None
    # The gradient's space is scaled to the shape's, as writers round to fixed places.
    grown = Matrix.scaling(matrix.scale)
    focus = focus and grown.apply(focus)
    gradient = Gradient(tuple(stops), grown.apply(start), grown.apply(end), radial, focus)
    spread = given.get("spreadMethod", "pad")
    return SvgGradient(gradient, grown.inverse().then(matrix), spread, inner * matrix.scale)


def shaded(shape: Shape, paint: SvgGradient) -> Item | None:
    """Returns the shape filled with the gradient, or None if a drawing has no such gradient."""
    gradient: Gradient | None = paint.gradient
    _, start, end, _, focus = paint.gradient
    if paint.inner or (focus and math.dist(focus, start) >= math.dist(start, end)):
        return None
    path = shape.path.transformed(paint.matrix.inverse())
    if paint.spread in ("reflect", "repeat"):
        gradient = _repeated(paint.gradient, path.bounds(), paint.spread == "reflect")
    return gradient and Group((shape._replace(path=path, fill=gradient),), paint.matrix)


def _repeated(gradient: Gradient, box: Box, reflect: bool) -> Gradient | None:
    """Returns one long gradient that repeats the stops across the box."""
    shares = [gradient.share_at(corner) for corner in box.corners]
    first = 0 if gradient.radial else math.floor(min(shares))
    count = max(math.ceil(max(shares)) - first, 1)
    if count > _MOST_REPEATS:
        return None
    once = [(0.0, gradient.stops[0][1]), *gradient.stops, (1.0, gradient.stops[-1][1])]
    back = [(1 - offset, color) for offset, color in reversed(once)] if reflect else once
    stops = tuple(
        ((index + offset) / count, color)
        for index in range(count)
        for offset, color in (back if (first + index) % 2 else once)
    )
    (x0, y0), (x1, y1) = gradient.start, gradient.end
    dx, dy = x1 - x0, y1 - y0
    fx, fy = gradient.focus or gradient.start
    x, y = fx + (x0 - fx) * count + dx * first, fy + (y0 - fy) * count + dy * first
    return gradient._replace(stops=stops, start=(x, y), end=(x + dx * count, y + dy * count))
