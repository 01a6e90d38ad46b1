"""Makes a marker's faces stand: folded into a tent, or slotted across a foot."""

import math
from dataclasses import replace

from punchboard.diagnostics import Fault
from punchboard.drawing import Color, Drawing, Group, Origin, Shape
from punchboard.drawing.glue import glue_area
from punchboard.drawing.piece import Construction, side_by_side
from punchboard.geometry import Box, Matrix, Path, Size, polygons
from punchboard.model.markers import Standee
from punchboard.model.pieces import STOCK_THICKNESS
from punchboard.units import decimal, dimensions

_LEAST_DEPTH = 6.0  # mm
_STEADY = 0.25  # A base that is less than this share of the height topples at a touch.


def _depth(standee: Standee, size: Size) -> float:
    usual = 0.4 * size.height if standee.kind == "folded" else max(size.width, 0.4 * size.height)
    return standee.depth or max(round(usual), _LEAST_DEPTH)


def footprint(standee: Standee, size: Size) -> Path:
    """Returns what a standee covers of the table. A slotted one stands on the tips of a cross."""
    width, depth = size.width, _depth(standee, size)
    if standee.kind == "folded":
        return Path.rect(Box(0.0, 0.0, width, depth))
    x, y = width / 2, depth / 2
    return Path.polygon([(x, 0.0), (width, y), (x, depth), (0.0, y)])


def _plinth(thickness: float) -> float:
    return max(6.0, 2 * thickness)


def stowed(standee: Standee, size: Size, thickness: float) -> tuple[Size, float]:
    """Returns the size and height of a standee in a box. A slotted one lies on its loose foot."""
    depth = _depth(standee, size)
    if standee.kind == "folded":  # It is glued, so it cannot be flattened.
        return size, depth
    return Size(size.width, max(size.height + _plinth(thickness), depth)), 2 * thickness


def stand(
    standee: Standee, front: Drawing, back: Drawing | None, tone: Color, thickness: float | None
) -> Construction:
    """Raises Fault if it would not stand."""
    thickness = thickness or STOCK_THICKNESS["card"]
    (width, height), depth = front.size, _depth(standee, front.size)
    is_folded = standee.kind == "folded"
    across = _LEAST_DEPTH if is_folded else max(_LEAST_DEPTH, 4 * thickness)
    least = math.ceil(max(across, _STEADY * height))
    if min(width, height) < across:
        message = f"a standee of {dimensions((width, height), 3)} mm is too small to make"
        hint = f"make its size at least {decimal(across)} mm each way"
        raise Fault("impossible-size", message, standee.at, hint=hint)
    if depth < least or (is_folded and depth > height):
        problem = "topple" if depth < least else "lie nearly flat"
        message = f"a standee of {decimal(height)} mm would {problem} on {decimal(depth)} mm"
        hint = f"write depth: {least if depth < least else math.floor(height)}"
        raise Fault("impossible-size", message, standee.at, hint=hint)
    if is_folded:
        net = _tent(front, back, depth)
        size = width, depth, math.sqrt(height**2 - depth**2 / 4)
        return Construction(
            net, {"": net}, front, size, thickness, "assemble-folded", faces=(front, back)
        )
    plinth = _plinth(thickness)
    figure = _figure(front, plinth, thickness, tone, standee)
    parts = {"figure": figure, "foot": _foot(depth, plinth, thickness, tone)}
    flat, size = side_by_side(list(parts.values())), (width, depth, height + plinth)
    rear = back and _figure(back, plinth, thickness, tone, standee)
    built = Construction(flat, parts, figure, size, thickness, "assemble-slotted", back=rear)
    return replace(built, faces=(front, back))


def _tent(front: Drawing, back: Drawing | None, depth: float) -> Drawing:
    """From the top come a tab to glue, the back upside down, the front, and the base."""
    width, height = front.size
    tab = min(0.6 * depth, 10.0)
    ridge, end, bevel = tab + height, tab + 2 * height + depth, min(tab, width) / 4
    flap = [(0.0, tab), (bevel, 0.0), (width - bevel, 0.0), (width, tab)]
    items = [glue_area(Path.polygon(flap)), front.placed(Matrix.translation(0.0, ridge))]
    if back:
        items.append(back.placed(Matrix(-1.0, 0.0, 0.0, -1.0, width, ridge)))
    levels = tab, ridge, ridge + height
    folds = tuple(Path.polygon([(0.0, y), (width, y)], closed=False) for y in levels)
    outline = Path.polygon([*flap, (width, end), (0.0, end)])
    return Drawing(Size(width, end), tuple(items), outline, folds=folds)


def _ground(size: Size, tone: Color) -> Group:
    fill = Shape(Path.rect(Box(0.0, 0.0, *size).grown(3.0)), tone)
    return Group((fill,), laser="none", ink="drop", origin=Origin(None))


def _figure(face: Drawing, plinth: float, slot: float, tone: Color, standee: Standee) -> Drawing:
    """Sets a face on a plinth, so that the slot cuts none of its art. A neck joins the two."""
    width, height = face.size
    size = Size(width, height + plinth)
    body = polygons.union(
        face.outline or Path.rect(face.box),
        Path.rect(Box(0.3 * width, height / 2, 0.4 * width, height / 2 + 1)),
        Path.rect(Box(0.0, height, width, plinth)),
    )
    cut = Path.rect(Box((width - slot) / 2, height + plinth / 2, slot, plinth))
    body = polygons.difference(body, cut, *face.holes)
    if len(body.outlines) != 1:
        message, hint = "this standee's shape does not meet its base", "fill in its lower middle"
        raise Fault("bad-shape", message, standee.at, hint=hint)
    holes = tuple(hole.path for hole in body.holes)
    return Drawing(size, (_ground(size, tone), face.placed()), body.outlines[0].path, holes)


def _foot(depth: float, height: float, slot: float, tone: Color) -> Drawing:
    left, right, half = (depth - slot) / 2, (depth + slot) / 2, height / 2
    shoulder = left / 2
    top = [(0.0, half), (shoulder, 0.0), (left, 0.0), (left, half), (right, half), (right, 0.0)]
    rest = [(depth - shoulder, 0.0), (depth, half), (depth, height), (0.0, height)]
    size = Size(depth, height)
    return Drawing(size, (_ground(size, tone),), Path.polygon([*top, *rest]))
