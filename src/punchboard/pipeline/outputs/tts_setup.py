"""Decides where each object lies in Tabletop Simulator, by playing the game's setup."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from punchboard.diagnostics import Report
from punchboard.drawing import DrawnPiece
from punchboard.export.tabletop import objects
from punchboard.export.tabletop.objects import TableObject
from punchboard.export.tabletop.table import (
    SEAT_COLORS,
    ObjectGroup,
    TableSeat,
    covered,
    in_rows,
    stacked,
)
from punchboard.geometry import Box, Size
from punchboard.model.pieces import Board
from punchboard.pieces.spaces import space_box
from punchboard.pipeline.job import OutputJob
from punchboard.pipeline.outputs.components import is_whole_game
from punchboard.play.bots import play_game
from punchboard.play.program import Program, is_playable
from punchboard.play.state import GameState
from punchboard.play.things import Player, PlayZone, name_of
from punchboard.units import CARD_SIZES

_LOOSE = 8  # more copies than this come in a bag, and more cards in a pile
_MOST_DESIGNS = 30  # a set with more comes in one bag
_USUAL_SEATS = 4  # in a game that does not say how many play
_EMPTY_ZONE = ObjectGroup(Size(*CARD_SIZES["poker"]))
_ROW = 600.0  # mm that a zone's pieces may take, side by side


class TableSetter:
    """A TableSetter lays out the objects, which it is given by the keys of their pieces."""

    def __init__(self, job: OutputJob, things: Mapping[str, TableObject]) -> None:
        self._job, self._things, self._game = job, things, job.context.game
        self._state = _after_setup(job)
        self._zones = [it for it in self._state.table.zones if it.id] if self._state else []
        self._in_play = Counter(copy.type.piece.key for zone in self._zones for copy in zone)

    def middle(self) -> list[ObjectGroup]:
        """Returns the boards, the shared zones, and then all that is still in the box."""
        boards: list[ObjectGroup] = []
        spare: dict[str, list[DrawnPiece]] = {}
        sources = {it.key: it for it in self._game.pieces() if isinstance(it, Board)}
        for piece in self._job.pieces:
            if piece.key not in self._things:
                continue
            source = sources.get(piece.key)
            if source and source.spaces:
                boards += self._board(source)
            else:
                spare.setdefault(piece.set or piece.id, []).append(piece)
        supply = [group for pieces in spare.values() for group in self._supply(pieces)]
        supply.sort(key=lambda group: -group.size.height)
        counters = self._counters(self._state.counters if self._state else {})
        return boards + self._zone_groups(None) + counters + supply

    def seats(self) -> list[TableSeat]:
        rules, seats = self._game.rules, []
        for player in self._state.players if self._state else ():
            hands = (it for it in self._zones if it.owner is player and _is_hand(it))
            groups = self._zone_groups(player) + self._counters(player.fields)
            seats.append(TableSeat([it for zone in hands for it in self._contents(zone)], groups))
        if "players" in rules.places or is_playable(self._game):
            return seats or [TableSeat((), ())] * min(max(rules.players), len(SEAT_COLORS))
        return seats + [TableSeat((), ())] * (_USUAL_SEATS - len(seats))

    def _contents(self, zone: PlayZone) -> list[TableObject]:
        keys = (copy.type.piece.key for copy in zone)
        return [self._things[key] for key in keys if key in self._things]

    def _board(self, board: Board) -> list[ObjectGroup]:
        """Play knows one copy of each space, so any other copies of the board stay bare."""
        thing = self._things[board.key]
        spaces: list[tuple[Box, Sequence[TableObject]]] = [
            (space_box(zone.space), piles)
            for zone in self._zones
            if zone.space and zone.is_on(board)
            if (piles := self._piles(zone, 1))
        ]
        return [covered(thing, spaces), *[stacked([thing])] * (board.count - 1)]

    def _piles(self, zone: PlayZone, most_loose: int) -> list[TableObject]:
        """Makes decks of a zone's cards, and bags the rest, if they are hidden or many."""
        name, hidden, piles = self._name(zone), zone.seen != "all", []
        for size, run in groupby(self._contents(zone), lambda it: it.is_card and it.size):
            things = list(run)
            if size and (hidden or len(things) > most_loose):
                piles.append(objects.deck(name, things, face_down=hidden))
            elif hidden or (len(things) > _LOOSE and not zone.space):
                piles.append(objects.bag(name, things))
            else:
                piles += things
        return piles

    def _name(self, zone: PlayZone) -> str:
        return self._job.context.spoken(zone.name) or zone.id

    def _zone_groups(self, owner: Player | None) -> list[ObjectGroup]:
        """Labels each zone. An empty one that has no name only steers the commands."""
        groups = []
        for zone in self._zones:
            if zone.owner is owner and not (zone.space or _is_hand(zone)) and (zone or zone.name):
                piles = [stacked([it]) for it in self._piles(zone, _LOOSE)]
                body = in_rows(piles, _ROW, 5.0) if piles else _EMPTY_ZONE
                groups.append(in_rows([body, stacked([objects.label(self._name(zone))])], 0.0, 4.0))
        return groups

    def _counters(self, values: Mapping[str, Any]) -> list[ObjectGroup]:
        groups = []
        for counter in self._game.rules.counters.values():
            value = values.get(name_of(counter.id))
            if (counter.name or counter.per_player) and type(value) is int:
                name = self._job.context.spoken(counter.name) or counter.id
                parts = objects.counter(name, value), objects.label(name)
                groups.append(in_rows([stacked([it]) for it in parts], 0.0, 4.0))
        return groups

    def _supply(self, pieces: Sequence[DrawnPiece]) -> Iterable[ObjectGroup]:
        """Lays out what the setup has left of one set, or of a lone piece."""
        left = [[self._things[it.key]] * (it.copies - self._in_play[it.key]) for it in pieces]
        every, first = [thing for copies in left for thing in copies], pieces[0]
        name = self._job.context.spoken(self._game.sets[first.set].name) if first.set else ""
        if every and every[0].is_card:
            yield stacked([objects.deck(name, every, face_down=True)])
        elif len(pieces) > _MOST_DESIGNS and every:
            yield stacked([objects.bag(name, every)])
        else:
            for piece, copies in zip(pieces, left, strict=True):
                if len(copies) > _LOOSE:
                    yield stacked([objects.bag(piece.name, copies)])
                elif copies and (copies[0].height > 0.5 or copies[0].state.get("Locked")):
                    yield in_rows([stacked([it]) for it in copies], _ROW, 5.0)  # these do not stack
                elif copies:
                    yield stacked(copies)


def _is_hand(zone: PlayZone) -> bool:
    return zone.seen == "owner" and zone.owner is not None


def _after_setup(job: OutputJob) -> GameState | None:
    """Plays the setup of a whole game for the most players, with the bot that follows `prefer`."""
    rules = job.context.game.rules
    if not (rules.plays and is_whole_game(job)):
        return None
    counts = [count for count in rules.players if count <= len(SEAT_COLORS)]
    if not counts:
        job.report.note("Tabletop Simulator has too few seats for this game, so it is not set up.")
        return None

    program = Program(job.context.evaluator, Report())  # The checks have reported its faults.
    program.is_whole = False
    play_game(program, ["prefer"] * max(counts), 1)
    return program.state
