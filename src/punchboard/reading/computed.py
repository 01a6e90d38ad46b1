"""Works out the `{{ }}` in the model's sizes, counts and lengths.

An expression may read any part of the game, and the game cannot be read without its value. So the
game is read with stand-ins, its expressions are evaluated, and it is read again until none changes.
"""

from collections.abc import Callable

from punchboard.diagnostics import Fault, Report, located
from punchboard.expressions import Evaluator
from punchboard.expressions.printing import described
from punchboard.model.game import Game
from punchboard.model.values import Source
from punchboard.reading.forms import Computed, Context
from punchboard.units import decimal

_MOST_READINGS = 12

Results = dict[Source, Computed]
Reading = tuple[Game | None, Context]
ReadGame = Callable[[Results], Reading]  # it gives a stand-in to each expression with no result


def settled(first: Reading, read: ReadGame) -> Reading:
    """Returns the game as its expressions make it. If one has a fault, there is no game."""
    game, context = first
    stand_ins, faults = context.results, Report()
    changed = list(stand_ins)
    for _ in range(_MOST_READINGS):
        if game is None:
            return game, context
        found, faults = _evaluated(game, context.results)
        changed = [source for source, value in context.results.items() if found[source] != value]
        if not changed:
            changed = _self_made(found, stand_ins, read)
            break
        game, context = read(found)
    for source in changed:
        message = f"{source.text.strip()[:60]} depends on its own value"
        hint = "put the number in rules.constants, and use that in each place"
        faults.error("formula-cycle", message, source.at, hint=hint)
    for diagnostic in faults.diagnostics:
        context.report.add(diagnostic)
    return None if faults.has_errors else game, context


def _evaluated(game: Game, results: Results) -> tuple[Results, Report]:
    """Returns each expression's value as it would be typed, or None if it has a fault."""
    report, found = Report(), Results()
    evaluator = Evaluator(game, game.languages[0], report)
    for source in results:
        try:
            found[source] = _as_typed(evaluator.template(*source)(evaluator.scope()))
        except Fault as fault:
            report.fault(located(fault, source.at))
            found[source] = None
    return found, report


def _as_typed(value: object) -> Computed:
    if isinstance(value, list):
        return tuple(map(_as_typed, value))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return decimal(value, 6)
    if isinstance(value, str) and value.strip() and "{{" not in value:
        return value
    hint = "make it give a number, such as {{ rules.players * 2 }}"
    raise Fault("bad-value", f"expected a number, but this gives {described(value)}", hint=hint)


def _self_made(results: Results, stand_ins: Results, read: ReadGame) -> list[Source]:
    """Finds the expressions that only hand back their own stand-ins, by trying others."""
    others: Results = {
        source: str(int(value) + 1)
        for source, value in stand_ins.items()
        if isinstance(value, str) and results.get(source) == value
    }
    trial, wrong = results | others, list(others)
    for _ in range(min(len(results), _MOST_READINGS)):
        if not wrong or not (game := read(trial)[0]):
            return []
        trial = _evaluated(game, trial)[0]
        wrong = [source for source in others if trial[source] != results[source]]
    return wrong
