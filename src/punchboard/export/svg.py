"""Writes SVG at true size. Text becomes outlines, so that it needs none of our fonts."""

import html
import math
import re
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any

import svgwrite

from punchboard.drawing import (
    WHITE,
    Color,
    Drawing,
    Font,
    Gradient,
    Group,
    Image,
    Item,
    Picture,
    Run,
    Shadow,
    Shape,
    Stroke,
    Text,
    Visitor,
    Word,
)
from punchboard.drawing.interning import text_cache
from punchboard.export.svg_pictures import embedded
from punchboard.geometry import IDENTITY, Box, Matrix, Path, Size
from punchboard.units import decimal

Element = Any

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_POINT = "{:z.4f} {:z.4f}"
_COMMANDS = {"M": f"M{_POINT}", "L": f"L{_POINT}", "C": f"C{_POINT} {_POINT} {_POINT}", "Z": "Z"}
_TRAILING_ZEROS = re.compile(r"\.?0+(?![.0-9])")
_LABEL = re.compile(r' aria-label="[^"]*"')
_ELEMENTS = svgwrite.Drawing(debug=False)  # It only makes elements, and never holds any.
_GRID = 2000  # glyphs are written in whole 2000ths of an em


def document(size: Size) -> Element:
    """Returns an empty svgwrite drawing whose user unit is 1 mm."""
    width, height = (decimal(side, 4) for side in size)
    svg = svgwrite.Drawing(size=(f"{width}mm", f"{height}mm"), debug=False)
    svg["viewBox"] = f"0 0 {width} {height}"
    return svg


def serialise(svg: Element) -> bytes:
    return f'<?xml version="1.0" encoding="utf-8"?>\n{svg.tostring()}\n'.encode()


@lru_cache(maxsize=4096)
def path_data(path: Path) -> str:
    data = "".join([_COMMANDS[op] for op, _ in path.segments]).format(*path.coordinates())
    return _TRAILING_ZEROS.sub("", data)


def write_svg(
    drawing: Drawing,
    *,
    title: str = "",
    paper: bool = True,
    address: Callable[[Picture], str] = embedded,
    painter_type: "type[SvgPainter] | None" = None,
) -> bytes:
    """Returns the trimmed drawing, on white unless `paper` is false.

    `address` says where a viewer finds each picture.
    """
    painter = (painter_type or SvgPainter)(address)
    ground = (Shape(drawing.trim, WHITE, even_odd=True),) if paper else ()
    body = painter.paint((*ground, drawing.placed()))
    definitions = _nest("<defs />", "".join(painter.definitions))
    caption = title and f"<title>{html.escape(_NOT_XML.sub('', title), quote=False)}</title>"
    return f"{_opening(drawing.size)}{caption}{definitions}{body}</svg>\n".encode()


@lru_cache(maxsize=16)
def _opening(size: Size) -> str:
    return serialise(document(size)).decode().partition("<defs />")[0]


