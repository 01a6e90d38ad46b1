"""Describes each deck for `punchboard stats`: its curves, its make-up and its outliers."""

import math
import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from punchboard.diagnostics import Fault
from punchboard.diagnostics.formats import counted
from punchboard.export.charts import ChartBar, chart_page
from punchboard.expressions import Evaluator
from punchboard.expressions.operators import plain
from punchboard.model.pieces import Piece, PieceSet
from punchboard.model.values import field_name
from punchboard.phrasing import capitalized, shortened
from punchboard.pipeline.request import OptionError, unknown
from punchboard.pipeline.simulation_report import ReportPart, part_lines, part_section
from punchboard.play.narration import piece_name
from punchboard.reading.entries import ENGINE_KEYS
from punchboard.reading.table.cells import is_picture
from punchboard.reading.table.vocabulary import match_header
from punchboard.units import decimal

_BLANK = "(blank)"
_MOST_BARS = 16
_LONGEST = 40  # characters of a label
_FEWEST = 5  # different cards, among fewer of which none is called an outlier
_MOST_OUTLIERS = 30
_NOT_CHARTED = ("name", *ENGINE_KEYS)


class DeckField(NamedTuple):
    """A DeckField holds each card's values in one field. A blank has none, and a list several."""

    label: str
    values: dict[Piece, list[float | str]]

    @property
    def numbers(self) -> dict[Piece, float]:
        return {
            card: values[0]
            for card, values in self.values.items()
            if len(values) == 1 and not isinstance(values[0], str)
        }

    @property
    def is_numeric(self) -> bool:
        return 2 * len(self.numbers) > sum(map(bool, self.values.values()))

    def groups(self) -> dict[float | str, list[Piece]]:
        """Returns the cards by value: numbers in order, then words from the commonest down."""
        found: dict[float | str, list[Piece]] = {}
        for card, values in self.values.items():
            for value in dict.fromkeys(values or [_BLANK]):
                found.setdefault(value, []).append(card)

        def order(value: float | str) -> tuple[int, float]:
            if isinstance(value, str):
                return 1 + (value == _BLANK), -_copies(found[value])
            return 0, value

        return {value: found[value] for value in sorted(found, key=order)}


class DeckReport(NamedTuple):
    title: str
    parts: list[ReportPart]


def deck_reports(evaluator: Evaluator, only: Sequence[str], by: Sequence[str]) -> list[DeckReport]:
    """Describes the decks in `only`, or all. The fields in `by` each split a deck into groups."""
    game = evaluator.game
    for id in only:
        if id not in game.sets:
            raise unknown("deck", id, game.sets)
    decks = [game.sets[id] for id in only] or list(game.decks.values())
    if not decks:
        raise OptionError("this game has no decks")
    known = dict.fromkeys(field for deck in decks for field in deck.headers)
    for typed in by:
        if field_name(typed) not in known:
            raise OptionError(f"--by: {unknown('field', typed, known)}")
    return [_deck_report(evaluator, deck, [field_name(typed) for typed in by]) for deck in decks]


def _deck_report(evaluator: Evaluator, deck: PieceSet, by: list[str]) -> DeckReport:
    cards = [card for card in deck.pieces if card.count]
    fields = {key: _read_field(evaluator, deck, cards, key) for key in deck.headers}
    charted = {key: it for key, it in fields.items() if key in by or _is_worth_a_chart(key, it)}
    numeric = [field for field in charted.values() if field.is_numeric]
    parts = [_curve(field) if field.is_numeric else _make_up(field) for field in charted.values()]
    splits = [fields[key] for key in by if key in fields]
    parts += [_means(split, numeric) for split in splits if any(it is not split for it in numeric)]
    if numeric:
        parts.append(_outliers(evaluator, numeric, splits))
    if not parts:
        note = "No field holds numbers or repeats its values. Name one with --by to chart it."
        parts = [ReportPart("Nothing to chart", note)]
    size = f"{counted(_copies(cards), 'card')}, {len(cards):,} different"
    return DeckReport(f"{evaluator.words(deck.name)}: {size}", parts)


