"""The things in the box."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from punchboard.diagnostics import Location
from punchboard.frozen import frozen, mutable
from punchboard.geometry import Seams
from punchboard.model.outline import Outline
from punchboard.model.values import Record, Source, Translated, Value, Words

if TYPE_CHECKING:
    from punchboard.model.rules import Effects
    from punchboard.model.spaces import Space, Track


# The standard stocks, with the thickness of each in mm.
STOCK_THICKNESS = {"paper": 0.1, "label": 0.15, "card": 0.3, "heavy-card": 0.5, "cardboard": 2.0}
LASER_STOCK = 3.0  # mm thick, unless the command line says otherwise

_StockName = TypeVar("_StockName")


def unmounted(stock: _StockName) -> _StockName | str:
    """Returns the stock on which a piece is printed if it has a back or a fold.

    Gluing its sheet to cardboard would hide the back or stiffen the fold.
    """
    return "heavy-card" if stock == "cardboard" else stock


class Stock(NamedTuple):
    """A Stock is what a piece is printed on. What it leaves blank follows from the piece's kind."""

    standard: str = ""  # a key of STOCK_THICKNESS
    words: Words | None = None  # the designer's own name for it
    thickness: float | None = None


ANY_STOCK = Stock()


@dataclass(slots=True, kw_only=True, eq=False)
class Piece:
    """A Piece is a card, a sheet or a template, and is the base of the other kinds.

    It is never changed once read. It is not frozen only because that is slow for a big deck.
    """

    kind: str  # the name of a kind in `pieces.kinds`
    set: str | None = None
    id: str
    name: Words
    count: int = 1
    outline: Outline
    layout: Source | None = None  # None gives the automatic layout
    back: Source | None = None  # a layout's id, or `same` for the front's
    # By `field_name`. A card has every field of its set, blank where it gives none, with `name`
    # among them. Any other piece has its `data`, over a marker's `icon`, `color` and `label`.
    fields: Record
    effects: "Effects | None" = None
    make: Literal["print", "laser", "both"] | None = None  # None leaves it to the kind and --cut
    stock: Stock = ANY_STOCK
    at: Location

    @property
    def key(self) -> str:
        """Returns a name that is unique in the game: `crew.bosun`, or a lone piece's id."""
        return f"{self.set}.{self.id}" if self.set else self.id

    @property
    def root(self) -> str:
        """Returns the id under which game.yaml lists it: its set's, or its own."""
        return self.set or self.id

    @property
    def label(self) -> str:
        """Returns the piece as a message names it: `card "Bosun"`."""
        return f'{self.kind} "{str(self.name.value) or self.id}"'

    def place(self, field: str | None, language: str = "") -> Location:
        """Returns where a field was typed, in a language if it has several; or else the piece."""
        value = self.fields.get(field or "")
        if isinstance(value, Translated) and language in value.places:
            return value.places[language]
        return self.fields.places.get(field or "", self.at)

    def properties(self) -> dict[str, object]:
        """Returns what expressions see of this kind of piece, beside its fields."""
        return {}


@mutable(kw_only=True)
class Die(Piece):
    """A die's outline is that of one face."""

    faces: tuple[Words, ...]

    def properties(self) -> dict[str, object]:
        return {"faces": [face.value for face in self.faces]}


@mutable(kw_only=True)
class Board(Piece):
    """A Board is a board, or a sheet that has spaces or seams."""

    spaces: "Mapping[str, Space]"  # with those of its `grid`
    gap: float  # between the spaces of that grid
    tracks: "Mapping[str, Track]"
    seams: Seams
    seams_at: Location | None


@frozen(kw_only=True)
class FieldType:
    """A FieldType is what `fields` declares of one field."""

    type: Literal["text", "int", "number", "bool", "list", "color", "icon", "image"] | None = None
    one_of: tuple[Value, ...] = ()
    min: float | None = None
    max: float | None = None
    optional: bool = False
    default: Value | None = None  # already given to each piece that left the field blank
    role: str | None = None  # what the automatic layout does with it
    at: Location


@frozen(kw_only=True, eq=False)
class PieceSet:
    """A PieceSet is a deck, or a set of sheets, tokens or the like."""

    kind: str
    id: str
    name: Words
    pieces: tuple[Piece, ...]  # with those whose count is 0
    headers: Mapping[str, Words]  # each field's label: as declared, or else as first typed
    declared: Mapping[str, FieldType] = field(default_factory=dict)
    fields: Record = field(default_factory=Record)  # the set's own `data`
    literal: bool = False  # `expressions: false`: in its fields, `{{ }}` is only text
    options: Mapping[str, Any] = field(default_factory=dict)  # the keys that only its kind has
    at: Location

    @property
    def key(self) -> str:
        """Returns the id, for sets and lone pieces share one namespace."""
        return self.id
