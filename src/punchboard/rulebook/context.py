"""Holds what composing a book needs: the game, its drawn pieces and the theme's words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property

from punchboard.diagnostics import Fault, Location, did_you_mean
from punchboard.drawing import Color, Drawing, DrawnPiece
from punchboard.expressions.chapters import CapturedText
from punchboard.limits import Limit
from punchboard.model.pieces import Die, Piece, PieceSet
from punchboard.model.values import Source, Words, in_language
from punchboard.pieces import DrawContext
from punchboard.reading.encoding import decode
from punchboard.resources import TEMPLATES, base_language, stock_words
from punchboard.rulebook.arguments import ArgumentFault, name_of
from punchboard.rulebook.face_text import face_text
from punchboard.rulebook.functions.results import InlineResult
from punchboard.rulebook.palette import USES, ColorScheme, scheme
from punchboard.rulebook.source import SourceFile
from punchboard.rulebook.tree import Blocks, Paragraph, Phrase, Phrases, plain
from punchboard.rules.references import resolve
from punchboard.rules.resolved import PieceOrSet, ResolvedRules
from punchboard.typeset import SpanFormat, TextSpan

THEME = TEMPLATES / "rulebook"


class BookContext:
    def __init__(self, draw: DrawContext, pieces: Sequence[DrawnPiece]) -> None:
        self.draw = draw
        self.game, self.language, self.report = draw.game, draw.language, draw.report
        self.evaluator, self.typesetter = draw.evaluator, draw.typesetter
        self.drawn = {piece.key: piece for piece in pieces}
        self.at = self.game.rulebook.at if self.game.rulebook else self.game.at
        self.words = self._words()
        self.scheme = self._scheme()
        # By the link that leads to each: the pieces that the text names, and what terms mean.
        self.named: dict[str, PieceOrSet] = {}
        self.meanings: dict[str, Phrases] = {}
        self.sources: dict[str, SourceFile | None] = {}
        self.calling = self.at  # where a chapter calls the function that is running
        self.spent: Counter[Limit] = Counter()
        self.matches = cache(self.game.find)  # which goes through every card

    @cached_property
    def resolved(self) -> ResolvedRules:
        return resolve(self.game)

    def spend(self, limit: Limit, amount: int, at: Location | None = None) -> None:
        self.spent[limit] += amount
        limit.check(self.spent[limit], at)

    def phrases(self, text: str) -> Phrases:
        """Parses a text that has the markup of cards."""
        return tuple(map(_phrase, self.typesetter.styles.spans(text, self.draw.icons.names)))

    def source(self, file: Source) -> SourceFile | None:
        """Returns a text file of the game, or None once its fault is reported."""
        if file.text not in self.sources:
            self.sources[file.text] = None
            try:
                text = decode(self.game.folder.read(*file), file.text, self.report)
                self.sources[file.text] = SourceFile(file.text, text)
            except Fault as fault:
                self.report.fault(fault)
        return self.sources[file.text]

    def markup(self, words: Words | None) -> str:
        return self.evaluator.words(words) if words else ""

    def translate(self, words: Words | None) -> Phrases:
        return self.phrases(self.markup(words))

    def value(self, value: object) -> Phrases:
        """Returns the value of an expression as phrases, keeping the links of `ref`."""
        if isinstance(value, InlineResult):
            return value.phrases
        if isinstance(value, CapturedText):
            return tuple(phrase for chunk in value.chunks for phrase in self.value(chunk.value))
        if isinstance(value, list) and any(isinstance(each, InlineResult) for each in value):
            return joined(map(self.value, value))
        return self.phrases(self.evaluator.text(value))

    def face(self, die: Die | None, result: object) -> Phrases:
        """Returns a result of a die, in this language."""
        faces = (face for face in (die.faces if die else ()) if face.value == result)
        return self.translate(next(faces, None)) or self.value(result)

    def word(self, key: str) -> Phrases:
        return (Phrase(self.words[key]),)

    def percent(self, chance: Fraction) -> str:
        """Returns a whole percentage, but never 0% or 100% for what is not certain."""
        share = float(chance * 100)
        if 1 <= share <= 99 or chance in (0, 1):
            return f"{int(chance * 100 + Fraction(1, 2))}%"
        bound = "<" * (share < 0.1) + ">" * (share > 99.9)
        text = f"{bound}{min(max(share, 0.1), 99.9):.1f}"
        return text.replace(".", self.words["decimal_point"]) + "%"

    def color(self, typed: object) -> Color:
        if typed is None:
            return self.scheme.printed.warning
        return self.draw.color(name_of(typed, "color"), self.calling)

    def find(self, typed: object, others: Iterable[str] = ()) -> PieceOrSet:
        """Returns the piece or set that an argument names. A hint may offer `others`."""
        name = name_of(typed, "a piece")
        found = self.matches(name)
        if len(found) == 1:
            return found[0]
        if found:
            keys = " or ".join(f"'{thing.key}'" for thing in found[:5])
            message = f'several sets have a piece "{name}"'
            raise ArgumentFault("broken-reference", message, name, f"write {keys}")
        known = [piece.key if "." in name else piece.id for piece in self.game.pieces()]
        hint = did_you_mean(name, [*self.game.sets, *known, *others])
        raise ArgumentFault(
            "broken-reference", f'nothing in the game has the id "{name}"', name, hint
        )

    def name(self, thing: PieceOrSet) -> str:
        if isinstance(thing, PieceSet):
            return plain(self.translate(thing.name))
        return self.drawn[thing.key].name

    def icon_name(self, icon: str) -> str:
        """Returns what a screen reader calls an icon, and what a reader may search for."""
        if self.game.rulebook and icon in self.game.rulebook.icon_names:
            return plain(self.translate(self.game.rulebook.icon_names[icon]))
        stock = stock_words("icons").get(icon, {})
        return stock.get(base_language(self.language), re.sub("[-_]", " ", icon))

    def spoken(self, phrases: Phrases) -> str:
        """Returns plain words, with the name of each icon in brackets."""
        return plain(Phrase(f"({self.icon_name(it.icon)})") if it.icon else it for it in phrases)

    def card_text(self, thing: PieceOrSet) -> list[Phrases]:
        """Returns the texts on a card's front. Any other thing has none."""
        if isinstance(thing, PieceSet) or thing.kind != "card":
            return []
        typed = " ".join(str(in_language(it, self.language)) for it in thing.fields.values())
        return face_text(self.drawn[thing.key].front, self.name(thing), typed)

    def described(self, thing: PieceOrSet) -> str:
        """Returns a thing's name and, for a card, all that it says."""
        texts = map(self.spoken, self.card_text(thing))
        return " ".join(it + "." * it[-1:].isalnum() for it in (self.name(thing), *texts))

    def faces(self, thing: PieceOrSet, most: int = 3) -> tuple[Drawing, ...]:
        """Returns a piece's front, or a sample of a set's fronts with the first one last."""
        if isinstance(thing, Piece):
            return (self.drawn[thing.key].picture,)
        members = in_box(thing) or thing.pieces
        count = min(most, len(members))
        chosen = [members[number * len(members) // count] for number in range(count)]
        return tuple(self.drawn[piece.key].picture for piece in reversed(chosen))

    def _words(self) -> dict[str, str]:
        language = base_language(self.language)
        words = {
            key: texts.get(language, texts["en"]) for key, texts in stock_words("rulebook").items()
        }
        given = self.game.rulebook.words if self.game.rulebook else {}
        self._check_keys(given, words, "word")
        icons = self.game.rulebook.icon_names if self.game.rulebook else {}
        self._check_keys(icons, self.draw.icons.names, "icon")
        own = {key: plain(self.translate(each)) for key, each in given.items()}
        for sentence, word in (("makes", "result"), ("chance_of", "chance")):
            if word in own:  # which the game may have translated, so it beats a stock sentence
                words[sentence] = f"{own[word]}: <result>"
        return words | own

    def _scheme(self) -> ColorScheme:
        given = self.game.rulebook.colors if self.game.rulebook else {}
        self._check_keys(given, USES, "colour")
        offered = {name: Source(name, source.at) for name, source in self.game.colors.items()}
        return scheme(self._colors(given), self._colors(offered).values())

    def _colors(self, typed: Mapping[str, Source]) -> dict[str, Color]:
        colors = {}
        for key, source in typed.items():
            try:
                colors[key] = self.draw.color(*source)
            except Fault as fault:
                self.report.fault(fault)
        return colors

    def _check_keys(
        self, given: Mapping[str, Source | Words], known: Iterable[str], what: str
    ) -> None:
        for key in given.keys() - known:
            message = f'the rulebook\'s theme has no {what} "{key}"'
            self.report.error("bad-theme", message, given[key].at, hint=did_you_mean(key, known))


def _phrase(span: TextSpan) -> Phrase:
    """The book keeps its own fonts and sizes, and draws no outlines."""
    bold, italic, struck, kept = span.bold, span.italic, span.struck, None
    if given := span.format:
        bold, italic = bold or bool(given.bold), italic != bool(given.italic)
        struck = struck or bool(given.strike)
        pill = given.pill if given.pill and given.pill.alpha else None
        kept = SpanFormat(given.color, caps=given.caps, underline=given.underline, pill=pill)
    if span.icon:
        return Phrase("", span.text, struck=struck, format=kept)
    return Phrase(span.text, None, bold, italic, struck=struck, format=kept)


def in_box(group: PieceSet) -> list[Piece]:
    return [piece for piece in group.pieces if piece.count]


def paragraph(phrases: Phrases) -> Blocks:
    return (Paragraph(phrases),) if phrases else ()


def joined(parts: Iterable[Phrases], between: str = ", ") -> Phrases:
    return tuple(phrase for part in parts for phrase in (Phrase(between), *part))[1:]


def filled(sentence: Phrases, **values: Phrases) -> Phrases:
    """Puts each value in the place of its name in angle brackets."""
    slots = {f"<{name}>": value for name, value in values.items()}
    phrases: list[Phrase] = []
    for phrase in sentence:
        for part in re.split(r"(<\w+>)", phrase.text):
            phrases += slots.get(part, [phrase._replace(text=part)] if part or phrase.icon else [])
    return tuple(phrases)


def bold(phrases: Phrases) -> Phrases:
    return tuple(phrase._replace(bold=True) for phrase in phrases)


def linked(phrases: Phrases, link: str) -> Phrases:
    return tuple(phrase._replace(link=link) for phrase in phrases)
