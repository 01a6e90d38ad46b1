"""Reads lengths as designers type them, and sizes that have names. Results are in mm."""

import re
from collections.abc import Iterable

from punchboard.lazy import regex

PT = 25.4 / 72
INCH = 25.4

_MM_PER = {"mm": 1.0, "cm": 10.0, "in": INCH, '"': INCH, "pt": PT, "мм": 1.0, "см": 10.0}
_LENGTH = regex(r"([-+]?(?:[0-9]{1,12}(?:[.,][0-9]*)?|[.,][0-9]+))\s*(\D*)")

CARD_SIZES = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "euro": (59.0, 92.0),
    "japanese": (59.0, 86.0),
    "mini": (44.45, 63.5),
    "mini-american": (41.0, 63.0),
    "mini-euro": (44.0, 68.0),
    "tarot": (69.85, 120.65),
    "square": (70.0, 70.0),
    "jumbo": (88.9, 139.7),
    "business": (50.8, 88.9),
    "a7": (74.0, 105.0),
    "a6": (105.0, 148.0),
    "a5": (148.0, 210.0),
}
PAPER_SIZES = {
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
    "ledger": (431.8, 279.4),
    "executive": (184.15, 266.7),
    "half-letter": (139.7, 215.9),
    "super-b": (330.2, 482.6),
    "a0": (841.0, 1189.0),
    "a1": (594.0, 841.0),
    "a2": (420.0, 594.0),
    "a3": (297.0, 420.0),
    "a5": CARD_SIZES["a5"],
    "a6": CARD_SIZES["a6"],
    "b4": (250.0, 353.0),
    "b5": (176.0, 250.0),
    "sra3": (320.0, 450.0),
}


def parse_length(text: str, *, parent: float | None = None, bare: str = "mm") -> float:
    """Reads a length such as `12`, `0.5in` or `50%`. A number alone is in the unit `bare`.

    Raises ValueError, with a message for the designer, when it is not one.
    """
    match = _LENGTH.fullmatch(text.strip().lower().replace("−", "-"))
    if not match:
        raise ValueError(f'"{text}" is not a length')
    number, unit = float(match[1].replace(",", ".")), match[2] or bare
    if unit == "%":
        if parent is None:
            raise ValueError(f'"{text}" is a share, but there is nothing here to take it of')
        return number * parent / 100
    if unit not in _MM_PER:
        raise ValueError(f'"{text}" has the unknown unit "{unit}"; use mm, cm, in or pt')
    return number * _MM_PER[unit]


def parse_size(text: str, names: dict[str, tuple[float, float]]) -> tuple[float, float]:
    """Reads one of `names`, or `WIDTHxHEIGHT`. In `8.5x11in`, the last unit serves both sides."""
    typed = text.strip().lower()
    if typed in names:
        return names[typed]
    sides = re.split("[x×х]", typed)
    last = _LENGTH.fullmatch(sides[-1].strip())
    if len(sides) != 2 or not last:
        known = f"{', '.join(names)} or " if names else ""
        raise ValueError(f'"{text}" is not a size; use {known}WIDTHxHEIGHT')
    height = parse_length(sides[1])
    width = parse_length(sides[0], bare=last[2] or "mm")
    if width <= 0 or height <= 0:
        raise ValueError(f'both sides of "{text}" must be more than 0')
    return width, height


def decimal(value: float, places: int = 3) -> str:
    """Writes a number in its shortest form: no exponent, no trailing zeros and no `-0`."""
    text = f"{value:.{places}f}"
    if places:
        text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def dimensions(sides: Iterable[float], places: int = 1) -> str:
    """Writes a size as `63.5 × 88.9`."""
    return " × ".join(decimal(side, places) for side in sides)


def column_letter(column: int) -> str:
    """Names a column as a spreadsheet does: 0 is A, and 26 is AA."""
    high, low = divmod(column, 26)
    return (column_letter(high - 1) if high else "") + chr(ord("A") + low)
