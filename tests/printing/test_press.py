"""The manufacturer's package, measured on Ghostscript's separations and checked by qpdf."""

import csv
import io
import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
from click.testing import CliRunner
from PIL import Image, ImageCms
from pytest import approx

from punchboard.cli import main

PROFILE = Path("/usr/share/color/icc/ghostscript/default_cmyk.icc")

PRESS = ("--only", "press", "--icc", PROFILE)
BLEED = 3.175
GAME = """
format: 1
name: Salt & <Smoke>
decks:
  plain: {size: [60, 60], layout: plain, back: rear, cards: [{name: Ink, count: 2}]}
  effects: {size: [60, 60], layout: effects, cards: [{name: Veil}]}
markers:
  key: {name: =Key, shape: polygon, count: 5, layout: cyan, back: rear,
        points: [[0, 0], [30, 0], [30, 10], [10, 10], [10, 20], [0, 20]]}
  coin: {shape: circle, size: 20, count: 9, layout: cyan, back: rear}
  shelf: {size: 30, make: laser}
dice:
  fate: {faces: [a, b, c, d, e, f], layout: cyan}
boxes:
  case: {kind: tuck, inside: [30, 40, 12]}
layouts:
  cyan: [rect: {fill: cmyk(100% 0% 0% 0%)}]
  rear: [rect: {fill: "cmyk(0, 0, 100, 0) 50%"}]
  plain:
    - text: {box: [5, 5, 50, 14], value: "{{ name }} MM", size: 30, bold: true, color: "#1c1f24"}
    - rect: {box: [5, 25, 15, 10], fill: black}
    - rect: {box: [25, 25, 15, 10], fill: cmyk(60% 40% 40% 100%)}
    - image: {box: [5, 40, 50, 15], file: night.jpg}
  effects:
    - rect: {fill: "#e8d8b0"}
    - text: {box: [5, 4, 50, 12], value: MM, size: 28, bold: true, color: black, align: left}
    - rect: {box: [4, 3, 30, 14], fill: "rgb(255 255 255 / 20%)"}
    - rect: {box: [4, 20, 24, 12], fill: "#203060", shadow: {offset: [1, 1], blur: 2}}
    - ellipse: {box: [10, 19, 14, 14], fill: "#502010", blend: multiply}
    - rect: {box: [32, 20, 24, 12], fill: black}
    - ellipse: {box: [36, 19, 14, 14], fill: "#c04040", blend: screen}
    - image: {box: [4, 36, 24, 10], file: night.jpg, mask: {gradient: [black, none]}}
    - image: {box: [32, 36, 10, 10], file: glass.png}
    - rect: {box: [44, 36, 12, 10], fill: {gradient: [teal, none]}}
    - text: {box: [5, 47, 50, 9], value: Over, size: 18, color: {gradient: [gold, brown]},
             outline: black, shadow: true}
"""


def encoded(image, kind, **settings):
    image.save(file := io.BytesIO(), kind, **settings)
    return file.getvalue()


def pictures():
    night = np.random.default_rng(1).integers(0, 70, (9, 30, 3), np.uint8)
    glass = Image.new("RGBA", (120, 120), (160, 60, 60))
    glass.putalpha(Image.linear_gradient("L").resize(glass.size))
    photo = Image.fromarray(night).resize((600, 180))
    return {"night.jpg": encoded(photo, "JPEG"), "glass.png": encoded(glass, "PNG")}


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """The package in both standards, each with its limit, and the same game for shops in RGB."""
    folder = tmp_path_factory.mktemp("press")
    (folder / "game").mkdir()
    for name, content in {"game.yaml": GAME.encode(), **pictures()}.items():
        (folder / "game" / name).write_bytes(content)
    for name, flags in {
        "x4": (*PRESS, "--punchboard", "120x100"),
        "x1a": (*PRESS, "--pdfx", "X-1a", "--ink-limit", "240%", "--backs-first"),
        "rgb": ("--only", "png", "--pieces", "effects", "--dpi", "127"),
    }.items():
        line = map(str, ("build", folder / "game", "-o", folder / name, *flags))
        result = CliRunner().invoke(main, list(line), catch_exceptions=False)
        assert result.exit_code == 0, result.output
    return folder


