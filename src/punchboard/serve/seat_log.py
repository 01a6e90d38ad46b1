"""Tells a game as one seat has seen it."""

from collections.abc import Iterable, Iterator
from typing import Any

from punchboard.play.narration import Narrator
from punchboard.play.program import Program
from punchboard.play.state import Event
from punchboard.play.things import CardOption, Option, Player, PlayPiece, PlayZone, picked_values

_MOVES = ("move", "draw", "refill")


def picked_things(option: Option) -> list[Any]:
    """Returns the values of an option, with those of a card's own choice spelt out."""
    return [
        part
        for value in picked_values(option)
        for part in (value.option[1][1:] if isinstance(value, CardOption) else [value])
    ]


class SeatNarrator(Narrator):
    """A SeatNarrator does not name a piece that was hidden from the viewer at the time."""

    def __init__(self, program: Program, viewer: Player | None) -> None:
        """With no viewer, everything is told."""
        state = program.state
        super().__init__(program.evaluator, len(state.players))
        self._viewer = viewer
        pairs = zip(state.table.zones, state.first.zones, strict=True)
        self._places = {piece: zone for zone, pieces in pairs for piece in pieces}
        self._shown: set[PlayPiece] = set()  # by the event that is being told
        self.chosen_from: set[int] = set()  # the numbers of the zones from which the viewer picked

    def entries(self, events: Iterable[Event]) -> list[tuple[str, str]]:
        """Returns each line of the log, after its kind: turn, phase or event."""
        entries, kinds = [], {0: "turn", 2: "event"}
        for line in self.lines(self._followed(events)):
            if text := line.lstrip():
                entries.append((kinds.get(len(line) - len(text), "event"), text))
            else:  # The setup, which has no phases, is over.
                kinds[2] = "phase"
        return entries

    def _followed(self, events: Iterable[Event]) -> Iterator[Event]:
        for event in events:
            verb, player, *things = event
            self._shown = set()
            if verb in _MOVES:
                self._shown = {piece for piece in things[0] if not self._is_hidden(piece)}
                self._places |= dict.fromkeys(things[0], things[2])
            elif verb == "run":
                self._shown = {things[0]}
            elif verb == "pick" and self._viewer in (player, None):
                self._shown = {it for it in picked_things(things[0]) if isinstance(it, PlayPiece)}
                self.chosen_from |= {self._places[piece].number for piece in self._shown}
            yield event

    def hides(self, zone: PlayZone) -> bool:
        return self._viewer is not None and zone.hides_from(self._viewer)

    def _is_hidden(self, piece: PlayPiece) -> bool:
        return piece not in self._shown and self.hides(self._places[piece])

    def name(self, thing: Any) -> str:
        if isinstance(thing, PlayPiece) and self._is_hidden(thing):
            return f"a {thing.type.piece.kind}"
        return super().name(thing)

    def _names(self, things: Iterable[Any]) -> str:
        things = list(things)
        if len(things) > 1 and all(type(it) is PlayPiece and self._is_hidden(it) for it in things):
            kinds = {it.type.piece.kind for it in things}
            return f"{len(things)} {kinds.pop() if len(kinds) == 1 else 'piece'}s"
        return super()._names(things)
