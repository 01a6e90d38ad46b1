"""Describes a game in play to the page, as the `Position` of static/play/play.js."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from punchboard.model.pieces import Board
from punchboard.play.narration import Narrator, titled
from punchboard.play.program import Program
from punchboard.play.state import Event
from punchboard.play.stepping import PERSON, GameSoFar
from punchboard.play.things import PASS, Option, Player, PlayPiece, PlayZone, Routine, name_of
from punchboard.rules.steps import all_steps
from punchboard.serve.seat_log import SeatNarrator, picked_things

Json = dict[str, Any]


class Position:
    """A Position is the table as the person who is to choose may see it. At the end, all shows."""

    def __init__(self, program: Program, seats: Sequence[str], so_far: GameSoFar) -> None:
        self._program, self._seats, self._so_far = program, seats, so_far
        self._state, self._evaluator = program.state, program.evaluator
        self._viewer = None if so_far.result else program.state.me
        self._seen = SeatNarrator(program, self._viewer)
        self._name = Narrator(program.evaluator, 1).name  # which names no owners
        self._things: dict[Hashable, int] = {}
        self._texts = {it.step.at: it.step.text for it in all_steps(program.game)}

    def as_json(self) -> Json:
        so_far, state = self._so_far, self._state
        # The choices of a `together` stay secret until all are made.
        secret = 0 if state.secret is None or so_far.result else len(state.picks) - state.secret
        log = self._seen.entries(so_far.events[: len(so_far.events) - secret])
        offered = (it for option in so_far.options for it in picked_things(option))
        self._seen.chosen_from |= {it.zone.number for it in offered if isinstance(it, PlayPiece)}
        boards = (piece for piece in self._program.game.pieces() if isinstance(piece, Board))
        return {
            "choices": so_far.choices,
            "undo": so_far.before_last if any(map(self._is_own_choice, so_far.events)) else None,
            "turn": state.turn,
            "seat": self._viewer and self._viewer.seat,
            "boards": [self._board(board) for board in boards if board.spaces],
            "zones": self._zones(None),
            "counters": self._counters(state.counters),
            "players": [self._player(player) for player in state.players],
            "prompt": self._prompt(),
            "options": self._options(),
            "log": log,
        }

    def _is_own_choice(self, event: Event) -> bool:
        verb, player, *things = event
        return bool(verb == "pick" and self._seats[player.seat - 1] == PERSON and things[1] > 1)

    def _thing(self, value: PlayPiece | PlayZone) -> int:
        """Returns the number by which options refer to it. Like copies in a zone share one."""
        if isinstance(value, PlayZone):
            key: Hashable = value.number
        elif self._seen.hides(value.zone):
            key = value
        else:
            key = value.zone.number, value.type.index, str(self._counters(value.counters))
        return self._things.setdefault(key, len(self._things))

    def _counters(self, values: Mapping[str, Any]) -> list[tuple[str, str]]:
        """A truth with no name only steers the commands, and is left out."""
        return [
            (self._name(counter), self._name(values[key]))
            for counter in self._program.game.rules.counters.values()
            if (key := name_of(counter.id)) in values
            and (counter.name or not isinstance(values[key], bool))
        ]

    def _zone(self, zone: PlayZone) -> Json:
        hidden = self._seen.hides(zone)
        stacks: dict[int, Json] = {}
        for piece in zone[:1] if hidden else zone:
            stack = stacks.setdefault(self._thing(piece), self._piece(piece, hidden))
            stack["count"] += len(zone) if hidden else 1
        in_hand = zone.number in self._seen.chosen_from or zone.seen == "owner"
        return {
            "thing": self._thing(zone),
            "number": zone.number,
            "name": self._name(zone),
            "count": len(zone),
            "spread": in_hand and not hidden,
            "stacks": list(stacks.values()),
        }

    def _piece(self, piece: PlayPiece, hidden: bool) -> Json:
        return {
            "thing": self._thing(piece),
            "key": piece.type.piece.key,
            "name": "" if hidden else self._name(piece),
            "hidden": hidden,
            "counters": [] if hidden else self._counters(piece.counters),
            "count": 0,
        }

    def _zones(self, owner: Player | None) -> list[Json]:
        zones = (zone for zone in self._state.table.zones if zone.id and not zone.space)
        return [self._zone(zone) for zone in zones if zone.owner is owner]

    def _board(self, board: Board) -> Json:
        spaces = [
            self._zone(zone)
            | {key: getattr(zone.space, key) for key in ("centre", "size", "shape", "rotate")}
            for zone in self._state.table.zones
            if zone.is_on(board)
        ]
        return {"key": board.key, "spaces": spaces}

    def _player(self, player: Player) -> Json:
        result, bot = self._so_far.result, self._seats[player.seat - 1]
        score = result.score_of(player.seat) if result else None
        return {
            "seat": player.seat,
            "bot": "" if bot == PERSON else bot,
            "counters": self._counters(player.fields),
            "zones": self._zones(player),
            "won": bool(result and player.seat in result.winners),
            "score": "" if score is None else self._name(score),
        }

    def _text(self, routine: Routine | None) -> str:
        return titled(self._evaluator, self._texts.get(routine.at), "") if routine else ""

    def _prompt(self) -> Json:
        """Describes the card or the step that is under way, or else the ending."""
        if (card := self._state.running) and not self._so_far.result:
            return {"name": self._name(card), "text": "", "card": card.type.piece.key}
        step: Routine | None
        if self._so_far.result:
            step = self._program.endings[self._so_far.result.ending]
        else:
            steps = (event[2] for event in reversed(self._so_far.events) if event[0] == "step")
            step = next((it for it in steps if it.kind in ("setup", "phase")), None)
        name = "" if not step else "Setup" if step.kind == "setup" else self._name(step)
        return {"name": name, "text": self._text(step), "card": None}

    def _options(self) -> list[Json]:
        """Lists the options that differ. Where two would read alike, each says where it is."""
        distinct: dict[Hashable, Json] = {}
        for index, option in enumerate(self._so_far.options):
            routine, parts = option[0], list(self._parts(option))
            action = "Pass" if option is PASS else ""
            if routine:
                action = self._name(option[1][0] if routine.kind == "card" else routine)
            entry: Json = {"index": index, "action": action, "parts": parts}
            entry["help"] = self._text(routine)
            distinct.setdefault((routine, action, str(parts)), entry)

        def reading(entry: Json) -> tuple[str, ...]:
            return entry["action"], *[part["name"] for part in entry["parts"]]

        readings = Counter(map(reading, distinct.values()))
        for entry in distinct.values():
            if readings[reading(entry)] == 1:
                entry["parts"] = [part | {"where": ""} for part in entry["parts"]]
        return list(distinct.values())

    def _parts(self, option: Option) -> Iterator[Json]:
        for value in picked_things(option):
            where = []
            if isinstance(value, PlayPiece):
                counters = map(" ".join, self._counters(value.counters))
                where = [self._seen.name(value.zone), *counters]
            name = self._seen.name(value) if isinstance(value, PlayZone) else self._name(value)
            thing = self._thing(value) if isinstance(value, PlayPiece | PlayZone) else None
            yield {"name": name, "thing": thing, "where": ", ".join(filter(None, where))}
