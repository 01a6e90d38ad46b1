"""Checks paths such as `rules.hand_limit` in every branch, without running anything."""

from collections.abc import Iterator, Mapping
from typing import Any

from punchboard.diagnostics import Fault
from punchboard.expressions.operators import matching_key, unknown_key
from punchboard.expressions.syntax import ExpressionError, Term, allows_missing
from punchboard.expressions.user_functions import UserFunction
from punchboard.expressions.views import View, peek


def _follow(term: Term, roots: Mapping[str, Any]) -> Any:
    """Returns what a path leads to, or None if only running it would tell."""
    if term.kind == "name":
        return roots.get(term.value)
    if term.kind != "key" or term.parts[1].kind != "literal":
        return None
    holder, key = _follow(term.parts[0], roots), term.parts[1].value
    if not isinstance(holder, View):
        return None
    found = matching_key(holder, key)
    if found is None:
        raise ExpressionError(unknown_key(holder, key), term)
    return peek(holder, found)


def _shape(term: Term) -> object:
    """Returns a value that is equal for equal terms, wherever they were typed."""
    return term.kind, term.value, tuple(map(_shape, term.parts))


def broken_paths(term: Term, roots: Mapping[str, Any]) -> Iterator[ExpressionError]:
    """Yields an error for each missing key, and each formula given the wrong arguments."""
    terms = list(term.walk())
    asked = {_shape(each.parts[0]) for each in terms if allows_missing(each)}
    for each in terms:
        try:
            found = _follow(each.parts[0] if each.kind == "call" else each, roots)
            if each.kind == "call" and isinstance(found, UserFunction):
                keyed = {part.value: None for part in each.parts if part.kind == "keyword"}
                found.bind([None] * (len(each.parts) - len(keyed) - 1), keyed)
        except Fault as fault:
            yield ExpressionError(fault, each)
        except ExpressionError as error:
            if error.term is each and _shape(each) not in asked:
                yield error


def values_read(term: Term, roots: Mapping[str, Any]) -> Iterator[object]:
    """Yields the value of each path from the roots, followed while its keys are literal."""
    keys, start = [], term
    while start.has_literal_key:
        keys.append(start.parts[1].value)
        start = start.parts[0]
    if start.kind != "name":
        for part in start.parts:
            yield from values_read(part, roots)
    elif start.value in roots:
        value = roots[start.value]
        for key in reversed(keys):
            if not isinstance(value, View) or (found := matching_key(value, key)) is None:
                break
            value = value[found]
        yield value


def rules_named(term: Term) -> Iterator[str]:
    """Yields the constants and formulas that a term names, as `rules.x` or `game.rules.x`."""
    for each in term.walk():
        if each.has_literal_key:
            holder, key = each.parts
            if _last_word(holder) in ("rules", "constants", "formulas"):
                yield key.value


def reads_any_rule(term: Term) -> bool:
    """Tells whether a term picks a constant as it runs, like `rules[name]` or `rules | items`."""
    if term.has_literal_key:
        holder = term.parts[0]
        if term.parts[1].value == "constants" and _last_word(holder) == "rules":
            return True
        while holder.has_literal_key:
            holder = holder.parts[0]
        return holder.kind != "name" and reads_any_rule(holder)
    return term[:2] == ("name", "rules") or any(map(reads_any_rule, term.parts))


def _last_word(path: Term) -> object:
    return path.parts[1].value if path.kind == "key" else path.value