def plates(pdf, page=1, per_mm=5):
    """Each ink by name, in percent, as Ghostscript separates the page."""
    folder = pdf.parents[1] / f"plates-{pdf.parent.name}-{pdf.stem}-{page}-{per_mm}"
    if not folder.exists():
        folder.mkdir()
        pages = f"-dFirstPage={page}", f"-dLastPage={page}", f"-r{25.4 * per_mm}"
        command = "gs", "-q", "-sDEVICE=tiffsep", "-dPDFSTOPONERROR", *pages
        subprocess.run([*command, "-o", folder / "p.tif", pdf], check=True)
    return {
        file.stem[2:-1]: 100 - np.asarray(Image.open(file), float) / 2.55
        for file in folder.glob("p(*).tif")
    }


def process(pdf, page=1, per_mm=5):
    inks = plates(pdf, page, per_mm)
    return np.stack([inks[name] for name in ("Cyan", "Magenta", "Yellow", "Black")], axis=-1)


def within(inks, x, y, width, height):
    left, top = round(5 * (x + BLEED)), round(5 * (y + BLEED))
    return inks[top : top + 5 * height, left : left + 5 * width].reshape(-1, 4)


def as_printed(inks):
    cmyk = Image.frombytes("CMYK", inks.shape[1::-1], np.uint8((inks * 2.55).round()).tobytes())
    srgb, flags = ImageCms.createProfile("sRGB"), ImageCms.Flags.BLACKPOINTCOMPENSATION
    return ImageCms.profileToProfile(cmyk, str(PROFILE), srgb, 1, "RGB", flags=flags)


@pytest.mark.parametrize(("name", "standard"), [("x4", "PDF/X-4"), ("x1a", "PDF/X-1a:2003")])
def test_every_file_is_sound_pdfx_with_no_rgb(packages, name, standard):
    files = list((packages / name / "press").rglob("*.pdf"))
    assert len(files) == {"x4": 10, "x1a": 8}[name]
    for file in files:
        subprocess.run(["qpdf", "--check", file], check=True, capture_output=True)
        objects = subprocess.run(["qpdf", "--json", file], check=True, capture_output=True).stdout
        assert b"RGB" not in objects and b"/Annots" not in objects and b"/BM" not in objects
        assert objects.count(b'"/FontName"') == objects.count(b'"/FontFile')
        reader = pypdf.PdfReader(file)
        assert (reader.metadata["/GTS_PDFXVersion"], reader.metadata["/Trapped"]) == (
            standard,
            "/False",
        )
        (intent,) = reader.root_object["/OutputIntents"]
        assert intent["/S"] == "/GTS_PDFX"
        assert intent["/DestOutputProfile"].get_data() == PROFILE.read_bytes()
        assert all({"/TrimBox", "/BleedBox"} <= set(page) for page in reader.pages)
        if name == "x1a":
            assert json.loads(objects)["qpdf"][0]["pdfversion"] == "1.4"
            assert not any(key in objects for key in (b"/SMask", b"/Transparency", b'"/ca"'))
        else:
            xmp = ElementTree.fromstring(reader.root_object["/Metadata"].get_data())
            assert xmp.findtext(".//{*}GTS_PDFXVersion") == standard
            assert xmp.findtext(".//{*}li") == reader.metadata.title


@pytest.mark.parametrize(("name", "limit"), [("x4", 300), ("x1a", 240)])
def test_no_place_has_more_ink_than_the_limit(packages, name, limit):
    for deck in ("plain", "effects"):
        total = process(packages / name / f"press/{deck}.pdf", 1 + (name == "x1a")).sum(-1)
        assert limit - 25 < total.max() <= limit + 1


@pytest.mark.parametrize(("name", "page"), [("x4", 1), ("x1a", 2)])
def test_black_text_takes_black_ink_alone_and_given_inks_are_kept(packages, name, page):
    inks = process(packages / name / "press/plain.pdf", page)
    assert list(within(inks, 5, 5, 50, 14).max(0)) == [0, 0, 0, 100]
    assert list(within(inks, 27, 27, 5, 5).mean(0)) == approx([60, 40, 40, 100], abs=0.5)
    assert within(inks, 7, 27, 5, 5).min() > 40
    back = process(packages / name / "press/plain.pdf", 3 - page)
    assert np.abs(back[1:-1, 1:-1] - (0, 0, 50, 0)).max() < 0.5
    veiled = within(process(packages / name / "press/effects.pdf", page), 5, 4, 20, 12)
    letters = veiled[veiled[:, 3] > 79]
    assert len(letters) > 500 and letters[:, :3].max() < 2


