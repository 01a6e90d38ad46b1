"""The top level of game.yaml."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from punchboard import limits
from punchboard.diagnostics import Fault, Location, Recording, Report
from punchboard.folder import Folder, from_disk
from punchboard.lazy import LazyMapping, imported
from punchboard.model.game import FORMAT, Allowance, Game
from punchboard.model.tree import Items, Leaf, Node, Pairs
from punchboard.model.values import Source, Words
from punchboard.reading.document import parse_file, read_text
from punchboard.reading.forms import (
    CardLink,
    Computed,
    Context,
    Form,
    Given,
    Key,
    block,
    check_unique,
    is_blank,
    listed,
    mapping,
    wrong,
)
from punchboard.reading.includes import with_includes
from punchboard.reading.values import (
    FILES,
    LANGUAGE_CODE,
    NAME,
    TEXT,
    TRANSLATED_TEXT,
    WORDS,
    leaf,
    whole_number,
)


def _language(node: Node, context: Context) -> Source:
    if not LANGUAGE_CODE.fullmatch(leaf(node, "a language's code").text):
        raise wrong(node, "a language's code", "write codes in brackets, such as [en, ru, pt-BR]")
    return NAME.read(node, context)


def _format(node: Node, context: Context) -> int:
    if not isinstance(node, Leaf) or whole_number(node.text) != FORMAT:
        context.incomplete = True
        message = f"this version of Punchboard reads only format {FORMAT}"
        hint = f"write format: {FORMAT}, or upgrade Punchboard if the game is newer"
        raise Fault("unknown-format", message, node.at, hint=hint)
    return FORMAT


_LANGUAGES = listed(Form(_language, {"type": "string"}), lone=True)
_ALLOWANCE = block(
    "an allowance",
    {
        "code": Key(NAME, "The warning's code.", required=True),
        "at": Key(NAME, "The one place: a piece, a rule's id, or file:line.", required=True),
        "reason": Key(TEXT, "Why it is meant.", required=True),
    },
).then(lambda given, context: Allowance(given["code"], given["at"], given["reason"]))
_OWN_NAMES = ("data", "constants", "columns")  # in the rules, the game names the keys under these
_LAYOUT: Form[Node] = Form(lambda node, context: node, {"$ref": "#/$defs/layout"})
# A form that is given by its name is imported only if a game has its key.
_KEYS: dict[str, tuple[Form[Any] | str, str]] = {
    "format": (Form(_format, {"const": FORMAT}), f"The version of this format: {FORMAT}."),
    "name": (WORDS, "The game's title."),
    "version": (TEXT, "Your version of the game, printed on every sheet."),
    "author": (TRANSLATED_TEXT, "Who made it."),
    "license": (TRANSLATED_TEXT, "The terms on which it may be shared."),
    "description": (WORDS, "A sentence or two about it."),
    "languages": (_LANGUAGES, "Language codes, the default first; [en] unless given."),
    "include": (FILES, "More files with these same keys."),
    "colors": ("assets.COLORS", "Colours, by name."),
    "fonts": ("assets.FONTS", "Fonts, by name. body and heading are used by default."),
    "icons": ("assets.ICONS", "A folder of icons, files by name, or a list of those."),
    "styles": ("styles.STYLES", "Styles of text, by name."),
    "layouts": (mapping(_LAYOUT), "Lists of elements to draw, by id."),
    "rules": ("rules.RULES", "The model that the game is checked against."),
    "rulebook": ("rulebook.RULEBOOK", "The rulebook's Markdown files, and its options."),
    "allow": (listed(_ALLOWANCE), "Warnings that you accept, each in one place."),
}

Sections = Mapping[str, Key]  # the key of each kind of piece; `pieces.kinds` declares them


def game_form(sections: Sections) -> Form[Given]:
    return block("a game", _keys(sections))


def _keys(sections: Sections) -> Mapping[str, Key]:
    def key(name: str) -> Key:
        if name in sections:
            return sections[name]
        form, about = _KEYS[name]
        return Key(imported(__package__, form) if isinstance(form, str) else form, about)

    return LazyMapping([*_KEYS, *sections], key)


def read_game(
    file: Path,
    sections: Sections,
    report: Report,
    *,
    root: Path | None = None,
    folder: Folder | None = None,
) -> Game | None:
    """Returns the best game that the files give, even after errors; or None if a part is lost."""
    folder = folder or Folder(file.parent, root)
    try:
        text = read_text(folder, file.name, None, report)
    except Fault as fault:
        report.fault(fault)
        return None
    return read_game_text(
        text, folder, sections, report, name=from_disk(file.name), id=from_disk(folder.home.name)
    )


def read_game_text(
    text: str, folder: Folder, sections: Sections, report: Report, *, name: str, id: str
) -> Game | None:
    """Reads a game as `read_game` does, as if the file `name` in `folder` held `text`."""

    def read(known: Mapping[Source, Computed]) -> tuple[Game | None, Context]:
        context = Context(folder, Report(), known=known)
        try:
            tree = with_includes(parse_file(text, name, context.report), name, context)
            game = _game(_top_level(tree, sections, context), sections, Location(name), id, context)
        except Fault as fault:
            context.lose(fault)
        return None if context.incomplete else game, context

    with _no_collection():
        game, context = read({})
        if context.results:
            from punchboard.reading.computed import settled

            game, context = settled((game, context), read)
    found = [*context.report.diagnostics, *context.field_report.diagnostics]
    report.replay(Recording(found, context.report.notes))
    return game


def read_links(
    file: Path, sections: Sections, report: Report, *, root: Path | None = None
) -> list[CardLink]:
    """Returns the files of cards that have a `url`. It reads none, so they may be missing."""
    context, name = Context(Folder(file.parent, root), report, links=[]), from_disk(file.name)
    try:
        tree = parse_file(read_text(context.folder, file.name, None, report), name, report)
        _top_level(with_includes(tree, name, context), sections, context)
    except Fault as fault:
        report.fault(fault)
    return context.links or []


@contextmanager
def _no_collection() -> Iterator[None]:
    """Reading makes many objects and no cycles, so the collector would only take time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _top_level(tree: Node, sections: Sections, context: Context) -> Given:
    keys = _keys(sections)
    if isinstance(tree, Pairs):
        nothing = Leaf("", tree.at)
        context.has_layouts = not is_blank(tree.values.get("layouts", nothing))
        context.rules_play = _has_commands(tree.values.get("rules", nothing))
        codes = context.read(_LANGUAGES, tree.values.get("languages", nothing)) or ()
        check_unique(codes, "languages", context.report)
        context.languages = tuple(dict.fromkeys(code.text for code in codes)) or context.languages
        if not is_blank(version := tree.values.get("format", nothing)):
            _format(version, context)  # nothing else in another format can be judged
        if all(name in keys for name in tree.values):  # or else a hint needs them all
            keys = {name: keys[name] for name in tree.values}
    return block("a game", keys).read(tree, context)


