"""Judges what each field of a set is for, by its header and its values."""

import keyword
import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from punchboard.diagnostics import Report, did_you_mean
from punchboard.model.pieces import PieceSet
from punchboard.model.values import Record, Translated, Values
from punchboard.phrasing import capitalized
from punchboard.pieces.autocard.colors import is_color
from punchboard.reading.table.cells import is_number, is_picture
from punchboard.reading.table.vocabulary import is_made_up, match_header, numbered_stem
from punchboard.typeset.markup import escape

ROLES = {  # as `fields` names each, and as the notes do
    "title": "title",
    "cost": "corner number",
    "type": "type",
    "color": "colour",
    "picture": "picture",
    "icon": "icon",
    "tag": "tags",
    "flag": "tags where ticked",
    "text": "rules text",
    "detail": "labelled lines",
    "flavour": "flavour",
    "badge": "badges",
    "id": "small print",
    "hidden": "not printed",
}
_SINGLE = {"title": "detail", "cost": "badge", "type": "tag", "color": "tag", "id": "detail"}
_RESERVED = ("this", "loop", "game", "rules", "true", "false", "none")
_TICKS = {"yes", "no", "true", "false", "x", "✓", "✔"}
_SHORT_VALUE = re.compile(r"[-+−±x×]?[\dX?*★∞½][\dXd+−\-–/:.,%*?★½ ]{0,6}|[-–—]|d\d+\S{0,3}")
_MOST_KINDS = 24


class DeckColumn(NamedTuple):
    field: str
    label: str  # "" where the column had no header
    role: str
    values: list[str]  # one for each piece, in the default language
    longest: list[str]  # likewise, in whichever language is longest
    numeric: bool  # some value is a number, which an expression must turn to text

    @property
    def name(self) -> str:
        """Returns the expression that refers to this column."""
        plain = self.field.isidentifier() and not keyword.iskeyword(self.field)
        return self.field if plain and self.field not in _RESERVED else f"this['{self.field}']"

    @property
    def shown(self) -> str:
        return f"{{{{ {self.name} }}}}"

    @property
    def heading(self) -> str:
        """Returns the label as markup, tidied from how a column is headed to how a card reads."""
        label = re.sub(r"(?<=[^\W\d]{3})(?=\d+$)", " ", self.label.replace("_", " "))
        label = label.upper() if len(label) == 2 and label.isascii() else label  # HP, VP
        return escape(capitalized(label)).replace("{{", "{ {").replace("{%", "{ %")

    @property
    def has_blanks(self) -> bool:
        return "" in self.values


def filled(columns: Iterable[DeckColumn]) -> Iterator[bool]:
    """Tells for each card whether it has a value in any of these columns."""
    return map(any, zip(*(column.values for column in columns), strict=True))


def assign_roles(
    group: PieceSet, labels: dict[str, str], icons: Collection[str], report: Report
) -> list[DeckColumn]:
    """Returns each field that holds anything, with its role."""
    columns = _columns(group, labels)
    names = next((column.values for column in columns if column.field == "name"), None)
    declared = {column.field: _declared(group, column.field, report) for column in columns}
    taken = set(declared.values())
    found = []
    # Of two columns that could be the type, the one with the plainer header is.
    for column in sorted(columns, key=lambda one: (match_header(one.field) or ("", 999))[1]):
        role = declared[column.field]
        if not role:
            if column.field != "name" and column.values == names:
                continue
            role = column.role or _guess(column, icons)
            role = _SINGLE[role] if role in _SINGLE and role in taken else role
        taken.add(role)
        found.append(column._replace(role=role))
    found.sort(key=lambda column: list(labels).index(column.field))
    return _with_type_and_text(found, {field for field, role in declared.items() if role})


def _columns(group: PieceSet, labels: dict[str, str]) -> list[DeckColumn]:
    columns = []
    for field, label in labels.items():
        given = [piece.fields.get(field, "") for piece in group.pieces]
        values = list(map(_text, given))
        if not any(values):
            continue
        longest = [
            max(map(str, value.texts.values()), key=len) if isinstance(value, Translated) else text
            for value, text in zip(given, values, strict=True)
        ]
        role = "hidden" if any(isinstance(value, Record) for value in given) else ""
        numeric = any(isinstance(value, int | float) for value in given)
        columns.append(
            DeckColumn(field, "" if is_made_up(label) else label, role, values, longest, numeric)
        )
    return columns


