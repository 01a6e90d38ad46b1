"""Writes the text of `punchboard odds`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from punchboard.diagnostics import Fault, Report
from punchboard.export.charts import text_table
from punchboard.expressions import Evaluator
from punchboard.expressions.operators import listed
from punchboard.model.game import Game
from punchboard.model.rules import Roll, Table
from punchboard.model.values import Words, scalar
from punchboard.pipeline.request import OptionError
from punchboard.rules.dice import row_chances
from punchboard.rules.rolls import chance_of, distribution, settings, take_tests
from punchboard.units import decimal

_BAR = 30  # characters for the likeliest result
_MOST_CHARTS = 8
_MOST_LINES = 300


def odds_text(
    game: Game, language: str, report: Report, roll: str | None, arguments: Mapping[str, str]
) -> str:
    """Raises Fault for a fault in the game, and OptionError for one in `roll` or `arguments`."""
    evaluator = Evaluator(game, language, report)
    if roll is None and not arguments:
        return _catalogue(evaluator)
    if roll is None:
        if len(game.decks) != 1 or game.rules.rolls or game.dice:
            raise OptionError("name the roll or the deck first; `odds GAME` alone lists them")
        [roll] = game.decks
    given = {name: scalar(text) for name, text in arguments.items()}
    if roll in game.sets and roll not in (*game.rules.rolls, *game.rules.tables):
        return _hand(evaluator, roll, given)
    try:
        if roll in game.rules.rolls:
            return _roll(evaluator, game.rules.rolls[roll], given)
        chances = distribution(evaluator, roll, given, game.at)
    except Fault as fault:
        found = fault.diagnostic
        if found.at in (None, game.at):
            raise OptionError(f"{found.message}; {found.hint}") from None
        raise
    if table := game.rules.tables.get(roll):
        return _table(evaluator, table)
    return _chart(_title(evaluator, roll, game.dice[roll].name, given), chances)


def _catalogue(evaluator: Evaluator) -> str:
    game, rows = evaluator.game, []
    for roll in game.rules.rolls.values():
        ranges = (f"{name}={_span(listed(values))}" for name, values in roll.parameters.items())
        rows.append(["roll", roll.id, _name(evaluator, roll.name), " ".join(ranges)])
    for table in game.rules.tables.values():
        if table.die:
            rows.append(["table", table.id, _name(evaluator, table.name), _thrown(table)])
    for die in game.dice.values():
        rows.append(["die", die.id, _name(evaluator, die.name), "dice=N"])
    for deck in game.decks.values():
        rows.append(["deck", deck.id, _name(evaluator, deck.name), "draw=N where=CONDITION"])
    if not rows:
        return "This game has no dice or decks. Add some, and name rolls under rules.rolls."
    return "\n".join([*text_table(rows, "<<<<"), "", "Name one to see its odds."])


def _hand(evaluator: Evaluator, deck: str, given: Mapping[str, Any]) -> str:
    """Charts a hand of cards. Its expressions were typed as arguments, and so were their faults."""
    arguments = dict(given)
    tests = take_tests(arguments)
    game = evaluator.game
    try:
        chances = distribution(evaluator, deck, arguments, game.at)
        chance = chance_of(chances, tests)
        matching = _matching(evaluator, deck, given["where"]) if "where" in given else ""
    except Fault as fault:
        found = fault.diagnostic
        cards = "".join(f", {it.message}" for it in found.related if it.message.startswith("for "))
        raise OptionError(f"{found.message}{cards}; {found.hint}") from None
    chart = _chart(_title(evaluator, deck, game.sets[deck].name, arguments) + matching, chances)
    asked = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in tests.items())
    return chart + f"\n  {asked}: {_percent(chance)}, or {chance}" * bool(tests)


def _matching(evaluator: Evaluator, deck: str, where: Any) -> str:
    """Says how many cards meet a condition, so that a mistyped one shows."""
    total = sum(card.count for card in evaluator.game.sets[deck].pieces)
    one = distribution(evaluator, deck, {"where": where, "draw": min(total, 1)}, evaluator.game.at)
    return f"\n  cards that count: {one.get(1, 0) * total} of {total}"


def _thrown(table: Table) -> str:
    return f"{table.dice} × {table.die.text}" if table.die else ""


def _span(values: Sequence[Any]) -> str:
    """Lists values, and writes three or more whole numbers in a row as `3-5`."""
    runs: list[list[Any]] = []
    for value in values:
        if runs and isinstance(value, int) and value > 0 and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    return ",".join(
        f"{run[0]}-{run[-1]}" if len(run) > 2 else ",".join(map(str, run)) for run in runs
    )


def _name(evaluator: Evaluator, words: Words | None) -> str:
    return " ".join(evaluator.words(words).replace("**", "").split()) if words else ""


def _title(evaluator: Evaluator, id: str, name: Words | None, given: Mapping[str, Any]) -> str:
    return "  ".join([_name(evaluator, name) or id, *(f"{k}={v}" for k, v in given.items())])


def _roll(evaluator: Evaluator, roll: Roll, given: Mapping[str, Any]) -> str:
    """Charts each way to give the missing parameters. If there are many, each gets one line."""
    cases = list(settings(roll, given)) or [dict(given)]
    found = [(it, distribution(evaluator, roll.id, it, None)) for it in cases[:_MOST_LINES]]
    if len(cases) <= _MOST_CHARTS or not all(_numeric(chances) for _, chances in found):
        parts = [_chart(_title(evaluator, roll.id, roll.name, it), odds) for it, odds in found]
    else:
        free = [name for name in roll.parameters if name not in given]
        rows = [[*free, "mean", "1 or more", ""]]
        for case, chances in found:
            some = sum((chance for result, chance in chances.items() if result >= 1), Fraction())
            values = (str(case[name]) for name in free)
            rows.append([*values, f"{float(_mean(chances)):.2f}", _percent(some), _bar(some)])
        title = _title(evaluator, roll.id, roll.name, given)
        example = " ".join(f"{name}={cases[-1][name]}" for name in free)
        parts = ["\n".join([title, *text_table(rows, ">" * (len(free) + 2) + "<")])]
        parts.append(f"For the chance of each result, give the parameters: {example}")
    if len(cases) > len(found):
        parts.append(f"These are the first {len(found)} of {len(cases)} combinations.")
    return "\n\n".join(parts)


def _table(evaluator: Evaluator, table: Table) -> str:
    chances = row_chances(evaluator.game, table)
    rows = [
        [
            _span([scalar(face.text) for face in row.roll]),
            _percent(chance),
            str(chance),
            _bar(chance / (max(chances) or 1)),
            _name(evaluator, row.step.name or row.step.text),
        ]
        for row, chance in zip(table.rows, chances, strict=True)
    ]
    title = f"{_title(evaluator, table.id, table.name, {})}  {_thrown(table)}"
    return "\n".join([title, *text_table([["roll", "chance", "exactly", "", ""], *rows], ">>><<")])


def _chart(title: str, chances: Mapping[Any, Fraction]) -> str:
    numeric, rest, most = _numeric(chances), Fraction(1), max(chances.values(), default=1)
    rows = [["result", "chance", "or more" * numeric, "", "exactly"]]
    for result, chance in chances.items():
        more = _percent(rest) * numeric
        rows.append([str(result), _percent(chance), more, _bar(chance / most), str(chance)])
        rest -= chance
    mean = [f"  mean {decimal(float(_mean(chances)))}"] if numeric else []
    return "\n".join([title, *text_table(rows, ">>><<"), *mean])


def _numeric(chances: Mapping[Any, Fraction]) -> bool:
    return not any(isinstance(result, str) for result in chances)


def _mean(chances: Mapping[Any, Fraction]) -> Fraction:
    return sum((Fraction(result) * chance for result, chance in chances.items()), Fraction())


def _percent(chance: Fraction) -> str:
    """Shows 100% only for what is certain, and 0% only for what is impossible."""
    text = f"{float(chance):.1%}"
    return text if chance in (0, 1) else {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def _bar(share: Fraction) -> str:
    return "█" * round(share * _BAR)