@pytest.mark.parametrize(("name", "page"), [("x4", 1), ("x1a", 2)])
def test_shadows_masks_blends_and_outlines_look_as_on_the_screen(packages, name, page):
    inks = within(process(packages / name / "press/effects.pdf", page), 0, 0, 60, 60)
    printed = as_printed(inks.reshape(300, 300, 4))
    screen = Image.open(packages / "rgb/png/decks/effects/veil.png").convert("RGB")
    coarse = [np.asarray(image.reduce(15), int) for image in (printed, screen)]
    difference = np.abs(coarse[0] - coarse[1]).max(-1)
    assert difference.mean() < 8 and difference.max() < 45


@pytest.mark.parametrize("standard", ["X-4", "X-1a"])
def test_a_shadow_darkens_a_dark_ground_and_keeps_inks_that_are_given(
    game, cli, tmp_path, standard
):
    folder = game("""
        decks: {night: {size: [60, 60], layout: night, cards: [One]}}
        layouts:
          night:
            - rect: {box: [0, 0, 60, 40], fill: "#203060"}
            - rect: {box: [4, 4, 20, 10], fill: white, shadow: {offset: [0, 12], blur: 1}}
            - rect: {box: [34, 4, 20, 10], fill: white, shadow: {offset: [0, 12], blur: 0}}
            - rect: {box: [4, 30, 20, 8], fill: white,
                     shadow: {offset: [0, 16], blur: 1, color: cmyk(0% 0% 0% 100%)}}
    """)
    result = cli("build", folder, "-o", tmp_path / "kit", *PRESS, "--pdfx", standard)
    assert result.exit_code == 0, result.output
    inks = process(tmp_path / "kit/press/night.pdf")
    ground, soft, sharp = (
        np.asarray(as_printed(within(inks, x, 19, 4, 4)[None]).convert("L")).mean()
        for x in (27, 12, 42)
    )
    assert max(soft, sharp) < 0.85 * ground
    assert list(within(inks, 12, 48, 4, 4).mean(0)) == approx([0, 0, 0, 100], abs=2)


def grown(mask, by):
    """A thin line, with the pixels that lie so far from it in eight directions."""
    near = mask.copy()
    for angle in np.arange(8) * np.pi / 4:
        for reach in (by / 2, by):
            near |= np.roll(mask, (int(reach * np.sin(angle)), int(reach * np.cos(angle))), (0, 1))
    return near


def test_a_punchboard_has_bleed_registered_backs_and_an_overprinting_die_line(packages):
    pdf = packages / "x4/press/punchboard-1.pdf"
    front, back = plates(pdf), plates(pdf, 2)
    die, art = front["Dieline"] > 50, front["Cyan"] > 99
    assert die.sum() > 3000 and art[grown(die, 14)].all()  # 2.8 mm to each side, and under it
    assert (art != (back["Yellow"] > 49)[:, ::-1]).mean() < 0.02
    assert grown(die, 2)[(back["Dieline"] > 50)[:, ::-1]].all()
    alone = plates(packages / "x4/press/dielines/punchboard-1.pdf")
    assert (alone["Dieline"] == front["Dieline"]).all() and not alone["Cyan"].any()
    trim = pypdf.PdfReader(pdf).pages[0].trimbox
    assert (trim.width * 25.4 / 72, trim.height * 25.4 / 72) == approx((120, 100))


def test_the_die_lines_are_every_piece_and_lie_two_bleeds_apart(packages):
    import pdfplumber
    from shapely import MultiPoint, Polygon

    shapes = []
    for file in (packages / "x4/press/dielines").glob("punchboard-*.pdf"):
        with pdfplumber.open(file) as pdf:
            board = [Polygon(curve["pts"]) for curve in pdf.pages[0].curves]
        gaps = [a.distance(b) for n, a in enumerate(board) for b in board[:n]]
        assert min(gaps) * 25.4 / 72 >= 6.3
        shapes += [len(MultiPoint(it.exterior.coords).convex_hull.exterior.coords) for it in board]
    assert (len(shapes), shapes.count(6)) == (14, 5)


def test_a_box_has_cuts_and_creases_in_spot_colours(packages):
    inks = plates(packages / "x4/press/case.pdf")
    assert inks["Dieline"].max() == inks["Crease"].max() == 100
    assert "Dieline" not in plates(packages / "x4/press/plain.pdf")


