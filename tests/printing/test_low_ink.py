import pytest
from printing.proof import part, picture, pixels, placed, texts

GAME = """
decks: {d: {size: poker, layout: rich, cards: [{name: a}]}}
layouts:
  rich:
    - rect: {fill: {gradient: [navy, maroon]}}
    - text: {box: [5, 5, 50, 10], value: Title, size: 20, color: white}
    - rect: {box: [5, 20, 50, 12], fill: darkgreen}
    - text: {box: [7, 22, 40, 8], value: Gold, size: 16, color: gold}
    - ellipse: {box: [5, 36, 9, 9], fill: black}
    - text: {box: [5, 36, 9, 9], value: 8, size: 14, color: white, align: center, valign: middle}
    - icon: {box: [25, 36, 9, 9], name: heart, color: white}
    - rect: {box: [5, 50, 50, 10], fill: purple, ink: keep}
    - text: {box: [7, 51, 40, 8], value: Kept, size: 16, color: white}
    - ellipse: {box: [5, 70, 6, 6], fill: red, ink: drop}
"""


def card(build, game, *flags, files=None):
    kit = build(game, "--only", "pdf", *flags, files=files)
    (entry,) = placed(kit)
    return part(pixels(kit.pdf, entry["page"]), entry["box"]), texts(kit.pdf)[entry["page"] - 1]


def test_low_ink_drops_backgrounds_and_keeps_everything_legible(build):
    (full, words), (low, low_words) = card(build, GAME), card(build, GAME, "--ink", "low")
    assert low_words == words
    assert (255 - low).sum() < 0.2 * (255 - full).sum()
    for box in ((5, 5, 20, 8), (7, 22, 14, 7), (7.5, 38, 4, 5), (25, 36, 9, 9)):
        grey = part(low, box).mean(axis=2)
        assert (grey < 110).mean() > 0.1 and (grey > 250).mean() > 0.25, box
    kept = part(low, (7, 51, 14, 7))
    assert (kept == (128, 0, 128)).all(axis=2).mean() > 0.4
    assert (kept > 250).all(axis=2).mean() > 0.1
    assert (part(low, (5, 70, 6, 6)) == 255).all()


@pytest.mark.parametrize(
    ("over", "shows"), [(", {text: {value: Hi, inset: 6}}", False), ("", True)]
)
def test_a_picture_goes_if_it_is_a_background_but_not_if_it_is_the_card(build, over, shows):
    game = "decks: {d: {size: poker, layout: a, cards: [{name: a}]}}\n"
    game += f"layouts: {{a: [{{image: art.png}}{over}]}}"
    low, _ = card(build, game, "--ink", "low", files={"art.png": picture()})
    assert (part(low, (10, 30, 40, 40)) < 200).any() == shows


def test_an_outlined_panel_leaves_no_stray_line_in_the_bleed(build):
    game = "decks: {d: {size: [60, 60], layout: a, cards: [{name: a}]}}\n"
    game += "layouts: {a: [{rect: {box: [0, 0, 100%, 20], fill: navy}}]}"
    kit = build(game, "--only", "pdf", "--ink", "low", "--bleed", "3")
    x, y, width, _ = placed(kit)[0]["box"]
    page = pixels(kit.pdf, 2)
    assert (part(page, (x - 2.8, y - 2.8, width + 5.6, 22)) == 255).all()
    assert (part(page, (x - 2.8, y + 19.5, width + 5.6, 1)) < 150).any(axis=(0, 2)).all()


@pytest.mark.parametrize("angle", [0, 30, 45, 90])
@pytest.mark.parametrize(
    ("element", "solid"),
    [
        ("rect: {size: [30, 6], fill: navy", True),
        ("rect: {size: [30, 6], fill: {stripes: [navy, maroon]}", True),
        ("rect: {size: [50, 1], fill: navy", True),
        ("image: {size: [30, 6], file: art.png", True),
        ("rect: {size: [30, 8], fill: navy", False),
    ],
)
def test_a_thing_is_a_panel_or_a_mark_however_it_is_turned(build, element, solid, angle):
    game = "decks: {d: {size: [60, 60], layout: a, cards: [{name: a}]}}\n"
    game += f"layouts: {{a: [{element}, rotate: {angle}}}]}}"
    full, low = (
        card(build, game, *flags, files={"art.png": picture()})[0]
        for flags in ((), ("--ink", "low"))
    )
    share = (255 - low).sum() / (255 - full).sum()
    assert share > 0.9 if solid else share < 0.2


def bend(angle, element):
    template = f"{{width: 30, path: [right: {{radius: 70, angle: {angle}}}], layout: a}}"
    return f"templates: {{t: {template}}}\nlayouts: {{a: [{element}]}}"


@pytest.mark.parametrize("angle", [30, 45, 60, 88, 90])
def test_only_what_lies_on_the_piece_counts_toward_a_panel(build, angle):
    game = bend(angle, "rect: {along: 100%, size: [100% + 8, 10], fill: navy}")
    low, _ = card(build, game, "--ink", "low")
    assert (low == (0, 0, 128)).all(axis=2).sum() / 100 == pytest.approx(30 * 5, rel=0.1)


@pytest.mark.parametrize("angle", [20, 90, 180])
@pytest.mark.parametrize(("width", "solid"), [(1.2, True), (3, False)])
def test_a_thin_band_is_a_rule_however_it_bends(build, angle, width, solid):
    game = bend(angle, f"band: {{across: -50% + {width / 2}, width: {width}, fill: navy}}")
    full, low = (
        (card(build, game, *flags)[0] == (0, 0, 128)).all(axis=2).sum()
        for flags in ((), ("--ink", "low"))
    )
    assert low > 0.9 * full if solid else low < 0.2 * full
