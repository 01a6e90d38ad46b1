import io
import math
import random

import pytest
import shapely
from laser_files import extent, read_laser, read_part
from PIL import Image, ImageDraw
from pytest import approx

from punchboard.geometry import Box, polygons
from punchboard.geometry.box_index import BoxIndex

WORD = "text: {box: [5, 3, 50, 8], value: Turbo, size: 16, bold: true, color: %s}"


@pytest.fixture
def plate(build):
    """A 60 × 40 mm marker with these elements, as its own laser file."""

    def plate(*elements, files=None):
        game = "markers: {m: {size: [60, 40], layout: m}}\nlayouts:\n  m:\n"
        game += "".join(f"    - {element}\n" for element in elements)
        kit = build(game, "--only", "laser", files=files or {})
        plate.output = kit.output
        return read_part(kit, "m")

    return plate


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    "ground",
    [
        "navy",
        "{gradient: [black, maroon]}",
        "{radial: [darkgreen, black]}",
        "{stripes: ['#222', '#2c2c2c']}",
    ],
)
def test_light_text_on_a_dark_background_burns_like_dark_text_on_none(plate, ground):
    plain = plate(WORD % "black").engraved
    assert 15 < plain.area < 60
    assert (plate(f"rect: {{fill: {ground}}}", WORD % "white").engraved ^ plain).area < 0.05


def test_light_text_on_a_narrow_dark_band_is_left_standing_in_it(plate):
    letters = plate(WORD % "black").engraved
    burnt = plate("rect: {box: [0, 2, 50, 9], fill: maroon}", WORD % "white").engraved
    assert (burnt ^ (shapely.box(0, 2, 50, 11) - letters)).area < 0.1


def test_a_broad_panel_is_only_outlined(plate):
    burnt = plate("rect: {box: [2, 2, 56, 25], fill: black}", WORD % "white").engraved
    assert burnt.area == approx(plate(WORD % "black").engraved.area + 162 * 0.25, abs=0.5)


@pytest.mark.parametrize("ground", ["white", "black", "gray", "crimson"])
def test_stripes_stay_stripes_on_any_ground(plate, ground):
    stripes = "rect: {box: [10, 10, 40, 8], fill: {stripes: [gold, black], width: 2}}"
    burnt = plate(f"rect: {{fill: {ground}}}", stripes).engraved
    middle = shapely.LineString([(11, 14), (49, 14)])
    assert (middle & burnt).length / middle.length == approx(0.5, abs=0.08)
    assert len((middle & burnt).geoms) >= 6


def test_text_over_stripes_gets_room_cleared_around_it(plate):
    letters = plate(WORD % "black").engraved
    burnt = plate("rect: {fill: {stripes: [gold, black], width: 2}}", WORD % "red").engraved
    assert letters.area > 10 and (burnt - letters).area > 500
    assert ((burnt & letters.buffer(0.5)) ^ letters).area < 0.1


def test_many_shapes_on_top_of_each_other_keep_their_order(plate):
    elements, expected = [], shapely.Polygon()
    for n in range(20):
        edge, side = 5 + n / 4, 12 - n / 2
        fill = "white" if n % 2 else "black"
        elements.append(f"rect: {{box: [{edge}, {edge}, {side}, {side}], fill: {fill}}}")
        expected ^= shapely.box(edge, edge, edge + side, edge + side)
    assert (plate(*elements).engraved ^ expected).area < 0.01


def test_overlapping_shapes_are_merged_so_that_nothing_burns_twice(plate):
    squares = (f"rect: {{box: [{n}, {n}, 10, 10], fill: black}}" for n in (5, 10))
    burnt = plate(*squares).engraved
    assert (burnt.geom_type, burnt.area) == ("Polygon", approx(175, abs=0.01))


def test_a_colour_of_equal_lightness_still_shows_and_a_tint_does_not(plate):
    square = "rect: {box: [5, 5, 10, 10], fill: %s}"
    assert plate("rect: {fill: seagreen}", square % "crimson").engraved.area == approx(
        100, abs=0.01
    )
    assert plate("rect: {fill: seagreen}", square % "seagreen 90%").engraved.is_empty


def test_an_element_can_be_cut_scored_engraved_or_left_to_the_printer(plate):
    part = plate(
        "rect: {box: [0, 20, 60, 20], fill: ivory, laser: engrave}",
        "ellipse: {at: [10, 10], size: 8, laser: cut}",
        "line: {from: [20, 5], to: [80, 5], laser: score}",
        "rect: {box: [30, 8, 8, 8], fill: black, laser: none}",
        "outline: {laser: cut}",
    )
    hole, outline = part.cuts
    assert (hole.area, outline.area) == approx((16 * math.pi, 2400), abs=0.05)
    assert [line.length for line in part.scores] == approx([40], abs=0.03)
    assert (part.engraved ^ shapely.box(0, 20, 60, 40)).area < 0.05


