"""Shows an example that is played: the board before and after it, and what came of it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from punchboard.diagnostics import Report
from punchboard.expressions import Evaluator
from punchboard.model.pieces import Board
from punchboard.model.play import PlayedExample
from punchboard.phrasing import capitalized
from punchboard.play.examples import ExampleOutcome, play_example
from punchboard.play.narration import Narrator
from punchboard.play.program import Program
from punchboard.play.state import Snapshot
from punchboard.play.things import Player, PlayPiece, PlayZone
from punchboard.rulebook import tree
from punchboard.rulebook.context import BookContext, bold, filled, paragraph
from punchboard.rulebook.functions import figures
from punchboard.rulebook.functions.results import BlockResult, UnscaledFigure
from punchboard.rulebook.tree import Blocks, Phrase


@lru_cache(maxsize=1)
def _program(evaluator: Evaluator) -> Program:
    return Program(evaluator, Report())


def played_example(
    context: BookContext, example: PlayedExample, *, result: bool, board: bool, crop: object
) -> BlockResult:
    """An example that cannot be played shows only its text. The checks say what is wrong."""
    program = _program(context.evaluator)
    outcome = play_example(program, example, Report()) if program.is_sound else None
    blocks: Blocks = paragraph(context.translate(example.text))
    pictures: Blocks = ()
    if outcome and result:
        blocks += _result(context, Narrator(context.evaluator, len(program.state.players)), outcome)
    for shown in context.game.boards.values() if outcome and board else ():
        if outcome and (pair := _before_and_after(context, program, shown, outcome, crop)):
            pictures += figures.panels(context, pair).blocks
    callout = (tree.Callout("example", context.word("example"), blocks),) if blocks else ()
    return BlockResult(callout + pictures)


def _result(context: BookContext, narrator: Narrator, outcome: ExampleOutcome) -> Blocks:
    """Returns a table of what has changed, and a sentence for the ending."""
    blocks: Blocks = ()
    rows = tuple(
        tuple(paragraph((Phrase(text),)) for text in row)
        for row in _changes(context, narrator, outcome)
    )
    if rows:
        head = (), context.word("before"), context.word("after")
        blocks += (tree.TableBlock(head, rows, ("start", "center", "center")),)
    if outcome.ending:
        ending = bold((Phrase(narrator.name(outcome.ending)),))
        blocks += paragraph(filled(context.word("ends"), ending=ending))
    return blocks


def _changes(
    context: BookContext, narrator: Narrator, outcome: ExampleOutcome
) -> Iterator[tuple[str, str, str]]:
    """Yields each counter with a name that ends otherwise than it began, and both its values."""
    changed: dict[tuple[str, int], list[object]] = {}
    for verb, _, *things in outcome.events:
        if verb == "change" and things[0].name:
            counter, owner, old, new = things
            changed.setdefault((counter.id, id(owner)), [counter, owner, old, new])[3] = new
    for counter, owner, old, new in changed.values():
        if old != new:
            whose = narrator.name(owner) if isinstance(owner, PlayPiece) else ""
            if isinstance(owner, Player) and not narrator.is_solo:
                whose = f"{context.words['player']} {owner.seat}"
            before, after = (_value(context, narrator, it) for it in (old, new))
            name = ": ".join(filter(None, (whose, narrator.name(counter))))
            yield capitalized(name), before, after


def _value(context: BookContext, narrator: Narrator, value: object) -> str:
    if isinstance(value, bool):
        return context.words["affirmative" if value else "negative"]
    return narrator.name(value)


def _before_and_after(
    context: BookContext, program: Program, board: Board, outcome: ExampleOutcome, crop: object
) -> Sequence[UnscaledFigure]:
    """Returns the two figures of a board, or none if nothing moves on it."""
    zones = program.state.table.zones
    spaces = {zone.number: zone for zone in zones if zone.is_on(board)}
    paths: dict[PlayPiece, list[PlayZone]] = {}
    for verb, _, *things in outcome.events:
        if verb in ("move", "draw"):
            for piece, origin in zip(things[0], things[1], strict=True):
                paths.setdefault(piece, [origin]).append(things[2])
    if not any(zone.number in spaces for path in paths.values() for zone in path):
        return ()
    arrows = [
        [start.id, end.id]
        for path in paths.values()
        for start, end in pairwise(path)
        if start.number in spaces and end.number in spaces and start is not end
    ]

    def figure(word: str, state: Snapshot, arrows: object) -> UnscaledFigure:
        on = {
            zone.id: [_shown(piece, zone) for piece in reversed(state.zones[index])]
            for index, zone in spaces.items()
        }
        caption = context.words[word]
        return figures.figure(context, board.id, on=on, arrows=arrows, crop=crop, caption=caption)

    return figure("before", outcome.before, None), figure("after", outcome.after, arrows)


def _shown(piece: PlayPiece, zone: PlayZone) -> str:
    """Returns what to draw for a piece. A set's id gives its back, for a card that lies hidden."""
    model = piece.type.piece
    return model.set if model.set and zone.seen == "none" else model.key
