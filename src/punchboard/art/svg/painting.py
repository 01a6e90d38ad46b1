"""Paints a path: its fill, its stroke and its markers."""

import math
from collections.abc import Sequence
from itertools import pairwise
from xml.etree.ElementTree import Element

from punchboard.art.svg import pixels, values
from punchboard.art.svg.areas import stroke_outline
from punchboard.art.svg.context import SvgContext, SvgScope, box_of, measure
from punchboard.art.svg.gradients import read_gradient, shaded
from punchboard.art.svg.pixels import SvgGradient
from punchboard.art.svg.properties import MARKERS
from punchboard.art.svg.styles import Style, font_size
from punchboard.drawing import BLACK, Color, Group, Item, Shape, Stroke
from punchboard.geometry import IDENTITY, Box, Matrix, Path, Point, Size

SvgPaint = Color | SvgGradient | Element | None  # an element is a pattern, written for resvg


class ShapePainter:
    """A ShapePainter paints one path. `frame` stands in for it where a paint needs its bounds."""

    def __init__(
        self,
        context: SvgContext,
        path: Path,
        style: Style,
        scope: SvgScope,
        frame: Path | None = None,
    ) -> None:
        self._context, self._path, self._style, self._scope = context, path, style, scope
        self._frame = frame or path

    def items(self, markers: Sequence[Item] = (), convex: bool = False) -> list[Item]:
        if not self._path.segments:
            return []
        if self._scope.purpose != "paint":
            # A convex shape is the same by either rule.
            even_odd = convex or self._style.get("clip-rule") == "evenodd"
            return [Shape(self._path, BLACK, even_odd=even_odd)]
        stroke = self._stroke()
        layers = {"fill": self._fill(stroke), "stroke": stroke, "markers": list(markers)}
        order = dict.fromkeys([*self._style.get("paint-order", "").split(), *layers])
        return [item for name in order for item in layers.get(name, ())]

    def paint(self, key: str) -> SvgPaint:
        """Returns the paint of `fill` or of `stroke`."""
        style = self._style
        opacity = values.share(style.get(f"{key}-opacity", "1"))
        if style.get(key, "").startswith("context-"):
            style, key = self._scope.user or {"fill": "none"}, style[key].removeprefix("context-")
        link, plain = values.reference(style.get(key, "#000000" if key == "fill" else "none"))
        server = self._context.document.target(link)
        if server is None or server in self._scope.within:
            pass
        elif server.tag in ("linearGradient", "radialGradient"):
            box = self._frame.bounds()
            if found := read_gradient(self._context, server, opacity, box, self._scope.port):
                return found
        elif server.tag == "pattern":
            return self._pattern(server, opacity)
        else:
            is_mesh = server.tag.startswith("mesh")
            self._context.document.warn("a mesh gradient" if is_mesh else f"a <{server.tag}> paint")
        if plain in ("", "none") or plain.startswith("context-"):
            return None
        color = self._context.color(plain, style, opacity)
        return color if color.alpha else None

    def pen(self) -> Stroke:
        """Returns all of the stroke but its paint."""
        style, port = self._style, self._scope.port
        pattern = style.get("stroke-dasharray", "").replace("none", "")
        dash = values.lengths(pattern, math.hypot(*port) / math.sqrt(2), font_size(style))
        limit = max(1.0, measure(style, "stroke-miterlimit", port, "4"))
        pen = Stroke(BLACK, measure(style, "stroke-width", port, "1"), miter_limit=limit)
        if any(dash):
            stretch = 1.0
            if (stated := measure(style, "pathLength", port)) > 0:
                lines = self._path.flattened(max(*self._path.bounds().size, 1e-6) / 1e4)
                stretch = (
                    sum(math.dist(*step) for line in lines for step in pairwise(line)) / stated
                )
            offset = measure(style, "stroke-dashoffset", port) % (2 * sum(dash))
            pen = pen._replace(dash=tuple(d * stretch for d in dash), dash_offset=offset * stretch)
        if (cap := style.get("stroke-linecap")) in ("round", "square"):
            pen = pen._replace(cap="round" if cap == "round" else "square")
        if (join := style.get("stroke-linejoin")) in ("round", "bevel"):
            pen = pen._replace(join="round" if join == "round" else "bevel")
        return pen

    def _fill(self, stroke: list[Item]) -> list[Item]:
        if (paint := self.paint("fill")) is None:
            return []
        # PDF readers draw the fill of a straight line as a hairline, unless a stroke hides it.
        pen = stroke[0].stroke if stroke and isinstance(stroke[0], Shape) else None
        if not (pen and pen.color.alpha == 1 and not pen.dash) and _is_only_lines(self._path):
            return []
        shape = Shape(self._path, even_odd=self._style.get("fill-rule") == "evenodd")
        if isinstance(paint, Color):
            return [shape._replace(fill=paint)]
        if isinstance(paint, SvgGradient) and (item := shaded(shape, paint)):
            return [item]
        return [self._in_pixels("fill", paint, {"fill-rule": self._style.get("fill-rule", "")})]

    def _stroke(self) -> list[Item]:
        if (paint := self.paint("stroke")) is None or (pen := self.pen()).width <= 0:
            return []
        if self._style.get("vector-effect") == "non-scaling-stroke":
            matrix = self._scope.matrix
            if isinstance(paint, Color):
                line = Shape(self._path.transformed(matrix), None, pen._replace(color=paint))
                return [Group((line,), matrix.inverse())]
            dash = tuple(length / matrix.scale for length in pen.dash)
            pen = pen._replace(dash_offset=pen.dash_offset / matrix.scale)
            pen = pen._replace(width=pen.width / matrix.scale, dash=dash)
        if isinstance(paint, Color):
            return [Shape(self._path, None, pen._replace(color=paint))]
        if isinstance(paint, SvgGradient) and not pen.dash and pen.join != "bevel":
            edge = Shape(stroke_outline(self._path, pen), even_odd=True)
            if item := shaded(edge, paint):
                return [item]
        return [self._in_pixels("stroke", paint, pixels.pen_attributes(pen))]

    def _in_pixels(self, key: str, paint: SvgPaint, attributes: dict[str, str]) -> Item:
        holder = Element("g")
        holder.append(path := pixels.markup("path", d=pixels.path_text(self._path), fill="none"))
        path.attrib |= attributes | {key: pixels.paint_text(holder, paint)}
        reason = "a pattern" if isinstance(paint, Element) else "an unusual gradient"
        return pixels.pixel_group(holder, reason, [Shape(self._path)])

    def _pattern(self, element: Element, opacity: float) -> Element | None:
        given, holder = self._context.inherited(element)
        box, scope = self._frame.bounds(), self._scope
        tile = box_of(given, scope.port)
        if given.get("patternUnits") != "userSpaceOnUse":
            tile = box_of(given, Size(1.0, 1.0)).transformed(Matrix.onto(box))
        if min(tile.size) <= 0:
            return None
        matrix = IDENTITY
        if view := values.view_box(given.get("viewBox", "")):
            aspect = given.get("preserveAspectRatio", "")
            matrix = values.viewing(view, Box(0.0, 0.0, *tile.size), aspect)
        elif given.get("patternContentUnits") == "objectBoundingBox":
            matrix = Matrix.scaling(*box.size)
        placing = values.transform(given.get("patternTransform", ""))
        if min(matrix.scale, placing.scale) < 1e-12:
            return None
        inner = scope.moved(matrix.then(placing))._replace(within=(*scope.within, element))
        items = self._context.children(holder, self._context.styles.in_place(holder), inner)
        return pixels.markup(
            "pattern",
            [Group(tuple(items), matrix, opacity=opacity)],
            patternUnits="userSpaceOnUse",
            patternTransform=pixels.matrix_text(placing),
            **tile._asdict(),
        )


