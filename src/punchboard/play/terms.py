"""Compiles the terms of an expression to Python statements.

Only the commonest cases are written out: whole numbers, lists, and the keys of things in play.
Every other case calls the code that serves all other expressions, so the language is the same.
"""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any, NamedTuple

from punchboard import limits
from punchboard.diagnostics import Location
from punchboard.expressions import View
from punchboard.expressions.closures import closure
from punchboard.expressions.operators import COMPARISONS, matching_key
from punchboard.expressions.syntax import Term, allows_missing
from punchboard.expressions.user_functions import UserFunction
from punchboard.play.source import CodeWriter
from punchboard.play.things import PIECE_KEYS, simplified


class Computed(NamedTuple):
    """A Computed value is a variable or a literal of the source, and what is known of its type."""

    code: str
    kind: str = "any"  # or `int`, `number`, `bool`, `text` or `list`


_SIGNS = {"eq": "==", "equalto": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_SIGNS |= {sign: sign for sign in COMPARISONS}
_NUMERIC = ("int", "number", "bool")
_KINDS = {int: "int", float: "number", bool: "bool", str: "text"}
_NO_VALUE = object()
# For a list that passes the test, this code gives what the filter does.
_OF_LISTS = {
    "length": ("", "len({0})"),
    "count": ("", "len({0})"),
    "first": ("", "{0}[0] if {0} else ''"),
    "min": (" and are_numbers({0}, budget)", "min({0}, default='')"),
    "max": (" and are_numbers({0}, budget)", "max({0}[::-1], default='')"),
    "sum": (" and are_numbers({0}, budget)", "compute(budget, '+', sum({0}), 0)"),
}


class TermCompiler:
    """A TermCompiler writes one expression. `name` gives the code for a name, if it is known."""

    def __init__(
        self,
        out: CodeWriter,
        roots: Mapping[str, Any],
        formulas: Mapping[str, tuple[str, UserFunction]],
        piece_counters: set[str],
        name: Callable[[str], Computed | None],
        place: Callable[[Term], Location],
        inline: Callable[[str, list[Computed]], Computed | None],
    ) -> None:
        self.inline = inline  # writes a formula's expression in place of a call, if it will
        self.out, self.roots, self.formulas = out, roots, formulas
        self.piece_counters, self.name, self.place = piece_counters, name, place

    def value(self, term: Term) -> Computed:
        if term.kind == "computed":
            return Computed(*term.value)
        out, outer = self.out, self.out.at
        out.cost += 1
        out.at = self.place(term)
        try:
            if (known := self._constant(term)) is not _NO_VALUE:
                return self._literal(known)
            write: Callable[[Term], Computed | None] | None = getattr(self, f"_{term.kind}", None)
            return (write and write(term)) or self._by_closure(term)
        finally:
            out.at = outer

    def _constant(self, term: Term) -> Any:
        """Returns a literal, or what a path from `rules` or `game` leads to."""
        if term.kind == "literal":
            return term.value
        if term.kind == "name":
            return self.roots.get(term.value, _NO_VALUE)
        if term.has_literal_key:
            holder = self._constant(term.parts[0])
            key = matching_key(holder, term.parts[1].value) if isinstance(holder, View) else None
            if key is not None:
                return simplified(holder[key])
        return _NO_VALUE

    def _literal(self, value: Any) -> Computed:
        if isinstance(value, UserFunction):
            value = self.formulas[value.name][1]
        elif isinstance(value, list):
            value = [simplified(item) for item in value]
        kind = "list" if isinstance(value, list) else _KINDS.get(type(value), "any")
        return Computed(self.out.constant(value), kind)

    def _by_closure(self, term: Term) -> Computed:
        """Works out the parts here, and leaves the term itself to the language's own code."""
        names, parts = [], []
        for index, part in enumerate(term.parts):
            inner = part.parts[0] if part.kind == "keyword" else part
            guarded = index == 0 and allows_missing(term)
            value = self._or_missing(inner) if guarded else self.value(inner)
            names.append(f"{str(index)!r}: {value.code}")
            name = Term("name", str(index))
            parts.append(part._replace(parts=(name,)) if part.kind == "keyword" else name)
        run = self.out.constant(closure(term._replace(parts=tuple(parts))))
        self.out.cost += 10
        code = self.out.assign(f"{run}({{{', '.join(names)}}}, budget)")
        return Computed(code, "bool" if term.kind == "test" else "any")

    def _or_missing(self, term: Term) -> Computed:
        result = self.out.variable()
        with self.out.block("try"):
            self.out.line(f"{result} = {self.value(term).code}")
        self.out.line(f"except MissingKey: {result} = None")
        return Computed(result)

    def _name(self, term: Term) -> Computed:
        return self.name(term.value) or Computed(self.out.assign(f"unknown({term.value!r})"))

    def _key(self, term: Term) -> Computed:
        if [part.kind for part in term.parts] == ["name", "literal"] and (
            space := self.name(".".join(str(part.value) for part in term.parts))
        ):
            return space  # it is named with its board, as in `road.start`
        holder, key = (self.value(part) for part in term.parts)
        if key.kind == "text" and term.parts[1].kind == "literal":
            return self.field(holder, term.parts[1].value)
        it, index = self.out.assign(holder.code), self.out.assign(key.code)
        tests = [f"type({index}) is int", f"isinstance({it}, list)", f"0 <= {index} < len({it})"]
        item = self.out.assign(_either(f"{it}[{index}]", tests, f"look_up({it}, {index})"))
        return Computed(item)

    def field(self, holder: Computed, key: str) -> Computed:
        out = self.out
        it = holder.code if holder.code.isidentifier() else out.assign(holder.code)
        result, slow = out.variable(), f"simplified(look_up({it}, {key!r}))"
        if key in self.piece_counters:
            test = f"type({it}) is PlayPiece and {key!r} in {it}.counters"
            quick = f"{it}.counters[{key!r}]"
        elif key in PIECE_KEYS:
            test = f"type({it}) is PlayPiece and not {it}.type.hides_keys"
            zone = f"({it}.zone if {it}.zone.id else '')"
            quick = zone if key == "zone" else f"state.options_of({it})"
        else:
            out.line(f"try: {result} = {it}._fields[{key!r}]")
            out.line(f"except NOT_THERE: {result} = {slow}")
            return Computed(result)
        out.line(f"{result} = {quick} if {test} else {slow}")
        return Computed(result)

    def _list(self, term: Term) -> Computed:
        return list_of(self.out, [self.value(part) for part in term.parts])

    def _arithmetic(self, term: Term) -> Computed:
        sign, (left, right) = term.value, map(self.value, term.parts)
        slow = f"compute(budget, {sign!r}, {left.code}, {right.code})"
        if sign == "+" and left.kind == right.kind == "list":
            self.out.line(f"budget.spend(len({left.code}) + len({right.code}))")
            return Computed(self.out.assign(f"[*{left.code}, *{right.code}]"), "list")
        tests = [f"type({it.code}) in NUMBERS" for it in (left, right) if it.kind not in _NUMERIC]
        kind = "any" if tests and sign in ("+", "*") else "number"
        if {left.kind, right.kind} <= {"int", "bool"} and sign not in ("/", "**"):
            kind = "int"
        if sign == "**":
            return Computed(self.out.assign(slow), kind)
        if sign in ("/", "//", "%"):
            tests.append(right.code)
        result, most = self.out.variable(), limits.NUMBER.most
        quick = f"{left.code} {sign} {right.code}"
        if sign in ("*", "/", "//"):
            tests.append(f"-{most} <= ({result} := {quick}) <= {most}")
            self.out.line(f"if not ({' and '.join(tests)}): {result} = {slow}")
        else:
            self.out.line(f"{result} = {_either(quick, tests, slow)}")
        return Computed(result, kind)

    def _compare(self, term: Term) -> Computed:
        result, left = self.out.variable(), self.value(term.parts[0])
        for index, (sign, part) in enumerate(zip(term.value, term.parts[1:], strict=True)):
            # Each link of a chain such as `a < b < c` is tried only if the last one held.
            with self.out.block(f"if {result}") if index else nullcontext():
                right = self.value(part)
                self.out.line(f"{result} = {self._compared(sign, left, right)}")
            left = right
        return Computed(result, "bool")

    def _compared(self, sign: str, left: Computed, right: Computed) -> str:
        paid = [
            it.code if it.kind in (*_NUMERIC, "text") else f"budget.charge_for({it.code})"
            for it in (left, right)
        ]
        negated, quick = "not " * (sign in ("!=", "not in")), f"{left.code} {sign} {right.code}"
        if sign.endswith("in"):
            return f"{negated}contains({', '.join(paid)})"
        kind, type_name = "int", "int"
        slow = f"{self.out.constant(COMPARISONS[sign])}({', '.join(paid)})"
        if sign in ("==", "!="):
            slow = f"{negated}same({', '.join(paid)})"
            if "text" in (left.kind, right.kind):
                kind, type_name = "text", "str"
        tests = [f"type({it.code}) is {type_name}" for it in (left, right) if it.kind != kind]
        return _either(quick, tests, slow)

    def _and(self, term: Term) -> Computed:
        left = self.value(term.parts[0])
        result = self.out.assign(left.code)
        with self.out.block(f"if {'not ' * (term.kind == 'or')}{truth(left)}"):
            right = self.value(term.parts[1])
            self.out.line(f"{result} = {right.code}")
        return Computed(result, _common_kind(left, right))

    _or = _and

    def _not(self, term: Term) -> Computed:
        return Computed(self.out.assign(f"not {truth(self.value(term.parts[0]))}"), "bool")

    def _if(self, term: Term) -> Computed:
        test, result, branches = self.value(term.parts[0]), self.out.variable(), []
        for head, part in zip((f"if {truth(test)}", "else"), term.parts[1:], strict=True):
            with self.out.block(head):
                branches.append(self.value(part))
                self.out.line(f"{result} = {branches[-1].code}")
        return Computed(result, _common_kind(*branches))

    def _call(self, term: Term) -> Computed | None:
        called, given = self._constant(term.parts[0]), term.parts[1:]
        if not isinstance(called, UserFunction) or len(given) != len(called.parameters):
            return None
        if any(part.kind == "keyword" for part in given):
            return None
        values = [self.value(part) for part in given]
        if inlined := self.inline(called.name, values):
            return inlined
        arguments = ", ".join(value.code for value in values)
        return Computed(self.out.assign(f"{self.formulas[called.name][0]}({arguments})"))

    def _function(self, term: Term) -> Computed | None:
        if term.value not in ("min", "max") or len(term.parts) != 2:
            return None
        if any(part.kind == "keyword" for part in term.parts):
            return None
        first, second = values = [self.value(part) for part in term.parts]
        result = self.out.variable()
        with self.out.block(f"if type({first.code}) in NUMBERS and type({second.code}) in NUMBERS"):
            # Of two that are equal, min gives the first and max the second.
            pair = values if term.value == "min" else values[::-1]
            self.out.line(f"{result} = {term.value}({pair[0].code}, {pair[1].code})")
        with self.out.block("else"):
            slow = self._by_closure(term._replace(parts=tuple(map(_as_term, values))))
            self.out.line(f"{result} = {slow.code}")
        return Computed(result, _common_kind(first, second))

    def _filter(self, term: Term) -> Computed | None:
        name, (subject, *given) = term.value, term.parts
        if name in _OF_LISTS and not given:
            value, result = Computed(self.out.assign(self.value(subject).code)), self.out.variable()
            test, quick = (code.format(value.code) for code in _OF_LISTS[name])
            self.out.line(f"if isinstance({value.code}, list){test}: {result} = {quick}")
            with self.out.block("else"):
                slow = self._by_closure(term._replace(parts=(_as_term(value),)))
                self.out.line(f"{result} = {slow.code}")
            return Computed(result, "int" if name in ("length", "count") else "any")
        if name in ("sum", "map") and len(given) == 1 and given[0][:2] == ("keyword", "attribute"):
            key = _plain_key(given[0].parts[0])
            return self._loop(name, subject, key, None, []) if key else None
        if any(part.kind == "keyword" for part in given):
            return None
        if name in ("selectattr", "rejectattr") and given and (key := _plain_key(given[0])):
            name, given = name.removesuffix("attr"), given[1:]
        elif name in ("select", "reject", "map"):
            key = None
        else:
            return None
        if not given:
            return self._loop(name, subject, key, None, []) if name != "map" else None
        is_formula = isinstance(self._constant(given[0]), UserFunction)
        is_sign = given[0].kind == "literal" and given[0].value in _SIGNS and len(given) == 2
        if is_formula or (is_sign and name != "map"):
            return self._loop(name, subject, key, given[0], given[1:])
        return None

    def _loop(
        self, name: str, subject: Term, key: str | None, how: Term | None, rest: list[Term]
    ) -> Computed:
        """Writes a filter that takes a key of each item, tests or converts it, and gathers."""
        out, items = self.out, self.value(subject).code
        more = tuple(_as_term(self.value(part)) for part in rest)
        result, item = out.assign("0" if name == "sum" else "[]"), out.variable()
        as_list = "records" if key else "listed"
        each = f"{items} if isinstance({items}, list) else {as_list}({items})"
        with out.metered(f"for {item} in ({each})"):
            value = Computed(item)
            for part in key.split(".") if key else ():
                value = self.field(value, part)
            if how and how.kind == "literal":
                test = self._compared(_SIGNS[how.value], value, Computed(*more[0].value))
                value = Computed(out.assign(test), "bool")
            elif how:
                value = self.value(how._replace(kind="call", parts=(how, _as_term(value), *more)))
            if name == "sum":
                out.line(f"{result} += {numeric(value)}")
            elif name == "map":
                out.line(f"{result}.append({value.code})")
            else:
                out.line(f"if {'not ' * (name == 'reject')}{truth(value)}: {result}.append({item})")
        return Computed(result, "number" if name == "sum" else "list")


def list_of(out: CodeWriter, items: list[Computed]) -> Computed:
    """Writes a list, and pays for any lists within it."""
    for item in items:
        if item.kind in ("any", "list") and not out.is_constant(item.code):
            out.line(f"if isinstance({item.code}, list): budget.charge_for({item.code})")
    return Computed(out.assign(f"[{', '.join(item.code for item in items)}]"), "list")


def truth(value: Computed) -> str:
    """Returns the code that tells whether a value counts as true."""
    it = value.code
    if value.kind in (*_NUMERIC, "list"):
        return it
    return f"({it} and (type({it}) not in WORDS or truthy({it})))"


def numeric(value: Computed) -> str:
    it = value.code
    return it if value.kind in _NUMERIC else f"({it} if type({it}) in NUMBERS else number({it}))"


def _either(quick: str, tests: list[str], slow: str) -> str:
    return f"{quick} if {' and '.join(tests)} else {slow}" if tests else quick


def _common_kind(one: Computed, other: Computed) -> str:
    if one.kind == other.kind:
        return one.kind
    return "number" if one.kind in _NUMERIC and other.kind in _NUMERIC else "any"


def _as_term(value: Computed) -> Term:
    return Term("computed", value)


def _plain_key(term: Term) -> str | None:
    """Returns a literal key or dotted path, unless it may index a list."""
    is_text = term.kind == "literal" and isinstance(term.value, str)
    return term.value if is_text and all(map(str.isidentifier, term.value.split("."))) else None
