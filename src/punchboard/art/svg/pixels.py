"""Draws in pixels, with resvg, what a drawing has no vectors for.

resvg never sees the designer's source. It gets SVG that is written here from drawing items, so
the cascade, the variables and the links are all resolved.
"""

import base64
import io
import math
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from punchboard.art.bitmaps import Bitmap, read_bitmap
from punchboard.drawing import Color, Gradient, Group, Image, Item, Shape, Stroke, Text, Visitor
from punchboard.geometry import IDENTITY, Box, Matrix, Path, Size

NAMESPACE = "http://www.w3.org/2000/svg"

_IDS = count()  # ids never reach an output


class SvgGradient(NamedTuple):
    gradient: Gradient
    matrix: Matrix  # from the gradient's coordinates to the shape's
    spread: str
    inner: float  # the radius of the circle that a radial one begins on


class PixelGroup(Group):
    """A PixelGroup stands in a picture's items for SVG that only resvg can draw."""

    markup: Element
    reason: str  # what it uses, in a designer's words
    blends: bool  # with what lies under it, so that it cannot be drawn alone


def pixel_group(
    markup: Element, reason: str, items: Iterable[Item] = (), blends: bool = False
) -> PixelGroup:
    group = PixelGroup(tuple(items))
    group.markup, group.reason = markup, reason
    group.blends = blends or any(inner.blends for inner in pixel_groups(group.items))
    return group


def pixel_groups(items: Iterable[Item]) -> list[PixelGroup]:
    """Returns the outermost of them."""
    return [group for found in _PixelFinder().visit_all(items) for group in found]


class _PixelFinder(Visitor[list[PixelGroup]]):
    def shape(self, shape: Shape | Text | Image) -> list[PixelGroup]:
        return []

    text = image = shape  # type: ignore[assignment]

    def group(self, group: Group) -> list[PixelGroup]:
        return [group] if isinstance(group, PixelGroup) else pixel_groups(group.items)


def markup(tag: str, items: Iterable[Item] = (), **attributes: object) -> Element:
    """Returns an element that holds the items. An underscore in a name stands for a hyphen."""
    element = Element(tag, {key.replace("_", "-"): str(each) for key, each in attributes.items()})
    element.extend(_MarkupWriter().visit_all(items))
    return element


def define(holder: Element, definition: Element) -> str:
    """Puts a gradient, a mask or the like into the holder, and returns the link to it."""
    definition.set("id", f"d{next(_IDS)}")
    SubElement(holder, "defs").append(definition)
    return f"url(#{definition.get('id')})"


def matrix_text(matrix: Matrix) -> str:
    return f"matrix({' '.join(map(str, matrix))})"


def path_text(path: Path) -> str:
    return "".join(op + " ".join(f"{x} {y}" for x, y in points) for op, points in path.segments)


def paint_text(holder: Element, paint: Color | Gradient | SvgGradient | Element | None) -> str:
    """Returns a value for `fill` or `stroke`. An element is a pattern."""
    if paint is None:
        return "none"
    if isinstance(paint, Color):
        return f"{paint.hex}{round(paint.alpha * 255):02x}"
    if isinstance(paint, Element):
        return define(holder, paint)
    if isinstance(paint, Gradient):
        paint = SvgGradient(paint, IDENTITY, "pad", 0.0)
    stops, start, end, radial, focus = paint.gradient
    if radial:
        (x, y), (fx, fy), radius = start, focus or start, math.dist(start, end)
        element = markup("radialGradient", cx=x, cy=y, r=radius, fx=fx, fy=fy, fr=paint.inner)
    else:
        element = markup("linearGradient", x1=start[0], y1=start[1], x2=end[0], y2=end[1])
    element.attrib |= {"gradientUnits": "userSpaceOnUse", "spreadMethod": paint.spread}
    element.set("gradientTransform", matrix_text(paint.matrix))
    for offset, color in stops:
        element.append(
            markup("stop", offset=offset, stop_color=color.hex, stop_opacity=color.alpha)
        )
    return define(holder, element)


