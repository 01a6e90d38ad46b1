"""Shows exact odds, as a chart or in a sentence."""

from collections.abc import Mapping
from fractions import Fraction

from punchboard.diagnostics import Fault
from punchboard.limits import BOOK_FIGURES
from punchboard.model.values import truthy
from punchboard.rulebook.arguments import is_list, list_of, name_of, number_of, pick
from punchboard.rulebook.context import BookContext, filled, joined
from punchboard.rulebook.functions.results import BlockResult
from punchboard.rulebook.functions.steps import body, titled
from punchboard.rulebook.tree import Bar, Chart, Paragraph, Phrase, Phrases, plain
from punchboard.rules.dice import row_chances
from punchboard.rules.rolls import chance_of, distribution, take_tests

Odds = Mapping[object, Fraction]

_ROLL_COST = 3  # working out one roll is as much work as so many marks of a diagram


def odds(
    context: BookContext,
    id: object,
    /,
    *,
    cumulative: object = False,
    label: object = None,
    caption: object = None,
    **arguments: object,
) -> BlockResult:
    name, title = subject(context, id)
    tests = take_tests(arguments)
    varied = [key for key, value in arguments.items() if is_list(value)]
    if len(varied) > 1 or bool(varied) != bool(tests):
        message = "a chart takes a list for one parameter together with what counts as success"
        hint = f"write odds('{name}', dice=[1, 2, 3], at_least=1), or give neither"
        raise Fault("bad-book-call", message, hint=hint)
    head, share = context.words["result"], context.words["chance"]
    rows: list[tuple[Phrases, Fraction]] = []
    if varied:
        for value in list_of(arguments[varied[0]]):
            results = _distribution(context, name, {**arguments, varied[0]: value})
            rows.append((_label(context, name, value), _chance(results, tests)))
        wanted = joined(_bound(context, key, value) for key, value in tests.items())
        head = plain(titled(varied[0]))
        share = plain(filled(context.word("chance_of"), result=wanted))
    elif name in context.game.rules.tables and not truthy(cumulative):
        rows = _table_rows(context, name)
    else:
        results = _distribution(context, name, arguments)
        for result, each in results.items():
            if not truthy(cumulative):
                rows.append((_label(context, name, result), each))
            elif (each := _chance(results, {"at_least": result})) < 1 or len(results) == 1:
                rows.append(((*context.value(result), Phrase("+")), each))
    context.spend(BOOK_FIGURES, len(rows) // 4)
    # Chances that add up are compared with each other, and the others with certainty.
    likeliest = max((each for _, each in rows), default=0)
    whole = 1 if varied or truthy(cumulative) or not likeliest else likeliest
    bars = tuple(Bar(words, float(each / whole), context.percent(each)) for words, each in rows)
    heads = plain(context.value(label)) or head, share
    return BlockResult((Chart(bars, heads, context.value(caption) or title),))


def chance(context: BookContext, id: object, /, **arguments: object) -> str:
    name, _ = subject(context, id)
    tests = take_tests(arguments)
    if not tests:
        hint = f"add at_least, at_most or exactly: chance('{name}', at_least=1)"
        raise Fault("bad-book-call", "chance() is not told which results count", hint=hint)
    return context.percent(_chance(_distribution(context, name, arguments), tests))


def subject(context: BookContext, id: object) -> tuple[str, Phrases]:
    rules, name = context.game.rules, name_of(id, "the roll")
    kinds = context.game.sets, context.game.dice, rules.tables, rules.rolls
    names = {key: each.name for kind in kinds for key, each in kind.items()}
    return name, context.translate(pick(name, names, "roll, table, die or deck")) or titled(name)


def _bound(context: BookContext, test: str, value: object) -> Phrases:
    """Words a test, as in "2 or more". The number follows a game's own word that has no slot."""
    words = context.words[test]
    words = words if "<number>" in words else f"{words} <number>"
    return filled((Phrase(words),), number=context.value(value))


def _distribution(context: BookContext, name: str, arguments: Mapping[str, object]) -> Odds:
    context.spend(BOOK_FIGURES, _ROLL_COST)
    return distribution(context.evaluator, name, arguments, context.calling)


def _table_rows(context: BookContext, name: str) -> list[tuple[Phrases, Fraction]]:
    _distribution(context, name, {})  # refuses a table with no die
    table, rows = context.game.rules.tables[name], []
    for row, share in zip(table.rows, row_chances(context.game, table), strict=False):
        texts = (b.phrases for b in body(context, row.step, brief=True) if isinstance(b, Paragraph))
        rolled = (Phrase(", ".join(face.text for face in row.roll)),)
        rows.append((context.translate(row.step.name) or next(texts, rolled), share))
    return rows


def _label(context: BookContext, name: str, result: object) -> Phrases:
    if isinstance(result, bool):
        return context.word("affirmative" if result else "negative")
    return context.face(context.game.dice.get(name), result)


def _chance(results: Odds, tests: Mapping[str, object]) -> Fraction:
    for key in ("at_least", "at_most"):
        if key in tests:
            number_of(tests[key], key)
            for result in results:
                number_of(result, "each result of this roll")
    return chance_of(results, tests)
