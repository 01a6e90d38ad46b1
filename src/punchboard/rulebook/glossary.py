"""Makes the glossary, and links to it the first use of a term under each heading."""

import re
from collections.abc import Iterator
from dataclasses import replace

from punchboard.model.values import slug
from punchboard.phrasing import capitalized
from punchboard.rulebook import tree
from punchboard.rulebook.context import BookContext, paragraph
from punchboard.rulebook.tree import Block, ListEntry, Paragraph, Phrase, anchor_of, plain


class Glossary:
    def __init__(self, context: BookContext) -> None:
        entries: dict[str, ListEntry] = {}
        forms: dict[str, str] = {}  # the link of each form
        for term, text in context.game.rulebook.glossary if context.game.rulebook else ():
            # Stars are endings here, not emphasis.
            typed = context.markup(term).replace("\\*", "*").split("|")
            if not (spellings := [form.strip() for form in typed if form.strip(" *")]):
                continue
            listed = plain(context.phrases(spellings[0].rstrip("*")))
            anchor = anchor_of("term", slug(str(term.value).split("|")[0]) or listed)
            meaning = context.meanings[f"#{anchor}"] = context.translate(text)
            title = (Phrase(capitalized(listed)),)
            entries[listed] = ListEntry(paragraph(meaning), title, anchor)
            forms |= dict.fromkeys(spellings, f"#{anchor}")
        in_order = sorted(entries, key=tree.alphabetical)
        self.listing = tree.Listing("terms", tuple(entries[term] for term in in_order))
        self._forms = sorted(forms.items(), key=lambda form: -len(form[0]))
        either = "|".join(f"({_pattern(form)})" for form, _ in self._forms)
        self._terms = re.compile(rf"(?<![\w-])(?:{either})(?![\w-])", re.IGNORECASE)
        self._meanings = {block for entry in entries.values() for block in entry.blocks}
        self._seen: set[str] = set()

    def linking(self, block: Block) -> Block:
        """Returns the block with its terms linked. Call it on blocks in reading order."""
        if isinstance(block, tree.Heading):
            self._seen.clear()
        elif self._forms and isinstance(block, Paragraph) and block not in self._meanings:
            phrases = (part for phrase in block.phrases for part in self._parted(phrase))
            return replace(block, phrases=tuple(phrases))
        return block

    def _parted(self, phrase: Phrase) -> Iterator[Phrase]:
        done = 0
        for match in () if phrase.link or phrase.code else self._terms.finditer(phrase.text):
            _, link = self._forms[(match.lastindex or 1) - 1]
            if link not in self._seen:
                self._seen.add(link)
                yield phrase._replace(text=phrase.text[done : match.start()])
                yield phrase._replace(text=match[0], link=link)
                done = match.end()
        yield phrase._replace(text=phrase.text[done:])


def _pattern(form: str) -> str:
    words = (re.escape(word.rstrip("*")) + r"\w*" * word.endswith("*") for word in form.split())
    return r"\s+".join(words)