def pen_attributes(stroke: Stroke) -> dict[str, str]:
    return {
        "stroke-width": str(stroke.width),
        "stroke-linecap": stroke.cap,
        "stroke-linejoin": stroke.join,
        "stroke-miterlimit": str(stroke.miter_limit),
        "stroke-dasharray": " ".join(map(str, stroke.dash)) or "none",
        "stroke-dashoffset": str(stroke.dash_offset),
    }


class _MarkupWriter(Visitor[Element]):
    def shape(self, shape: Shape) -> Element:
        holder = Element("g")
        rule = "evenodd" if shape.even_odd else "nonzero"
        fill = paint_text(holder, shape.fill)
        holder.append(path := markup("path", d=path_text(shape.path), fill=fill, fill_rule=rule))
        if shape.stroke:
            path.attrib |= pen_attributes(shape.stroke)
            path.set("stroke", paint_text(holder, shape.stroke.color))
        return holder

    def text(self, text: Text) -> Element:
        return self.shape(text.as_shape())

    def image(self, image: Image) -> Element:
        picture = image.picture
        address = f"data:image/{picture.format};base64,{base64.b64encode(picture.read()).decode()}"
        to_unit = Matrix.scaling(1 / picture.width, 1 / picture.height)
        place = matrix_text(to_unit.then(image.matrix))
        size = {"width": picture.width, "height": picture.height}
        return markup("image", (), href=address, transform=place, **size)

    def group(self, group: Group) -> Element:
        if isinstance(group, PixelGroup):
            return group.markup
        element = markup("g", group.items, transform=matrix_text(group.transform))
        element.set("opacity", str(group.opacity))
        if group.clip is not None:
            clip = Element("clipPath")
            clip.append(markup("path", d=path_text(group.clip), clip_rule="evenodd"))
            element.set("clip-path", define(element, clip))
        if group.mask is not None:
            everywhere = Box(-1e4, -1e4, 2e4, 2e4)._asdict()
            mask = markup("mask", group.mask, maskUnits="userSpaceOnUse", **everywhere)
            element.set("mask", define(element, mask))
        return element


def rasterise(items: Iterable[Item], size: Size, longest: int) -> bytes:
    """Returns a PNG file of the items, from the origin to `size`."""
    import resvg_py

    width, height = (max(1, round(longest * side / max(size))) for side in size)
    fitted = Group(tuple(items), Matrix.scaling(width / size.width, height / size.height))
    root = markup("svg", [fitted], xmlns=NAMESPACE, width=width, height=height)
    fonts = sorted({each.attrib["data-font"] for each in root.iterfind(".//*[@data-font]")})
    source = tostring(root, encoding="unicode")
    return bytes(resvg_py.svg_to_bytes(source, dpi=96, skip_system_fonts=True, font_files=fonts))


class PixelGroupRenderer(Visitor[Item]):
    """Replaces each PixelGroup with a picture of it, and keeps the other items as vectors."""

    def __init__(self, size: Size, longest: int, name: str) -> None:
        self._size, self._longest, self._name = size, longest, name
        self._matrix = IDENTITY

    def shape(self, shape: Shape | Text | Image) -> Item:
        return shape

    text = image = shape  # type: ignore[assignment]

    def group(self, group: Group) -> Item:
        if isinstance(group, PixelGroup):
            return self._picture(group)
        outer, self._matrix = self._matrix, group.transform.then(self._matrix)
        items = tuple(self.visit_all(group.items))
        self._matrix = outer
        return group._replace(items=items)

    def _picture(self, group: PixelGroup) -> Item:
        from PIL import Image as Pillow

        png = rasterise([Group((group,), self._matrix)], self._size, self._longest)
        whole = Pillow.open(io.BytesIO(png))
        if not (inked := whole.getbbox()):
            return Group(())
        whole.crop(inked).save(file := io.BytesIO(), "PNG")
        left, top, right, bottom = inked
        to_mm = Matrix.scaling(self._size.width / whole.width, self._size.height / whole.height)
        box = Box(left, top, right - left, bottom - top).transformed(to_mm)
        image = as_bitmap(file.getvalue(), self._name).image(box)
        return image._replace(matrix=image.matrix.then(self._matrix.inverse()))


def as_bitmap(png: bytes, name: str) -> Bitmap:
    if not (bitmap := read_bitmap(png, name)):
        raise ValueError("it gives no picture")
    return bitmap
