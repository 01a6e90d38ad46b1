"""Defines the tree of an expression, and finds the names that it reads."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from punchboard.diagnostics import Fault, Location


class Term(NamedTuple):
    """A Term is a node of the tree. `start` and `length` mark the word that a message shows."""

    kind: str
    value: Any = None
    parts: "tuple[Term, ...]" = ()
    start: int = 0
    length: int = 1

    @property
    def has_literal_key(self) -> bool:
        """Tells whether it looks up a key that is spelt out, as `a.b` and `a["b"]` do."""
        return self.kind == "key" and self.parts[1].kind == "literal"

    def walk(self) -> "Iterator[Term]":
        yield self
        for part in self.parts:
            yield from part.walk()


class ExpressionError(Exception):
    """An ExpressionError knows only its place in an expression, which files may share."""

    def __init__(self, fault: Fault, term: Term) -> None:
        self.fault = fault
        self.term = term


class MissingKey(Fault):
    """A MissingKey is a name or key that is absent, which `default` and `is defined` allow."""

    key: object = None


class UnknownName(MissingKey):
    """An UnknownName is a name that the scope lacks, whichever piece is at hand."""


def within(text: str, at: Location, start: int, length: int = 1) -> Location:
    """Returns the place of `text[start:]`, or of the whole text if its lines were folded."""
    if at.cell:
        return at
    if lines := text.count("\n", 0, start):
        column = at.column + start - text.rfind("\n", 0, start) - 1
        return Location(at.file, at.line + lines, column, length)
    if start < at.length or at.length <= 1:
        return Location(at.file, at.line, at.column + start, length)
    return at


def free_names(term: Term, guarded: bool = True) -> Iterator[Term]:
    """Yields the names read. Unless `guarded`, it skips those that `guards` gives."""
    if term.kind == "name":
        yield term
    spared = () if guarded else guards(term)
    for part in term.parts:
        for name in free_names(part, guarded):
            if name.value not in spared:
                yield name


def allows_missing(term: Term) -> bool:
    """Tells whether this term's first part may be missing."""
    return (term.kind, term.value) in _ALLOW_MISSING if term.kind in ("filter", "test") else False


_ALLOW_MISSING = {("filter", "default"), ("test", "defined"), ("test", "undefined")}


def guards(term: Term) -> set[str]:
    """Returns the names that may be missing inside this term, since it tests for them."""
    asking = [term]
    if term.kind in ("if", "and", "or"):
        asking = [part for part in term.parts[0].walk() if part.kind == "test"]
    return {
        ask.parts[0].value for ask in asking if allows_missing(ask) and ask.parts[0].kind == "name"
    }