def _text(value: object) -> str:
    return ", ".join(map(_text, value)) if isinstance(value, Values) else str(value)


def _declared(group: PieceSet, field: str, report: Report) -> str:
    declared = group.declared.get(field)
    if not declared:
        return ""
    if not declared.role:
        by_type = {"color": "color", "icon": "icon", "image": "picture", "bool": "flag"}
        return by_type.get(declared.type or "", "")
    role = {"flavor": "flavour", "colour": "color"}.get(declared.role, declared.role)
    if role not in ROLES:
        report.error(
            "unknown-role",
            f'the automatic layout has no role "{role}"',
            declared.at,
            hint=did_you_mean(role, ROLES),
        )
        return ""
    return role


def _guess(column: DeckColumn, icons: Collection[str]) -> str:
    found = match_header(column.field.replace("_", " ")) or match_header(column.label)
    what = found.what if found and not found.is_loose else ""
    # What an expression gives is not known yet, and is most often a number.
    given = [re.sub(r"\{\{.*?\}\}", "0", value) for value in column.values if value]
    distinct = set(given)
    widest = max(map(len, distinct))
    if column.field == "name":
        return "title"
    if what == "note":
        return "hidden"
    if sum(map(is_picture, distinct)) * 2 > len(distinct):
        return "picture"
    if what == "picture" and all(value.startswith(("http:", "https:")) for value in distinct):
        return "picture"
    if what == "picture" and all(value in icons for value in distinct):
        return "icon"
    if all(map(is_color, distinct)) and (what == "color" or all("#" in one for one in distinct)):
        return "color"
    if what == "id" and widest <= 12:
        return "id"
    if column.label and {value.lower() for value in distinct} <= _TICKS and distinct != {"X"}:
        return "flag"
    if what in ("text", "flavour") and not all(map(is_number, distinct)):
        return what
    short = sum(bool(_SHORT_VALUE.fullmatch(value)) for value in given)
    if widest <= 8 and 2 * short > len(given):
        return "cost" if what == "cost" and widest <= 3 else "badge"
    if what in ("type", "color") and widest <= 30 and len(distinct) <= _MOST_KINDS:
        return "type" if what == "type" else "color"
    if widest <= 3 and column.label and not all(value.islower() for value in distinct):
        return "cost" if what == "cost" else "badge"
    if widest > 60 or sum(map(len, given)) > 35 * len(given):
        return "flavour" if found and found.what == "flavour" else "text"
    repeats = len(distinct) <= min(_MOST_KINDS, 0.6 * len(given))
    worded = not any(char.isdigit() for value in distinct for char in value)
    return "tag" if widest <= 20 and ((repeats and worded) or not column.label) else "detail"


def _with_type_and_text(columns: list[DeckColumn], settled: set[str]) -> list[DeckColumn]:
    """Fills the roles that a card most needs from those that it can spare."""

    def recast(column: DeckColumn, role: str) -> None:
        columns[columns.index(column)] = column._replace(role=role)

    def having(*roles: str) -> list[DeckColumn]:
        return [one for one in columns if one.role in roles]

    def spare(*roles: str) -> list[DeckColumn]:
        return [one for one in having(*roles) if one.field not in settled]

    if not having("title") and (kinds := spare("type")) and not having("text"):
        recast(kinds[0], "title")
    tags = [tag for tag in spare("tag") if 1 < len(set(tag.values)) <= _MOST_KINDS]
    if tags and not having("type", "color"):
        recast(min(tags, key=lambda tag: tag.values.count("")), "type")
    # Columns of one kind are treated alike, whichever of them happens to hold the longest words.
    for column in spare("tag", "type", "detail"):
        stem = numbered_stem(column.label)
        siblings = [one for one in spare("text", "detail") if numbered_stem(one.label) == stem]
        if stem and siblings:
            recast(column, "text" if any(one.role == "text" for one in siblings) else "detail")
    if sum(bool(one.label) for one in having("text", "detail")) > 1:
        for text in spare("text"):
            header = match_header(text.label)
            if text.label and not (header and header.what == "text"):
                recast(text, "detail")
    # An effect in a few capitals beside a sentence that describes it is a code, not the rules.
    for text in spare("text")[::-1]:
        terse = max(map(len, text.values)) <= 24 and text.label[-1:].isalpha()
        if terse and any(max(map(len, other.values)) > 24 for other in having("text")):
            recast(text, "detail")
    return columns