def _is_only_lines(path: Path) -> bool:
    """Says whether each part of the path is one straight line, which encloses nothing."""
    kinds = "".join(kind for kind, _ in path.segments)
    return "C" not in kinds and "LL" not in kinds


def draw_markers(
    context: SvgContext, places: list[tuple[Point, float]], style: Style, scope: SvgScope
) -> list[Item]:
    """Draws a shape's markers at its vertices, each given with the path's heading there."""
    items: list[Item] = []
    for key, chosen in zip(MARKERS, (places[:1], places[1:-1], places[-1:]), strict=True):
        if (marker := context.linked(style, key, "marker", scope)) is None:
            continue
        own = context.definition(marker)
        sides = (measure(own, side, scope.port, "3") for side in ("markerWidth", "markerHeight"))
        port = Box(0.0, 0.0, *sides)
        scale = measure(style, "stroke-width", scope.port, "1")
        if own.get("markerUnits") == "userSpaceOnUse":
            scale = 1.0
        if min(*port.size, scale) <= 0:
            continue
        view = values.view_box(own.get("viewBox", "")) or port
        fit = values.viewing(view, port, own.get("preserveAspectRatio", ""))
        x, y = fit.apply((measure(own, "refX", view.size), measure(own, "refY", view.size)))
        clip = None if own.get("overflow") in ("visible", "auto") else Path.rect(port)
        orient = own.get("orient", "0")
        for point, heading in chosen:
            turn = heading if orient.startswith("auto") else values.angle(orient)
            if (key, orient) == ("marker-start", "auto-start-reverse"):
                turn += 180
            matrix = Matrix.translation(-x, -y).then(Matrix.scaling(scale))
            matrix = matrix.then(Matrix.rotation(turn)).then(Matrix.translation(*point))
            inner = scope.moved(fit.then(matrix))._replace(within=(*scope.within, marker))
            drawn = context.children(marker, own, inner._replace(port=view.size, user=style))
            items.append(Group((Group(tuple(drawn), fit),), matrix, clip))
    return items
