import pdfplumber
import pytest
from printing.proof import (
    A4,
    LETTER,
    MM,
    deck,
    decks,
    grown,
    ink_box,
    part,
    pixels,
    placed,
    sheets,
    strokes,
    texts,
)
from pytest import approx

PDF = ("--only", "pdf")
FOLD = ("--backs", "fold")
FACE = (255, 204, 153)


def test_a_poker_card_measures_its_true_size(build):
    kit = build(decks(deck(1)), *PDF)
    (card,) = placed(kit)
    inked = ink_box(pixels(kit.pdf, card["page"], 20), FACE, 20)
    assert inked[2:] == approx((63.5, 88.9), abs=0.11)
    assert inked == approx(card["box"], abs=0.11)
    assert card["box"][2:] == [63.5, 88.9]


@pytest.mark.parametrize(("paper", "size"), [("a4", A4), ("letter", LETTER)])
def test_nine_poker_cards_fill_one_page_with_no_blank_after(build, game, paper, size):
    folder = game("", {"cards.csv": "name\n" + "".join(f"Card {n}\n" for n in range(9))})
    kit = build(folder / "cards.csv", *PDF, "--paper", paper)
    with pdfplumber.open(kit.pdf) as document:
        (page,) = document.pages
        assert (page.width * MM, page.height * MM) == approx(size, abs=0.01)
    assert len(placed(kit, page=1)) == 9


@pytest.mark.parametrize(
    ("size", "paper", "to_a_page"),
    [
        ("poker", "a3", 18),  # turned: upright, 16 fit
        ("bridge", "a4", 10),
        ("tarot", "a4", 6),  # some turned: either way alone, 4 fit
        ("[50, 41]", "a4", 28),  # an exact fit both ways
        ("poker", "200.5x276.7", 9),  # exact, in lengths that floats do not hold
        ("poker", "297x210", 9),
    ],
)
def test_a_page_takes_as_many_cards_as_fit(build, size, paper, to_a_page):
    kit = build(decks(deck(to_a_page, size)), *PDF, "--paper", paper)
    assert sheets(kit) == 1


def test_a_wider_margin_is_kept_clear(build):
    kit = build(decks(deck(9)), *PDF, "--margin", "15")
    assert sheets(kit) == 2
    for page in (1, 2, 3):
        x, y, width, height = ink_box(pixels(kit.pdf, page))
        assert min(x, y, 210 - x - width, 297 - y - height) >= 14.85


def test_a_last_page_keeps_the_positions_of_a_full_one(build):
    boxes = [entry["box"] for entry in placed(build(decks(deck(13)), *PDF))]
    assert len(boxes) == 13
    assert boxes[9:] == boxes[:4]


def test_decks_of_one_size_share_a_sheet(build):
    assert sheets(build(decks(deck(5), deck(4, id="other")), *PDF)) == 1


def test_markers_and_templates_share_a_sheet(build):
    kit = build(
        """
        markers:
          coin: {shape: circle, size: 20, count: 12}
          crate: {size: 16, count: 9}
        templates:
          long: {width: 30, path: [{straight: 240}]}
          bend: {width: 20, count: 2, path: [{left: {radius: 60, angle: 60}}]}
        """,
        *PDF,
    )
    assert (len(placed(kit)), sheets(kit)) == (24, 1)


@pytest.mark.parametrize(
    ("flags", "apart"), [((), 0), (("--gap", "2"), 2), (("--bleed", "1.5"), 3)]
)
def test_cards_abut_unless_a_gap_or_bleed_is_asked_for(build, flags, apart):
    first, second = (entry["box"] for entry in placed(build(decks(deck(2)), *PDF, *flags)))
    assert second[0] - first[0] - first[2] == approx(apart, abs=0.002)


@pytest.mark.parametrize(
    ("size", "cards", "paper", "bleed"),
    [
        ("poker", 9, "a4", 0),
        ("poker", 9, "letter", 0),
        ("poker", 4, "a4", 0),
        ("poker", 7, "a4", 3),
        ("tarot", 6, "a4", 0),
    ],
)
def test_every_cut_has_crop_marks_and_none_is_on_a_card(build, size, cards, paper, bleed):
    kit = build(decks(deck(cards, size)), *PDF, "--paper", paper, "--bleed", bleed)
    lines = strokes(kit.pdf, 2)
    assert placed(kit, page=2)
    for entry in placed(kit, page=2):
        x, y, width, height = entry["box"]
        for at in (x, x + width):
            assert sum(abs(a - at) + abs(c - at) < 0.01 for a, _, c, _ in lines) >= 2
        for at in (y, y + height):
            assert sum(abs(b - at) + abs(d - at) < 0.01 for _, b, _, d in lines) >= 2
        x, y, width, height = grown(entry["box"], bleed + 0.1)
        assert not [
            line
            for line in lines
            if line[2] > x and line[0] < x + width and line[3] > y and line[1] < y + height
        ]


def test_crop_marks_shorten_to_stay_printable_on_letter(build):
    kit = build(decks(deck(9)), *PDF, "--paper", "letter")
    top = placed(kit)[0]["box"][1]
    above = [(y0, y1) for _, y0, _, y1 in strokes(kit.pdf, 2) if y1 < top and y1 - y0 > 0.5]
    assert len(above) >= 4
    assert min(y0 for y0, _ in above) >= 4.999


