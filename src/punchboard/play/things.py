"""Defines the pieces, zones and players as they are in play, and as expressions see them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from punchboard.diagnostics import Location
from punchboard.expressions import View
from punchboard.expressions.printing import printed
from punchboard.expressions.views import KeyedList
from punchboard.model.pieces import Board, Piece
from punchboard.model.spaces import Space
from punchboard.model.values import TypedFloat, TypedInt, Words

# An option is an action or None, the values that were picked for it, and its `prefer`.
Option = tuple["Routine | None", tuple[Any, ...], float]
PASS: Option = (None, (), 0)
PIECE_KEYS = ("zone", "options")  # what play adds to each piece


def picked_values(option: Option) -> tuple[Any, ...]:
    """Returns an option's values. The card whose own option it is was not picked."""
    routine, values, _ = option
    return values[1:] if routine and routine.kind == "card" else values


def name_of(id: str) -> str:
    """Returns an id as an expression spells it."""
    return id.replace("-", "_")


def simplified(value: Any) -> Any:
    """Returns a typed number or truth as Python's own, which computes faster and prints alike."""
    if type(value) is TypedInt and value.text == str(int(value)):
        return int(value)
    if type(value) is TypedFloat and value.text == printed(float(value)):
        return float(value)
    return {"true": True, "false": False}.get(value, value) if type(value) is str else value


def _nothing(*arguments: Any) -> None:
    """Stands for a function until its source is compiled."""


@dataclass(slots=True, eq=False)
class Routine:
    """A Routine is the compiled form of a step, an action, a table's row or a card."""

    kind: str
    id: str
    name: Words | None
    at: Location
    parameters: tuple[str, ...] = ()  # the names under `for`
    is_procedure: bool = False
    run: Callable[..., Any] = _nothing
    offer: Callable[..., None] = _nothing  # adds its options to a list


@dataclass(slots=True, eq=False)
class PieceType:
    """A PieceType is what all copies of one piece share."""

    index: int
    piece: Piece
    view: View
    options: Callable[[PlayPiece], list[CardOption]]
    fields: dict[str, Any] = field(default_factory=dict)  # those of the view that have been read
    copies: list[PlayPiece] = field(default_factory=list)
    routine: Routine | None = None
    is_marker: bool = False
    hides_keys: bool = False  # it has a field of its own with the name of one of PIECE_KEYS


class Keyed(Mapping[str, Any]):
    """A Keyed thing has its keys in `fields`, and equals only itself."""

    __slots__ = ("fields",)
    fields: dict[str, Any]
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def __getitem__(self, key: str) -> Any:
        return self.fields[name_of(key) if type(key) is str else key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.fields)

    def __len__(self) -> int:
        return len(self.fields)

    def __bool__(self) -> bool:
        return True


class PlayPiece(Keyed):
    """A PlayPiece is one copy. Its own counters and fields come before `zone` and `options`."""

    __slots__ = ("counters", "supply", "type", "zone")

    def __init__(self, type: PieceType, box: PlayZone) -> None:
        self.type, self.fields = type, type.fields
        self.counters: dict[str, Any] = {}
        self.zone = box
        self.supply = box  # a marker that lies here is not yet in play

    @property
    def _title(self) -> str:
        return f'{self.type.piece.kind} "{self.type.piece.key}"'

    def __getitem__(self, key: str) -> Any:
        if name_of(key) in self.counters:
            return self.counters[name_of(key)]
        if key in self.type.view:
            value = self.fields[key] = simplified(self.type.view[key])
            return value
        if key == "zone":
            return self.zone if self.zone.id else ""
        if key == "options":
            return self.type.options(self)
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return name_of(str(key)) in self.counters or key in self.type.view or key in PIECE_KEYS

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self.type.view, *self.counters, "zone"]))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class CardOption(Keyed):
    """A CardOption is one way in which a card can be run now."""

    __slots__ = ("option",)
    _title = "a card's option"

    def __init__(self, option: Option, names: tuple[str, ...]) -> None:
        self.option = option
        self.fields = {"prefer": option[2]}
        if names:
            self.fields.update(zip(names, option[1][1:], strict=True))


class Player(Keyed):
    """A Player's fields are their seat, their counters and their zones."""

    __slots__ = ("bot", "prefers", "seat")
    bot: Callable[[list[Option]], int]
    _title = "a player"

    def __init__(self, seat: int) -> None:
        self.seat, self.prefers = seat, False
        self.fields = {"seat": seat, "name": f"Player {seat}"}


class PlayZone(KeyedList):
    """A PlayZone lists its pieces from the top. The one with no id is the box."""

    __slots__ = ("entered", "id", "left", "name", "number", "owner", "room", "seen", "space")

    def __init__(self, number: int, id: str) -> None:
        super().__init__()
        self.number, self.id = number, id
        self.name: Words | None = None
        self.fields = {"id": id}
        self.seen = "all"
        self.owner: Player | None = None
        self.space: Space | None = None
        self.room: dict[PieceType, int] = {}  # how many of a piece its space holds
        self.entered: list[Routine] = []  # the triggers
        self.left: list[Routine] = []

    def is_on(self, board: Board) -> bool:
        return self.space is not None and board.spaces.get(self.id) is self.space

    def hides_from(self, player: Player) -> bool:
        return self.seen == "none" or (self.seen == "owner" and self.owner is not player)


class NamedZone(KeyedList):
    """A NamedZone is what `let` makes of a zone: its pieces at that moment, and the zone itself."""

    __slots__ = ("zone",)

    def __init__(self, zone: PlayZone) -> None:
        super().__init__(zone)
        self.zone, self.fields = zone, zone.fields


# Compiled rules try `_fields` on any value. A View would answer to `fields`, if it had that key.
for _holder in (Keyed, KeyedList):
    setattr(_holder, "_fields", vars(_holder)["fields"])  # noqa: B010
