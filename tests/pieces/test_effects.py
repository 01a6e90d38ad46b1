"""Shadows, masks, blends, crops, frames and fills, as Poppler, PDFium and Chromium show them."""

import io
import json
import subprocess
from statistics import NormalDist

import pdfplumber
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from sheets import drawn_svg

import punchboard

WHITE, BLACK, GREY = (255, 255, 255), (0, 0, 0), (128, 128, 128)
RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
PER_MM = 300 / 25.4
SHARP = "{offset: [5, 5], blur: 0, color: blue}"
SOFT = "{offset: [5, 5], blur: 1, color: blue}"
RING = "box: [5, 5, 30, 30], file: ring.png"
QUARTERS = "box: [10, 10, 20, 20], file: quarters.png"
HUGE = "at: [20, 20], value: I, size: 70, bold: true"
LETTER = f"{HUGE}, color: red"
LINED = "outline: {color: black, width: 2}"
HALVES = "color: {gradient: [red, yellow], stops: [0.4, 0.6]}"
FADE = "{gradient: [black, none], angle: 90}"
MIXED = "fill: cyan, blend: multiply"
# Each is the layout of a card of 50.8 mm square, and the colours that it must have at some points.
CASES = {
    "sharp": (f"[rect: {{box: [5, 5, 20, 20], fill: red, shadow: {SHARP}}}]",
              {(20, 20): RED, (29.5, 29.5): BLUE, (30.5, 30.5): WHITE, (7, 28): WHITE}),
    "soft": ("[rect: {box: [5, 5, 20, 20], fill: red, shadow: {offset: 10, blur: 4, "
             "color: black}}]",
             {(27, 27): BLACK, (35, 25): GREY, (37, 25): (215, 215, 215), (42, 25): WHITE}),
    "turned": (f"[rect: {{box: [5, 5, 20, 20], rotate: 180, fill: red, shadow: {SOFT}}}]",
               {(27, 27): BLUE, (3, 3): WHITE}),
    "ring": (f"[image: {{{RING}, shadow: {SOFT}}}]", {(13, 25): BLUE, (24, 24): WHITE}),
    "sharp-ring": (f"[image: {{{RING}, shadow: {SHARP}}}]", {(13, 25): BLUE, (24, 24): WHITE}),
    "letter": (f"[text: {{{LETTER}, shadow: {SOFT}}}]", {(25, 25): BLUE, (30, 25): WHITE}),
    "sharp-letter": (f"[text: {{{LETTER}, shadow: {SHARP}}}]", {(25, 25): BLUE, (30, 25): WHITE}),
    "icon": (f"[icon: {{box: [5, 5, 30, 30], name: heart, color: red, shadow: {SOFT}}}]",
             {(25, 33): BLUE, (38, 38): WHITE}),
    "group": ("[group: {shadow: {offset: [0, 20], blur: 1}, opacity: 0.5, items: [rect: {box: "
              "[5, 5, 20, 10], fill: red}, rect: {box: [15, 5, 20, 10], fill: red}]}]",
              {(10, 30): (187, 187, 187), (20, 30): (187, 187, 187)}),
    "glow": ("[rect: {box: [10, 10, 30, 30], fill: red, shadow: {blur: 4, color: black}}]",
             {(42, 25): (174, 174, 174), (8, 25): (174, 174, 174)}),
    "fade": (f"[rect: {{box: [0, 5, 40, 20], fill: black, mask: {FADE}}}]",
             {(10, 15): (64, 64, 64), (20, 15): GREY}),
    "light": ("[rect: {box: [5, 5, 40, 40], fill: black, mask: quarters.png}]",
              {(15, 15): (179, 179, 179), (35, 15): (105, 105, 105)}),
    "stencil": (f"[rect: {{box: [5, 5, 30, 30], fill: lime, mask: ring.png, shadow: {SOFT}}}]",
                {(7, 20): GREEN, (13, 25): BLUE, (24, 24): WHITE}),
    "multiply": ("[rect: {fill: yellow}, group: {inset: 5, clip: ellipse, items: "
                 "[rect: {fill: cyan, blend: multiply}]}]", {(25, 25): GREEN, (6, 6): YELLOW}),
    "paper": ("[rect: {inset: 5, fill: blue, blend: difference}]", {(25, 25): YELLOW}),
    "focus": (f"[image: {{{QUARTERS}, zoom: 2, focus: '{{{{ focus }}}}'}}]",
              {(11, 11): GREEN, (29, 29): GREEN, (31, 20): WHITE}),
    "tint": ("[image: {box: [5, 5, 40, 40], file: frame.png, tint: red}]",
             {(25, 7): RED, (7, 7): BLACK, (25, 25): WHITE}),
    "slice": ("[image: {box: [5, 5, 40, 20], file: frame.png, slice: 100px, slice_width: 4}]",
              {(8.5, 8.5): BLACK, (9.5, 8.5): GREY, (41.5, 21.5): BLACK, (25, 9.5): WHITE}),
    "corners": ("[rect: {box: [5, 5, 40, 40], radius: [20, 0, 8, 0], fill: red}]",
                {(10, 10): WHITE, (44, 6): RED, (44, 44): WHITE, (42, 42): RED, (6, 44): RED}),
    "picture": ("[ellipse: {box: [5, 5, 40, 40], fill: quarters.png}]",
                {(20, 20): RED, (30, 30): YELLOW, (7, 7): WHITE}),
    "pattern": ("[rect: {box: [5, 5, 40, 40], fill: {pattern: quarters.png, size: 10}}]",
                {(22, 22): RED, (32, 32): RED, (17, 22): GREEN, (3, 3): WHITE}),
    "outline": (f"[text: {{{LETTER}, {LINED}}}]",
                {(20, 20): RED, (23, 20): BLACK, (25, 20): WHITE}),
    "lined-shadow": (f"[text: {{{LETTER}, {LINED}, shadow: {SOFT}}}]",
                     {(23, 20): BLACK, (25, 25): BLUE, (27.7, 25): BLUE, (31, 25): WHITE}),
    "hollow": (f"[text: {{{HUGE}, color: none, {LINED}, shadow: {{offset: [20, 0], blur: 0.4, "
               "color: blue}}]",
               {(20, 20): WHITE, (23, 20): BLACK, (40, 20): WHITE, (43, 20): BLUE}),
    "gradient": (f"[text: {{{HUGE}, {HALVES}, {LINED}, shadow: {SHARP}}}]",
                 {(20, 14): RED, (20, 27): YELLOW, (23, 20): BLACK, (28, 25): BLUE}),
    "arch": (f"[text: {{box: [5, 5, 40, 30], value: III, size: 70, bold: true, arch: 40, {HALVES}, "
             f"{LINED}, shadow: {SOFT}}}]", {(25, 13): RED, (25, 26): YELLOW, (30, 33): BLUE}),
    "masked-letter": (f"[text: {{{LETTER}, width: 40, {LINED}, mask: {FADE}}}]",
                      {(20, 20): (255, 128, 128), (23, 20): (147, 147, 147)}),
}  # fmt: skip


