"""Shaped text. A word is shaped once, and serves at any size."""

import atexit
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from punchboard.drawing.font import Font
from punchboard.drawing.interning import WeakTable


class Glyph(NamedTuple):
    """A Glyph is one shape of a font within a word. Measures are in em, with y pointing down."""

    id: int
    advance: float  # with kerning and letter spacing
    text: str  # what a reader copies; empty for all but the first glyph of a cluster
    dx: float = 0.0
    dy: float = 0.0


# It is never changed, but freezing would slow each new word.
@dataclass(slots=True, weakref_slot=True, init=False, eq=False)
class Word:
    """A Word is glyphs of one font, from left to right. It may include the space after it.

    Words with equal fields are one object, so writers can look them up at the speed of identity.
    """

    font: Font
    text: str
    glyphs: tuple[Glyph, ...]
    width: float  # em: the sum of the advances

    def __new__(cls, font: Font, text: str, glyphs: tuple[Glyph, ...], width: float) -> "Word":
        word = object.__new__(cls)
        word.font, word.text, word.glyphs, word.width = font, text, glyphs, width
        first = _words.setdefault((font, text, width), word)  # Glyphs are slow to hash.
        return first if first.glyphs == glyphs else _words.setdefault((first, glyphs), word)

    def __reduce__(self) -> tuple[object, ...]:
        return Word, (self.font, self.text, self.glyphs, self.width)


_words: dict[Hashable, Word] | WeakTable[Word] = {}
atexit.register(_words.clear)  # or the collector goes through them three times as Python ends


def free_when_unused() -> None:
    """Keeps each word, from now on, only while something uses it. That would slow a build."""
    global _words
    if isinstance(kept := _words, dict):
        _words = WeakTable()
        _words.update(kept)
        kept.clear()


def count() -> int:
    """Returns how many words are in memory."""
    return len(_words)


class Run(NamedTuple):
    """A Run is words set one straight after another, from a point on the baseline."""

    x: float
    y: float
    words: tuple[Word, ...]

    def glyphs(self, size: float) -> Iterator[tuple[Font, int, float, float]]:
        """Yields each glyph's font, id and origin, when an em is `size` mm."""
        x = self.x
        for word in self.words:
            for glyph in word.glyphs:
                yield word.font, glyph.id, x + glyph.dx * size, self.y + glyph.dy * size
                x += glyph.advance * size
