"""Sees a drawing as a stack of layers, and finds the colour that they leave at a point."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from punchboard.drawing import (
    BLACK,
    WHITE,
    Color,
    Gradient,
    Group,
    Image,
    Item,
    PaintedItem,
    Picture,
    Shape,
    Text,
    walk,
)
from punchboard.drawing.extent import filled, own_box
from punchboard.geometry import IDENTITY, Box, Path, Point

_BROAD = 1.5  # mm: a line this wide can lie behind a letter
_THUMBNAIL = 48  # pixels across
_BLENDS: dict[str, Callable[[float, float], float]] = {
    "multiply": lambda top, under: top * under,
    "screen": lambda top, under: top + under - top * under,
    "overlay": lambda top, under: _BLENDS["hard-light"](under, top),
    "darken": min,
    "lighten": max,
    "color-dodge": lambda top, under: min(under / max(1 - top, 1e-6), 1.0),
    "color-burn": lambda top, under: 1 - min((1 - under) / max(top, 1e-6), 1.0),
    "hard-light": lambda top, under: (
        2 * top * under if top <= 0.5 else 1 - 2 * (1 - top) * (1 - under)
    ),
    "soft-light": lambda top, under: (1 - 2 * top) * under**2 + 2 * top * under,
    "difference": lambda top, under: abs(top - under),
    "exclusion": lambda top, under: top + under - 2 * top * under,
}

_control_box = lru_cache(maxsize=512)(Path.control_box)  # icons recur in many places


class PrintLayer(NamedTuple):
    """A PrintLayer is a text, or a shape or picture that can lie behind a text."""

    painted: PaintedItem
    box: Box  # around it on the piece, whatever its clips
    solid: tuple[Color, Box] | None = None  # a box that it fills with one opaque colour


def layers(item: Item) -> list[PrintLayer]:
    found = []
    for painted in walk((item,)):
        part, matrix = painted.item, painted.matrix
        if not isinstance(part, Shape):
            found.append(PrintLayer(painted, own_box(part).transformed(matrix)))
        elif (pen := _broad_pen(part)) or part.fill:
            box = _control_box(part.path).grown(pen / 2).transformed(matrix)
            found.append(PrintLayer(painted, box, None if pen else _solid(part, painted)))
    return found


def _broad_pen(shape: Shape) -> float:
    return shape.stroke.width if shape.stroke and shape.stroke.width >= _BROAD else 0.0


def _solid(shape: Shape, painted: PaintedItem) -> tuple[Color, Box] | None:
    color, matrix = shape.fill, painted.matrix
    if not isinstance(color, Color) or color.alpha * painted.opacity < 1:
        return None
    if matrix.b or matrix.c or painted.clips or any(g.mask or g.blend for g in painted.within):
        return None
    middle = _middle(shape.path)
    return (color, middle.transformed(matrix)) if middle else None


@lru_cache(maxsize=512)
def _middle(path: Path) -> Box | None:
    """Returns a large box inside a rectangle, a rounded one or an ellipse, and else None."""
    if len(path.segments) > 20 or sum(op == "M" for op, _ in path.segments) != 1:
        return None
    box = path.control_box()
    corners = [points[-1] for _, points in path.segments if points]
    edges = list(pairwise([*corners, corners[0]]))
    area = abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges)) / 2
    # A rectangle is known by its area, since one that runs on into the bleed has more corners.
    if box.width * box.height - area <= 1e-6:
        return box
    # A point that is to the right of every edge lies inside, and so does a box of such points.
    for share in (0.95, 0.85, 0.68) if area else ():
        trial = Box.centred(box.centre, box.width * share, box.height * share)
        if all(_is_right_of(edge, corner) for corner in trial.corners for edge in edges):
            return trial
    return None


def _is_right_of(edge: tuple[Point, Point], point: Point) -> bool:
    (x0, y0), (x1, y1) = edge
    return (x1 - x0) * (point[1] - y0) - (y1 - y0) * (point[0] - x0) >= -1e-9


def even_color(stack: Sequence[PrintLayer], box: Box) -> Color | None:
    """Returns the one colour under a box, or None if there may be several."""
    left, top, width, height = box
    right, bottom = left + width, top + height
    for _, (x, y, across, down), solid in reversed(stack):
        if y < bottom and y + down > top and x < right and x + across > left:
            return solid[0] if solid and solid[1].contains(box) else None
    return WHITE


def color_at(stack: Sequence[PrintLayer], point: Point, ground: Color = WHITE) -> Color:
    translucent: list[tuple[Color, str | None]] = []
    for layer in reversed(stack):
        if layer.box.covers(point) and (color := _paint_at(layer, point)):
            alpha = color.alpha * layer.painted.opacity * _unmasked(layer.painted, point)
            blend = blend_mode(layer.painted)
            if alpha >= 1 and not blend:
                ground = color
                break
            translucent.append((color._replace(alpha=alpha), blend))
    for color, blend in reversed(translucent):
        ground = blended(color, ground, blend).over(ground)
    return ground


def blend_mode(painted: PaintedItem) -> str | None:
    return next((group.blend for group in painted.within if group.blend), None)


def blended(color: Color, ground: Color, mode: str | None) -> Color:
    """Returns the colour that a blend mode paints on a ground, with the alpha that it had."""
    if not mode or mode == "luminosity":
        return color
    mix = _BLENDS.get(mode, lambda top, under: under)  # The rest keep the ground's lightness.
    red, green, blue = map(mix, color[:3], ground[:3])
    return Color(red, green, blue, color.alpha)


def _unmasked(painted: PaintedItem, point: Point) -> float:
    """Returns how much of an item its masks let through at a point."""
    share, matrix = 1.0, IDENTITY
    for group in painted.within:
        matrix = group.transform.then(matrix)
        if group.mask is not None and matrix.scale:
            stack = [
                it
                for it in layers(Group(group.mask, matrix))
                if not isinstance(it.painted.item, Text)
            ]
            share *= color_at(stack, point, BLACK).green
    return share


def _paint_at(layer: PrintLayer, point: Point) -> Color | None:
    if layer.solid and layer.solid[1].covers(point):
        return layer.solid[0]
    item, matrix = layer.painted.item, layer.painted.matrix
    if not matrix.scale:
        return None
    for clip, transform in layer.painted.clips:
        if not filled(clip, True).covers(transform.inverse().apply(point)):
            return None
    point = matrix.inverse().apply(point)
    if isinstance(item, Image):
        shares = item.matrix.inverse().apply(point)
        x, y = (min(max(int(share * _THUMBNAIL), 0), _THUMBNAIL - 1) for share in shares)
        pixels = _thumbnail(item.picture)
        return Color(*(part / 255 for part in pixels[x, y])) if pixels else None
    assert isinstance(item, Shape), "a text is never put on the stack"
    if item.stroke and _broad_pen(item) and _stroked(item.path, item.stroke.width).covers(point):
        return item.stroke.color
    if item.fill and filled(item.path, item.even_odd).covers(point):
        return item.fill.color_at(point) if isinstance(item.fill, Gradient) else item.fill
    return None


@lru_cache(maxsize=512)
def _stroked(path: Path, width: float) -> Any:
    from punchboard.geometry import polygons

    return polygons.stroked(path.flattened(0.05), width, "round", "round", 0.05)


@lru_cache(maxsize=32)
def _thumbnail(picture: Picture) -> Any:
    from PIL import Image as Pillow

    size = _THUMBNAIL, _THUMBNAIL
    return picture.decode(_THUMBNAIL).convert("RGBA").resize(size, Pillow.Resampling.BOX).load()