class SvgPainter(Visitor[str]):
    """An SvgPainter turns items into the markup of one document, and collects its definitions."""

    def __init__(self, address: Callable[[Picture], str]) -> None:
        self.definitions: list[str] = []
        self._address = address
        self._links: dict[Hashable, str] = {}
        self._bodies: dict[int, tuple[object, str]] = {}  # each holds the items, to keep their id

    def paint(self, items: Iterable[Item]) -> str:
        return "".join(self.visit_all(items))

    def group(self, group: Group) -> str:
        items, transform, clip, opacity, shared, _laser, _ink, _origin, shadow, mask, blend, *_ = (
            group
        )
        style = {}
        if transform != IDENTITY:
            style["transform"] = _matrix(transform)
        if opacity < 1:
            style["opacity"] = decimal(opacity)
        if clip is not None:
            style["clip_path"] = f"url({self._clip(clip)})"
        if mask is not None:
            style["mask"] = f"url({self._mask(mask)})"
        if blend:
            style["style"] = f"mix-blend-mode:{blend}"
        body = _tag("use", self._shared(items)) if shared else self.paint(items)
        if shadow:
            body = self._shadow(shadow) + body
        return _nest(_tag("g", **style), body)

    def shape(self, shape: Shape) -> str:
        path, fill, stroke, even_odd, _origin = shape
        if isinstance(fill, Gradient):
            return _shape(path, self._gradient_link(fill), stroke, even_odd)
        return _shape(path, fill, stroke, even_odd)

    def image(self, image: Image) -> str:
        picture, matrix, _origin = image
        if picture not in self._links:
            size = picture.width, picture.height
            element = _ELEMENTS.image(self._address(picture), size=size, id=self._new_id(picture))
            self.definitions.append(element.tostring())
        to_unit = Matrix.scaling(1 / picture.width, 1 / picture.height)
        return _tag("use", self._links[picture], transform=_matrix(to_unit.then(matrix)))

    def text(self, text: Text) -> str:
        if not (text.gradient or text.stroke or text.turns):
            return _text(text.runs, text.size, text.color)
        if text.stroke and not text.turns:
            return _text(text.runs, text.size, text.color, text.stroke)
        label = {} if text.stroke else {"aria_label": _NOT_XML.sub("", text.words)}
        return _nest(_tag("g", **label), self.shape(text.as_shape()))

    def _new_id(self, key: Hashable) -> str:
        """Gives the next definition its id, and remembers the link to it under `key`."""
        self._links[key] = f"#d{len(self._links)}"
        return self._links[key][1:]

    def _shared(self, items: tuple[Item, ...]) -> str:
        """Returns the link to one definition for all the items that give this same markup."""
        if id(items) not in self._bodies:
            self._bodies[id(items)] = items, self.paint(items)
        body = self._bodies[id(items)][1]
        if body not in self._links:
            self.definitions.append(_nest(_tag("g", id=self._new_id(body)), body))
        return self._links[body]

    def _clip(self, path: Path) -> str:
        if path not in self._links:
            outline = _tag("path", path_data(path) or "M0 0", clip_rule="evenodd")
            self.definitions.append(_nest(_tag("clipPath", id=self._new_id(path)), outline))
        return self._links[path]

    def _mask(self, mask: tuple[Item, ...]) -> str:
        from punchboard.export.shadows import ink_box

        if ("mask", mask) not in self._links:
            body, area = self.paint(mask), _region(ink_box(mask) or Box(0.0, 0.0, 1.0, 1.0))
            start = f'<mask id="{self._new_id(("mask", mask))}" maskUnits="userSpaceOnUse" {area}>'
            self.definitions.append(f"{start}{body}</mask>")
        return self._links["mask", mask]

    def _shadow(self, shadow: Shadow) -> str:
        """A filter blurs a copy of the items, so the items themselves stay vectors."""
        from punchboard.export import shadows

        if not shadow.blur:
            return self.group(shadows.sharp_shadow(shadow))
        items, (_, offset, blur, color, strength) = shadows.casters(shadow.items), shadow
        if not (box := shadows.ink_box(items)):
            return ""
        area = _region(box.grown(shadows.REACH * blur))
        if (key := (area, blur, color.hex, strength)) not in self._links:
            red, green, blue = (f"0 0 0 0 {decimal(part, 4)}" for part in color[:3])
            self.definitions.append(
                f'<filter id="{self._new_id(key)}" filterUnits="userSpaceOnUse" {area} '
                'color-interpolation-filters="sRGB">'
                f'<feGaussianBlur stdDeviation="{decimal(blur / 2, 4)}" />'
                f'<feColorMatrix values="{red} {green} {blue} 0 0 0 {decimal(strength)} 0" />'
                "</filter>"
            )
        return (
            f'<g filter="url({self._links[key]})" opacity="{decimal(color.alpha)}" '
            f'transform="{_matrix(Matrix.translation(*offset))}">'
            f"{_LABEL.sub('', self.paint(items))}</g>"
        )

    def _gradient_link(self, gradient: Gradient) -> str:
        if gradient not in self._links:
            self.definitions.append(_gradient(gradient, self._new_id(gradient)))
        return f"url({self._links[gradient]})"


class GlyphSharingPainter(SvgPainter):
    """A GlyphSharingPainter defines each glyph once, which makes a far smaller file for the web."""

    def text(self, text: Text) -> str:
        if text.gradient or text.turns:
            return super().text(text)
        unit, uses = text.size / _GRID, []
        for x, y, words in text.runs:
            for font, glyph, left, top in Run(x / unit, y / unit, words).glyphs(_GRID):
                if data := _glyph_data(font, glyph)[0]:
                    if data not in self._links:
                        self.definitions.append(f'<path id="{self._new_id(data)}" d="{data}"/>')
                    uses.append(f'<use href="{self._links[data]}" x="{left:.0f}" y="{top:.0f}"/>')
        style = _glyph_style(text.color, text.stroke, unit)
        return _nest(_tag("g", **style), "".join(uses))


@lru_cache(maxsize=1024)  # The pieces of a set have most of their shapes in common.
def _shape(path: Path, fill: Color | str | None, stroke: Stroke | None, even_odd: bool) -> str:
    if not path.segments:
        return ""
    style = _color_fill(fill) if isinstance(fill, Color) else {"fill": fill or "none"}
    if even_odd:
        style["fill_rule"] = "evenodd"
    if stroke and stroke.width > 0:
        style |= _stroke(stroke)
    return _tag("path", path_data(path), **style)


