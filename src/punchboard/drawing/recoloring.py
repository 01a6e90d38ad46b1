"""Changes the colours of items and keeps their shapes, for tints, masks and shadows."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from punchboard.drawing.items import Group, Image, Item, Shape, Text
from punchboard.drawing.paint import BLACK, WHITE, Color, Gradient, Paint, paint_colors
from punchboard.drawing.picture import Picture, content_digest, encode_png
from punchboard.drawing.visitor import Visitor, walk

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

Ramp = tuple[Color, ...]  # the new colour for each of the 256 levels of lightness
_GREYS: Ramp = tuple(Color(n / 255, n / 255, n / 255) for n in range(256))
_SAMPLE = 128  # pixels across, which are enough to find a picture's main tone


def silhouette(items: Iterable[Item], color: Color) -> tuple[Item, ...]:
    """Returns the items in one colour. Texts become shapes, which no reader takes for words."""
    return tuple(_Recolorer((color,) * 256).visit_all(items))


def greyed(items: Iterable[Item]) -> tuple[Item, ...]:
    """Returns the items in greys, whose lightness every viewer rates alike."""
    return tuple(_Recolorer(_GREYS).visit_all(items))


@lru_cache(maxsize=64)
def tinted_items(items: tuple[Item, ...], color: Color) -> tuple[Item, ...]:
    """Turns the main tone of the items into the colour, and keeps their shading around it."""
    main = _main_level(items)
    solid = color._replace(alpha=1.0)
    darker = [BLACK.mixed(solid, level / main) for level in range(main)]
    lighter = [solid.mixed(WHITE, step / (255 - main)) for step in range(1, 256 - main)]
    ramp = tuple(each._replace(alpha=color.alpha) for each in (*darker, solid, *lighter))
    return tuple(_Recolorer(ramp).visit_all(items))


@lru_cache(maxsize=1024)
def is_opaque(picture: Picture) -> bool:
    if picture.format == "jpeg":
        return True
    image = picture.decode()
    return not (image.has_transparency_data and any(_alpha(image).histogram()[:255]))


def _alpha(image: PillowImage) -> PillowImage:
    return image.convert("RGBA").getchannel("A")


def _level(color: Color) -> int:
    """Returns the lightness from 0 to 255, as Pillow works it out for a pixel."""
    return round(255 * (0.299 * color.red + 0.587 * color.green + 0.114 * color.blue))


def _main_level(items: Iterable[Item]) -> int:
    """Returns the median lightness of what the items paint, weighed by area."""
    from punchboard.drawing.extent import filled
    from punchboard.geometry import polygons

    areas = Counter[int]()
    for item, matrix, _ in walk(items):
        unit = 1e6 * matrix.scale**2
        if isinstance(item, Image):
            small = item.picture.decode(_SAMPLE).convert("RGBA").resize((_SAMPLE, _SAMPLE), 0)
            counts = small.convert("L").histogram(_alpha(small).point(lambda a: 255 * (a > 31)))
            pixel = unit * (item.matrix.scale / _SAMPLE) ** 2
            areas.update({level: round(count * pixel) for level, count in enumerate(counts)})
        elif isinstance(item, Shape):
            if fill := item.fill:
                area = polygons.area(filled(item.path, item.even_odd)) * unit
                colors = paint_colors(fill)
                for color in colors:
                    areas[_level(color)] += round(area * color.alpha / len(colors))
            if pen := item.stroke:
                around = 2 * sum(item.path.control_box().size)
                areas[_level(pen.color)] += round(around * pen.width * unit)
    left = areas.total() / 2
    for level in sorted(areas):
        if (left := left - areas[level]) < 0:
            return level
    return 0


class _Recolorer(Visitor[Item]):
    def __init__(self, ramp: Ramp) -> None:
        self._ramp = ramp

    def shape(self, shape: Shape) -> Item:
        pen = shape.stroke and shape.stroke._replace(color=self._color(shape.stroke.color))
        return shape._replace(fill=shape.fill and self._paint(shape.fill), stroke=pen)

    def text(self, text: Text) -> Item:
        return self.visit(text.as_shape())

    def image(self, image: Image) -> Item:
        return image._replace(picture=_recolored_picture(image.picture, self._ramp))

    def group(self, group: Group) -> Item:
        return group._replace(items=tuple(self.visit_all(group.items)))

    def _paint(self, paint: Paint) -> Paint:
        if isinstance(paint, Gradient):
            return paint._replace(stops=tuple((at, self._color(c)) for at, c in paint.stops))
        return self._color(paint)

    def _color(self, color: Color) -> Color:
        new = self._ramp[_level(color)]
        return new._replace(alpha=new.alpha * color.alpha)


@lru_cache(maxsize=32)
def _recolored_picture(picture: Picture, ramp: Ramp) -> Picture:
    from PIL import Image as Pillow

    image = picture.decode().convert("RGBA")
    levels, opacity = image.convert("L"), ramp[0].alpha
    bands = [levels.point([round(255 * color[:3][band]) for color in ramp]) for band in range(3)]
    new = Pillow.merge("RGB", bands)
    if picture.format == "jpeg" and opacity == 1:
        new.save(file := io.BytesIO(), "JPEG", quality=95, subsampling="4:4:4")
        data = file.getvalue()
        return Picture(content_digest(data), "jpeg", *new.size, False, picture.name, data)
    if opacity < 1 or not is_opaque(picture):
        new.putalpha(_alpha(image).point(lambda alpha: round(alpha * opacity)))
    # The digest is not that of the file, whose bytes depend on the machine's zlib.
    data = encode_png(new)
    digest = content_digest(f"{new.size}".encode() + new.tobytes())
    return Picture(digest, "png", *new.size, False, picture.name, data)


def colors_of(item: Shape | Text) -> list[Color]:
    """Returns the colours of its fill and of its stroke."""
    fill = item.fill if isinstance(item, Shape) else item.gradient or item.color
    colors = paint_colors(fill) if fill else []
    return [*colors, item.stroke.color] if item.stroke else colors