def test_text_on_a_print_only_band_is_still_engraved(plate):
    burnt = plate("rect: {box: [0, 2, 50, 9], fill: maroon, laser: none}", WORD % "white").engraved
    assert burnt.area > 10
    assert (burnt ^ plate(WORD % "black").engraved).area < 0.05


def test_no_line_is_scored_or_cut_twice(plate):
    boxes = [f"rect: {{box: [{x}, 5, 10, 10], laser: score}}" for x in (5, 15, 5)]
    windows = [f"rect: {{box: [{x}, 25, 10, 10], laser: cut}}" for x in (5, 15, 5)]
    part = plate(*boxes, *windows, "outline: {laser: score}")
    assert sum(line.length for line in part.scores) == approx(70, abs=0.01)
    assert [cut.length for cut in part.cuts] == approx([60, 200], abs=0.01)


def test_an_open_cut_line_becomes_a_closed_slot_and_dashes_are_scored_as_dashes(plate):
    part = plate(
        "line: {from: [10, 10], to: [30, 10], stroke_width: 0.6, laser: cut}",
        "line: {from: [10, 20], to: [29, 20], dash: [3, 1], laser: score}",
    )
    assert extent(part.cuts[0]) == approx((20, 0.6), abs=0.002)
    assert [line.length for line in part.scores] == approx([3] * 5, abs=0.002)


def test_detail_finer_than_the_beam_is_named_unless_it_is_not_engraved(plate):
    plate("line: {from: [5, 20], to: [50, 20], stroke_width: 0.05}")
    assert 'warning[too-fine]: a line on "m"' in plate.output
    plate("text: {box: [5, 5, 50, 5], value: Small print, size: 2}")
    assert 'the text "Small print" at 2 pt' in plate.output
    plate(
        "line: {from: [5, 20], to: [50, 20], stroke_width: 0.05, laser: score}",
        "line: {from: [5, 25], to: [50, 25], stroke_width: 0.05, stroke: '#eee'}",
        "text: {box: [5, 5, 50, 5], value: Small print, size: 6}",
    )
    assert "too-fine" not in plate.output


@pytest.mark.parametrize(
    ("paper", "ink"), [("white", "navy"), ("black", "gold"), ((0, 0, 0, 0), "maroon")]
)
def test_flat_art_is_traced_without_its_own_background(plate, paper, ink):
    image = Image.new("RGBA", (400, 400), paper)
    ImageDraw.Draw(image).ellipse((40, 40, 239, 239), ink)
    burnt = plate("image: {box: [10, 10, 20, 20], file: a.png}", files={"a.png": png(image)})
    assert (burnt.engraved ^ shapely.Point(17, 17).buffer(5)).area < 1.5


def test_a_photograph_becomes_lines_that_swell_with_its_shadows(plate):
    files = {"a.png": png(Image.linear_gradient("L").rotate(90))}
    burnt = plate("image: {box: [10, 10, 30, 20], file: a.png}", files=files).engraved
    dark, middle, light = ((burnt & shapely.box(x, 10, x + 5, 30)).area for x in (10, 22.5, 35))
    assert (dark, middle, light) == approx((73, 40, 0), abs=5)


def test_a_background_picture_is_left_out_with_a_note(plate):
    files = {"a.png": png(Image.radial_gradient("L").resize((600, 400)))}
    burnt = plate("image: a.png", WORD % "white", files=files).engraved
    assert "laser: engrave" in plate.output
    assert burnt.area > 10
    assert (burnt ^ plate(WORD % "black").engraved).area < 0.05


def test_backs_land_behind_their_fronts_and_read_the_right_way_once_the_sheet_is_turned(build):
    kit = build(
        """
        templates:
          bend:
            width: 24
            count: 5
            path: [{straight: 30}, {right: {radius: 50, angle: 70}}]
            layout: dot
            back: same
        markers:
          plain: {size: 20}
        layouts:
          dot:
            - ellipse: {along: 8, across: 5, size: 4, fill: black}
        """,
        *("--only", "laser", "--kerf", "0.2"),
    )
    front, back = (read_laser(kit.out / f"laser/sheet-01{end}.svg") for end in ("", "-back"))
    assert back.cuts == []
    assert len(back.engraved.geoms) == 5
    through = shapely.transform(back.engraved, lambda points: points * (-1, 1) + (300, 0))
    for cut in front.cuts:
        if cut.area > 1000:
            # Each dot is 5 mm to the right as its own side is seen, so they lie 10 mm apart.
            dots = (front.engraved & cut).centroid, (through & cut).centroid
            assert dots[0].distance(dots[1]) == approx(10, abs=0.01)
            assert dots[1].distance(cut.exterior) == approx(7.1, abs=0.01)
    assert (kit.out / "laser/parts/bend-back.svg").exists()
    assert not (kit.out / "laser/parts/plain-back.svg").exists()


