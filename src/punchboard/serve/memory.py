"""Keeps the words and fonts of earlier saves from piling up."""

import gc

from punchboard.drawing import font, words
from punchboard.drawing.interning import clear_text_caches

_SPARE_WORDS = 2000
_SPARE_FILES = 4


class TextMemory:
    """Empties the caches of text once they hold far more than the game was last found to need."""

    def __init__(self) -> None:
        words.free_when_unused()
        self._needed: tuple[int, int] | None = None  # counts of words and of font files

    def trim(self) -> None:
        """Is called after each redraw."""
        if self._needed:
            word_count, file_count = self._needed
            few_words = words.count() <= 2 * word_count + _SPARE_WORDS
            if few_words and font.file_count() <= file_count + _SPARE_FILES:
                return
            clear_text_caches()
            gc.collect()  # A font and its file refer to each other.
        self._needed = words.count(), font.file_count()