def png(size, *boxes, ground=(0, 0, 0, 0)):
    image = Image.new("RGBA", size, ground)
    for box, color in boxes:
        ImageDraw.Draw(image).rectangle(box, color)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


CORNERS = [((x, y, x + 99, y + 99), BLACK) for x in (0, 300) for y in (0, 300)]
FILES = {
    "ring.png": png((300, 300), ((50, 50, 249, 249), (0, 0, 0, 0)), ground=RED),
    "frame.png": png((400, 400), ((100, 100, 299, 299), (0, 0, 0, 0)), *CORNERS, ground=GREY),
    "quarters.png": png((400, 400), ((200, 0, 399, 199), GREEN), ((0, 200, 199, 399), BLUE),
                        ((200, 200, 399, 399), YELLOW), ground=RED),
    "template.png": png((825, 1125), ((37, 37, 787, 1087), BLUE), ground=RED),
}  # fmt: skip


def deck(layout, cards="[{name: A}]", size="[50.8, 50.8]"):
    return f"decks:\n  d: {{size: {size}, layout: a, cards: {cards}}}\nlayouts:\n  a: {layout}\n"


def poppler(pdf, entry):
    x, y, width, height = (str(round(side * PER_MM)) for side in entry["box"])
    page = str(entry["page"])
    area = ["-f", page, "-l", page, "-x", x, "-y", y, "-W", width, "-H", height]
    made = subprocess.run(["pdftoppm", "-r", "300", *area, pdf], capture_output=True, check=True)
    assert not made.stderr
    return Image.open(io.BytesIO(made.stdout))


