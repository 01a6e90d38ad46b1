"""Chooses the form of a noun that goes with a number, by the Unicode CLDR's rules."""

from collections.abc import Callable
from functools import cache

from punchboard.resources import base_language

_ORDER = ("one", "two", "few", "many", "other", "zero")


def form(count: float, forms: int, language: str) -> int:
    """Returns which of a noun's forms to print, counted from 0."""
    if forms == 1:
        return 0
    rule, categories = _rule(language)
    if not (len(categories) == forms or 3 <= len(categories) <= forms):
        # These are not this language's forms, as when a word has no translation yet.
        rule, categories = _rule("en" if forms == 2 else "ru")
    category = rule(abs(count))
    # A category that only fractions or millions have takes the second form.
    return categories.index(category) if category in categories else 1


@cache
def _rule(language: str) -> tuple[Callable[[float], str], list[str]]:
    """Returns a language's rule, and the categories that it gives to small whole numbers."""
    from babel import Locale, localedata

    names = (language.replace("-", "_"), base_language(language), "en")
    rule = Locale.parse(next(filter(localedata.exists, names))).plural_form
    return rule, sorted({rule(count) for count in range(200)}, key=_ORDER.index)
