"""Gives the game's styles to the words that are tagged with them, and to their keywords."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from punchboard.model.values import ICON
from punchboard.typeset.markup import Formats, TextSpan, in_word, parse
from punchboard.typeset.style import SpanFormat

_LETTER = r"[\w\xad\u0300-\u036f]"  # with the soft hyphen and accents, which lie inside a word


class StyleSheet:
    """A StyleSheet holds the styles by name, and each one's words in one language."""

    def __init__(self, formats: Formats, words: Mapping[str, Sequence[str]]) -> None:
        self.formats = formats
        self.has_sizes = any(each.size or each.scale for each in formats.values())
        self._icons: dict[str, SpanFormat] = {}
        keywords: dict[str, SpanFormat] = {}
        for name, listed in words.items():
            for word in listed:
                if icon := re.fullmatch(ICON, word):
                    self._icons.setdefault(icon[1], formats[name])
                else:
                    keywords.setdefault(unicodedata.normalize("NFC", word), formats[name])
        # The longest keyword that matches is the one that is found.
        ordered = sorted(keywords, key=lambda word: (_starts_word(word), len(word)), reverse=True)
        self._keyword_formats = [keywords[word] for word in ordered]
        self._keywords = re.compile(_any_of(ordered)) if keywords else None

    def spans(
        self,
        markup: str,
        icon_names: Collection[str],
        base: SpanFormat | None = None,
        keywords: bool = True,
    ) -> list[TextSpan]:
        """A tag's style lies over a keyword's, and both lie over `base`."""
        spans = parse(markup, icon_names, self.formats)
        if keywords and (self._keywords or self._icons):
            spans = [part for span in spans for part in self._with_keywords(span)]
        return [_within(span, base) for span in spans] if base else spans

    def _with_keywords(self, span: TextSpan) -> Iterator[TextSpan]:
        if span.icon:
            yield _within(span, self._icons.get(span.text))
            return
        text, rest, done = unicodedata.normalize("NFC", span.text), span[1:], 0
        for match in self._keywords.finditer(text) if self._keywords else ():
            if match.start() > done:
                yield TextSpan(text[done : match.start()], *rest)
            format = self._keyword_formats[(match.lastindex or 1) - 1]
            yield _within(TextSpan(match[0], *rest), format)
            done = match.end()
        if done < len(text):
            yield TextSpan(text[done:], *rest) if done else span


def _within(span: TextSpan, outer: SpanFormat | None) -> TextSpan:
    return TextSpan(*span[:-1], span.format.over(outer) if span.format else outer)


def _starts_word(keyword: str) -> bool:
    return in_word(keyword[0]) or keyword[0] == "#"


def _any_of(keywords: Sequence[str]) -> str:
    """Matches whole words. Their start is tested once for them all, which is far quicker."""
    branches = []
    for starts_word, alike in groupby(keywords, _starts_word):
        start = f"(?<!{_LETTER})" if starts_word else ""
        branches.append(f"{start}(?:{'|'.join(map(_pattern, alike))})")
    return "|".join(branches)


def _pattern(word: str) -> str:
    """Matches a word to its end. A last `*` stands for any ending, and `#` for a number."""
    stem = word.rstrip("*")

    def spelled(text: str) -> str:
        return re.escape(text).replace(r"\ ", "[ \xa0]").replace(r"\#", "(?:[0-9]+|X)")

    body = (
        f"(?i:{spelled(stem)})"
        if stem.islower()
        else f"(?:{spelled(stem)}|{spelled(stem.upper())})"
    )
    end = f"(?!{_LETTER})" if in_word(stem[-1]) or stem[-1] == "#" else ""
    return f"({body}{f'{_LETTER}*' if word != stem else end})"