def _read_field(evaluator: Evaluator, deck: PieceSet, cards: list[Piece], key: str) -> DeckField:
    def read(card: Piece) -> Iterator[float | str]:
        try:
            value = evaluator.scope(card)["this"].get(key, "")
        except Fault as fault:
            evaluator.report.fault(fault)
            return
        for item in value if isinstance(value, list) else [value]:
            if isinstance(number := plain(item), int | float) and not isinstance(number, bool):
                yield float(number)
            elif not isinstance(item, Mapping) and (text := evaluator.text(item).split()):
                yield " ".join(text)

    header = deck.headers[key]
    label = str(header.value) if deck.literal else evaluator.words(header)
    label = label.upper() if len(label) == 2 else capitalized(label)  # HP, VP
    return DeckField(_shown(label), {it: list(read(it)) for it in cards})


def _is_worth_a_chart(key: str, field: DeckField) -> bool:
    """Tells numbers and kinds from ids, files and the texts that each card has for itself."""
    given = [value for values in field.values.values() for value in values]
    header, distinct = match_header(key.replace("_", " ")), set(given)
    if key in _NOT_CHARTED or not given or (header and header.what == "id" and not header.is_loose):
        return False
    if field.is_numeric:
        return True
    words = [str(value) for value in distinct]
    is_short = max(map(len, words)) <= _LONGEST and not any(map(is_picture, words))
    return is_short and (len(distinct) <= 0.75 * len(given) or key in ("type", "color", "colour"))


def _copies(cards: Iterable[Piece]) -> int:
    return sum(card.count for card in cards)


def _shown(value: float | str) -> str:
    if not isinstance(value, str):
        return decimal(value, 2)
    return shortened(value, _LONGEST)


def _bars(field: DeckField, groups: Mapping[Any, list[Piece]]) -> list[ChartBar]:
    total, counts = _copies(field.values), {key: _copies(cards) for key, cards in groups.items()}
    return [ChartBar(_shown(key), it, f"{it:,} ({it / total:.0%})") for key, it in counts.items()]


def _with_others(groups: dict[Any, list[Piece]], most: int) -> dict[Any, list[Piece]]:
    if len(groups) <= most:
        return groups
    kept, rest = list(groups)[: most - 1], list(groups)[most - 1 :]
    others = dict.fromkeys(card for key in rest for card in groups[key])
    return {key: groups[key] for key in kept} | {f"{len(rest)} others": list(others)}


def _make_up(field: DeckField) -> ReportPart:
    several = any(len(values) > 1 for values in field.values.values())
    note = "A card with several values counts for each." * several
    bars = _bars(field, _with_others(field.groups(), _MOST_BARS))
    return ReportPart(field.label, note, bars, _copies(field.values))


def _curve(field: DeckField) -> ReportPart:
    """Charts a number. A gap in the curve keeps its empty bar, and many values go into ranges."""
    numbers, groups = field.numbers, field.groups()
    every = sorted(value for card, value in numbers.items() for _ in range(card.count))
    if len(groups) == 1:
        return ReportPart(field.label, f"Always {_shown(every[0])}.")
    steps: dict[Any, list[Piece]] = {k: it for k, it in groups.items() if not isinstance(k, str)}
    words = {key: cards for key, cards in groups.items() if key not in steps}
    is_whole = all(value.is_integer() for value in steps)
    if is_whole and max(steps) - min(steps) < _MOST_BARS:
        wholes = range(int(min(steps)), int(max(steps)) + 1)
        steps = {value: steps.get(value, []) for value in wholes}
    elif len(steps) > _MOST_BARS:
        steps = _ranges(steps, is_whole=is_whole)
    mean, median = _shown(statistics.fmean(every)), _shown(statistics.median(every))
    note = f"Mean {mean}, median {median}, from {_shown(every[0])} to {_shown(every[-1])}"
    if every[0] == every[-1]:
        note = f"Always {_shown(every[0])}"
    note += f", over the {counted(len(every), 'card')} with a number." if words else "."
    return ReportPart(field.label, note, _bars(field, steps | _with_others(words, 6)))


