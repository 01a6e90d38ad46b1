"""Which form of a noun goes with a number."""

from punchboard.model.values import base_language


def form(count: float, forms: int, language: str) -> int:
    """The index among `forms` forms: one and other, or else one, few and many."""
    count, language = abs(count), base_language(language)
    if forms < 3:
        single = count < 2 if language in ("fr", "pt") else count == 1
        return 0 if single else forms - 1
    if count % 1:
        return 1
    if language in ("cs", "sk"):
        return 0 if count == 1 else 1 if 2 <= count <= 4 else 2
    if 11 <= count % 100 <= 14:
        return 2
    if count % 10 == 1:
        return 2 if language == "pl" and count != 1 else 0
    return 1 if 2 <= count % 10 <= 4 else 2
