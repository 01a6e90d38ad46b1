"""A game's author and licence, wherever they are shown."""

import pypdf
import pytest

import punchboard

GAME = """
name: {en: Tides, ru: Приливы}
author: %s
license: {en: All rights reserved, ru: Все права защищены}
languages: [en, ru]
decks: {crew: {size: mini, layout: signed, cards: [{id: cook}]}}
layouts: {signed: [{text: "© {{ game.author }}"}]}
rulebook: rules.md
"""
BOOK = {"rules.md": "## Play\n\nBy {{ game.author }}."}


def test_a_translated_author_and_licence_show_in_the_language_of_each_file(build):
    kit = build(GAME % "{en: Ann Lee, ru: Энн Ли}", "--lang", "ru", files=BOOK)
    pdfs = [pypdf.PdfReader(file) for file in kit.out.glob("**/*.pdf")]
    texts = [" ".join(page.extract_text() for page in pdf.pages) for pdf in pdfs]
    texts += [file.read_text(encoding="utf-8") for file in kit.out.glob("**/index.html")]
    assert len(texts) == 5  # the kit, the book, its booklet, its website and the gallery
    for text in texts:
        assert "Энн Ли" in text and "Все права защищены" in text
        assert "Ann Lee" not in text and "All rights" not in text
    assert {pdf.metadata.author for pdf in pdfs} == {"Энн Ли"}
    assert any("© Энн Ли" in text for text in texts) and any("By Энн Ли" in text for text in texts)


@pytest.mark.parametrize("typed", ["007", "A *small* {{ studio }}"])
def test_an_author_given_once_is_plain_text_in_every_language(game, typed):
    folder = game(GAME % f'"{typed}"', BOOK)
    author = punchboard.load(folder, lang="ru").author
    assert (type(author), author) == (str, typed)


def test_only_a_translation_that_was_begun_can_be_missing(check):
    source = "name: {en: Tides, ru: Приливы}\nlanguages: [en, ru]\nmarkers: {m: {}}\nauthor: %s"
    assert check(source % "Ann Lee") == []
    (found,) = check(source % "{en: Ann Lee}")
    assert (found["code"], found["line"]) == ("missing-translation", 4)
