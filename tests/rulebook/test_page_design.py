"""The designs, columns, figures, index, tags and booklet of the printed book, read back."""

import re
from itertools import pairwise
from types import SimpleNamespace

import pdfplumber
import pypdfium2
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from punchboard.cli import main
from punchboard.rulebook.pdf.bands import Band
from punchboard.rulebook.pdf.makeup import made_up

MM = 72 / 25.4
GAME = """
format: 1
name: Ferry
decks: {crew: {layout: card, cards: [{name: Bosun, oars: 7}]}}
layouts:
  card:
    - text: {box: [20, 5, 30, 8], value: "{{ name }}"}
    - text: {box: [50, 70, 8, 8], value: "{{ oars }}"}
  front: [rect: {fill: "#0000ff"}, text: {box: [20, 20, 100, 20], value: "Own {{ game.name }}"}]
  under: [rect: {fill: "{{ '#ffff00' if side == 'left' else '#00ffff' }}"}]
rules: {phases: [{name: Tide, text: The water rises.}]}
rulebook:
  chapters: book.md
  glossary: [{term: wake, text: The water behind a boat.}]
"""
BOOK = """
{% for c in range(1, 6) %}
## Part{{ c }}

{% for p in range(c) %}
{% for n in range(70) %}w{{ c }}p{{ p }}n{{ n }} {% endfor %}


{% endfor %}
### Section{{ c }}

{{ figure('bosun', place='right' if c == 1 else 'auto', caption='Caption' ~ c) }}

{% for n in range(120) %}x{{ c }}n{{ n }} {% endfor %} See [Part{{ 6 - c }}](#part{{ 6 - c }}).
{% if c in [2, 5] %}A {{ indexed('gale') }} blows.{% endif %}


{% endfor %}
> [!SIDEBAR] Aside
> A wake.

{{ figure('bosun', callouts={'name': 'Who he is.', 'oars': 'His oars.'}) }}

| Boat | Seats |
|---|---|
| Skiff | |
"""


def built(folder, keys="", *flags):
    (folder / "game.yaml").write_text(GAME + "".join(f"  {key}\n" for key in keys.split("; ")))
    (folder / "book.md").write_text(BOOK)
    out = folder / "out"
    arguments = ["build", str(folder), "-o", str(out), "--only", "rulebook", "--strict", *flags]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    file = out / "rulebook/rulebook.pdf"
    with pdfplumber.open(file) as pdf:
        words = [page.extract_words(use_text_flow=True) for page in pdf.pages]
    texts = [" ".join(word["text"] for word in page) for page in words]
    return SimpleNamespace(file=file, booklet=file.with_stem("booklet"), words=words, texts=texts)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return built(tmp_path_factory.mktemp("plain"))


@pytest.fixture(scope="module")
def bled(tmp_path_factory):
    keys = "page: [120, 180]; design: bold; cover: front; background: under"
    return built(tmp_path_factory.mktemp("bled"), keys, "--bleed", "3")


def page_of(book, word):
    return next(n for n, text in enumerate(book.texts, 1) if word in text.split())


def found(book, word):
    return next(each for page in book.words for each in page if each["text"] == word)


def pixel(file, page, x, y):
    return pypdfium2.PdfDocument(file)[page].render(scale=1 / MM).to_pil().getpixel((x, y))[:3]


def test_two_columns_hold_every_word_once_and_in_order(plain):
    words = [word for page in plain.words for word in page if re.match(r"w\dp", word["text"])]
    wanted = [f"w{c}p{p}n{n}" for c in range(1, 6) for p in range(c) for n in range(70)]
    assert [word["text"] for word in words] == wanted
    assert not [word for word in words if word["x0"] < 105 * MM < word["x1"]]
    assert sum(word["x0"] > 105 * MM for word in words) > len(words) / 4


@pytest.mark.parametrize(("name", "height"), [("plain", 297), ("bled", 186)])
def test_only_the_last_page_is_short(request, name, height):
    for page in request.getfixturevalue(name).words[1:-1]:
        lowest = max(word["bottom"] for word in page if word["bottom"] < (height - 18) * MM)
        assert lowest > 2 / 3 * height * MM