def test_the_specification_lists_each_component(packages):
    folder = packages / "x1a/press"
    text = (folder / "specification.csv").read_text("utf-8-sig")
    rows = {row[0].lower(): row[1:6] for row in csv.reader(io.StringIO(text))}
    assert rows["plain"] == ["2", "60 × 60", "card, 0.3 mm", "4/4", "plain.pdf"]
    assert rows["punchboard 1"] == ["1", "280 × 280", "cardboard, 2 mm", "4/4", "punchboard-1.pdf"]
    assert [rows[name][0] for name in ("'=key", "coin", "fate", "shelf")] == ["5", "9", "1", "1"]
    assert len(pypdf.PdfReader(folder / "fate.pdf").pages) == 6
    sheet = pypdf.PdfReader(folder / "specification.pdf").pages[0].extract_text()
    assert all(words in sheet for words in ("Salt & <Smoke>", "240%", "280 × 280", "=Key"))


def card(element):
    return f"decks: {{d: {{layout: a, cards: [{{name: A}}]}}}}\nlayouts: {{a: [{element}]}}"


@pytest.mark.parametrize(
    ("element", "codes"),
    [
        ("rect: {fill: '#0000ff'}", ["out-of-gamut"]),
        ("rect: {fill: {gradient: [white, lime]}}", ["out-of-gamut"]),
        ("image: {file: neon.png}", ["out-of-gamut"]),
        ("rect: {fill: '#b03030'}", []),
        ("rect: {fill: black}", []),
        ("rect: {fill: cmyk(100% 100% 0% 0%)}", []),
        ("rect: {fill: cmyk(1 1 1 0.5)}", ["too-much-ink"]),
        ("rect: {fill: cmyk(120% 0% 0% 0%)}", ["unknown-color"]),
    ],
)
def test_colours_that_the_press_cannot_print_are_reported(check, element, codes):
    files = {"neon.png": encoded(Image.new("RGB", (750, 1050), "lime"), "PNG")}
    assert [found["code"] for found in check(card(element), *PRESS, files=files)] == codes


def test_a_cmyk_picture_keeps_its_inks(build):
    own = Image.new("CMYK", (750, 1050), (0, 102, 0, 204))
    files = {"own.jpg": encoded(own, "JPEG", icc_profile=PROFILE.read_bytes())}
    kit = build(card("image: {file: own.jpg}"), *PRESS, files=files)
    assert list(process(kit.out / "press/d.pdf", 1, 1)[30, 30]) == approx([0, 40, 0, 80], abs=1)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ((), "ships none"),
        (("--icc", "absent.icc"), "No such file"),
        (("--icc", PROFILE.with_name("srgb.icc")), "for RGB"),
        (("--icc", PROFILE.with_name("ps_cmyk.icc")), "is damaged"),
        (("--icc", __file__), "not an ICC profile"),
    ],
)
def test_a_missing_or_wrong_profile_is_an_error_that_says_where_to_get_one(check, flags, words):
    (found,) = check(card("rect: {fill: teal}"), "--only", "press", *flags)
    assert (found["code"], found["severity"]) == ("press-profile", "error")
    assert words in found["message"] and "manufacturer" in found["hint"]


def test_counters_are_punched_from_cardboard_even_if_only_some_have_backs(build):
    game = """
tokens:
  units: {entries: [{name: A, value: 2, back value: 1}, {name: B, value: 1}]}
  folk: {standee: slotted, entries: [Ann]}
"""
    with (build(game, *PRESS).out / "press/specification.csv").open(encoding="utf-8-sig") as file:
        rows = {row["Component"]: row for row in csv.DictReader(file)}
    stocks = {row["File"]: row["Stock"] for row in rows.values() if row["Stock"]}
    assert (rows["Units"]["Count"], stocks[rows["Units"]["File"]]) == ("2", "cardboard, 2 mm")
    assert stocks[rows["Folk (foot)"]["File"]] == "heavy-card, 0.5 mm"


@pytest.mark.parametrize("code", ["out-of-gamut", "too-much-ink", "too-small-to-punch"])
def test_allowing_a_warning_of_the_press_does_not_upset_other_builds(check, code):
    assert check(f"markers: {{m: {{}}}}\nallow: [{{code: {code}, at: m, reason: Meant.}}]") == []
