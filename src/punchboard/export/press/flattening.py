"""Replaces what a press cannot be trusted with by one opaque picture, and keeps the rest as it is.

PDF/X-1a allows no transparency. PDF/X-4 allows it all, but a blend mode looks different in CMYK
than on the screen, and may add inks up past the limit. So blends are flattened for both.
"""

import math
from collections.abc import Callable
from functools import partial

from PIL import Image as Pillow
from PIL import ImageChops

from punchboard.drawing import Group, Image, Item, Shape, Text, walk
from punchboard.drawing.extent import own_box, path_bounds
from punchboard.drawing.recoloring import colors_of, is_opaque
from punchboard.export.pdf.spaces import ColorSpace
from punchboard.export.press.colors import PictureQueue, PlateSpace
from punchboard.export.press.separation import Separator
from punchboard.export.raster import RasterArea, pixels_at, rendered
from punchboard.export.shadows import REACH
from punchboard.geometry import IDENTITY, Box, Matrix
from punchboard.units import INCH

_DPI, _TEXT_DPI = 300, 600
_MOST_PIXELS = 50_000_000  # A larger area gets fewer to the inch.
_MOST_BOXES = 200  # that are kept apart, to test what lies under them
_FULL_CHANGE = 24  # of 255: a pixel that a blend changes less keeps some of its own inks
_BLACK_INK = (0.0, 0.0, 0.0, 1.0)

_Items = tuple[Item, ...]


