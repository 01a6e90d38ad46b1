"""A string method spares most builds a pattern or a slower path, and must miss nothing."""

import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.diagnostics import Report, formats
from punchboard.reading import bare, document, masking
from punchboard.reading.table import cells, columns, delimited
from punchboard.reading.table.grid import CellGrid
from punchboard.typeset import bidi, breaks, fragments, markup, paragraphs, shaping

EVERY_CHARACTER = "".join(map(chr, range(sys.maxunicode + 1)))
ASCII = EVERY_CHARACTER[:128]


def texts(*parts):
    return st.lists(st.sampled_from(parts), max_size=8).map("".join)


def test_no_character_that_is_refused_or_cleaned_passes_as_printable():
    for pattern in document._CONTROL, formats._UNPRINTABLE, cells._INVISIBLE, cells._BREAK:
        assert not any(map(str.isprintable, pattern.findall(EVERY_CHARACTER)))
    for pattern in paragraphs._UNPRINTABLE, paragraphs._NEWLINE:
        assert {paragraphs.cleaned(it) for it in pattern.findall(EVERY_CHARACTER)} <= {"", "\n"}


def test_every_letter_that_turns_or_joins_is_found():
    assert all(map(bidi.has_right_to_left, bidi._RIGHT_TO_LEFT.findall(EVERY_CHARACTER)))
    assert all(map(fragments._joins, fragments._JOINED.findall(EVERY_CHARACTER)))


def test_every_letter_of_a_script_without_spaces_is_found(monkeypatch):
    monkeypatch.setattr(breaks, "line_parts", lambda word: "by dictionary")
    letters = breaks.UNSPACED.findall(EVERY_CHARACTER)
    assert set(map(breaks.unbreakable_parts, letters)) == {"by dictionary"}


def test_ascii_has_no_odd_line_break_no_letter_to_replace_and_no_other_script():
    assert masking.lines(ASCII) == [*masking._BREAK.split(ASCII), ""]
    assert shaping.as_shaped(ASCII) == ASCII.translate(shaping._PLAIN)
    assert not any(re.search(script, ASCII) for script in bare._SCRIPTS.values())


@settings(max_examples=100)
@given(texts("ab", "Да", "2", *" ,.-/—\u200b"))
def test_a_word_breaks_where_the_pattern_says(word):
    assert breaks.unbreakable_parts(word) == breaks._AFTER_PUNCTUATION.split(word)


@settings(max_examples=100)
@given(texts("a", "<i>", "</i>", ":sun:", "~~", *"*\\ _[`"))
def test_a_text_loses_its_markup_as_the_parser_would_have_it(text):
    quick = markup.plain(text, ["sun"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(markup, "_SPECIAL", re.compile(""))
        patch.setattr(markup, "parse", markup._spans)
        assert markup.plain(text, ["sun"]) == quick


@settings(max_examples=100)
@given(st.lists(texts("a", "\\n", "\\q", '="1"', "e\u0301", *" \n\r\t\xa0\u200b"), max_size=2))
def test_a_row_is_tidied_as_its_cells_would_be(row):
    assert cells.tidy(row) == tuple(cells._tidy_cell(cell.strip()) for cell in row)


@settings(max_examples=50)
@given(texts("a", *" ,;'“\n\r\t"), st.sampled_from(",;\t"))
def test_rows_with_no_quotation_mark_need_no_requoting(rows, separator):
    """The quoted cell in the last row takes the others past the quick way."""
    text = f'{rows}\n"a"'
    assert delimited._requoted(text, separator, CellGrid("cards.csv"), Report()) == text


@settings(max_examples=50)
@given(texts("key:", *"- \t\n"))
def test_lines_with_plain_spaces_stay_as_they_are(lines):
    assert masking.with_plain_spaces(f"{lines}\n\xa0") == f"{lines}\n "


@settings(max_examples=50)
@given(st.text("0123456789", min_size=1, max_size=18))
def test_a_count_of_digits_alone_is_the_number_that_a_decorated_one_is(digits):
    assert int(columns.plain_count(digits)) == int(columns.plain_count(f"x{digits}"))
