"""Gives the items of any element its mask, its shadow and its blend mode."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from punchboard.drawing import (
    WHITE,
    Color,
    Group,
    Image,
    Item,
    Origin,
    Shadow,
    Shape,
    Text,
    walk,
)
from punchboard.drawing.extent import extent
from punchboard.drawing.paint import paint_colors
from punchboard.drawing.recoloring import greyed, is_opaque, silhouette
from punchboard.geometry import Box, Path
from punchboard.pieces.elements.fills import gradient_in
from punchboard.pieces.layout.effect_values import ShadowStyle
from punchboard.pieces.layout.placed import PlacedElement
from punchboard.pieces.layout.values import PictureFill

_PAST = 20.0  # mm past its box that a gradient mask or the paper reaches, to cover any bleed
_masks: dict[tuple[Item, ...], tuple[Item, ...]] = {}  # by the picture that each was made from


def with_effects(placed: PlacedElement, items: list[Item]) -> list[Item]:
    properties, origin = placed.properties, placed.element.origin
    if "mask" in properties:
        items = [_masked(placed, tuple(items))._replace(origin=origin)]
    if "shadow" in properties:
        inner = tuple(items)
        items = [Group(inner, origin=origin, shadow=_shadow(placed, properties["shadow"], inner))]
    if not properties.get("compare", True):
        items = [Group(tuple(items), origin=origin, compare=False)]
    blends = properties.get("blend", "normal") != "normal"
    if (blends or "mask" in properties) and not _has_meaning(items):
        laser, ink = "laser" not in properties, blends and "ink" not in properties
        roles = Group(
            tuple(items), laser="none" if laser else "auto", ink="drop" if ink else "auto"
        )
        items = [roles._replace(origin=origin)]
    return items


def _has_meaning(items: Iterable[Item]) -> bool:
    """Tells whether the items hold a text or an icon, and so are more than decoration."""
    return any(isinstance(it.item, Text) or it.is_part_of("icon") for it in walk(items))


def _shadow(placed: PlacedElement, style: ShadowStyle, items: tuple[Item, ...]) -> Shadow | None:
    box, matrix = placed.frame.box, placed.frame.matrix
    if not style.color.alpha or not matrix.scale:
        return None
    # The light comes from one side of the piece, however the element is turned.
    offset = style.offset[0].of(box.width), style.offset[1].of(box.height)
    offset = matrix._replace(e=0.0, f=0.0).inverse().apply(offset)
    blur = max(style.blur.of(min(box.size)), 0.0)
    return Shadow(items, offset, blur, style.color, style.strength)


def _masked(placed: PlacedElement, items: tuple[Item, ...]) -> Group:
    mask, box = placed.properties["mask"], placed.frame.box
    if isinstance(mask, PictureFill):
        pictures, at = placed.renderer.context.pictures, placed.file_at("mask", mask.at)
        picture = pictures.place(mask.file, at, box, "stretch", subject=placed.scope.piece.key)
        if pictures.size(mask.file, at) is None:
            return Group(items)
        if picture not in _masks:
            if len(_masks) > 64:
                _masks.clear()
            _masks[picture] = (
                greyed(picture) if _fills(picture, box) else silhouette(picture, WHITE)
            )
        return Group(items, clip=Path.rect(box), mask=_masks[picture])
    shape = Shape(Path.rect(box.grown(_PAST)), gradient_in(mask, box))
    if all(color.alpha == 1 for color in mask.colors):
        return Group(items, mask=greyed([shape]))
    greys = tuple(Color(*[color.alpha] * 3) for color in mask.colors)
    return Group(items, mask=(shape._replace(fill=gradient_in(mask._replace(colors=greys), box)),))


def _fills(picture: Sequence[Item], box: Box) -> bool:
    """Tells whether a picture is opaque all over, so that only its lightness can mask."""
    for painted in walk(picture):  # A ground is painted first.
        item, shown = painted.item, extent(painted)
        if not shown or not shown.contains(box, 0.05) or painted.opacity < 1:
            return False
        if isinstance(item, Image):
            return is_opaque(item.picture)
        if not isinstance(item, Shape) or not item.fill:
            return False
        colors = paint_colors(item.fill)
        points = {point for _, points in item.path.segments for point in points}
        is_rectangle = all(len(set(each)) == 2 for each in zip(*points, strict=True))
        return is_rectangle and len(points) == 4 and all(color.alpha == 1 for color in colors)
    return False


def blending_alike(items: list[Item], box: Box) -> list[Item]:
    """Arranges the items of a face so that every viewer blends them with the same things.

    Viewers disagree on whether bare paper is white, and on whether a blend sees through a clip.
    """
    if not any(map(_blends, items)):
        return items
    paper = Group((Shape(Path.rect(box.grown(_PAST)), WHITE),), laser="none", ink="drop")
    return [paper._replace(origin=Origin(None, element="paper")), *_blends_outermost(items)]


def _blends(item: Item) -> bool:
    return isinstance(item, Group) and bool(item.blend or any(map(_blends, item.items)))


def _blends_outermost(items: Iterable[Item]) -> Iterator[Item]:
    """Splits each group around its blended items, and takes their blend modes outside it."""
    for item in items:
        if not isinstance(item, Group) or not any(map(_blends, item.items)):
            yield item
            continue
        inner, shadow = tuple(_blends_outermost(item.items)), item.shadow
        if item.blend or item.mask or item.opacity < 1:  # All viewers paint these apart.
            yield item._replace(items=inner, shared=False)
            continue
        for mode, run in groupby(inner, lambda it: it.blend if isinstance(it, Group) else None):
            if mode:
                parts = [(it._replace(blend=None),) for it in run if isinstance(it, Group)]
            for part in parts if mode else [tuple(run)]:
                if shadow and mode:
                    yield item._replace(items=(), shared=False)
                    shadow = None
                yield item._replace(items=part, shared=False, shadow=shadow, blend=mode)
                shadow = None
