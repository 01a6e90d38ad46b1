"""Draws a blurred shadow in pixels, since PDF has no blur.

A title differs on every card, so its shadow is put together from words and letters that
are each drawn once.
"""

import io
import math
import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageFilter
from PIL.PngImagePlugin import PngImageFile

from punchboard.art.svg.pixels import rasterise
from punchboard.drawing import (
    Color,
    Font,
    Group,
    Item,
    PaintedItem,
    Picture,
    Run,
    Shape,
    Text,
    Word,
    rewrite,
    walk,
)
from punchboard.drawing import Image as ImageItem
from punchboard.drawing.picture import content_digest, encode_png
from punchboard.export.pdf.objects import Object, stream
from punchboard.export.shadows import REACH, ink_box
from punchboard.geometry import Box, Matrix, Size
from punchboard.units import INCH

_PER_MM = 300 / INCH
_MOST_PIXELS = 12_000_000  # A shadow larger than A4 gets fewer to the inch.
_LONGEST_SIDE = 16_000
_PICTURE_SIDE = 1024  # A larger picture is shrunk towards this before it casts a blur.
_QUALITY = 92  # of the JPEG
_NOWHERE = Box(0.0, 0.0, 0.0, 0.0)


class BlurredShape(NamedTuple):
    jpeg: bytes  # in greys, of how dense the shadow is
    pixels: tuple[int, int]
    box: Box


class _Stamp(NamedTuple):
    """A stamp is the coverage of a shape, and the place of its top left corner in pixels."""

    coverage: Image.Image
    x: float
    y: float


def blurred(items: tuple[Item, ...], blur: float, strength: float) -> BlurredShape | None:
    """Returns the blurred shape of the items, or None if they paint nothing."""
    if not all(type(item) is Text for item in items):
        items = rewrite(items, _without_colors)
    return _blurred(items, blur, strength)


def _without_colors(painted: PaintedItem) -> Item:
    item = painted.item
    if not isinstance(item, ImageItem):
        return item
    return ImageItem(_coverage(item.picture), item.matrix)


