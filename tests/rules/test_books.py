"""A translated rulebook is held to the numbers of the default one."""

import pytest


@pytest.fixture
def differing(check):
    """The code, file and line of each diagnostic, given each language's chapter."""

    def run(reference=None, **books):
        chapters = ", ".join(f"{code}: {code}.md" for code in books)
        more = ", reference: {en: brief.md}" if reference else ""
        game = f"languages: [{', '.join(books)}]\nrulebook: {{chapters: {{{chapters}}}{more}}}"
        files = {f"{code}.md": text for code, text in books.items()} | {"brief.md": reference or ""}
        return [(it["code"], it["file"], it["line"]) for it in check(game, files=files)]

    return run


@pytest.mark.parametrize("gap", ["", " ", "\xa0", "\u2009", "\u202f", "&nbsp;"])
def test_thousands_may_be_parted_in_each_languages_way(differing, gap):
    english = "Pay 1,000, then 2,500,000 or 1,200.5."
    russian = "Платите 1_000, затем 2_500_000 или 1_200,5.".replace("_", gap)
    assert differing(en=english, ru=russian) == []
    for old, new in (("000,", "500,"), ("Платите 1", "Платите 3"), (",5.", ",7.")):
        assert differing(en=english, ru=russian.replace(old, new)) == [("books-differ", "ru.md", 1)]


@pytest.mark.parametrize(
    ("english", "russian", "differ"),
    [
        ("Pay 0.125.", "Платите 0,125.", False),
        ("Pay 125.", "Платите 0,125.", True),
        ("Take 2 100-point cards.", "Возьмите 2 карты по 100.", False),
        ("Take two 100-point cards.", "Возьмите 2 100-очковые карты.", False),
        ("Take 2 100-point cards.", "Возьмите 3 карты по 100.", True),
    ],
)
def test_three_digits_are_not_always_thousands(differing, english, russian, differ):
    assert differing(en=english, ru=russian) == [("books-differ", "ru.md", 1)] * differ


@pytest.mark.parametrize(
    ("first", "second", "lines"),
    [
        ("Бросьте d6 и возьмите 6.", "Сбросьте 4 из 6.", []),
        ("Бросьте d6.", "Возьмите 6, сбросьте 4 из 6.", []),
        ("Бросьте d6 и возьмите 4.", "Сбросьте 6 из 6.", [3, 5]),
        ("Бросьте d6 и возьмите 4.", "Сбросьте 4 из шести.", [3]),
        ("Бросьте d6 и возьмите 7.", "Сбросьте 8 из 6.", [3, 5]),
    ],
)
def test_a_number_may_move_to_another_section_but_not_give_way(differing, first, second, lines):
    english = "## Turn\n### Draw\nRoll a d6 and draw 6.\n### Discard\nDiscard 4 of 6."
    found = differing(en=english, ru=f"## Ход\n### Добор\n{first}\n### Сброс\n{second}")
    assert found == [("books-differ", "ru.md", line) for line in lines]


def test_a_missing_quick_reference_hides_no_difference_in_the_chapters(differing):
    found = differing("## Brief", en="Draw 3.", ru="Возьмите 4.")
    assert [code for code, _, _ in found] == ["missing-chapter", "books-differ"]


def test_a_chapter_missing_in_one_language_hides_no_difference_in_another(differing):
    found = differing(
        en="## Turn\nDraw 3 cards.\n## End\nScore 15.",
        ru="## Ход\nВозьмите 3 карты.",
        de="## Zug\nZiehe 3 Karten.\n## Ende\nWertung.",
    )
    assert [it[:2] for it in found] == [("books-differ", "de.md"), ("missing-chapter", "game.yaml")]


def test_two_translations_that_differ_from_one_line_are_both_reported(differing):
    found = differing(en="Draw 13 :sun:.", ru="Возьмите 14.", de="Ziehe :sun:.")
    assert {"de.md", "ru.md"} <= {file for _, file, _ in found}
