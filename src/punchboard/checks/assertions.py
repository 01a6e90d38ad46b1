"""Runs the designer's own checks and worked examples."""

from collections.abc import Iterator, Mapping
from typing import Any

from punchboard.diagnostics import Fault, Location, Related, Report, located
from punchboard.expressions import Compiled, Evaluator, View, source_of
from punchboard.expressions.operators import equal, listed, plain
from punchboard.expressions.paths import rules_named
from punchboard.expressions.printing import described, printed, wrong_operand
from punchboard.expressions.views import ChainedScope, place_of
from punchboard.model.pieces import PieceSet
from punchboard.model.rules import Check, Table
from punchboard.model.values import Source, Translated, TypedFloat, Values, scalar, truthy
from punchboard.rules.rolls import chance_of, distribution, take_tests


def check_assertions(evaluator: Evaluator, report: Report) -> None:
    for check in evaluator.game.rules.checks:
        try:
            _run(evaluator, check, report)
        except Fault as fault:
            report.fault(located(fault, check.at))


def _subjects(evaluator: Evaluator, each: Source) -> Iterator[tuple[Any, Any, Location | None]]:
    """Yields each thing that a check is run on, with its key and its place."""
    game, scope = evaluator.game, evaluator.scope()
    if each.text in game.sets:
        found = next(
            scope["game"][key][each.text] for key, ids in game.sections.items() if each.text in ids
        )
    else:
        found = evaluator.expression(*each)(scope)
    source = source_of(found)
    if isinstance(source, PieceSet):
        found = [evaluator.scope(piece)["this"] for piece in source.pieces]
    elif isinstance(source, Table):
        found = found["rows"]
    if isinstance(found, Mapping):
        yield from ((it, scalar(str(key)), place_of(found, key)) for key, it in found.items())
    elif isinstance(found, list):
        places = found.places if isinstance(found, Values) else [None] * len(found)
        yield from zip(found, range(len(found)), places, strict=True)
    else:
        hint = "name a deck, a list or a mapping"
        raise located(wrong_operand(found, "is not a list", hint), each.at)


def _run(evaluator: Evaluator, check: Check, report: Report) -> None:
    assertion = evaluator.expression(*check.assertion)
    where = evaluator.expression(*check.where) if check.where else None
    words = [check.name, check.message] if check.message else [check.name]
    texts = [evaluator.template(str(it.value), it.at) for it in words if it.at != assertion.at]
    translations = [
        evaluator.template(str(text), it.value.places.get(language, it.at))
        for it in words
        if isinstance(it.value, Translated)
        for language, text in it.value.texts.items()
    ]
    cases = list(_subjects(evaluator, check.each)) if check.each else [(None, None, None)]
    # A field that only some of the records give is blank in the others, as in a deck.
    blanks = dict.fromkeys((key for it, _, _ in cases if isinstance(it, Mapping) for key in it), "")
    first = next((it for it, _, _ in cases if isinstance(it, View)), None)
    known = [*blanks, *(["this", "key"] if check.each else []), "chance"]
    compiled = [assertion, *filter(None, [where]), *texts, *translations]
    if not cases or not all([evaluator.verify(it, known, first) for it in compiled]):  # noqa: C419
        return
    for thing, key, at in cases:
        scope = _scope(evaluator, thing, key, blanks) if check.each else evaluator.scope()
        scope = _with_chance(evaluator, scope, assertion.at)
        try:
            if where and not truthy(where(scope)):
                continue
            verdict = assertion(scope)
            if callable(verdict):
                hint = "call it, with its arguments in brackets"
                fault = wrong_operand(verdict, "is neither true nor false", hint)
                raise located(fault, assertion.at)
            if not truthy(verdict):
                messages = [evaluator.text(text(scope)) for text in texts]
                _fail(evaluator, check, assertion, scope, messages, place_of(thing) or at, report)
        except Fault as fault:
            report.fault(located(fault, check.at))


def _scope(evaluator: Evaluator, thing: Any, key: Any, blanks: dict[str, str]) -> Mapping[str, Any]:
    fields = thing if isinstance(thing, Mapping) else {}
    absent = {name: value for name, value in {"key": key, **blanks}.items() if name not in fields}
    if isinstance(thing, View):
        return evaluator.scope(thing, **absent)
    own = {str(name): value for name, value in fields.items()}
    return evaluator.scope(**{**absent, **own, "this": thing})