def _has_commands(node: Node) -> bool:
    if isinstance(node, Pairs):
        parts = (child for key, child in node.values.items() if key not in _OWN_NAMES)
        return "do" in node.values or any(map(_has_commands, parts))
    return isinstance(node, Items) and any(map(_has_commands, node.items))


def _game(given: Given, sections: Sections, at: Location, game_id: str, context: Context) -> Game:
    for key in ("format", "name"):
        if key not in given.places:
            hint = f"add the line {key}: {FORMAT if key == 'format' else 'My Game'}"
            context.report.error("missing-key", f'a game needs "{key}"', at, hint=hint)
    given["sections"] = found = {key: given.pop(key, {}) for key in sections}
    if found.get("dividers"):
        from punchboard.reading.dividers import make_dividers

        make_dividers(found, context)
    ids = [Source(id, thing.at) for things in found.values() for id, thing in things.items()]
    ids.sort(key=lambda id: (id.at.file != at.file, id.at))
    *first, last = sections
    check_unique(ids, f"{', '.join(first)} and {last}", context.report)
    for key in ("format", "include", "languages"):
        given.pop(key, None)
    given.setdefault("name", Words(game_id, at))
    given["computed"] = tuple(context.results)
    given["read_whole"] = not context.report.has_errors
    game = Game(id=game_id, folder=context.folder, languages=context.languages, at=at, **given)
    limits.ALL_COPIES.check(sum(piece.count for piece in game.pieces()), at)
    if context.plays:
        from punchboard.reading.derived import with_derived_effects

        return with_derived_effects(game)
    return game
