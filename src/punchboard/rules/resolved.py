"""Holds what the rules can do on the table, as plain data with every name resolved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from punchboard.diagnostics import Location
from punchboard.frozen import frozen
from punchboard.model.game import Game
from punchboard.model.pieces import Board, Piece, PieceSet
from punchboard.model.rules import Content
from punchboard.model.spaces import Space
from punchboard.model.values import Source
from punchboard.rules.steps import RuleStep

PieceOrSet = Piece | PieceSet
NameKind = Literal["piece", "deck", "space", "track", "table", "action", "roll"]


def title(thing: PieceOrSet) -> str:
    """Returns what a message calls a piece or a set, such as `deck "crew"`."""
    if isinstance(thing, Piece):
        return f'{thing.kind} "{thing.key}"'
    return f'{"deck" if thing.kind == "card" else "group"} "{thing.key}"'


def copies(thing: PieceOrSet) -> int:
    return thing.count if isinstance(thing, Piece) else sum(piece.count for piece in thing.pieces)


def pieces_and_sets(game: Game) -> list[PieceOrSet]:
    return [*game.pieces(), *game.sets.values()]


def unlimited(game: Game, thing: PieceOrSet, *, by_set: bool = True) -> bool:
    """Tells whether the contents leave the count of a piece open, or that of any piece of a set.

    With `by_set`, a piece that has no entry of its own follows its set.
    """
    counts = {it.what.text: it.count for it in game.rules.contents or ()}

    def is_open(piece: Piece) -> bool:
        # A piece of a set may be named by its id alone, unless something else has that id.
        is_taken = piece.id in game.sets or piece.id in game.lone_pieces
        names = (piece.key, None if is_taken else piece.id, piece.set if by_set else None)
        return next((counts[name] for name in names if name in counts), 0) is None

    if isinstance(thing, Piece):
        return is_open(thing)
    return counts.get(thing.key, 0) is None or (
        thing.key not in counts and any(map(is_open, thing.pieces))
    )


def overlap(one: PieceOrSet, other: PieceOrSet) -> bool:
    """Tells whether the two are the same, or one is a card of the other."""
    pairs = ((one, other), (other, one))
    return one is other or any(isinstance(a, Piece) and a.set == b.key for a, b in pairs)


@frozen(eq=False)
class ResolvedSpace:
    """A ResolvedSpace knows how many of each piece it holds, and where that was typed."""

    id: str
    board: Board
    at: Location
    model: Space
    holds: dict[PieceOrSet, tuple[int, Location]] = field(default_factory=dict)

    def room(self, thing: PieceOrSet) -> int:
        if isinstance(thing, Piece) and not thing.set:  # it overlaps only itself
            return self.holds[thing][0] if thing in self.holds else 0
        return sum(count for held, (count, _) in self.holds.items() if overlap(held, thing))


@frozen(eq=False)
class ResolvedTrack:
    id: str
    at: Location
    spaces: list[tuple[ResolvedSpace, Location]]  # each with the place where the track names it

    @property
    def is_ring(self) -> bool:
        """Tells whether it ends with its first space."""
        return len(self.spaces) > 2 and self.spaces[0][0] is self.spaces[-1][0]


class ResolvedMove(NamedTuple):
    """A ResolvedMove is one piece that a step puts down, takes off or waits for."""

    thing: PieceOrSet
    where: ResolvedSpace | PieceOrSet | None  # None is anywhere
    at: Location
    origin: RuleStep


class UnresolvedName(NamedTuple):
    """An UnresolvedName means several things (it is `ambiguous`), or nothing at all."""

    name: Source
    kind: NameKind
    candidates: Mapping[str, Location]  # what it may mean, or else the known names of its kind
    ambiguous: bool = False


@dataclass
class ResolvedRules:
    game: Game
    spaces: list[ResolvedSpace] = field(default_factory=list)
    tracks: list[ResolvedTrack] = field(default_factory=list)
    places: list[ResolvedMove] = field(default_factory=list)
    removes: list[ResolvedMove] = field(default_factory=list)
    goals: list[ResolvedMove] = field(default_factory=list)
    # The first place where a rule moves each track forward (1) or back (-1).
    shifts: dict[tuple[ResolvedTrack, int], Location] = field(default_factory=dict)
    contents: list[tuple[Content, PieceOrSet | None]] = field(default_factory=list)
    unresolved: list[UnresolvedName] = field(default_factory=list)
    effects_resolved: bool = True  # every name on the boards and in the steps was resolved
