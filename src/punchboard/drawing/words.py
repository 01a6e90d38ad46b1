"""Shaped text. A word is shaped once, at any size, and writers cache by its identity."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from punchboard.drawing.font import Font


class Glyph(NamedTuple):
    """Measures are in em, with y pointing down."""

    id: int
    advance: float  # with kerning and letter spacing
    text: str  # what a reader copies; empty for all but the first glyph of a cluster
    dx: float = 0.0
    dy: float = 0.0


@dataclass(slots=True, eq=False)  # never changed, but freezing would slow each new word
class Word:
    """Glyphs of one font, from left to right. The space after a word may be part of it."""

    font: Font
    text: str
    glyphs: tuple[Glyph, ...]
    width: float  # em: the sum of the advances


class Run(NamedTuple):
    """Words set one straight after another, from a point on the baseline."""

    x: float
    y: float
    words: tuple[Word, ...]

    def glyphs(self, size: float) -> Iterator[tuple[Font, int, float, float]]:
        """Each glyph's font, id and origin, when an em is `size` mm."""
        x = self.x
        for word in self.words:
            for glyph in word.glyphs:
                yield word.font, glyph.id, x + glyph.dx * size, self.y + glyph.dy * size
                x += glyph.advance * size