def color(image, x, y):
    return image.convert("RGB").getpixel((round(x * PER_MM), round(y * PER_MM)))


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("effects")
    cards = ", ".join(f"{{name: {name}, layout: {name}, focus: '80%, 10%'}}" for name in CASES)
    (folder / "game.yaml").write_text(
        f"format: 1\nname: T\ndecks:\n  d: {{size: [50.8, 50.8], cards: [{cards}]}}\nlayouts:\n"
        + "".join(f"  {name}: {layout}\n" for name, (layout, _) in CASES.items())
    )
    for name, data in FILES.items():
        (folder / name).write_bytes(data)
    punchboard.build(folder, folder / "out", only="pdf,svg,png", strict=True)
    return folder / "out"


def assert_as_designed(kit, name, image):
    for point, wanted in CASES[name][1].items():
        assert color(image, *point) == pytest.approx(wanted, abs=9), (name, point)
    other = Image.open(kit / "png/decks/d" / f"{name}.png").convert("RGB")
    apart = ImageChops.difference(image.convert("RGB"), other).crop((12, 12, 588, 588))
    # An edge may lie a pixel or two apart, and the filter takes such lines out.
    apart = apart.convert("L").reduce(4).filter(ImageFilter.MinFilter(3))
    assert apart.getextrema()[1] <= 16, name


def test_each_effect_looks_as_designed_in_poppler_and_pdfium(kit):
    entries = json.loads((kit / "manifest.json").read_text())["pieces"]
    assert len(entries) == len(CASES)
    for entry in entries:
        name = entry["id"]
        assert_as_designed(kit, name, Image.open(kit / "png/decks/d" / f"{name}.png"))
        assert_as_designed(kit, name, poppler(kit / "kit.pdf", entry))


def test_each_effect_looks_the_same_in_chromium(kit, chromium):
    page = chromium.new_page(viewport={"width": 192, "height": 192}, device_scale_factor=300 / 96)
    for name in CASES:
        page.goto((kit / "svg/decks/d" / f"{name}.svg").as_uri())
        assert_as_designed(kit, name, Image.open(io.BytesIO(page.screenshot())))
    page.close()


def test_a_shadow_adds_no_text_and_a_shared_blur_is_stored_once_at_print_resolution(build):
    layout = """
    - text: {box: [5, 5, 40, 8], value: "Title{{ name }}", shadow: true}
    - text: {box: [5, 15, 40, 8], value: "Sharp{{ name }}", shadow: {offset: 0.3, blur: 0}}
    - text: {box: [5, 30, 40, 15], value: "{{ name }}", fill: "{{ name }}", radius: 2,
              padding: 2, shadow: true}
    - text: {box: [5, 50, 40, 20], value: "{{ name }}", fill: {gradient: [white, "{{ name }}"]},
              padding: 2, shadow: true}"""
    names = ("gold", "pink", "tan")
    cards = f"[{', '.join(f'{{name: {name}}}' for name in names)}]"
    kit = build(deck(layout, cards, size="poker"), "--only", "pdf,svg", "--strict")
    page = kit.manifest["pieces"][0]["page"]
    text = subprocess.check_output(["pdftotext", "-raw", "-f", str(page), kit.pdf, "-"], text=True)
    assert [text.count(word + name) for word in ("Title", "Sharp") for name in names] == [1] * 6
    assert (kit.out / "svg/decks/d/gold.svg").read_text().count("Titlegold") == 1
    with pdfplumber.open(kit.pdf) as pdf:
        images = pdf.pages[page - 1].images
        assert (len(images), len({image["stream"].objid for image in images})) == (9, 5)
        assert {
            round(72 * max(it["srcsize"]) / max(it["width"], it["height"])) for it in images
        } == {300}


