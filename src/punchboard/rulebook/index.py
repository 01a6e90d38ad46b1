"""Makes the index: of marked words, glossary terms, named rules and the pieces that are named."""

from collections.abc import Iterator

from punchboard.phrasing import capitalized
from punchboard.rulebook import tree
from punchboard.rulebook.arguments import bad_argument
from punchboard.rulebook.context import BookContext, linked
from punchboard.rulebook.functions.results import InlineResult
from punchboard.rulebook.tree import INDEXED, Block, Blocks, Heading, Index, IndexEntry, plain


def indexed(context: BookContext, entry: object, text: object = None) -> InlineResult:
    words = context.value(entry)
    if not plain(words):
        raise bad_argument("an entry of the index", "a word or two", entry)
    shown = words if text is None else context.value(text)
    return InlineResult(linked(shown, INDEXED + plain(words)))


def index_of(context: BookContext, body: Blocks) -> Index | None:
    """Returns the index, if the game asks for one or marks a word for one."""
    titles = {link: context.name(thing) for link, thing in context.named.items()}
    uses: list[tuple[str, Heading]] = []
    section = None
    for block in tree.descend(body):
        section = block if isinstance(block, Heading) else section
        defined = dict(_defined(block))
        titles |= defined
        links = (phrase.link for text in tree.texts(block) for phrase in text if phrase.link)
        shown = (f"#{anchor}" for anchor in tree.anchors([block]) if anchor.startswith("piece--"))
        uses += [(link, section) for link in (*defined, *links, *shown) if section]
    marked = {link: link.removeprefix(INDEXED) for link, _ in uses if link.startswith(INDEXED)}
    wanted = context.game.rulebook and context.game.rulebook.index
    if wanted is False or not (wanted or marked):
        return None
    titles |= marked
    found: dict[str, list[tuple[str, Heading]]] = {}
    for link, heading in uses:
        if titles.get(link):
            found.setdefault(titles[link].casefold(), []).append((link, heading))
    entries = []
    for key in sorted(found, key=tree.alphabetical):
        own, sections = (tuple(dict.fromkeys(side)) for side in zip(*found[key], strict=True))
        title = titles[own[0]]
        entries.append(IndexEntry(capitalized(title), own, sections))
    return Index(tuple(entries)) if entries else None


def _defined(block: Block) -> Iterator[tuple[str, str]]:
    """Yields the link and the name of each term, rule and table that a block sets out."""
    if isinstance(block, tree.Listing):
        yield from ((f"#{it.anchor}", plain(it.title)) for it in block.entries if it.anchor)
    elif isinstance(block, tree.TableBlock) and block.anchor and block.caption:
        yield f"#{block.anchor}", plain(block.caption)