@lru_cache(maxsize=1024)
def _tag(kind: str, *values: str, **attributes: str) -> str:
    """Returns the markup of an element with no children."""
    return str(getattr(_ELEMENTS, kind)(*values, **attributes).tostring())


def _nest(tag: str, children: str) -> str:
    """Puts markup inside an element that had none."""
    if not children:
        return tag
    opening = tag.removesuffix(" />")
    return f"{opening}>{children}</{opening[1:].partition(' ')[0]}>"


def _color_fill(color: Color) -> dict[str, str]:
    opacity = {"fill_opacity": decimal(color.alpha)} if color.alpha < 1 else {}
    return {"fill": color.hex, **opacity}


def _gradient(gradient: Gradient, id: str) -> str:
    stops, start, end, radial, focus = gradient
    first, last = ([decimal(part, 4) for part in point] for point in (start, end))
    if radial:
        element = _ELEMENTS.radialGradient(first, decimal(math.dist(start, end), 4))
        if focus:
            element["fx"], element["fy"] = (decimal(part, 4) for part in focus)
    else:
        element = _ELEMENTS.linearGradient(first, last)
    element.update({"id": id, "gradientUnits": "userSpaceOnUse"})
    for offset, color in stops:
        element.add_stop_color(decimal(offset, 4), color.hex, decimal(color.alpha))
    return str(element.tostring())


@text_cache(maxsize=256)  # Labels and numbers recur from piece to piece.
def _text(runs: tuple[Run, ...], size: float, color: Color, stroke: Stroke | None = None) -> str:
    unit, parts = size / _GRID, list[str]()
    for x, y, words in runs:
        left, baseline = x / unit, round(y / unit)
        for word in words:
            if outlines := _word_data(word):
                parts += f"M{round(left)} {baseline}", outlines
            left += word.width * _GRID
    # The label and the outlines differ from piece to piece, so they go in afterwards.
    tag = _tag("path", "M0 0", **_glyph_style(color, stroke, unit))
    start, _, end = tag.partition("M0 0")
    if not stroke:
        label = " ".join(["".join([word.text for word in run.words]).strip() for run in runs])
        start = start.replace(" ", f' aria-label="{html.escape(_NOT_XML.sub("", label))}" ', 1)
    return "".join((start, *(parts or ["M0 0"]), end))


def _glyph_style(color: Color, stroke: Stroke | None, unit: float) -> dict[str, str]:
    scale = {"transform": f"scale({decimal(unit, 10)})"}
    if stroke:
        return {**scale, "fill": "none", **_stroke(stroke._replace(width=stroke.width / unit))}
    return scale | _color_fill(color)


@text_cache(maxsize=8192)
def _word_data(word: Word) -> str:
    """Returns a word in relative commands, to follow a move to its origin."""
    parts, here = list[str](), (0, 0)
    for font, glyph, x, y in Run(0.0, 0.0, (word,)).glyphs(_GRID):
        data, (across, down) = _glyph_data(font, glyph)
        if data:
            parts += f"m{round(x) - here[0]} {round(y) - here[1]}", data
            here = round(x) + across, round(y) + down
    return "".join(parts)


@text_cache(maxsize=8192)
def _glyph_data(font: Font, glyph: int) -> tuple[str, tuple[int, int]]:
    """Returns a glyph in the same way, and the point at which its commands end."""
    parts = []
    here = start = (0, 0)
    for op, points in font.outline(glyph).segments:
        snapped = [(round(x * _GRID), round(y * _GRID)) for x, y in points]
        parts.append(op.lower() + " ".join(f"{x - here[0]} {y - here[1]}" for x, y in snapped))
        here = snapped[-1] if snapped else start
        if op == "M":
            start = here
    return "".join(parts).replace(" -", "-"), here


def _region(box: Box) -> str:
    return " ".join(f'{name}="{decimal(value, 4)}"' for name, value in box._asdict().items())


def _matrix(matrix: Matrix) -> str:
    return f"matrix({' '.join(decimal(part, 8) for part in matrix)})"


def _stroke(stroke: Stroke) -> dict[str, str]:
    color, width, dash, cap, join, miter_limit, dash_offset = stroke
    style = {"stroke": color.hex, "stroke_width": decimal(width, 4)}
    if color.alpha < 1:
        style["stroke_opacity"] = decimal(color.alpha)
    if any(dash):
        style["stroke_dasharray"] = " ".join(decimal(length, 4) for length in dash)
    if dash_offset:
        style["stroke_dashoffset"] = decimal(dash_offset, 4)
    if cap != "butt":
        style["stroke_linecap"] = cap
    if join != "miter":
        style["stroke_linejoin"] = join
    elif miter_limit != 4:
        style["stroke_miterlimit"] = decimal(miter_limit)
    return style