def test_what_is_too_fine_on_every_piece_of_a_set_is_one_warning_for_each_cause(build):
    kit = build(
        """
        decks: {d: {layout: fine, cards: [name: Ash, name: Birch, name: Cedar]}}
        layouts:
          fine:
            - line: {from: [5, 20], to: [50, 20], stroke_width: 0.05}
            - text: {box: [5, 5, 50, 9], value: "{{ name }}", size: 6}
        """,
        *("--only", "laser", "--cut", "d", "--kerf", "0.8"),
    )
    warnings = [line for line in kit.output.splitlines() if "[too-fine]" in line]
    assert len(warnings) == 2
    assert all("Birch" in line and "Cedar" in line for line in warnings)


@pytest.mark.parametrize(
    ("ground", "colors"),
    [
        ("outline: {fill: beige}", "black, gold"),
        ("outline: {fill: beige}", "gold, black"),
        ("outline: {fill: navy}", "white, red"),
        ("band: {from: 15, to: 34, fill: maroon}", "white, royalblue"),
    ],
)
def test_a_striped_band_keeps_its_stripes_whatever_their_ends_meet(build, ground, colors):
    layouts = {
        f"t{length}w{width * 100:.0f}": f"[{{{ground}}}, {{band: {{from: 20, to: {20 + length}, "
        f"fill: {{stripes: [{colors}], width: {width}}}}}}}]"
        for length in (2, 3, 5, 10)
        for width in (1.33, 2, 2.65, 3)
    }
    template = "  {0}: {{width: 30, path: [{{straight: 60}}], layout: {0}}}\n"
    game = "templates:\n" + "".join(map(template.format, layouts))
    game += "layouts:\n" + "".join(f"  {name}: {items}\n" for name, items in layouts.items())
    kit, across = build(game, "--only", "laser"), shapely.LineString([(0, 39), (30, 39)])
    for name in layouts:
        burnt = read_part(kit, name).engraved
        assert (across & burnt).length == approx(15, abs=4), name


def _dotted(side, *roles, size=1):
    """A square of dots that take these laser roles in turn."""
    box = [*(f"{{{{ 3 + {axis} * {1.5 * size} }}}}" for axis in "ab"), size, size]
    role = f'"{{{{ {list(roles)}[(a + b) % {len(roles)}] }}}}"'
    dot = f"rect: {{box: {box}, fill: black, laser: {role}, repeat: {side}, as: b}}"
    return f"group: {{repeat: {side}, as: a, items: [{{{dot}}}]}}"


def test_a_dot_among_many_holes_meets_only_those_near_it(plate, monkeypatch):
    added, rings = polygons._add, []

    def counting(clipper, given, *role, **how):
        rings.append(len(given))
        return added(clipper, given, *role, **how)

    monkeypatch.setattr(polygons, "_add", counting)
    part = plate(_dotted(18, "cut", "engrave", "score"))
    assert part.engraved.area == approx(108, abs=0.01)
    assert part.material.area == approx(60 * 40 - 108, abs=1)
    assert 0 < sum(rings) < 20 * 18**2  # and not the 108 holes for each dot


def test_a_dot_among_many_dots_is_compared_only_with_what_lies_under_it(plate, monkeypatch):
    covers, asked = polygons.Region.covers, []
    monkeypatch.setattr(polygons.Region, "covers", lambda *args: asked.append(1) or covers(*args))
    crowd = _dotted(15, "engrave", size=0.25)
    assert plate(crowd).engraved.area == approx(15**2 * 0.25**2, abs=0.05)
    assert 0 < len(asked) < 40 * 15**2


def test_the_index_of_boxes_finds_what_a_search_of_them_all_does():
    chance = random.Random(1)

    def box():
        width, height = (chance.choice([0, 0.01, 1, 4, 16, 300]) for _ in "xy")
        return Box(chance.randint(-40, 40) / 2, chance.randint(-40, 40) / 2, width, height)

    boxes = [box() for _ in range(200)]
    index = BoxIndex((each, number) for number, each in enumerate(boxes))
    shapes = list(map(_envelope, boxes))
    for asked in (box() for _ in range(100)):
        touched = shapely.intersects(shapes, _envelope(asked))
        assert index.near(asked) == [number for number, hit in enumerate(touched) if hit]
        assert index.at(asked[:2]) == [n for n, it in enumerate(boxes) if it.covers(asked[:2])]


def _envelope(box):
    return shapely.MultiPoint(box.corners).convex_hull