@lru_cache(maxsize=64)
def _coverage(picture: Picture) -> Picture:
    """Returns a picture's transparency alone, which all its tints share, and is quick to draw."""
    alpha = picture.decode().convert("RGBA").getchannel("A")
    alpha = alpha.reduce(max(1, max(alpha.size) // _PICTURE_SIDE))
    data = encode_png(Image.merge("LA", (Image.new("L", alpha.size), alpha)))
    return Picture(content_digest(data), "png", *alpha.size, False, picture.name, data)


@lru_cache(maxsize=256)
def _blurred(items: tuple[Item, ...], blur: float, strength: float) -> BlurredShape | None:
    if not (box := ink_box(items)):
        return None
    width, height = box.grown(REACH * blur).size
    per_mm = min(
        _PER_MM, math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height)
    )
    deviation = blur / 2 * per_mm
    step, margin = _step_and_margin(deviation, strength)
    if not (stamps := list(_stamps(items, per_mm, step))):
        return None
    image, left, top = _joined(stamps, margin, step)
    # Shrinking and enlarging blur it a little themselves.
    rest = math.sqrt((deviation / step) ** 2 - 0.25 * (step > 1))
    small = image.reduce(step).filter(ImageFilter.GaussianBlur(rest))
    if strength != 1:
        small = small.point(_stronger(strength))
    # This gives the same bytes as `save`, which loads the readers of five formats first.
    jpeg = small.resize(image.size, Image.Resampling.BILINEAR).tobytes("jpeg", "L", _QUALITY)
    place = Box(*(side / per_mm for side in (left, top, *image.size)))
    return BlurredShape(jpeg, image.size, place)


def _step_and_margin(deviation: float, strength: float) -> tuple[int, int]:
    """Returns how many times smaller a copy may be blurred, and the pixels that the blur needs.

    Only a wide blur or a strengthened one would show a coarse copy's facets, or a short margin.
    """
    is_slight = deviation < 6 and strength == 1
    least_deviation, reach = (1.5, 1.25) if is_slight else (1.9, REACH)
    return max(1, int(deviation / least_deviation)), math.ceil(2 * reach * deviation)


def shadow_object(shape: BlurredShape, palette: str) -> Object:
    """Returns a picture of one colour, which shows through the blurred shape."""
    width, height = shape.pixels
    image = {"Type": "/XObject", "Subtype": "/Image", "Width": width, "Height": height}
    density = stream(
        shape.jpeg, **image, ColorSpace="/DeviceGray", BitsPerComponent=8, Filter="/DCTDecode"
    )
    return stream(
        _blank((width + 7) // 8 * height),
        **image,
        ColorSpace=palette,
        BitsPerComponent=1,
        Filter="/FlateDecode",
        SMask=density,
    )


@lru_cache(maxsize=256)
def _blank(length: int) -> bytes:
    return zlib.compress(bytes(length))


@lru_cache(maxsize=16)
def _stronger(strength: float) -> list[int]:
    return [min(255, round(level * strength)) for level in range(256)]


def _stamps(items: tuple[Item, ...], per_mm: float, step: int) -> Iterator[_Stamp]:
    others, outlined = [], []
    for item in items:
        if not isinstance(item, Text) or item.turns or _fades_out(item):
            others.append(item)
        elif item.runs not in outlined:  # the stamps of an outline hold its letters too
            outlined += [item.runs] if item.stroke else []
            ink = Color(0.0, 0.0, 0.0, item.color.alpha)
            style = Text((), item.size, ink, _NOWHERE, stroke=item.stroke)
            for x, y, words in item.runs:
                for word in words:
                    if stamp := _word_stamp(style, word, per_mm):
                        yield _Stamp(stamp.coverage, stamp.x + x * per_mm, stamp.y + y * per_mm)
                    x += word.width * item.size
    # resvg is slow on pictures, and a wide blur hides that they are drawn at half the size.
    has_picture = any(isinstance(painted.item, ImageItem) for painted in walk(others))
    step = min(step, 2) if has_picture else 1
    if others and (stamp := _stamp(tuple(others), per_mm / step)):
        coarse, x, y = stamp
        size = coarse.width * step, coarse.height * step
        yield _Stamp(coarse.resize(size, Image.Resampling.BILINEAR), x * step, y * step)


def _fades_out(text: Text) -> bool:
    return text.gradient is not None and any(color.alpha < 1 for _, color in text.gradient.stops)


@lru_cache(maxsize=512)
def _word_stamp(style: Text, word: Word, per_mm: float) -> _Stamp | None:
    stamps = [
        _Stamp(stamp.coverage, stamp.x + x * per_mm, stamp.y + y * per_mm)
        for font, glyph, x, y in Run(0.0, 0.0, (word,)).glyphs(style.size)
        if (stamp := _letter_stamp(style, font, glyph, per_mm))
    ]
    return _joined(stamps) if stamps else None


@lru_cache(maxsize=2048)
def _letter_stamp(style: Text, font: Font, glyph: int, per_mm: float) -> _Stamp | None:
    path = font.outline(glyph).transformed(Matrix.scaling(style.size))
    pen = style.stroke and style.stroke._replace(miter_limit=1.0)  # its joins are round
    return _stamp((Shape(path, style.color, pen),), per_mm) if path.segments else None


def _joined(stamps: list[_Stamp], margin: int = 0, step: int = 1) -> _Stamp:
    """Returns all the stamps as one, whose sides are whole multiples of `step`."""
    left, top = min([s.x for s in stamps]) - margin, min([s.y for s in stamps]) - margin
    right = max([x + coverage.width for coverage, x, _ in stamps]) + margin
    bottom = max([y + coverage.height for coverage, _, y in stamps]) + margin
    size = tuple(step * math.ceil(round(side) / step) for side in (right - left, bottom - top))
    image = Image.new("L", (size[0], size[1]))
    for coverage, x, y in stamps:
        image.paste(255, (round(x - left), round(y - top)), coverage)
    return _Stamp(image, left, top)


def _stamp(items: tuple[Item, ...], per_mm: float) -> _Stamp | None:
    if not (box := ink_box(items)):
        return None
    width, height = (math.ceil(round(side * per_mm, 3)) for side in box.size)
    moved = Group(items, Matrix.translation(-box.x, -box.y))
    png = rasterise((moved,), Size(width / per_mm, height / per_mm), max(width, height))
    coverage = PngImageFile(io.BytesIO(png)).getchannel("A")
    if not (inked := coverage.getbbox()):
        return None
    return _Stamp(coverage.crop(inked), box.x * per_mm + inked[0], box.y * per_mm + inked[1])