@pytest.mark.parametrize("name", ["plain", "bled"])
def test_cross_references_and_the_index_give_the_true_pages(request, name):
    book = request.getfixturevalue(name)
    cited = re.findall(r"See Part(\d) \(p\.\s(\d+)\)", " ".join(book.texts))
    assert cited == [(str(c), str(page_of(book, f"w{c}p0n0"))) for c in (5, 4, 3, 2, 1)]
    pages = [str(n) for n, text in enumerate(book.texts, 1) if "gale" in text]
    assert re.split("[,–] ?", re.search(r"Gale, ([\d,– ]+\d)", " ".join(book.texts))[1]) == pages


def test_text_runs_beside_a_figure(plain):
    first = found(plain, "x1n0")
    words = [word for page in plain.words for word in page if word["text"].startswith("x1n")]
    card = min((w for w in plain.words[1] if w["text"] == "Bosun"), key=lambda w: w["top"])
    caption = found(plain, "Caption1")
    beside = [word for word in words if first["top"] <= word["top"] < caption["bottom"]]
    beside = [word for word in beside if 0 <= word["x0"] - first["x0"] < 84 * MM]
    assert len(beside) > 20
    assert max(word["x1"] for word in beside) < card["x0"] - 8 * MM
    assert abs(card["top"] - first["top"]) < 8 * MM


def test_each_callout_stands_level_with_the_field_that_it_names(plain):
    page = plain.words[page_of(plain, "Who") - 1]
    start = max(n for n, word in enumerate(page) if word["text"] == "Bosun")
    name, oars, one, two = page[start : start + 4]
    assert [word["text"] for word in (oars, one, two)] == ["7", "1", "2"]
    assert one["top"] == pytest.approx(name["top"], abs=2 * MM)
    assert two["top"] == pytest.approx(oars["top"], abs=2 * MM)
    assert two["x0"] > oars["x1"]


def test_a_wide_piece_keeps_its_width_and_has_its_legend_below(build):
    game = GAME.replace("{layout: card,", "{size: [190, 88], layout: card,")
    chapter = "## Crew\n\n{{ figure('bosun', callouts={'name': 'Who he is.'}) }}\n"
    kit = build(game, "--only", "rulebook", files={"book.md": chapter})
    with pdfplumber.open(kit.out / "rulebook/rulebook.pdf") as pdf:
        words = {word["text"]: word for word in pdf.pages[1].extract_words()}
    name, oars = words["Bosun"], words["7"]
    assert words["Who"]["top"] > oars["bottom"]
    assert (oars["top"] - name["top"]) / MM > 0.6 * 65  # they are 65 mm apart on the piece


def test_the_site_shows_the_same_features(plain):
    page = plain.file.with_name("index.html").read_text(encoding="utf-8")
    assert re.search(r'(?s)class="legend".*Who he is.*His oars', page)
    assert re.search(r'(?s)Gale</dt>.*?href="#section2".*?href="#section5"', page)
    assert "callout sidebar" in page


def test_the_pdf_is_tagged_in_reading_order(plain):
    root = PdfReader(plain.file).root_object
    assert (root["/Lang"], root["/MarkInfo"]["/Marked"]) == ("en", True)
    with pdfplumber.open(plain.file) as pdf:
        tree, letters = pdf.structure_tree, [letter for page in pdf.pages for letter in page.chars]

    def elements(nodes):
        for node in nodes:
            yield node
            yield from elements(node.get("children", ()))

    roles = " ".join(node["type"] for node in elements(tree))
    assert roles.startswith("Document H1")
    assert "Table TR TH P TH P TR TD P TD " in roles
    assert roles.count("H3") == 5 + 1  # and one in the quick reference
    assert all(node["alt_text"] for node in elements(tree) if node["type"] == "Figure")
    untagged = [it for it in letters if it["mcid"] is None and it["top"] < 275 * MM]
    assert {it["text"] for it in untagged} <= set("GW")  # the initials of the index
    assert "".join(it["text"] for it in letters if it["tag"] == "H3").startswith("Section1Section2")


