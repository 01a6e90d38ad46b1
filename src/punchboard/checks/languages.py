"""Finds translations that are missing, or that say something else."""

import re
from collections.abc import Iterator, Sequence

from punchboard.checks.facts import AGREE, described, differences, facts
from punchboard.checks.game_texts import GameText, game_texts, nested, nodes
from punchboard.diagnostics import Report
from punchboard.model.game import Game
from punchboard.model.tree import Leaf, Pairs
from punchboard.model.values import ICON, Translated

_NOT_WORDS = re.compile(r"\{\{.*?\}\}|" + ICON, re.DOTALL)
_WORD = re.compile(r"[^\W\d_]{2}")


def check_languages(game: Game, report: Report) -> None:
    texts = [*game_texts(game), *_credits(game), *_fields(game), *_layout_texts(game)]
    translated = {text.group for text in texts if type(text.value) is Translated}
    for text in texts:
        if type(text.value) is Translated:
            _check_translated(game, text, report)
        elif text.group and text.group in translated and _has_words(text.value):
            _missing(game, text, game.languages[1:], report)


def _credits(game: Game) -> Iterator[GameText]:
    """An author or a licence that is given only once serves every language."""
    for value in (game.author, game.license):
        if isinstance(value, Translated):
            yield GameText(value, next(iter(value.places.values())), game.id, "")


def _fields(game: Game) -> Iterator[GameText]:
    for piece in game.pieces():
        for key, value in piece.fields.items():
            if not isinstance(value, int | float):
                for item, at, last in nested(value, piece.place(key), key):
                    yield GameText(item, at, piece.key, f"{piece.set or piece.kind}.{key}.{last}")


def _layout_texts(game: Game) -> Iterator[GameText]:
    for id, layout in game.layouts.items():
        for node in nodes(layout):
            if isinstance(node, Pairs) and node.values and node.values.keys() <= {*game.languages}:
                given = [(code, node.values.get(code)) for code in game.languages]
                found = {code: leaf for code, leaf in given if isinstance(leaf, Leaf)}
                texts = {code: leaf.text for code, leaf in found.items()}
                places = {code: leaf.at for code, leaf in found.items()}
                if found:
                    yield GameText(Translated(texts, places), node.at, id, "")


def _has_words(text: object) -> bool:
    return isinstance(text, str) and bool(_WORD.search(_NOT_WORDS.sub("", text)))


def _missing(game: Game, text: GameText, languages: Sequence[str], report: Report) -> None:
    shown = str(text.value)
    shown = f"{shown[:40]}…" if len(shown) > 40 else shown
    how = f"write {{{game.languages[0]}: …, {languages[-1]}: …}}"
    if text.at.cell:
        how = f"fill in the column whose header ends in .{languages[0]}"
    message = f'"{shown}" has no translation into {", ".join(languages)}'
    hint = f"{how}, even where the words are the same"
    report.warning("missing-translation", message, text.at, hint=hint, subject=text.subject)


def _check_translated(game: Game, text: GameText, report: Report) -> None:
    value = text.value
    given = {code: str(words) for code, words in value.texts.items() if words != ""}
    absent = [code for code in game.languages if code not in value.texts]
    if absent and any(map(_has_words, given.values())):
        _missing(game, text, absent, report)
    stated = [
        (code, facts(words, value.places.get(code, text.at))) for code, words in given.items()
    ]
    for code, others in stated[1:]:
        first = stated[0][0]
        places = {code: value.places.get(code, text.at) for code in (first, code)}
        found = differences(stated[0][1], others, given[first], given[code], counted=True)
        if any(found):
            message, here, there = described(found, places)
            subject = text.subject
            report.warning(
                "translation-differs", message, here, hint=AGREE, related=[there], subject=subject
            )