def _ranges(steps: Mapping[float, list[Piece]], *, is_whole: bool) -> dict[str, list[Piece]]:
    least = (max(steps) - min(steps)) / (_MOST_BARS - 2)
    power = 10.0 ** math.floor(math.log10(least))
    width = next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least)
    found: dict[int, list[Piece]] = {}
    for value, cards in steps.items():
        found.setdefault(math.floor(round(value / width, 6)), []).extend(cards)

    def label(start: float) -> str:
        end = decimal(start + width - 1) if is_whole else f"under {decimal(start + width, 6)}"
        return f"{decimal(start, 6)} to {end}"

    return {label(at * width): found.get(at, []) for at in range(min(found), max(found) + 1)}


def _means(split: DeckField, numeric: list[DeckField]) -> ReportPart:
    others = [field for field in numeric if field is not split]
    rows = [[split.label, "Copies", *(field.label for field in others)]]
    columns = [field.numbers for field in others]
    for value, cards in _with_others(split.groups(), 3 * _MOST_BARS).items():
        rows.append([_shown(value), f"{_copies(cards):,}"])
        for numbers in columns:
            held = [card for card in cards if card in numbers]
            total = sum(numbers[card] * card.count for card in held)
            rows[-1].append(f"{total / _copies(held):.2f}" if held else "–")
    return ReportPart(f"Means by {split.label}", rows=rows)


def _usual_range(values: list[float]) -> tuple[float, float]:
    """Returns Tukey's fences. The spread is at least one step, so a near miss is no outlier."""
    if len(values) < _FEWEST or len(steps := set(values)) < 2:
        return -math.inf, math.inf
    first, _, third = statistics.quantiles(values, n=4, method="inclusive")
    step = 1 if all(value.is_integer() for value in steps) else 0
    reach = 1.5 * max(third - first, step)
    return first - reach, third + reach


def _outliers(
    evaluator: Evaluator, numeric: list[DeckField], splits: list[DeckField]
) -> ReportPart:
    rows = []
    for field in numeric:
        numbers, peers = field.numbers, {"all": list(field.values)}
        for split in splits:
            if split is not field:
                peers |= {f"{split.label} {_shown(k)}": it for k, it in split.groups().items()}
        for among, cards in peers.items():
            values = {card: numbers[card] for card in cards if card in numbers}
            low, high = _usual_range(list(values.values()))
            usual = sorted(value for value in values.values() if low <= value <= high)
            span = " to ".join(dict.fromkeys(map(_shown, usual[:1] + usual[-1:])))
            for card in (card for card, value in values.items() if not low <= value <= high):
                name, value = _shown(piece_name(evaluator, card)), _shown(values[card])
                rows.append([name, field.label, value, span, *[among] * bool(splits)])
    if not rows:
        return ReportPart("Outliers", "No card's number lies far from the others.")
    note = "These numbers lie far from those of the other cards."
    if len(rows) > _MOST_OUTLIERS:
        note += f" Here are the first {_MOST_OUTLIERS} of {len(rows):,}."
    head = ["Card", "Field", "Value", "The rest", *["Among"] * bool(splits)]
    return ReportPart("Outliers", note, rows=[head, *rows[:_MOST_OUTLIERS]])


def stats_text(reports: Sequence[DeckReport]) -> Iterator[str]:
    for index, (title, parts) in enumerate(reports):
        yield from [*["", ""] * bool(index), title, "=" * len(title)]
        for part in parts:
            yield from part_lines(part)


def stats_page(name: str, reports: Sequence[DeckReport]) -> str:
    sections = []
    for title, parts in reports:
        sections += [Markup('<h2 class="group">{}</h2>').format(title), *map(part_section, parts)]
    return chart_page(name, "What each deck is made of. Every copy of a card counts.", sections)