def test_the_cover_and_the_backgrounds_run_into_the_bleed(bled):
    page = PdfReader(bled.file).pages[1]
    assert [side / MM for side in page.mediabox] == pytest.approx([0, 0, 126, 186], abs=0.01)
    assert [side / MM for side in page.trimbox] == pytest.approx([3, 3, 123, 183], abs=0.01)
    assert bled.texts[0] == "Own Ferry"
    corners = [pixel(bled.file, number, 1, 1) for number in range(3)]
    assert corners == [(0, 0, 255), (255, 255, 0), (0, 255, 255)]


@pytest.mark.parametrize("name", ["plain", "bled"])
def test_the_booklet_reads_in_order_once_it_is_folded(request, name):
    file = request.getfixturevalue(name).booklet
    with pdfplumber.open(file) as pdf:
        assert (pdf.pages[0].width / MM, pdf.pages[0].height / MM) == pytest.approx((297, 210))
        sides = [page.extract_words(use_text_flow=True) for page in pdf.pages]
    assert len(sides) % 2 == 0

    def half(side, right):
        return [word for word in side if (word["x0"] > 148.5 * MM) == right]

    pages = [half(side, n % 2 == 0) for n, side in enumerate(sides)]
    pages += [half(side, n % 2 == 1) for n, side in enumerate(sides)][::-1]
    words = [word for page in pages for word in page if re.match(r"w\dp", word["text"])]
    wanted = [f"w{c}p{p}n{n}" for c in range(1, 6) for p in range(c) for n in range(70)]
    assert [word["text"] for word in words] == wanted
    assert min(word["height"] for word in words) > 8.5  # pt: it is set anew, and not shrunk
    assert "rises." in [word["text"] for word in pages[-1]]
    assert all(str(n) in [w["text"] for w in page] for n, page in enumerate(pages[1:], 2))


def test_the_bleed_of_a_booklet_stops_at_the_fold(bled):
    across = [pixel(bled.booklet, 0, x, 13) for x in (24, 26, 147, 150, 270, 273)]
    white, yellow, blue = (255, 255, 255), (255, 255, 0), (0, 0, 255)
    assert across == [white, yellow, yellow, blue, blue, white]


@pytest.mark.parametrize(("page", "edge"), [("", (0, 0, 255)), ("page: letter", (255, 255, 255))])
def test_a_cover_fills_half_a_letter_sheet_unless_the_game_gives_a_page(tmp_path, page, edge):
    booklet = built(tmp_path, f"cover: front; {page}", "--paper", "letter").booklet
    assert [pixel(booklet, 0, 200, y) for y in (2, 108, 213)] == [edge, (0, 0, 255), edge]


def test_a_reference_of_several_pages_still_ends_the_booklet(build):
    files = {"a.md": "## A\n\nText.", "r.md": "# Aid\n\n" + "A line.\n\n" * 110 + "Finis."}
    game = "rulebook: {chapters: a.md, reference: r.md}"
    kit = build(game, "--only", "rulebook", files=files)
    sides = [page.extract_text() for page in PdfReader(kit.out / "rulebook/booklet.pdf").pages]
    assert any("Notes" in side for side in sides)
    assert "Finis." in sides[0]
    assert "Aid" not in sides[0].split("Finis.")[0]


def test_each_design_has_a_page_of_its_own(plain, build):
    def edge(file):
        return pixel(file, 1, 2, 200)

    edges = {edge(plain.file)}
    for design in ("classic", "bold"):
        game = f"rulebook: {{chapters: a.md, design: {design}}}"
        kit = build(game, "--only", "rulebook", files={"a.md": "## A\n\nText."})
        edges.add(edge(kit.out / "rulebook/rulebook.pdf"))
    assert len(edges) == 3


