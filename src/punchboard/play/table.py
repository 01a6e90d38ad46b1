"""Lays out every zone, copy and counter of a game as it is before the setup."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from punchboard.diagnostics import Fault, Location, Related, Report, did_you_mean
from punchboard.expressions import Evaluator
from punchboard.model.markers import Marker
from punchboard.model.neighbours import neighbours
from punchboard.model.pieces import Piece, PieceSet
from punchboard.model.play import RuleCounter, RuleZone
from punchboard.model.values import Source, scalar
from punchboard.play.things import (
    PIECE_KEYS,
    CardOption,
    PieceType,
    Player,
    PlayPiece,
    PlayZone,
    name_of,
    simplified,
)
from punchboard.rules.movement import travellers
from punchboard.rules.references import resolve
from punchboard.rules.resolved import PieceOrSet, title, unlimited

_UNLIMITED = 200  # copies of a marker whose count in the contents is `any`
_MOST_SPARE = 2000  # The designs of a big set share this many, since every copy slows play.
_PLAIN = re.compile(r"[^\W\d][\w -]*|[+-]?\d[\w.]*|")  # words, or a number


class PlayTrack(NamedTuple):
    zones: list[PlayZone]  # a ring's first space is not repeated
    is_ring: bool
    travellers: set[PieceType]  # none means any piece
    places: dict[int, int]  # each zone's place on the track, by the zone's number


class PlayTable:
    """A PlayTable holds the things of a game, seated for the most players that it allows."""

    def __init__(
        self, evaluator: Evaluator, report: Report, options: Callable[[PlayPiece], list[CardOption]]
    ) -> None:
        self.evaluator, self.report = evaluator, report
        self.game = game = evaluator.game
        self.seats = [Player(seat + 1) for seat in range(max(game.rules.players))]
        self.box = PlayZone(0, "")
        self.zones = [self.box]
        self.shared: dict[str, PlayZone] = {}  # by their names in expressions
        self.counters: dict[str, Any] = {}
        self.tracks: dict[str, PlayTrack] = {}
        self.types: dict[Piece, PieceType] = {}
        self.counter_markers: dict[str, PieceOrSet] = {}  # by the counter's name
        for piece in game.pieces():
            view = evaluator.scope(piece)["this"]
            made = self.types[piece] = PieceType(len(self.types), piece, view, options)
            made.is_marker = isinstance(piece, Marker)
            made.hides_keys = any(key in view for key in PIECE_KEYS)
            is_open = made.is_marker and unlimited(game, piece, by_set=False)
            count = max(piece.count, _UNLIMITED) if is_open else piece.count
            made.copies = [PlayPiece(made, self.box) for _ in range(count)]
        self.pieces = [copy for made in self.types.values() for copy in made.copies]
        self._add_boards()
        for zone in game.rules.zones.values():
            self._try(self._add_zone, zone)
        # The spare copies of a whole set come after the zones are filled, so a bag keeps its mix.
        for piece, made in self.types.items():
            if made.is_marker and piece.set and piece.count and unlimited(game, piece):
                share = _MOST_SPARE // len(game.sets[piece.set].pieces)
                self._top_up(made, min(share, _UNLIMITED))
        for counter in game.rules.counters.values():
            self._try(self._add_counter, counter)
        self.box += (piece for piece in self.pieces if piece.zone is self.box)

    def _try(self, add: Callable[[Any], None], declared: RuleZone | RuleCounter) -> None:
        try:
            add(declared)
        except Fault as fault:
            self.report.fault(fault)

    def types_in(self, thing: PieceOrSet) -> list[PieceType]:
        return [self.types[it] for it in (thing.pieces if isinstance(thing, PieceSet) else [thing])]

    def types_named(self, name: Source) -> list[PieceType]:
        return self.types_in(self._named(name))

    def _named(self, name: Source) -> PieceOrSet:
        """Returns a set, or one piece. Raises Fault if the name is not clear."""
        game = self.game
        found = game.find(name.text) or game.find(name.text.replace("_", "-"))
        if not found:
            known = [*game.sets, *(piece.id for piece in game.pieces())]
            message = f'there is no marker, deck or other piece "{name.text}"'
            raise Fault("unknown-piece", message, name.at, hint=did_you_mean(name.text, known))
        if len(found) > 1:
            message = f'"{name.text}" can mean more than one thing'
            hint = f"write {' or '.join(thing.key for thing in found)}"
            raise Fault("ambiguous-name", message, name.at, hint=hint)
        return found[0]

    def _new_zone(self, id: str) -> PlayZone:
        self.zones.append(zone := PlayZone(len(self.zones), id))
        return zone

    def _add_boards(self) -> None:
        resolved, zones = resolve(self.game), {}
        for space in resolved.spaces:
            zone = zones[space] = self._new_zone(space.id)
            zone.space, zone.name = space.model, space.model.name
            view = self.evaluator.space(space.model)
            zone.fields = {key: simplified(value) for key, value in view.items()}
            zone.room = {it: space.room(it.piece) for x in space.holds for it in self.types_in(x)}
            self.shared.setdefault(name_of(space.id), zone)
            self.shared[name_of(f"{space.board.root}.{space.id}")] = zone
        for track in resolved.tracks:
            spaces = [space for space, _ in track.spaces]
            along = [zones[space] for space in spaces[: -1 if track.is_ring else None]]
            carried = {it for thing in travellers(track) for it in self.types_in(thing)}
            places = {zone.number: place for place, zone in enumerate(along)}
            if spaces:
                made = PlayTrack(along, track.is_ring, carried, places)
                self.tracks[f"{spaces[0].board.root}.{track.id}"] = made
        by_id = {(space.board, space.id): zone for space, zone in zones.items()}
        for space, zone in zones.items():
            if "neighbours" not in space.model.fields:
                ids = neighbours(space.board)[space.id]
                zone.fields["neighbours"] = [by_id[space.board, id] for id in ids]

    def _add_zone(self, declared: RuleZone) -> None:
        name = name_of(declared.id)
        if declared.per_player:
            zones = [self._new_zone(declared.id) for _ in self.seats]
            for player, zone in zip(self.seats, zones, strict=True):
                player.fields[name], zone.owner = zone, player
        elif name in self.shared:  # it says more about a board's space
            zones = [self.shared[name]]
        else:
            zones = [self.shared.setdefault(name, self._new_zone(declared.id))]
        for zone in zones:
            zone.seen, zone.name = declared.seen, declared.name or zone.name
            if zone.seen == "owner" and len(self.seats) == 1:
                zone.owner = self.seats[0]
        for typed, count in declared.starts:
            types = self.types_named(typed)
            spare = [sum(copy.zone is self.box for copy in made.copies) for made in types]
            # Players share the copies if every design divides evenly. Otherwise each gets all.
            sharing = 1 if any(it % len(zones) for it in spare) else len(zones)
            for made, left in zip(types, spare, strict=True):
                each = left // sharing or made.piece.count
                self._start(made, each if count is None else count, zones, typed)

    def _start(self, made: PieceType, count: int, zones: list[PlayZone], typed: Source) -> None:
        """Puts so many copies in each zone. If the box has too few, play goes on with more."""
        spare = [copy for copy in made.copies if copy.zone is self.box]
        if (need := len(made.copies) - len(spare) + count * len(zones)) > len(made.copies):
            piece = made.piece
            if not unlimited(self.game, piece):
                self._warn_of_too_few(piece, need, typed.at)
            spare += self._top_up(made, need)
        for number, zone in enumerate(zones):
            for copy in spare[number * count : (number + 1) * count]:
                zone.append(copy)
                copy.zone, copy.supply = zone, self.box if zone.space else zone

    def _top_up(self, made: PieceType, count: int) -> list[PlayPiece]:
        """Adds copies to the box until the game has so many, and returns the new ones."""
        more = [PlayPiece(made, self.box) for _ in range(count - len(made.copies))]
        made.copies += more
        self.pieces += more
        return more

    def _warn_of_too_few(self, piece: Piece, need: int, at: Location) -> None:
        self.report.warning(
            "too-few-copies",
            f"the zones start with {need} of {title(piece)}, but the box has {piece.count}",
            at,
            hint=f"raise its count to {need}, or say how many start here: {{{piece.id}: 1}}",
            related=[Related("it is defined here", piece.at)],
            subject=piece.key,
        )

    def _add_counter(self, counter: RuleCounter) -> None:
        name, zones = name_of(counter.id), self.game.rules.zones
        start = self._first_value(counter.start) if counter.start else 0
        if counter.marker:
            self.counter_markers[name] = self._named(counter.marker)
        if counter.each and not counter.per_player:
            for made in (it for typed in counter.each for it in self.types_named(typed)):
                own = simplified(made.view.get(name, "")) if not counter.start else ""
                for copy in made.copies:
                    copy.counters[name] = start if own == "" else own
            return
        for holder in [it.fields for it in self.seats] if counter.each else [self.counters]:
            holder[name] = start
        if twin := next((it for it in zones.values() if name_of(it.id) == name), None):
            message = f'the id "{counter.id}" is used twice among counters and zones'
            related = [Related("the zone is here", twin.at)]
            hint = "give each its own id"
            raise Fault("duplicate-id", message, counter.at, hint=hint, related=related)

    def _first_value(self, start: Source) -> Any:
        """Returns a `start`, which is a number, a truth, plain words, or else an expression."""
        if _PLAIN.fullmatch(start.text):
            return simplified(scalar(start.text))
        compiled = self.evaluator.expression(*start)
        if not self.evaluator.verify(compiled, ()):
            return 0
        return simplified(compiled(self.evaluator.scope()))

    def all_named(self, name: str) -> list[PlayZone]:
        """Returns the shared zone with this name, or each player's."""
        own = (player.fields.get(name) for player in self.seats)
        zones = [zone for zone in own if isinstance(zone, PlayZone)]
        return [self.shared[name]] if name in self.shared and not zones else zones
