"""Values that print as they were typed, and still compute."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, Self

from punchboard.diagnostics import Location
from punchboard.frozen import frozen
from punchboard.lazy import regex


class _AsTyped:
    """Such a number remembers its spelling, and equals both its value and that text."""

    text: str

    def spelled(self, text: str) -> Self:
        self.text = text
        return self

    def __str__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return self.text == other if isinstance(other, str) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()


class TypedInt(_AsTyped, int):
    pass


class TypedFloat(_AsTyped, float):
    pass


@frozen(eq=False)
class Translated:
    """A Translated value has several languages. It compares and prints as its default one."""

    texts: Mapping[str, Scalar]  # in the order of the game's languages; a missing one is absent
    places: Mapping[str, Location]

    @property
    def default(self) -> Scalar:
        return next(iter(self.texts.values()))

    def __str__(self) -> str:
        return str(self.default)

    def __eq__(self, other: object) -> bool:
        return bool(self.default == (other.default if isinstance(other, Translated) else other))

    def __hash__(self) -> int:
        return hash(self.default)


class Values(list["Value"]):
    """Values is a list that knows where each item was typed."""

    places: tuple[Location, ...] = ()


class Record(dict[str, "Value"]):
    """A Record is a mapping that knows where each value was typed."""

    __slots__ = ("places",)
    places: Mapping[str, Location]

    def __init__(
        self,
        values: Mapping[str, Value] | None = None,
        places: Mapping[str, Location] | None = None,
    ) -> None:
        if values:
            self.update(values)
        self.places = {} if places is None else places


Scalar = str | TypedInt | TypedFloat  # a blank is ""
Value = Scalar | Translated | Values | Record


class Source(NamedTuple):
    """A Source is a name, a file's path or an expression, with the place where it was typed."""

    text: str
    at: Location


class Words(NamedTuple):
    """Words are text for players, which may be translated and may hold markup and `{{ }}`."""

    value: Scalar | Translated
    at: Location


# These patterns say how a text names an icon, as in `:coin:`.
ICON_NAME = r"[\w-]{1,80}"
ICON = f":({ICON_NAME}):"

_NOT_WORD = regex(r"\W+")
_NUMBER = regex(r"[-+−]?(?:[0-9]{1,18}|([0-9]{0,18}\.[0-9]{1,18}))")
# Three digits after the comma may as well be thousands, so `1,500` stays text.
_DECIMAL_COMMA = regex(r"[-+−]?(?:0,[0-9]{3}|[0-9]{1,18},(?:[0-9]{1,2}|[0-9]{4,18}))")


@lru_cache(maxsize=4096)
def _number(text: str) -> Scalar:
    match = _NUMBER.fullmatch(text)
    if not match:
        return text
    plain = text.replace("−", "-")
    return TypedFloat(plain).spelled(text) if match[1] else TypedInt(plain).spelled(text)


def scalar(text: str) -> Scalar:
    """Returns the value of typed text: a number where it spells one."""
    return _number(text) if text[-1:].isdigit() else text


def comma_scalar(text: str) -> Scalar:
    """Works like `scalar`, but `1,5` is a number too. It still prints as typed."""
    if "," in text and _DECIMAL_COMMA.fullmatch(text):
        return TypedFloat(text.replace(",", ".").replace("−", "-")).spelled(text)
    return scalar(text)


def in_language(value: object, language: str) -> object:
    """Returns a translated value in `language`, or else in the default. Others pass unchanged."""
    return value.texts.get(language, value.default) if isinstance(value, Translated) else value


def truthy(value: object) -> bool:
    """Blank, 0, `no` and `false`, in any letter case, are false."""
    if isinstance(value, Translated):
        value = value.default
    if isinstance(value, str):
        return value.strip().lower() not in ("", "0", "no", "false")
    return bool(value)


def field_name(header: str) -> str:
    """Returns the name by which expressions know a field: `Attack Power` is `attack_power`."""
    return _NOT_WORD.sub("_", unicodedata.normalize("NFC", header).lower()).strip("_")


def slug(name: str) -> str:
    """Returns the id that a name gives: `Old Guard` is `old-guard`."""
    return field_name(name).replace("_", "-")