@pytest.mark.parametrize(
    ("keys", "chapter", "code"),
    [
        ("cover: frnt", "", "unknown-layout"),
        ("cover: card", "", "unknown-field"),
        ("page: poker", "", "bad-value"),
        ("columns: 3", "", "bad-value"),
        ("", "{{ figure('bosun', callouts={'oar': 'A'}) }}", "broken-reference"),
        ("", "{{ figure('bosun', callouts=[[[90, 5], 'A']]) }}", "bad-book-call"),
        ("", "> [!TIP] A {: .middle}", "bad-book-call"),
    ],
)
def test_a_mistake_is_reported_where_it_was_typed(check, keys, chapter, code):
    found = check(f"{GAME}  {keys}", files={"book.md": f"## A\n\n{chapter}"})
    assert {each["code"] for each in found} == {code}
    assert found[0]["file"].endswith("book.md" if chapter else "game.yaml")


@pytest.mark.parametrize("pitch", [None, 90.0])
def test_no_float_crosses_a_page_break(pitch):
    bands = [
        Band(200, wide=True),
        Band(100, floats=True, wide=True).named("figure"),
        Band(0, opens_page=True, wide=True),
        Band(20).named("after"),
    ]
    pages = made_up(bands, 250.0, pitch, ends_book=True)
    assert [[name for name, _ in page.anchors] for page in pages] == [[], ["figure"], ["after"]]


@pytest.mark.parametrize("pitch", [None, 90.0])
def test_spare_room_is_left_at_the_end_of_a_chapter_and_not_within_it(pitch):
    heading = Band(10, keep=True, wide=True, opens_chapter=True)
    lines = [Band(5)] * (2 if pitch else 1)
    bands = [heading, *lines * 86, heading, Band(230, wide=True)]
    first, second, _ = made_up(bands, 250.0, pitch, ends_book=True)
    assert first.height >= 240 and second.height <= 200


@pytest.mark.parametrize("lines", [74, 82, 120])
@pytest.mark.parametrize("pitch", [None, 90.0])
def test_the_page_before_the_quick_reference_is_not_short(pitch, lines):
    pages = made_up([Band(5)] * lines * (2 if pitch else 1), 250.0, pitch, ends_book=False)
    assert min(page.height for page in pages) > 2 / 3 * 250


PARTS = st.lists(
    st.tuples(st.sampled_from(["text", "text", "heading", "figure", "wide"]), st.integers(2, 16)),
    min_size=20,
    max_size=50,
)


@settings(max_examples=25)
@given(PARTS, st.sampled_from([None, 90.0]))
def test_any_text_stays_within_its_pages_and_no_heading_ends_one(parts, pitch):
    bands = []
    for kind, size in [*parts, ("text", 4)]:
        made = {
            "text": [Band(4.6, keep=n in (0, size - 2)) for n in range(size)],
            "heading": [Band(12, gap=8, keep=True, wide=True, opens_chapter=True), Band(9.2)],
            "figure": [Band(5.0 * size, gap=4, floats=True)],
            "wide": [Band(5.0 * size, gap=4, floats=True, wide=True)],
        }[kind]
        bands += [band.named(f"{len(bands) + n}") for n, band in enumerate(made)]
    pages = made_up(bands, 250.0, pitch, ends_book=True)
    numbers = [[int(name) for name, _ in page.anchors] for page in pages]
    assert sorted(n for page in numbers for n in page) == list(range(len(bands)))
    text = [n for page in numbers for n in page if not bands[n].floats]
    assert text == sorted(text)
    assert all(n + 1 in page for page in numbers for n in page if bands[n].keep)
    for page in pages:  # a float parts a paragraph only at the top of a column
        order = [(int(name), y) for name, y in page.anchors]
        for (before, above), (n, y) in pairwise(order):
            assert not (bands[n].floats and before > n and y > above)
    assert all(page.height <= 250.01 for page in pages)
    assert all(page.height > 2 / 3 * 250 for page in pages[:-1])
