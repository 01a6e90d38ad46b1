"""Holds a game in play, and does what the commands ask of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from punchboard.diagnostics import Fault, Location, Report, did_you_mean
from punchboard.diagnostics.formats import counted
from punchboard.expressions import Evaluator, source_of
from punchboard.expressions.operators import listed, number, whole
from punchboard.expressions.printing import wrong_operand
from punchboard.model.pieces import Piece
from punchboard.model.spaces import Space
from punchboard.play.table import PlayTable, PlayTrack
from punchboard.play.things import (
    PASS,
    CardOption,
    NamedZone,
    Option,
    PieceType,
    Player,
    PlayPiece,
    PlayZone,
    Routine,
    name_of,
    picked_values,
)
from punchboard.rules.resolved import PieceOrSet, title

# An event is a verb, the acting player, and the things concerned.
Event = tuple[Any, ...]


class GameOver(Exception):
    """The game has ended, with this ending and these winners."""

    def __init__(self, ending: Routine, winners: list[Player]) -> None:
        self.ending, self.winners = ending, winners


@dataclass(slots=True)
class GameRecord:
    """A GameRecord gathers what one game used. Playing ahead leaves it alone."""

    uses: list[tuple[str, Routine | PieceType, int]] = field(default_factory=list)  # with the seat
    most: dict[str, tuple[int, Location]] = field(default_factory=dict)  # of each marker and die
    turn_starts: list[int] = field(default_factory=list)  # how many uses came before each turn

    def need(self, id: str, count: int, at: Location) -> None:
        if id not in self.most or count > self.most[id][0]:
            self.most[id] = count, at


class Snapshot(NamedTuple):
    zones: list[list[PlayPiece]]
    counters: list[dict[str, Any]]  # the shared ones, and then each player's
    me: Player
    turn: int
    piece_counters: list[dict[str, Any]]
    links: set[tuple[int, int]]
    ending: Routine | None


class GameState:
    """A GameState is changed in place, since the compiled rules hold its zones and pieces."""

    def __init__(self, evaluator: Evaluator, report: Report) -> None:
        self.table = table = PlayTable(evaluator, report, self.options_of)
        self.budget, self.box, self.counters = evaluator.budget, table.box, table.counters
        self.players: list[Player] = []
        self.me, self.turn = table.seats[0], 1
        self.ending: Routine | None = None  # the one that is under way
        self.chance = Random(0)
        self.face_of: Callable[[Sequence[Any]], Any] = self.random_face
        self.record: GameRecord | None = None
        self.log: list[Event] | None = None
        self.running: PlayPiece | None = None  # the card that is taking effect, if there is a log
        self.picks: list[int] = []  # each choice since the phase began
        self.secret: int | None = None  # the first of those that the other players cannot see
        self.links: set[tuple[int, int]] = set()  # the hidden zones between which pieces went
        # While the options of an `act` are gathered nothing changes, so each card's are kept.
        self.offering: dict[PlayPiece, list[CardOption]] | None = None
        self._holders = [self.counters, *(player.fields for player in table.seats)]
        self._counted = [piece for piece in table.pieces if piece.counters]
        self.first = self.snapshot()

    def start(self, players: int, log: list[Event] | None = None) -> GameRecord:
        """Clears the table for a new game, and returns its record."""
        self.restore(self.first)
        self.players = self.table.seats[:players]
        self.record, self.log, self.secret = GameRecord(), log, None
        self.running = None
        for made in self.table.types.values():
            if made.is_marker:
                self.count_markers(made, made.piece.at)
        return self.record

    def begin(self, stage: int) -> None:
        """Marks the start of the setup, or of the phase with this index."""
        self.picks.clear()
        if stage == 0 and self.record:
            self.record.turn_starts.append(len(self.record.uses))
            self.note("turn", self.turn)

    def snapshot(self) -> Snapshot:
        return Snapshot(
            [zone[:] for zone in self.table.zones],
            [holder.copy() for holder in self._holders],
            self.me,
            self.turn,
            [piece.counters.copy() for piece in self._counted],
            self.links.copy(),
            self.ending,
        )

    def restore(self, saved: Snapshot) -> None:
        for zone, pieces in zip(self.table.zones, saved.zones, strict=True):
            zone[:] = pieces
            for piece in pieces:
                piece.zone = zone
        for holder, values in zip(self._holders, saved.counters, strict=True):
            holder.update(values)
        for piece, values in zip(self._counted, saved.piece_counters, strict=True):
            piece.counters = values.copy()
        self.me, self.turn, self.ending = saved.me, saved.turn, saved.ending
        self.links, self.offering = saved.links.copy(), None

    def note(self, verb: str, *things: Any) -> None:
        if self.log is not None:
            self.log.append((verb, self.me, *things))

    # What the commands take

    def zone(self, value: Any) -> PlayZone:
        """Returns the zone that a value stands for: a zone, a board's space, or an id."""
        if isinstance(value, PlayZone):
            return value
        if isinstance(value, NamedZone):
            return value.zone
        if isinstance(space := source_of(value), Space):
            return next(zone for zone in self.table.zones if zone.space is space)
        shared, name = self.table.shared, name_of(str(value))
        if isinstance(value, str | int):
            found = self.me.fields.get(name, shared.get(name))
            if isinstance(found, PlayZone):
                return found
        hint = did_you_mean(name, shared) if isinstance(value, str) else None
        raise wrong_operand(value, "is not a zone", hint or "name a zone or a space")

    def pieces(self, value: Any) -> list[PlayPiece]:
        """Returns the pieces in a value, each once. A blank holds none."""
        if type(value) is PlayPiece:
            return [value]
        items = listed(value) if isinstance(value, list) or value in ("", None) else None
        if items is None:
            hint = "take it from a zone, as in hand[0], or name it with as"
            raise wrong_operand(value, "is not a piece in play", hint)
        self.budget.spend(len(items))
        return list(dict.fromkeys(piece for item in items for piece in self.pieces(item)))

    def player(self, value: Any) -> Player:
        if isinstance(value, Player):
            return value
        if type(value) is int and 1 <= value <= len(self.players):
            return self.players[value - 1]
        raise wrong_operand(value, "is not a player", "give one of players, such as players[0]")

    # Chance

    def random_face(self, faces: Sequence[Any]) -> Any:
        return faces[int(self.chance.random() * len(faces))]

    def roll(self, die: str, faces: Sequence[Any], count: Any, at: Location) -> list[Any]:
        count = max(count if type(count) is int else whole(count), 0)
        self.budget.spend(count)
        rolled = [self.face_of(faces) for _ in range(count)]
        if self.record:
            self.record.need(die, count, at)
            self.note("roll", die, rolled[:])
        return rolled

    def shuffle(self, zone: PlayZone) -> None:
        self.budget.spend(3 * len(zone))
        self.chance.shuffle(zone)
        self.note("shuffle", zone)

    # Pieces

    def put(self, pieces: list[PlayPiece], to: PlayZone, at: Location, verb: str = "move") -> None:
        """Puts pieces on top of a zone, in this order, and then does the triggers."""
        due: list[tuple[Routine, PlayPiece, Player | None]] = []
        origins = [piece.zone for piece in pieces] if self.log is not None else []
        for piece in pieces:
            origin = piece.zone
            origin.remove(piece)
            piece.zone = to
            self.budget.steps += 2 + (len(origin) + len(to)) // 32
            if origin.seen != "all" and to.seen != "all":
                self.links.add((origin.number, to.number))
            if (origin.left or to.entered) and origin is not to:
                due += ((trigger, piece, origin.owner) for trigger in origin.left)
                due += ((trigger, piece, to.owner) for trigger in to.entered)
        to[:0] = pieces
        if self.record and pieces:
            if origins:
                self.note(verb, pieces[:], origins, to)
            for piece in pieces:
                self.record.uses.append((verb, piece.type, self.me.seat))
                if piece.type.is_marker:
                    self.count_markers(piece.type, at)
        for trigger, piece, owner in due:
            self.fire(trigger, piece, owner)

    def fire(self, trigger: Routine, this: Any, owner: Player | None) -> None:
        before, self.me = self.me, owner or self.me
        trigger.run(this)
        self.me = before

    def count_markers(self, marker: PieceType, at: Location) -> None:
        """Records how many of a marker are in use, and of its set if a counter names that."""
        piece = marker.piece
        self._count_in_use(piece, at)
        for named in self.table.counter_markers.values():
            if named.key == piece.set:
                self._count_in_use(named, at)

    def _count_in_use(self, thing: PieceOrSet, at: Location) -> None:
        """Adds up the copies that are out of the supply, and the points that counters have."""
        if not self.record:
            return
        copies = [it for made in self.table.types_in(thing) for it in made.copies]
        self.budget.steps += len(copies) // 8
        total = sum(it.zone is not it.supply and it.zone is not self.box for it in copies)
        for name, named in self.table.counter_markers.items():
            if named is thing or (isinstance(named, Piece) and named.set == thing.key):
                holders = self._holders[: 1 + len(self.players)]
                holders += (piece.counters for piece in self._counted)
                total += sum(max(number(it.get(name)), 0) for it in holders)
        self.record.need(thing.key, total, at)

    def draw(
        self, origin: PlayZone, to: PlayZone, count: Any, exact: bool, refill: Any, at: Location
    ) -> list[PlayPiece]:
        count = max(count if type(count) is int else whole(count), 0)
        if len(origin) < count and refill and refill is not origin:
            # The new pieces go beneath the last ones, which are drawn first.
            last, added = origin[:], refill[:]
            self.chance.shuffle(added)
            self.put(added, origin, at, "refill")
            origin.sort(key=set(last).__contains__, reverse=True)
        if exact and len(origin) < count:
            raise self._too_few(origin, count, refill is not None)
        drawn = origin[:count]
        self.put(drawn, to, at, "draw")
        return drawn

    def _too_few(self, origin: PlayZone, count: int, refilled: bool) -> Fault:
        left = f"only {len(origin)}" if origin else "none"
        message = f'this draws {counted(count, "piece")} from "{origin.id}", which has {left}'
        hint = "write up_to in place of count, if fewer will do; or add pieces"
        return Fault("cannot-draw", message, hint=hint if refilled else f"{hint}, or a refill")

    def place(self, types: Sequence[PieceType], zones: Iterable[Any], at: Location) -> None:
        """Puts one from the box in each zone, except on a space that has all that it holds."""
        for zone in map(self.zone, zones):
            room = zone.room.get(types[0])
            if room and sum(piece.type in types for piece in zone) >= room:
                continue
            spare = [piece for made in types for piece in made.copies if piece.zone is self.box]
            self.budget.spend(len(spare))
            if not spare:
                piece = types[0].piece
                message = f"this takes one more of {title(piece)}, but the box has no more"
                hint = f"raise its count above {piece.count}, or remove one first"
                raise Fault("too-few-copies", message, hint=hint)
            self.put(spare[:1], zone, at)

    def remove(self, pieces: list[PlayPiece], zones: Iterable[Any] | None, at: Location) -> None:
        """Puts pieces back in the box: all of them, or one from each of these zones."""
        if zones is not None:
            found = ([it for it in zone if it in pieces] for zone in map(self.zone, zones))
            pieces = list(dict.fromkeys(there[0] for there in found if there))
        self.put([piece for piece in pieces if piece.zone is not self.box], self.box, at)

    def travel(self, tracks: Sequence[PlayTrack], what: Any, by: int, at: Location) -> None:
        """Moves pieces along tracks, but not past an end. A piece that is on none stays put."""
        moves: dict[PlayPiece, PlayZone] = {}
        for zones, is_ring, carried, places in tracks:
            if what is None:
                self.budget.steps += len(zones)
                pieces = [it for zone in zones for it in zone if not carried or it.type in carried]
            else:
                pieces = what
            for piece in pieces:
                if (place := places.get(piece.zone.number)) is None:
                    continue
                goal = (place + by) % len(zones) if is_ring else place + by
                # Where tracks meet, a piece keeps to the one that is for it.
                if piece not in moves or piece.type in carried:
                    moves[piece] = zones[max(0, min(goal, len(zones) - 1))]
        for piece, zone in moves.items():
            if zone is not piece.zone:
                self.put([piece], zone, at)

    # Choices

    def pick(self, options: list[Option], optional: bool = False) -> Option:
        """Asks the acting player's bot, and returns the option that it picked."""
        self.offering = None
        if optional:
            options.append(PASS)
        elif not options:
            hint = "add optional: true, if the player may pass; or guard the command with an if"
            message = f"player {self.me.seat} must choose, but there is nothing to choose from"
            raise Fault("no-option", message, hint=hint)
        self.budget.steps += 5
        index = self.me.bot(options)
        self.picks.append(index)
        option = options[index]
        if self.record:
            routine, _, _ = option
            seat, uses = self.me.seat, self.record.uses
            if routine:
                uses.append(("act", routine, seat))
                if routine.is_procedure and len(options) == 1:
                    return option
            for value in picked_values(option):
                if type(value) is PlayPiece:
                    uses.append(("choose", value.type, seat))
            if self.log is not None:
                self.note("pick", option, len(options))
        return option

    def options_of(self, card: PlayPiece) -> list[CardOption]:
        routine = card.type.routine
        if not routine:
            return []
        known = {} if self.offering is None else self.offering
        if card not in known:
            known[card] = [CardOption(it, routine.parameters) for it in self._offers(routine, card)]
        return known[card]

    def _offers(self, routine: Routine, card: PlayPiece) -> list[Option]:
        options: list[Option] = []
        routine.offer(options, {}, card)
        return options

    def run(self, value: Any) -> None:
        """Does the commands of a card, of each in a list, or of one of a card's options."""
        if type(value) is CardOption:
            self._run_option(value.option)
            return
        for card in self.pieces(value):
            routine = card.type.routine
            if routine and (options := self._offers(routine, card)):
                self._run_option(self.pick(options) if routine.parameters else options[0])

    def _run_option(self, option: Option) -> None:
        routine, values, _ = option
        if self.record:
            self.record.uses.append(("run", values[0].type, self.me.seat))
            self.note("run", values[0])
        if routine and self.log is None:
            routine.run(*values)
        elif routine:
            before, self.running = self.running, values[0]
            routine.run(*values)
            self.running = before

    def end(self, ending: Routine) -> None:
        """Does an ending's own commands, and then stops the game with its winners."""
        winner = ending.run(self.ending is None)
        named = winner if isinstance(winner, list) else [winner] if winner else []
        raise GameOver(ending, list(dict.fromkeys(self.player(it) for it in named if it != "")))
