"""The keys that all kinds of piece share."""

from typing import Any

from punchboard.geometry import Size
from punchboard.model.values import Record, Source, Words
from punchboard.phrasing import id_as_words
from punchboard.reading.forms import Context, Given, Key
from punchboard.reading.outlines import OUTLINE_KEYS, outline
from punchboard.reading.stocks import MAKING_KEYS
from punchboard.reading.values import COUNT, DATA, NAME, WORDS

PIECE_KEYS = {
    "name": Key(WORDS, "What players call it; made from its id unless given."),
    "count": Key(COUNT, "How many copies; 1 unless given."),
    "layout": Key(NAME, "The id of its layout. With none, it gets a stock look."),
    "back": Key(NAME, "The id of its back's layout, or same. With none, it is single-sided."),
    "data": Key(DATA, "Fields of your own, for layouts and rules."),
    **MAKING_KEYS,
    **OUTLINE_KEYS,
}


def title(given: Given, name: Source) -> Words:
    """Returns the name given, or else the id as words."""
    return given.get("name") or Words(id_as_words(name.text), name.at)


def back_layout(back: Source | None) -> Source | None:
    return None if back and back.text.lower() in ("none", "null", "~") else back


def piece_arguments(
    name: Source, given: Given, size: Size | None, context: Context
) -> dict[str, Any]:
    """Returns the arguments that every Piece takes. `size` applies if none is given."""
    return {
        "id": name.text,
        "name": title(given, name),
        "count": given.get("count", 1),
        "outline": outline(given, size, name, context),
        "layout": given.get("layout"),
        "back": back_layout(given.get("back")),
        "fields": given.get("data", Record()),
        "at": name.at,
        **given.only("make", "stock"),
    }
