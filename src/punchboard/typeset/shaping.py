"""Turns letters into glyphs, with HarfBuzz."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import uharfbuzz as hb

from punchboard.drawing import Font, Glyph, Word
from punchboard.drawing.interning import text_cache

_NO_LIGATURES = {"liga": False, "clig": False}
# Many fonts lack the unbreakable twins of the space and the hyphen, and readers search for these.
_PLAIN = str.maketrans({"\xa0": " ", "\u2011": "-", "\xad": None, "\u200b": None})


def as_shaped(text: str) -> str:
    """Returns the letters that are shaped, and copied from the PDF, for a typed text."""
    return text if text.isascii() else text.translate(_PLAIN)


@text_cache(maxsize=65536)
def shape(
    font: Font,
    text: str,
    spacing: float,
    language: str,
    direction: str = "ltr",
    neighbours: tuple[str, str] = ("", ""),
) -> Word:
    """Shapes a text of one script. Its letters join the `neighbours` before and after it."""
    if not text:
        return Word(font, "", (), 0.0)
    buffer: Any = hb.Buffer()
    before, after = neighbours
    if text.isascii() and not before:  # quicker, and for these letters the same
        buffer.add_str(text)
    else:
        buffer.add_codepoints(list(map(ord, before + text + after)), len(before), len(text))
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.language = language
    buffer.direction = direction
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer, _NO_LIGATURES if spacing else None)
    infos, first = buffer.glyph_infos, len(before)
    texts = _texts(text, [info.cluster - first for info in infos])
    units = font.units
    glyphs = []
    width = 0.0
    for info, place, letters in zip(infos, buffer.glyph_positions or (), texts, strict=True):
        glyphs.append(glyph := _glyph(info.codepoint, letters, place.position, units, spacing))
        width += glyph.advance
    return Word(font, text, tuple(glyphs), width)


def _texts(text: str, clusters: list[int]) -> Sequence[str]:
    """Returns the letters that each glyph stands for. A cluster's first glyph has them all."""
    if clusters == list(range(len(text))):
        return text
    starts = sorted(set(clusters))
    parts = (text[start:end] for start, end in pairwise([*starts, len(text)]))
    letters = dict(zip(starts, parts, strict=True))
    return [letters.pop(start, "") for start in clusters]


@lru_cache(maxsize=16384)
def _glyph(id: int, letters: str, position: tuple[int, ...], units: int, spacing: float) -> Glyph:
    dx, dy, step, _ = position
    return Glyph(id, step / units + (spacing if step else 0.0), letters, dx / units, -dy / units)


def visible_letters(cluster: str) -> str:
    """Returns the letters of a cluster that a font must have."""
    return "".join(
        letter
        for letter in as_shaped(cluster)
        if unicodedata.category(letter) not in ("Cf", "Zs") and not "\ufe00" <= letter <= "\ufe0f"
    )
