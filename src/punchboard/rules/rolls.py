"""Works out the distribution of a named roll, table, die or deck."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import Any

from punchboard import limits
from punchboard.diagnostics import Fault, Location, Related, did_you_mean, located
from punchboard.expressions import Evaluator
from punchboard.expressions.operators import listed, number, plain, rank, whole
from punchboard.expressions.printing import described, printed
from punchboard.model.rules import Pool, Roll
from punchboard.rules.dice import Chances, check_addable, die_named, outcome, summed, totals
from punchboard.rules.draws import hand_chances

TESTS = ("at_least", "at_most", "exactly")  # which say what results count
_ANSWERS = {"yes", "no", "true", "false", "1", "0"}


def distribution(
    evaluator: Evaluator, name: str, arguments: Mapping[str, Any], at: Location | None
) -> Chances:
    """Returns each result's chance. Numbers are sorted, and faces keep the die's order."""
    game = evaluator.game
    rules, at = game.rules, at or game.at
    if name in rules.rolls:
        chances = _rolled(evaluator, rules.rolls[name], _complete(rules.rolls[name], arguments, at))
    elif name in rules.tables and rules.tables[name].die:
        _refuse_others(name, arguments, (), at)
        chances = totals(game, rules.tables[name])
    elif name in game.dice:
        _refuse_others(name, arguments, ("dice",), at)
        faces = [face.value for face in game.dice[name].faces]
        chances = summed(faces, max(whole(arguments.get("dice", 1)), 0), at)
    elif name in game.sets:
        chances = hand_chances(evaluator, game.sets[name], arguments, at)
    else:
        tables = (id for id, table in rules.tables.items() if table.die)
        known = [*rules.rolls, *tables, *game.dice, *game.decks]
        message = f'there is no roll, dice table, die or deck "{name}"'
        hint = did_you_mean(name, known) or "add it to rules.rolls"
        raise Fault("unknown-roll", message, at, hint=hint)
    if any(isinstance(result, str) for result in chances):
        return chances
    return dict(sorted(chances.items(), key=lambda pair: rank(pair[0])))


def take_tests(arguments: dict[str, Any]) -> dict[str, Any]:
    """Removes the `TESTS` from a call's arguments, and returns them."""
    return {key: arguments.pop(key) for key in TESTS if key in arguments}


def chance_of(chances: Mapping[Any, Fraction], tests: Mapping[str, Any]) -> Fraction:
    """Adds up the chances of the results that pass all these `TESTS`."""

    def counts(result: Any) -> bool:
        return (
            ("exactly" not in tests or result in listed(tests["exactly"]))
            and ("at_least" not in tests or number(result) >= number(tests["at_least"]))
            and ("at_most" not in tests or number(result) <= number(tests["at_most"]))
        )

    return sum((chance for result, chance in chances.items() if counts(result)), Fraction())


def settings(roll: Roll, fixed: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Yields each combination of values for the parameters that are not fixed."""
    ranges = {name: listed(values) for name, values in roll.parameters.items()}
    ranges |= {name: [value] for name, value in fixed.items()}
    limits.ROLL_SETTINGS.check(prod(map(len, ranges.values())), roll.at)
    return (dict(zip(ranges, values, strict=True)) for values in product(*ranges.values()))


def dice_in(evaluator: Evaluator, pool: Pool, arguments: Mapping[str, Any]) -> int:
    """Returns how many dice a pool has. A count below zero means none."""
    try:
        return max(whole(evaluator.expression(*pool.count)(evaluator.scope(**arguments))), 0)
    except Fault as fault:
        raise located(fault, pool.count.at) from None


def scores(evaluator: Evaluator, pool: Pool, arguments: Mapping[str, Any]) -> list[Any]:
    """Returns what each face of the pool's die is worth."""
    faces = [face.value for face in die_named(evaluator.game, pool.die).faces]
    if not pool.score:
        return [outcome(face) for face in faces]
    score = evaluator.expression(*pool.score)
    return [_result(score(evaluator.scope(**{**arguments, "face": face}))) for face in faces]


def _result(value: Any) -> Any:
    value = outcome(value)
    return value if isinstance(value, int | float) else printed(value)


def _refuse_others(name: str, given: Mapping[str, Any], known: Any, at: Location) -> None:
    for key in given:
        if key not in known:
            hint = did_you_mean(key, known) or "it takes none"
            raise Fault("wrong-arguments", f'"{name}" has no parameter "{key}"', at, hint=hint)


def _complete(roll: Roll, given: Mapping[str, Any], at: Location) -> dict[str, Any]:
    """Checks the arguments, and gives each missing parameter the first of its values."""
    _refuse_others(roll.id, given, roll.parameters, at)
    arguments = dict(given)
    for name, values in roll.parameters.items():
        if name not in given and not listed(values):
            related = [Related("it is defined here", roll.at)]
            message = f'"{roll.id}" is not given "{name}"'
            raise Fault("wrong-arguments", message, at, hint=f"add {name}=…", related=related)
        if name not in given:
            arguments[name] = listed(values)[0]
        elif listed(values) and not _is_like(given[name], listed(values)):
            message = f'the {name} of "{roll.id}" cannot be {described(given[name])}'
            hint = did_you_mean(printed(given[name]), map(printed, listed(values)))
            raise Fault("wrong-arguments", message, at, hint=hint)
    return arguments


def _is_like(value: Any, known: Sequence[Any]) -> bool:
    """Tells whether a value suits a parameter. Any number does, if the parameter has numbers."""
    word, words = printed(value), {printed(it) for it in known}
    if {it.lower() for it in words} <= _ANSWERS and word.lower() in _ANSWERS:
        return True
    numbers = any(isinstance(it, int | float) for it in known)
    return word in words or (numbers and isinstance(plain(value), int | float))


def _rolled(evaluator: Evaluator, roll: Roll, arguments: Mapping[str, Any]) -> Chances:
    pools = [
        summed(scores(evaluator, pool, arguments), dice_in(evaluator, pool, arguments), pool.at)
        for pool in roll.pools.values()
    ]
    limits.ROLL_OUTCOMES.check(prod(map(len, pools)), roll.at)
    if not roll.result:
        if len(pools) == 1:
            return pools[0]
        check_addable([value for pool in pools for value in pool], roll.at)
    result = evaluator.expression(*roll.result) if roll.result else None
    scales = [lcm(*(chance.denominator for chance in pool.values())) for pool in pools]
    weighted = [
        [(value, int(chance * scale)) for value, chance in pool.items()]
        for pool, scale in zip(pools, scales, strict=True)
    ]
    ways: dict[Any, int] = {}
    for throw in product(*weighted):
        values = {name: value for name, (value, _) in zip(roll.pools, throw, strict=True)}
        total = result(evaluator.scope(**{**arguments, **values})) if result else None
        key = _result(total if result else sum(value or 0 for value in values.values()))
        ways[key] = ways.get(key, 0) + prod(weight for _, weight in throw)
    return {key: Fraction(count, prod(scales)) for key, count in ways.items()}