@pytest.mark.parametrize("blur", [0.3, 0.52, 0.8, 1, 3])
def test_a_blur_is_a_whole_jpeg_that_fades_as_a_gaussian_does(build, blur):
    shadow = f"{{offset: 1, blur: {blur}}}"
    kit = build(
        deck(f"[rect: {{box: [9, 9, 20, 20], fill: red, shadow: {shadow}}}]"), "--only", "pdf"
    )
    with pdfplumber.open(kit.pdf) as pdf:
        [image] = pdf.pages[kit.manifest["pieces"][0]["page"] - 1].images
        density = Image.open(io.BytesIO(image["stream"]["SMask"].resolve().get_rawdata()))
    density.save(again := io.BytesIO(), "JPEG", quality=92)
    assert density.quantization == Image.open(again).quantization
    row = [density.getpixel((x, density.height // 2)) for x in range(density.width // 2)]
    edge = NormalDist(len(row) - sum(row) / 255, blur / 2 * PER_MM)
    assert row == pytest.approx([255 * edge.cdf(x + 0.5) for x in range(len(row))], abs=6)
    assert row[0] <= 2


def test_low_ink_and_the_laser_leave_decoration_out(build):
    def outputs(shadow, decoration):
        layout = f"""{decoration}
    - text: {{at: [50%, 50%], value: Gate, size: 20, shadow: {shadow}}}
    - ellipse: {{at: [10, 10], size: 8, fill: black, shadow: {shadow}}}"""
        source = f"markers:\n  m: {{size: 50, layout: a}}\nlayouts:\n  a: {layout}\n"
        kit = build(source, "--only", "pdf,laser", "--ink", "low")
        cuts = [file.read_text() for file in sorted(kit.out.glob("laser/**/*.svg"))]
        assert cuts
        return cuts, poppler(kit.pdf, kit.manifest["pieces"][0]).tobytes()

    decoration = """
    - rect: {fill: {pattern: star, color: silver}}
    - rect: {inset: 3, fill: tan, blend: multiply}"""
    assert outputs("true", decoration) == outputs("false", "")


def test_a_glow_counts_as_contrast_and_a_shadow_may_leave_the_card(check):
    def codes(properties):
        layout = f"[text: {{box: [3.5, 3.5, 40, 10], value: Pale, size: 12, {properties}}}]"
        return [found["code"] for found in check(deck(layout))]

    assert codes("color: white, shadow: {color: black}") == []
    assert codes("shadow: {offset: [-9, -9], blur: 3}") == []
    for no_help in ("color: ivory}", "offset: 9, color: black}", "color: black}, fill: white"):
        assert codes(f"color: white, shadow: {{{no_help}") == ["low-contrast"], no_help


@pytest.mark.parametrize(
    ("over", "codes"),
    [
        ("fill: black, blend: screen", ["low-contrast"]),
        ("fill: black, blend: multiply", []),
        ("fill: black, mask: {gradient: [none, black], stops: [0.8, 1]}", ["low-contrast"]),
        ("fill: black, mask: {gradient: [black, none], stops: [0.8, 1]}", []),
    ],
)
def test_contrast_is_judged_through_masks_and_blends(check, over, codes):
    layout = f"[rect: {{{over}}}, text: {{box: [5, 5, 40, 10], value: Pale, color: white}}]"
    assert [found["code"] for found in check(deck(layout))] == codes


def test_art_keeps_its_own_bleed_in_a_shop_file_and_is_warned_of_without_it(build, check):
    source = deck("[image: {file: template.png, bleed: 0.125in}]", size="poker")
    kit = build(source, "--only", "pod", "--strict", files=FILES)
    made = Image.open(next(kit.out.glob("pod/thegamecrafter/d/*face*")))
    assert [made.getpixel((x, 500)) for x in (2, 34, 40, 784, 791)] == [RED, RED, BLUE, BLUE, RED]
    for properties, warned in (("", 1), ("fit: contain", 1), ("inset: -3.175", 0), ("inset: 9", 0)):
        layout = f"[image: {{file: template.png, {properties}}}]"
        found = check(deck(layout, size="poker"), files=FILES)
        assert [(it["code"], it["line"]) for it in found] == [("unstated-bleed", 4)] * warned


def test_a_shadow_runs_on_into_the_bleed_beside_mirrored_art(build):
    layout = """
    - image: quarters.png
    - rect: {box: [45, 10, 15, 20], fill: red, shadow: {offset: [8, 0], color: black}}"""
    kit = build(deck(layout, size="poker"), "--only", "pod", files=FILES)
    made = Image.open(next(kit.out.glob("pod/thegamecrafter/d/*face*")))
    assert color(made, 68.5, 23) == pytest.approx(BLACK, abs=4)
    assert color(made, 68.5, 40) == GREEN


def test_a_stamp_that_is_not_compared_reprints_nothing(build):
    def source(version, second):
        layout = f"""
    - text: {{box: [5, 5, 40, 10], value: "{{{{ word }}}}"}}
    - text: {{box: [5, 40, {20 + version}, 5], value: v{version}, rotate: {version}, shadow: true,
              compare: false}}"""
        return deck(layout, f"[{{name: A, word: one}}, {{name: B, word: {second}}}]")

    first = build(source(1, "two"), "--only", "pdf")
    again = build(source(2, "three"), "--only", "pdf", "--changed-since", first.out)
    assert [entry["id"] for entry in again.manifest["pieces"]] == ["b"]


def test_cards_are_numbered_by_design_and_a_field_called_piece_wins(faces):
    layout = "[use: b]\n  b: [text: {inset: 5, value: '{{ piece.number }} of {{ piece.total }}'}]"
    face = faces(deck(layout, "[{name: A, count: 3}, {name: B}, {name: C}]"))
    assert [face(id).text for id in "abc"] == ["1 of 3", "2 of 3", "3 of 3"]
    face = faces(deck(layout, "[{name: A, piece: {number: 7, total: 9}}]"))
    assert face("a").text == "7 of 9"


@pytest.mark.parametrize(
    ("element", "words"),
    [
        ("rect: {shadow: soft}", "neither true nor false"),
        ("rect: {shadow: {blur: -1}}", "less than 0"),
        ("rect: {shadow: {ofset: 1}}", 'no property "ofset"'),
        ("rect: {blend: multipy}", "multipy"),
        ("rect: {mask: red}", "not the path of a picture"),
        ("rect: {mask: {angle: 3}}", "needs one of"),
        ("rect: {radius: [1, 2, 3]}", "four"),
        ("rect: {fill: {pattern: stra}}", "no icon"),
        ("rect: {fill: {image: ring.png, gap: 2}}", "does not go with"),
        ("rect: {fill: {pattern: star, size: 0.2, gap: 0}}", "the limit is"),
        ("image: {file: ring.png, focus: [30, 20]}", "out of range"),
        ("image: {file: ring.png, focus: top}", "not two shares"),
        ("image: {file: ring.png, zoom: 0}", "out of range"),
        ("image: {file: ring.png, slice: 50%}", "no middle"),
    ],
)
def test_a_bad_value_is_a_located_error_with_a_hint(check, element, words):
    [found] = check(deck(f"[{element}]"), files=FILES)
    assert (found["severity"], found["line"]) == ("error", 4)
    assert words in found["message"]
    assert found["hint"]


def test_a_rulebook_figure_has_the_effects_of_its_card(build):
    layout = f"[rect: {{fill: yellow}}, rect: {{size: 20, {MIXED}, shadow: {SOFT}}}]"
    files = {"rules.md": "# Rules\n\n{{ figure('a') }}\n"}
    kit = build(deck(layout) + "rulebook: rules.md\n", "--only", "rulebook", files=files)
    [book] = kit.out.glob("**/rulebook*.pdf")
    page = Image.open(io.BytesIO(subprocess.check_output(["pdftoppm", "-r", "60", book])))
    colors = page.point(lambda level: level if 3 < level < 252 else 255 * (level > 3)).getcolors(
        9999
    )
    assert {YELLOW, GREEN, BLACK} <= {color for count, color in colors if count > 300}
    [figure] = [file for file in kit.out.glob("**/pictures/*.svg") if "#ffff00" in file.read_text()]
    shown = drawn_svg(figure, dpi=300)
    assert [color(shown, at, at) for at in (5, 25, 38)] == [YELLOW, GREEN, BLACK]