def test_a_short_crop_mark_is_an_arrowhead_that_points_at_its_cut(build):
    kit = build(decks(deck(9)), *PDF, "--paper", "letter")
    page = pixels(kit.pdf, 2)
    left, top, width, height = placed(kit)[0]["box"]
    bottom = top + 3 * height
    for x in (left + n * width for n in range(4)):
        for base, tip in ((5, top - 0.5), (LETTER[1] - 5.3, bottom + 0.2)):
            start, _, wide, _ = ink_box(part(page, (x - 2, base, 4, 0.3)))
            assert wide > 1.3 and start + wide / 2 == approx(2, abs=0.15)
            assert ink_box(part(page, (x - 2, tip, 4, 0.3)))[2] < 0.7
    assert (page[:49] == 255).all() and (page[-49:] == 255).all()


def test_nine_cards_on_letter_get_hairlines_within_a_quarter_inch_margin(build):
    kit = build(decks(deck(9)), *PDF, "--paper", "letter", "--margin", "6.35")
    assert sheets(kit) == 1
    assert sum(y1 - y0 > 266 for _, y0, _, y1 in strokes(kit.pdf, 2)) == 4


def test_a_cut_with_no_room_for_marks_is_drawn(build):
    kit = build(decks(deck(28, "[50, 41]")), *PDF)
    assert any(line == approx((55, 5, 55, 292), abs=0.01) for line in strokes(kit.pdf, 2))


def test_an_irregular_piece_has_a_cut_outline(build):
    kit = build(
        "markers: {disc: {shape: circle, size: 40, layout: bare}}\n"
        "layouts: {bare: [{text: {value: x, align: center, valign: middle}}]}",
        *PDF,
    )
    (disc,) = placed(kit)
    around = part(pixels(kit.pdf, disc["page"]), grown(disc["box"], 1))
    assert ink_box(around) == approx((1, 1, 40, 40), abs=0.3)
    assert (around[:60, :60] == 255).all()


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_margin_names_the_sheet_and_has_a_true_scale_bar(build, paper):
    kit = build("name: Tides\nversion: 1.10\n" + decks(deck(10)), *PDF, "--paper", paper)
    for number, text in enumerate(texts(kit.pdf), 1):
        assert f"page {number} of 3 Tides · version 1.10" in text
        assert "50 mm" in text
        with pdfplumber.open(kit.pdf) as document:
            sizes = [sorted((r["width"], r["height"])) for r in document.pages[number - 1].rects]
        assert any(size == approx([0.8 / MM, 50 / MM], abs=0.01) for size in sizes)


def test_paper_with_no_room_is_refused(check):
    (fault,) = check(decks(deck(1)), "--paper", "60x60", "--margin", "20")
    assert fault["code"] == "paper-too-small"


def test_a_caption_leaves_room_for_a_mark_at_each_end_of_a_cut(build):
    kit = build(decks(deck(2, "[99, 282]")), *PDF)
    x, y, width, height = placed(kit)[0]["box"]
    above, below = sorted(s for s in strokes(kit.pdf, 2) if s[0] == s[2] == approx(x + width))
    assert above[3] < y and below[1] > y + height
    assert "page 2 of 2" in texts(kit.pdf)[1]


def test_a_cut_with_room_for_one_mark_alone_is_drawn(build):
    kit = build(decks(deck(1, "[197, 200]"), deck(1, "[100, 39]", id="small")), *PDF)
    assert sheets(kit) == 1
    x, y, width, height = placed(kit, set="small")[0]["box"]
    assert y == approx(5)
    cut = x + width, y, x + width, y + height
    assert any(line == approx(cut, abs=0.01) for line in strokes(kit.pdf, 2))


@pytest.mark.parametrize(
    ("source", "flags", "count"),
    [
        (decks(deck(30, "[50, 41]")), (), 2),
        ("markers: {a: {size: [50, 41], count: 30}}", (), 2),
        ("markers: {a: {size: [200, 140]}, b: {size: [50, 48], count: 28}}", (), 2),
        (decks(deck(13, "[49, 41]", back=True), deck(2, "[49, 40]", True, "b")), FOLD, 2),
    ],
    ids=["deck", "markers", "mixed", "folded"],
)
def test_a_sheet_keeps_its_caption_if_that_costs_no_paper(build, source, flags, count):
    kit = build(source, *PDF, *flags)
    assert sheets(kit) == count
    for number, text in enumerate(texts(kit.pdf), 1):
        assert f"page {number} of" in text and "50 mm" in text


def test_a_caption_costs_no_sheet_and_the_cover_promises_none(build):
    cover, sheet = texts(build(decks(deck(28, "[50, 41]")), *PDF).pdf)
    assert "50 mm" not in sheet and "Where a margin has a bar" in cover


@pytest.mark.parametrize(("width", "clear"), [(190, 1.2), (194, 1.0), (200, 0.45)])
def test_crop_marks_stop_clear_of_a_caption_in_the_side_margin(build, width, clear):
    kit = build(decks(deck(3, f"[{width}, 89]")), *PDF, "--paper", "letter")
    level = [line for line in strokes(kit.pdf, 2) if line[1] == line[3]]
    for entry in placed(kit):
        left, right = sorted(line for line in level if line[1] == approx(entry["box"][1], abs=0.01))
        assert left[0] >= 8 + clear or right[2] <= 207.9 - clear
        assert left[2] < entry["box"][0] and right[0] > entry["box"][0] + width
