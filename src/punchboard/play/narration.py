"""Tells what happened in a game, in the names that the game gives to things."""

from collections.abc import Iterable, Iterator
from typing import Any

from punchboard.expressions import Evaluator
from punchboard.expressions.printing import printed
from punchboard.model.pieces import Piece, PieceSet
from punchboard.model.play import RuleCounter
from punchboard.model.values import Words
from punchboard.phrasing import capitalized
from punchboard.play.examples import spelling
from punchboard.play.state import Event
from punchboard.play.things import (
    PASS,
    CardOption,
    Option,
    Player,
    PlayPiece,
    PlayZone,
    Routine,
    picked_values,
)
from punchboard.typeset.markup import plain

_MOST_NAMED = 8  # pieces in one line


def titled(evaluator: Evaluator, name: Words | None, id: str) -> str:
    """Returns a name as plain text on one line, or else the id as words."""
    if not name:
        return id.replace("_", " ").replace("-", " ").capitalize()
    text = plain(evaluator.words(name), evaluator.game.icons, evaluator.game.styles)
    return " ".join(text.split())


def piece_name(evaluator: Evaluator, thing: Piece | PieceSet) -> str:
    words = evaluator.words(thing.name, thing if isinstance(thing, Piece) else None)
    return " ".join(words.split())


class Narrator:
    """Each method that is named for an event's verb returns its line, or "" to leave it out."""

    def __init__(self, evaluator: Evaluator, players: int) -> None:
        self.evaluator, self.is_solo = evaluator, players == 1
        self._turn_of: Player | None = None  # whose things need no owner's name

    def lines(self, events: Iterable[Event]) -> Iterator[str]:
        """Yields the log. A phase in which nothing happens is left out."""
        heading, indent = "Setup", "  "
        for verb, player, *things in events:
            if verb == "turn":
                self._turn_of = player
                yield ""
                yield f"Turn {things[0]}" + ("" if self.is_solo else f": {self.name(player)}")
                heading, indent = "", "    "
            elif verb == "step" and things[0].kind == "phase":
                title = self.name(things[0])
                heading = title and f"  {title}"
            elif line := getattr(self, f"_{verb}")(player, *things):
                if heading:
                    yield heading
                heading = ""
                yield indent + capitalized(line)

    def name(self, thing: Any) -> str:
        if isinstance(thing, PlayPiece):
            return piece_name(self.evaluator, thing.type.piece)
        if isinstance(thing, PlayZone):
            is_bare = thing.space and not thing.name
            own = thing.id if is_bare else titled(self.evaluator, thing.name, thing.id)
            return own + self._of(thing.owner)
        if isinstance(thing, Routine | RuleCounter):
            return titled(self.evaluator, thing.name, thing.id)
        if isinstance(thing, Player):
            return f"Player {thing.seat}"
        if isinstance(thing, CardOption):
            return self._names(thing.option[1][1:])
        if isinstance(thing, list):
            return self._names(thing)
        if hasattr(thing, "keys"):
            return self.evaluator.text(thing) if "name" in thing else spelling(thing)
        return spelling(thing) if callable(thing) else printed(thing, self.evaluator.language)

    def _names(self, things: Iterable[Any]) -> str:
        names = [name for thing in things if (name := self.name(thing))]
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        return ", ".join(names[:_MOST_NAMED]) + more

    def _of(self, owner: Any) -> str:
        is_other = isinstance(owner, Player) and not self.is_solo and owner is not self._turn_of
        if isinstance(owner, PlayPiece) or is_other:
            return f" ({self.name(owner)})"
        return ""

    def _who(self, player: Player, verb: str) -> str:
        if self.is_solo:
            return f"You {verb}"
        return f"{self.name(player)} {verb}{'es' if verb.endswith('ss') else 's'}"

    def _step(self, player: Player, step: Routine) -> str:
        if step.kind == "row" or (step.kind in ("trigger", "step") and step.name):
            return self.name(step)
        return ""

    def _roll(self, player: Player, die: str, faces: list[Any]) -> str:
        shown = ", ".join(map(self.name, faces))
        return f"{self._who(player, 'roll')} {shown}." if faces else ""

    def _shuffle(self, player: Player, zone: PlayZone) -> str:
        return f"{self.name(zone)} is shuffled."

    def _refill(self, player: Player, _: Any, origins: list[PlayZone], to: PlayZone) -> str:
        return f"{self.name(origins[0])} is shuffled into {self.name(to)}."

    def _draw(self, player: Player, pieces: Any, origins: list[PlayZone], to: PlayZone) -> str:
        way = f"from {self.name(origins[0])} to {self.name(to)}"
        return f"{self._who(player, 'draw')} {self._names(pieces)} {way}."

    def _move(self, player: Player, pieces: Any, origins: list[PlayZone], to: PlayZone) -> str:
        places = self._names({id(it): it for it in origins if it.id}.values())
        return f"{self._names(pieces)}: {places or 'the box'} → {self.name(to) or 'the box'}"

    def label(self, option: Option) -> str:
        """Returns an option as its action and values. It is blank for a pass."""
        routine, _, _ = option
        action = self.name(routine) if routine and routine.kind != "card" else ""
        picked = self._names(picked_values(option))
        return ": ".join(filter(None, [action, picked]))

    def _pick(self, player: Player, option: Option, offered: int) -> str:
        if option is PASS:
            return f"{self._who(player, 'pass')}." if offered > 1 else ""
        chosen = self.label(option)
        return f"{self._who(player, 'choose')} {chosen}." if chosen else ""

    def _run(self, player: Player, card: PlayPiece) -> str:
        return f"{self.name(card)} takes effect."

    def _change(self, player: Player, counter: RuleCounter, owner: Any, old: Any, new: Any) -> str:
        if old == new or (isinstance(new, bool) and not counter.name and not counter.each):
            return ""  # a shared truth with no name only steers the commands
        return f"{self.name(counter)}{self._of(owner)}: {self.name(old)} → {self.name(new)}"
