"""Draws the glyphs of colour fonts: as shapes where they are plain layers, and else as pixels."""

import io
from typing import Any

import uharfbuzz as hb

from punchboard.drawing import Color, Font, Group, Image, Item, Picture, Shape, Word
from punchboard.drawing.interning import text_cache
from punchboard.drawing.picture import content_digest, encode_png
from punchboard.geometry import Matrix

_PIXELS = 600  # to the em, which is 300 dpi at 144 pt


@text_cache(maxsize=1024)
def color_word(word: Word, color: Color) -> tuple[Item, ...]:
    """Returns the word's colour glyphs in em, from its start on the baseline, if it has any."""
    items, x = [], 0.0
    for glyph in word.glyphs:
        if drawn := _color_glyph(word.font, glyph.id, color):
            items.append(Group(drawn, Matrix.translation(x + glyph.dx, glyph.dy)))
        x += glyph.advance
    return tuple(items)


def _color_glyph(font: Font, glyph: int, color: Color) -> tuple[Item, ...]:
    from PIL import Image as Pillow

    face, extents = font.face, font.shaper.get_glyph_extents(glyph)
    if not face.glyph_has_color_paint(glyph) and (layers := face.get_glyph_color_layers(glyph)):
        palette = face.get_color_palette(0).colors if face.has_color_palettes else []
        colors = {
            i: Color._make((*(n / 255 for n in _rgba(own)), ())) for i, own in enumerate(palette)
        }
        return tuple(
            Shape(font.outline(layer.glyph), colors.get(layer.color_index, color))
            for layer in layers
        )
    if not extents or not extents.width or not extents.height:
        return ()
    left, top, width, height = (side / font.units for side in extents)
    if face.glyph_has_color_paint(glyph):
        scale = _PIXELS / max(1.0, abs(width), abs(height))
        painter: Any = hb.RasterPaint()
        painter.transform = (scale / font.units, 0, 0, scale / font.units, 0, 0)
        painter.foreground = hb.Color(*(round(part * 255) for part in color[:4]))
        painter.set_glyph_extents(extents)
        painter.paint_glyph(font.shaper, glyph)
        if not (raster := painter.render()):
            return ()
        x, y, across, down, stride = raster.extents
        pixels = Pillow.frombytes("RGBA", (across, down), raster.buffer, "raw", "BGRa", stride, -1)
        left, top, width, height = x / scale, (y + down) / scale, across / scale, -down / scale
    else:
        try:
            png = font.shaper.get_glyph_color_png(glyph).data
            pixels = Pillow.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")
        except (OSError, ValueError, SyntaxError, Pillow.DecompressionBombError):
            return ()  # the font has no picture for this glyph, so the next font is asked
    data = encode_png(pixels)
    picture = Picture(content_digest(data), "png", *pixels.size, False, font.name, data)
    return (Image(picture, Matrix(width, 0.0, 0.0, -height, left, -top)),)


def _rgba(color: Any) -> tuple[int, int, int, int]:
    return color.red, color.green, color.blue, color.alpha
