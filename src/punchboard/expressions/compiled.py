"""Compiles expressions and texts so that they run, and know where they were typed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from punchboard.diagnostics import Fault, Location, Related, located
from punchboard.expressions.budget import Budget, too_deep, within_budget
from punchboard.expressions.closures import Closure, Names, closure, resolved
from punchboard.expressions.operators import joined
from punchboard.expressions.parsing import parse
from punchboard.expressions.printing import described
from punchboard.expressions.syntax import (
    ExpressionError,
    MissingKey,
    Term,
    UnknownName,
    free_names,
    within,
)
from punchboard.expressions.views import place_of, source_of, this_of
from punchboard.frozen import frozen
from punchboard.model.pieces import Piece
from punchboard.model.values import Record, Values, truthy


@frozen(eq=False)
class Expression:
    """An Expression has no place of its own, so all who type the same text share it."""

    term: Term
    run: Closure
    size: int
    names: frozenset[str]


def compile_term(term: Term) -> Expression:
    try:
        term = resolved(term)
        names = frozenset(name.value for name in free_names(term))
        return Expression(term, closure(term), sum(1 for _ in term.walk()), names)
    except RecursionError:
        raise ExpressionError(too_deep(), Term("")) from None


@lru_cache(maxsize=4096)
def compile_expression(text: str) -> Expression:
    return compile_term(parse(text))


class Compiled:
    """A Compiled text is called with a scope. `names` are those that it reads from there."""

    def __init__(
        self, text: str, at: Location, parts: Sequence[str | tuple[Expression, int]], budget: Budget
    ) -> None:
        self.text, self.at = text, at
        self.parts, self._budget = parts, budget
        self.expressions = [part for part in parts if not isinstance(part, str)]
        self.names: frozenset[str] = frozenset().union(*(it.names for it, _ in self.expressions))
        self._size = sum(it.size for it, _ in self.expressions)
        only = self.expressions[0][0].term if self.expressions and len(parts) == 1 else None
        self._name: str | None = only.value if only and only.kind == "name" else None

    def __call__(self, scope: Names) -> Any:
        if self._name:  # most texts of a layout are one field, which needs no budget
            try:
                return scope[self._name]
            except KeyError:
                pass
        if not self.expressions:
            return "".join(map(str, self.parts))
        return within_budget(self._budget, self.at, lambda: self._run(scope))

    def _run(self, scope: Names) -> Any:
        budget, values = self._budget, []
        budget.spend(self._size + 3)
        for part in self.parts:
            if isinstance(part, str):
                values.append(part)
                continue
            try:
                values.append(part[0].run(scope, budget))
            except ExpressionError as error:
                raise _with_origin(error.fault, self.place(error.term, part[1]), scope) from None
        return values[0] if len(values) == 1 else joined(budget, values)

    def sides(self, scope: Names) -> list[tuple[str, Any]]:
        """Returns the values that a false condition compared, each with a label."""
        term, offset = self.expressions[0][0].term, self.expressions[0][1]

        def value(part: Term) -> Any:
            return Compiled(self.text, self.at, [(compile_term(part), offset)], self._budget)(scope)

        while term.kind in ("and", "or"):
            left, right = term.parts
            term = left if term.kind == "and" and not truthy(value(left)) else right
        if term.kind == "not":
            return [(_label(term.parts[0]) or "it", value(term.parts[0]))]
        if term.kind != "compare":
            return []
        names = ("the left side", "the right side" if len(term.parts) == 2 else "the next")
        pairs = zip(term.parts[:2], names, strict=True)
        return [(_label(it) or name, value(it)) for it, name in pairs if it.kind != "literal"]

    def place(self, term: Term, offset: int) -> Location:
        return within(self.text, self.at, offset + term.start, term.length)

    @cached_property
    def required(self) -> dict[str, Location]:
        """Returns the names that any branch needs, apart from those behind `default`."""
        found: dict[str, Location] = {}
        for part, offset in self.expressions:
            for name in free_names(part.term, guarded=False):
                found.setdefault(name.value, self.place(name, offset))
        return found


def _label(term: Term) -> str | None:
    if term.has_literal_key:
        holder = _label(term.parts[0])
        return holder and f"{holder}.{term.parts[1].value}"
    return term.value if term.kind == "name" else None


def _with_origin(fault: Fault, at: Location, scope: Names) -> Fault:
    """Locates a fault. If a piece's field supplied a missing key, it points at that field."""
    found, this = located(fault, at).diagnostic, this_of(scope)
    piece = source_of(this)
    if not isinstance(piece, Piece | Record) or isinstance(fault, UnknownName) or found.related:
        return fault
    key = fault.key if isinstance(fault, MissingKey) else None
    fields = piece.fields if isinstance(piece, Piece) else piece
    if key not in (None, "") and (typed := _typed_at(fields, key)) and found.at:
        fault.diagnostic = replace(found, at=typed, related=(Related("looked up here", found.at),))
    elif origin := place_of(this):
        fault.diagnostic = replace(found, related=(Related(f"for {described(this)}", origin),))
    return fault


def _typed_at(holder: Record | Values, wanted: object) -> Location | None:
    pairs: Iterable[tuple[Any, Location | None]]
    if isinstance(holder, Mapping):
        pairs = ((value, holder.places.get(key)) for key, value in holder.items())
    else:
        pairs = zip(holder, holder.places, strict=False)
    for value, at in pairs:
        if isinstance(value, Record | Values):
            if found := _typed_at(value, wanted):
                return found
        elif value == wanted:
            return at
    return None
