"""Finds comparisons with a word that the field never holds, as in `type == 'sailr'`."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from punchboard.checks.game_texts import nested
from punchboard.checks.typos import meant
from punchboard.diagnostics import Report, did_you_mean
from punchboard.expressions import Evaluator
from punchboard.expressions.syntax import Term
from punchboard.model.game import Game


def check_comparisons(evaluator: Evaluator, report: Report) -> None:
    known = cache(lambda field: _values(evaluator.game, field))
    compared = cache(lambda expression: list(_compared(expression.term)))  # many cards share one
    for compiled in evaluator.compiled:
        for expression, offset in compiled.expressions:
            for field, word, site in compared(expression):
                (values, closed), text = known(field), word.value
                is_unknown = isinstance(text, str) and text and text not in values
                if is_unknown and (closed or meant(text, values)):
                    at = compiled.place(word if word.start else site, offset)
                    message, hint = f'"{field}" is never "{text}"', did_you_mean(text, values)
                    report.warning("never-equal", message, at, hint=hint, subject=field)


def _literals(term: Term) -> list[Term]:
    return [it for it in (term.parts if term.kind == "list" else [term]) if it.kind == "literal"]


def _field(term: Term) -> Any:
    if term.has_literal_key:
        return term.parts[1].value
    return term.value if term.kind == "name" else None


def _compared(tree: Term) -> Iterator[tuple[str, Term, Term]]:
    for term in tree.walk():
        parts = term.parts
        if term.kind == "compare" and term.value in (("==",), ("!=",), ("in",), ("not in",)):
            for one, other in (parts, parts[::-1]):
                if isinstance(field := _field(one), str):
                    # `in` may look for a part of a text.
                    whole = "=" in term.value[0] or other.kind == "list"
                    yield from ((field, word, term) for word in _literals(other) if whole)
        elif term.kind == "filter" and term.value in ("selectattr", "rejectattr") and parts[3:]:
            field, test = parts[1].value, parts[2].value
            if isinstance(field, str) and test in ("==", "!=", "eq", "ne", "equalto"):
                yield from ((field, word, term) for word in _literals(parts[3]))


def _values(game: Game, field: str) -> tuple[set[str], bool]:
    """Returns all that fields of this name hold, and whether they may hold nothing else."""
    values, closed = set[str](), []
    for group in game.sets.values():
        if field in group.headers or field in group.declared:
            allowed = group.declared[field].one_of if field in group.declared else ()
            values.update(map(str, allowed))
            closed.append(bool(allowed))
    records = [piece.fields for piece in game.pieces()]
    values.update(str(fields[field]) for fields in records if field in fields)
    others = [game.rules.constants, *(piece.fields for piece in game.lone_pieces.values())]
    others += (
        space.fields for board in game.boards_and_mats.values() for space in board.spaces.values()
    )
    others += (row.step.fields for table in game.rules.tables.values() for row in table.rows)
    others += (roll.parameters for roll in game.rules.rolls.values())
    elsewhere = {
        str(it) for fields in others for it, _, key in nested(fields, game.at) if key == field
    }
    if field == "face":
        from punchboard.model.boxes import FACES

        elsewhere.update(str(face.value) for die in game.dice.values() for face in die.faces)
        elsewhere.update(
            name for box in game.sections.get("boxes", {}).values() for name in FACES[box.style]
        )
    if field == "id":
        elsewhere.update(piece.id for piece in game.pieces())
        elsewhere.update(
            id for board in game.boards_and_mats.values() for id in [*board.spaces, *board.tracks]
        )
    is_closed = all(closed) if closed else field == "face" and bool(elsewhere)
    return values | elsewhere, is_closed