def _with_chance(evaluator: Evaluator, scope: Mapping[str, Any], at: Location) -> Mapping[str, Any]:
    """Adds the function `chance`, which gives exact odds from 0 to 1. A field of that name wins."""

    def chance(id: Any = "", /, **arguments: Any) -> float:
        tests = take_tests(arguments)
        if not tests:
            hint = f"add at_least, at_most or exactly: chance('{id}', at_least=1)"
            raise Fault("wrong-arguments", "chance() is not told which results count", hint=hint)
        return float(chance_of(distribution(evaluator, printed(id), arguments, at), tests))

    return scope if "chance" in scope else ChainedScope({"chance": chance}, scope)


def _fail(
    evaluator: Evaluator,
    check: Check,
    assertion: Compiled,
    scope: Mapping[str, Any],
    messages: list[str],
    at: Location | None,
    report: Report,
) -> None:
    this = scope.get("this")
    read = {name: place_of(this, name) for name in assertion.required}
    fields = {name: place for name, place in read.items() if place and place != place_of(this)}
    if at and fields and (at.cell or all(place.line == at.line for place in fields.values())):
        at = next(iter(fields.values()))
    related = [Related("the check is here", assertion.at)] if at else []
    related += [Related(f"{name} is here", place) for name, place in fields.items() if place != at]
    who = f" for {described(this)}" if check.each else ""
    values = [f"{text} is {shown(value)}" for text, value in assertion.sides(scope)]
    name = messages.pop(0) if check.name.at != assertion.at else assertion.text
    message = ": ".join([f'"{name}" fails{who}', *filter(None, messages[:1])])
    hint = f"{assertion.text.strip()} must hold"
    if values:
        hint += f", but {' and '.join(values)}"
    related += _inputs(evaluator, assertion)
    report.error("check-failed", message, at or assertion.at, hint=hint, related=related)


def _inputs(evaluator: Evaluator, compiled: Compiled) -> list[Related]:
    """Returns the constants and formulas behind a result, since any of them may be at fault."""
    rules, waiting, found = evaluator.game.rules, [compiled], {}
    while waiting:
        for part, _ in waiting.pop().expressions:
            for name in rules_named(part.term):
                if name in rules.constants:
                    found[name] = rules.constants.places[name]
                elif name in rules.formulas and name not in found:
                    found[name] = rules.formulas[name].at
                    waiting.append(evaluator.expression(*rules.formulas[name].body))
    return [Related(f"it depends on rules.{name}", at) for name, at in found.items()][:8]


def shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value[:12]))}{', …' * (len(value) > 12)}]"
    return described(value)


def check_examples(evaluator: Evaluator, report: Report) -> None:
    for example in evaluator.game.rules.examples:
        try:
            that, scope = evaluator.expression(*example.that), evaluator.scope()
            typed = example.equals
            text = evaluator.template(typed, example.at) if isinstance(typed, str) else None
            if not evaluator.verify(that, ()):
                continue
            found, expected = that(scope), text(scope) if text else typed
            if not agrees(found, expected):
                message = f"{that.text.strip()} gives {shown(found)}, not {shown(expected)}"
                hint = "correct the example, or the rule that it shows"
                related = _inputs(evaluator, that)
                report.error("example-failed", message, that.at, hint=hint, related=related)
        except Fault as fault:
            report.fault(located(fault, example.at))


def agrees(found: Any, expected: Any) -> bool:
    """Tells whether a result is the expected one. A decimal agrees to the places typed."""
    found = plain(found)
    if isinstance(expected, Mapping):
        given = {printed(key): key for key in found} if isinstance(found, Mapping) else None
        if given is None or given.keys() != expected.keys():
            return False
        return all(agrees(found[given[key]], value) for key, value in expected.items())
    if isinstance(expected, list):
        items = listed(found)
        return len(items) == len(expected) and all(map(agrees, items, expected))
    if isinstance(found, bool):
        words = ("true", "yes", "1") if found else ("false", "no", "0")
        return printed(expected).lower() in words
    if isinstance(expected, TypedFloat) and isinstance(found, int | float):
        return abs(found - expected) <= 0.5000001 * 10.0 ** -len(expected.text.partition(".")[2])
    if isinstance(found, str):
        return equal(scalar(found.replace("\N{NO-BREAK SPACE}", " ")), expected)
    return equal(found, expected)
