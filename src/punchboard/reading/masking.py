"""Hides from the YAML parser the punctuation that people type as plain text.

Each such character is replaced by a Unicode noncharacter, which the parser takes for a letter.
Columns stay true, and the tree gets the real characters back.
"""

import re
from typing import Any

from punchboard.lazy import regex

_SPECIAL = "{}[],:#*&!|>%@`'\"?-"
_MASKS = "".join(chr(0xFDD0 + index) for index in range(len(_SPECIAL)))
_MASK = str.maketrans(_SPECIAL, _MASKS)
_UNMASK = str.maketrans(_MASKS, _SPECIAL)
_MASK_BRACES = str.maketrans(_SPECIAL[:7], _MASKS[:7])

_BREAK = regex("[\n\x85\u2028\u2029]")
_HEX = regex(
    r"([:,-] ++|\[ *+)#(?=[0-9a-fA-F]{3,8}(?: *+(?:$|[,\]}])| ++#| ++[0-9]+%))", re.MULTILINE
)
_EXPRESSION = regex(r"""\{\{(?:[^{}'"\n]|'[^'\n]{0,200}'|"[^"\n]{0,200}"){1,500}+\}\}""")
_SUSPECT = regex(r" #[0-9]")
_LEAD = regex(r"[ \t]*+(?:- +)*+")
_ODD_SPACES = regex(r"^[ \t\xa0-]*+(?:[\w.-]++:\xa0)?", re.MULTILINE)
_TIGHT = regex(r"([^\W\d][\w.-]*):(\S.*)")


def lines(text: str) -> list[str]:
    """Returns the lines as the parser counts them, with a blank one for the end of the file."""
    return [*(text.split("\n") if text.isascii() else _BREAK.split(text)), ""]


def masked(text: str) -> str:
    return text.translate(_MASK)


def unmasked(text: str) -> str:
    return text.translate(_UNMASK)


def quoted(text: str) -> str:
    """Returns the text as it should be typed, shortened for a hint."""
    text = unmasked(text).strip()
    text = text if len(text) <= 70 else f"{text[:45]}…{text[-20:]}"
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def indent_width(line: str) -> int:
    """Returns the width of a line's indentation and dashes."""
    match = _LEAD.match(line)
    return match.end() if match else 0


def with_plain_spaces(text: str) -> str:
    """Replaces the no-break spaces that indent text copied from a web page."""
    if "\xa0" not in text:
        return text
    return _ODD_SPACES.sub(lambda match: match[0].replace("\xa0", " "), text)


def with_colours_masked(text: str) -> str:
    """Masks the # of `fill: #ff0000`, but not of a comment such as `cards: #123` above a list."""
    if "#" not in text or not _HEX.search(text):
        return text
    rows = text.split("\n")
    below = ""
    for number in reversed(range(len(rows))):
        row = rows[number]
        if row.strip() and not row.lstrip().startswith("#"):
            indent = len(below) - len(below.lstrip())
            opens = indent > indent_width(row) or (
                indent == indent_width(row) and below[indent:][:2] == "- "
            )
            if not opens or "{" in row or "[" in row:
                rows[number] = _HEX.sub(rf"\1{masked('#')}", row)
            below = row
    return "\n".join(rows)


def with_expressions_masked(text: str) -> str:
    return _EXPRESSION.sub(lambda match: match[0].translate(_MASK_BRACES), text)


def with_tabs_expanded(text: str) -> tuple[str, dict[int, int]]:
    """Returns the text with two spaces for each indenting tab, and the columns added by line."""
    rows, shifts = text.split("\n"), {}
    for number, row in enumerate(rows):
        width = len(row) - len(row.lstrip(" \t"))
        if tabs := row.count("\t", 0, width):
            rows[number], shifts[number] = " " * (width + tabs) + row[width:], tabs
    return re.sub(r"(?m)^( *-)\t", r"\1 ", "\n".join(rows)), shifts


def suspect_comments(text: str, rows: list[str]) -> set[tuple[int, int]]:
    """Returns each place where a value would be cut short, as in `text: Take card #3`."""
    if not _SUSPECT.search(text):
        return set()
    return {(n, match.start()) for n, row in enumerate(rows) for match in _SUSPECT.finditer(row)}


def is_word_after_ampersand(rows: list[str], event: Any) -> bool:
    """Says whether a blank with an anchor was meant as text, as in `name: &Co`."""
    return not event.value and rows[event.start_mark.line].rstrip().endswith(event.anchor)


def tight_colon(text: str) -> tuple[str, str] | None:
    """Returns the key and value of text such as `cost:2`."""
    match = _TIGHT.fullmatch(text)
    return (match[1], match[2]) if match else None