class Flattener:
    def __init__(
        self, separator: Separator, space: ColorSpace, queue: PictureQueue, *, opaque: bool
    ) -> None:
        """With `opaque`, it flattens all transparency, and not only blends."""
        self._separator, self._space, self._queue, self._opaque = separator, space, queue, opaque

    def flattened(self, art: Group) -> Group:
        """Takes a group that has a clip. What lies over the picture stays as vectors."""
        assert art.clip
        if not any(map(self._must_flatten, art.items)):
            return art
        bounds = path_bounds(art.clip)
        layers = _Layers(self._must_flatten, self._is_black_text)
        under, over = layers.split(art.items, IDENTITY, bounds)
        if not layers.patch:
            return art._replace(items=over)
        patch = layers.patch.grown(0.3).intersection(bounds) or bounds
        has_text = any(
            isinstance(it.item, Text) and it.item.box.transformed(it.matrix).overlaps(patch)
            for it in walk(under)
        )
        most = INCH * math.sqrt(_MOST_PIXELS / max(math.prod(patch.size), 1.0))
        pixels = pixels_at(patch.size, min(_TEXT_DPI if has_text else _DPI, most))
        area = RasterArea(under, patch, pixels)
        picture = self._queue.promise(pixels, partial(self._render, area))
        image = Image(picture, Matrix.onto(patch))
        around = self._around(under, IDENTITY, bounds, patch.grown(1e-6))
        return art._replace(items=(*around, image, *over))

    def _must_flatten(self, item: Item) -> bool:
        if isinstance(item, Group):
            clear = item.opacity < 1 or item.mask is not None or item.shadow is not None
            if item.blend or (self._opaque and clear):
                return True
            return any(map(self._must_flatten, item.items))
        return self._opaque and _is_translucent(item)

    def _is_black_text(self, item: Item) -> bool:
        if not isinstance(item, Text) or item.gradient or item.stroke:
            return False
        return self._space.for_lines.components(item.color) == _BLACK_INK

    def _around(self, items: _Items, matrix: Matrix, shown: Box, patch: Box) -> _Items:
        """Returns the items that show beside the patch, which hides all that must be flattened."""
        kept: list[Item] = []
        for item in items:
            box = _reach(item, matrix, shown)
            if not box or patch.contains(box):
                continue
            if isinstance(item, Group) and self._must_flatten(item):
                inner = self._around(item.items, item.transform.then(matrix), box, patch)
                item = item._replace(items=inner, shadow=None if self._opaque else item.shadow)
            kept.append(item)
        return tuple(kept)

    def _render(self, area: RasterArea) -> Pillow.Image:
        """Renders the plates. Where a blend changes the look, that look is separated instead."""
        plain = area._replace(items=_without_blends(area.items))
        colors, black = (
            rendered([plain], PlateSpace(self._space, self._separator, plates))[0]
            for plates in ((0, 1, 2), (3, 3, 3))
        )
        inks = ImageChops.invert(Pillow.merge("CMYK", (*colors.split(), black.getchannel(0))))
        del colors, black
        if plain.items != area.items:
            blended, unblended = rendered([area, plain])
            red, green, blue = ImageChops.difference(blended, unblended).split()
            change = ImageChops.lighter(ImageChops.lighter(red, green), blue)
            share = change.point(lambda level: min(255, level * 255 // _FULL_CHANGE))
            inks = Pillow.composite(self._separator.separated(blended), inks, share)
        return self._separator.limited(inks)


class _Layers:
    """_Layers part a drawing, from the top, into what lies under flattened art and the rest."""

    def __init__(
        self, must_flatten: Callable[[Item], bool], is_black_text: Callable[[Item], bool]
    ) -> None:
        self.patch: Box | None = None  # around all that must be flattened
        self._must_flatten, self._is_black_text = must_flatten, is_black_text
        self._covering: list[tuple[Box, bool]] = []  # each with whether it can only darken

    def split(self, items: _Items, matrix: Matrix, shown: Box) -> tuple[_Items, _Items]:
        """Returns the items that go into the picture, and those that can be painted over it."""
        under: list[Item] = []
        over: list[Item] = []
        for item in reversed(items):
            if not (box := _reach(item, matrix, shown)):
                continue
            if not isinstance(item, Group) or _is_painted_apart(item):
                (under if self._goes_under(item, box) else over).append(item)
                continue
            lower, upper = self.split(item.items, item.transform.then(matrix), box)
            for layer, inner in ((under, lower), (over, upper)):
                if inner:
                    same = item.shared and inner == item.items
                    inner = item.items if same else inner
                    layer.append(item._replace(items=inner, shadow=None, shared=same))
            shadow = item._replace(items=(), shared=False)
            if item.shadow and (box := _reach(shadow, matrix, shown)):
                (under if self._goes_under(shadow, box) else over).append(shadow)
        return tuple(reversed(under)), tuple(reversed(over))

    def _goes_under(self, item: Item, box: Box) -> bool:
        if self._must_flatten(item):
            self.patch = Box.enclosing([box, self.patch or box])
        else:
            is_black = self._is_black_text(item)  # which stays black under what only darkens
            above = (it for it, darkens in self._covering if not (darkens and is_black))
            if not any(map(box.overlaps, above)):
                return False
        darkens = isinstance(item, Group) and item.blend in ("multiply", "darken")
        self._covering.append((box, darkens))
        if len(self._covering) > _MOST_BOXES:
            self._covering = [(Box.enclosing(it for it, _ in self._covering), False)]
        return True


def _is_painted_apart(group: Group) -> bool:
    return group.opacity < 1 or group.mask is not None or group.blend is not None


def _is_translucent(item: Shape | Text | Image) -> bool:
    if isinstance(item, Image):
        return not is_opaque(item.picture)
    return any(color.alpha < 1 for color in colors_of(item))


def _without_blends(items: _Items) -> _Items:
    return tuple(
        item._replace(items=_without_blends(item.items)) if isinstance(item, Group) else item
        for item in items
        if not (isinstance(item, Group) and item.blend)
    )


def _reach(item: Item, matrix: Matrix, shown: Box) -> Box | None:
    """Returns a box around all that an item paints within `shown`, with its shadows."""
    if not isinstance(item, Group):
        spare = 0.0
        if isinstance(item, Text):  # for accents, and letters that lean out of their box
            spare = 0.4 * item.size + (item.stroke.width if item.stroke else 0.0)
        elif isinstance(item, Shape):
            if not item.path.segments:
                return None
            spare = item.stroke.width * item.stroke.miter_limit / 2 if item.stroke else 0.0
        return own_box(item).grown(spare).transformed(matrix).intersection(shown)
    matrix, within = item.transform.then(matrix), shown
    if item.clip is not None:
        clip = item.clip.segments and path_bounds(item.clip).transformed(matrix)
        if not (clip and (clipped := clip.intersection(shown))):
            return None
        within = clipped
    boxes = [_reach(inner, matrix, within) for inner in item.items]
    if shadow := item.shadow:
        blur = REACH * shadow.blur * matrix.scale
        cast = Group(shadow.items, Matrix.translation(*shadow.offset))
        box = _reach(cast, matrix, within.grown(blur))
        boxes.append(box and box.grown(blur).intersection(within))
    return Box.enclosing(filter(None, boxes)) if any(boxes) else None
