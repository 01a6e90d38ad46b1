"""Checks the arguments of the book's functions, since a chapter may pass anything."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from punchboard.diagnostics import Fault, did_you_mean
from punchboard.expressions import source_of
from punchboard.model.pieces import Piece
from punchboard.model.values import Translated

T = TypeVar("T")

_FARTHEST = 100_000


class ArgumentFault(Fault):
    """An ArgumentFault lies in one quoted word of a call, at which the message points."""

    def __init__(self, code: str, message: str, word: str, hint: str | None = None) -> None:
        super().__init__(code, message, hint=hint)
        self.word = word


def bad_argument(what: str, wanted: str, value: object) -> Fault:
    given = f', not "{str(value)[:40]}"' if isinstance(value, str | int | float) else ""
    return Fault("bad-book-call", f"{what} must be {wanted}{given}")


def name_of(value: object, what: str) -> str:
    """Returns an id as it was given, or the id of a thing taken from `game`."""
    if isinstance(value, str | int | Translated):
        return str(value)
    if isinstance(piece := source_of(value), Piece):
        return piece.key
    if isinstance(value, Mapping) and "id" in value:
        return str(value["id"])
    raise bad_argument(what, "named by its id, in quotes", value)


def number_of(value: object, what: str, *, positive: bool = False) -> float:
    if not isinstance(value, int | float) or not abs(value) <= _FARTHEST:
        raise bad_argument(what, f"a number, up to {_FARTHEST:,}", value)
    if positive and value <= 0:
        raise bad_argument(what, "more than 0", value)
    return float(value)


def is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str)


def list_of(value: object) -> list[object]:
    """Returns a list as it is, None as an empty list, and anything else as a list of one."""
    if isinstance(value, Sequence) and not isinstance(value, str):
        return list(value)
    return [] if value is None else [value]


def mapping_of(value: object, what: str) -> dict[str, object]:
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise bad_argument(what, "a mapping, such as {'a': 'b'}", value)
    return {str(key): each for key, each in value.items()}


def one_of(value: object, options: Collection[str], what: str) -> str:
    word = name_of(value, what)
    if word not in options:
        message = f'{what} cannot be "{word}"'
        raise ArgumentFault("bad-book-call", message, word, did_you_mean(word, options))
    return word


def pick(value: object, known: Mapping[str, T], kind: str, owner: str = "the game") -> T:
    name = name_of(value, f"the {kind}")
    if name not in known:
        hint = did_you_mean(name, known) or f"{owner} has none at all"
        raise ArgumentFault("broken-reference", f'{owner} has no {kind} "{name}"', name, hint)
    return known[name]
