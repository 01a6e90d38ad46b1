"""A whole game."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from punchboard.diagnostics import Location
from punchboard.folder import Folder
from punchboard.frozen import frozen
from punchboard.geometry import Size
from punchboard.model.pieces import Board, Die, Piece, PieceSet
from punchboard.model.tree import Node
from punchboard.model.values import Record, Source, Translated, Words, in_language

if TYPE_CHECKING:
    from punchboard.model.builders import ListInput
    from punchboard.model.markers import Marker
    from punchboard.model.play import Operand, PlayedExample, RuleCounter, RuleZone
    from punchboard.model.rules import Check, Content, Example, Roll, RuleFormula, Step, Table

FORMAT = 1

OUTLINE_WIDTH = 0.3  # mm of a text's outline, unless one is given
WIDEST_OUTLINE = 50.0  # mm


@frozen(kw_only=True)
class FontFamily:
    """Each source is a file, a `fontpkg-*` package or the name of an installed family."""

    regular: Source
    bold: Source | None = None
    italic: Source | None = None
    bold_italic: Source | None = None
    fallback: tuple[Source, ...] = ()


@frozen(kw_only=True)
class NamedStyle:
    """A NamedStyle is an entry of `styles`. What is None stays as in the text around it."""

    color: Source | None = None
    font: Source | None = None
    size: float | None = None  # pt
    scale: float | None = None  # a size that was given as a share of the text's
    bold: bool | None = None
    italic: bool | None = None
    caps: bool | None = None
    underline: bool | None = None
    strike: bool | None = None
    outline: tuple[Source, float] | None = None  # its colour, and its width in mm
    pill: Source | None = None
    words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by language


@frozen(kw_only=True)
class Rulebook:
    """Files are named as `Folder.read` takes them."""

    chapters: Mapping[str, tuple[Source, ...]]  # by language; one given for none is the default's
    reference: Mapping[str, Source] = field(default_factory=dict)  # the quick reference, likewise
    glossary: tuple[tuple[Words, Words], ...] = ()  # a term (its forms parted by `|`), its meaning
    words: Mapping[str, Words] = field(default_factory=dict)  # in place of the theme's own
    colors: Mapping[str, Source] = field(default_factory=dict)  # by their use in the theme
    icon_names: Mapping[str, Words] = field(default_factory=dict)
    builders: Mapping[str, "ListInput"] = field(default_factory=dict)
    css: Source | None = None
    template: Source | None = None
    index: bool | None = None  # None gives one if a chapter marks a word for it
    page: Size | None = None  # None gives the kit's paper
    columns: int | None = None  # None gives two on a wide page
    margin: float | None = None
    design: str = "plain"
    cover: Source | None = None  # a layout's id
    background: Source | None = None  # a layout's id
    at: Location


@frozen()
class Allowance:
    """An Allowance accepts a warning in one place: a piece, a rule, or `file:line`."""

    code: Source
    place: Source
    reason: str


@frozen(kw_only=True)
class Rules:
    """Every game has Rules, but only one that fills them in imports the classes of their parts."""

    contents: "tuple[Content, ...] | None" = None
    constants: Record = field(default_factory=Record)
    formulas: "Mapping[str, RuleFormula]" = field(default_factory=dict)
    setup: "tuple[Step, ...]" = ()
    tables: "Mapping[str, Table]" = field(default_factory=dict)
    rolls: "Mapping[str, Roll]" = field(default_factory=dict)
    actions: "Mapping[str, Step]" = field(default_factory=dict)
    phases: "tuple[Step, ...]" = ()
    endings: "Mapping[str, Step]" = field(default_factory=dict)
    checks: "tuple[Check, ...]" = ()
    examples: "tuple[Example, ...]" = ()
    players: tuple[int, ...] = (1,)
    counters: "Mapping[str, RuleCounter]" = field(default_factory=dict)
    zones: "Mapping[str, RuleZone]" = field(default_factory=dict)
    triggers: "Mapping[str, Step]" = field(default_factory=dict)
    score: "Operand | None" = None
    places: Mapping[str, Location] = field(default_factory=dict)  # of the keys above
    played_examples: "tuple[PlayedExample, ...]" = ()
    plays: bool = False  # it has commands, or state for them
    # These are the sets and pieces that commands move in ways that no effect can state.
    moved: frozenset[str] = frozenset()

    @property
    def all_examples(self) -> "list[Example | PlayedExample]":
        return [*self.examples, *self.played_examples]


@frozen(kw_only=True, eq=False)
class Game:
    id: str  # the name of its folder or spreadsheet
    folder: Folder
    name: Words
    version: str = ""
    author: str | Translated = ""  # plain text, as the licence is
    license: str | Translated = ""
    description: Words | None = None
    languages: tuple[str, ...] = ("en",)
    colors: Mapping[str, Source] = field(default_factory=dict)
    fonts: Mapping[str, FontFamily] = field(default_factory=dict)  # `body` and `heading` are used
    icons: Mapping[str, Source] = field(default_factory=dict)  # each one's file, for `Folder.read`
    styles: Mapping[str, NamedStyle] = field(default_factory=dict)
    # For each kind of piece, under its key in game.yaml, these are its sets or pieces by id.
    sections: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    layouts: Mapping[str, Node] = field(default_factory=dict)  # compiled by `pieces`
    rules: Rules = field(default_factory=Rules)
    rulebook: Rulebook | None = None
    allow: tuple[Allowance, ...] = ()
    look: str = ""  # of the sets that name no layout, if the command line chose one
    folded_backs: bool = False  # the command line has backs glued to their fronts
    # If the command line gives the thickness of the laser's stock, each piece cut from it has that.
    cut_thickness: Mapping[Piece, float] = field(default_factory=dict)
    computed: tuple[Source, ...] = ()  # each size, count or length that held `{{ }}`
    bare: bool = False  # made from a spreadsheet alone
    read_whole: bool = True  # False when the reader left something out because of an error
    at: Location

    @property
    def decks(self) -> Mapping[str, PieceSet]:
        return self.sections["decks"]

    @property
    def markers(self) -> "Mapping[str, Marker]":
        return self.sections["markers"]

    @property
    def dice(self) -> Mapping[str, Die]:
        return self.sections["dice"]

    @property
    def boards(self) -> Mapping[str, Board]:
        return self.sections["boards"]

    @property
    def templates(self) -> Mapping[str, Piece]:
        return self.sections["templates"]

    @cached_property
    def sets(self) -> dict[str, PieceSet]:
        things = (pair for section in self.sections.values() for pair in section.items())
        return {id: thing for id, thing in things if isinstance(thing, PieceSet)}

    @cached_property
    def lone_pieces(self) -> dict[str, Piece]:
        things = (pair for section in self.sections.values() for pair in section.items())
        return {id: thing for id, thing in things if isinstance(thing, Piece)}

    @cached_property
    def boards_and_mats(self) -> dict[str, Board]:
        """Gives all that has spaces, by id. The first sheet of a group stands for the rest."""
        firsts = (piece for group in self.sets.values() for piece in group.pieces[:1])
        mats = {it.root: it for it in firsts if isinstance(it, Board) and it.spaces}
        return {**self.boards, **mats}

    def credits(self, language: str) -> tuple[str, str]:
        """Returns the author and the licence in a language."""
        return str(in_language(self.author, language)), str(in_language(self.license, language))

    def pieces(self) -> Iterator[Piece]:
        for group in self.sets.values():
            yield from group.pieces
        yield from self.lone_pieces.values()

    def find(self, name: str) -> list[Piece | PieceSet]:
        """Returns what a name may mean: nothing, one thing, or like-named cards of several sets."""
        if found := self.sets.get(name) or self.lone_pieces.get(name):
            return [found]
        return [piece for piece in self.pieces() if name in (piece.id, piece.key)]
