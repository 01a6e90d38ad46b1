import math

import pytest
import shapely
import svgelements
from laser_files import MM, extent, read_part
from pytest import approx

TEMPLATES = {
    "straight": ("[{straight: 120}]", 120),
    "gentle": ("[{right: {radius: 270, angle: 30}}]", 270 * math.pi / 6),
    "hairpin": ("[{left: {radius: 40, angle: 180}}]", 40 * math.pi),
    "pivot": ("[{right: {radius: 15, angle: 90}}]", 15 * math.pi / 2),
    "ring": ("[{right: {radius: 40, angle: 360}}]", 80 * math.pi),
    "swerve": (
        "[{straight: 10}, {left: {radius: 110, angle: 40}}, {right: {radius: 110, angle: 40}}]",
        10 + 220 * math.radians(40),
    ),
}


def codes(diagnostics):
    return [found["code"] for found in diagnostics]


def painted_area(file):
    """Of the paper that a printed SVG lies on: its first path outside the definitions."""
    path = next(
        e for e in svgelements.SVG.parse(str(file)).elements() if type(e) is svgelements.Path
    )
    rings = [
        shapely.Polygon(
            [
                (point.x * MM, point.y * MM)
                for segment in list(subpath)[1:]
                for point in (segment.point(step / 64) for step in range(65))
            ]
        )
        for subpath in abs(path).as_subpaths()
    ]
    return rings[0].area - sum(ring.area for ring in rings[1:])


def test_each_templates_area_is_its_width_times_its_length(build):
    lines = [f"  {name}: {{width: 30, path: {path}}}" for name, (path, _) in TEMPLATES.items()]
    kit = build("\n".join(["templates:", *lines]), "--only", "svg,laser")
    for name, (_, length) in TEMPLATES.items():
        assert painted_area(kit.out / f"svg/templates/{name}.svg") == approx(30 * length, rel=2e-4)
        assert read_part(kit, name).material.area == approx(30 * length, rel=2e-4)


def test_notches_tabs_holes_and_corners_change_the_area_by_their_own(build):
    kit = build(
        """
        templates:
          bar:
            width: 30
            radius: 3
            path: [{straight: 100}]
            notches:
              slot: {size: [10, 4], along: 30, side: both}
              vee: {shape: triangle, size: [8, 5], side: exit}
            tabs:
              lug: {shape: circle, size: [8, 4], along: 70%, side: right}
            holes:
              peg: {shape: circle, size: 6, along: 50}
              window: {shape: rect, size: [4, 8], at: [15, 88]}
        """,
        "--only",
        "laser",
    )
    part = read_part(kit, "bar").material
    corners = (4 - math.pi) * 9
    assert part.area == approx(3000 - corners - 80 - 20 + 8 * math.pi - 9 * math.pi - 32, abs=0.15)
    assert extent(part) == approx((34, 100), abs=0.005)
    # The entry is at the bottom, so 30 mm along is 70 mm down.
    for gap in (2, 70), (28, 70), (15, 1), (15, 50), (15, 88):
        assert not part.contains(shapely.Point(gap))
    assert part.contains(shapely.Point(33, 30))


def test_a_notch_on_a_bend_lies_at_its_distance_along_the_centre_line(build):
    kit = build(
        """
        templates:
          bend:
            width: 20
            path: [{right: {radius: 60, angle: 90}}]
            notches: {slot: {size: [6, 4], along: 50%, side: left}}
        """,
        "--only",
        "laser",
    )
    part = read_part(kit, "bend").material
    notch = (shapely.Point(70, 70).buffer(69.9, 256) - part) & shapely.box(0, 0, 30, 30)
    assert notch.centroid.coords[0] == approx((70 - 67.9 / math.sqrt(2),) * 2, abs=0.05)
    assert notch.area == approx(6 * 3.9, abs=0.2)


def test_a_free_polygon_is_cut_as_given(build):
    points = [[0, 0], [40, 10], [80, 0], [70, 30], [40, 70], [10, 30]]
    kit = build(f"templates: {{burst: {{shape: polygon, points: {points}}}}}", "--only", "laser")
    assert (read_part(kit, "burst").material ^ shapely.Polygon(points)).area < 0.01


@pytest.mark.parametrize(
    ("shape", "complaint"),
    [
        ("width: 30, path: [{left: {radius: 14, angle: 45}}]", "bends too tightly"),
        (
            "width: 20, path: [{straight: 60}, {left: {radius: 20, angle: 270}}, {straight: 60}]",
            "crosses itself",
        ),
        (
            "width: 20, path: [{straight: 30}, {left: {radius: 30, angle: 330}}]",
            "crosses itself",
        ),
        ("shape: polygon, points: [[0, 0], [40, 40], [40, 0], [0, 30]]", "cross each other"),
        (
            "width: 20, path: [{straight: 50}], holes: {h: {size: 30, along: 25}}",
            "not wholly inside",
        ),
        (
            "width: 20, path: [{straight: 50}], notches: {n: {size: [5, 11], side: both}}",
            "in parts",
        ),
        (
            "width: 20, path: [{straight: 50}], notches: {n: {size: 4, along: 60, side: left}}",
            "50 mm long",
        ),
    ],
)
def test_a_shape_that_cannot_be_cut_is_an_error(check, shape, complaint):
    found = [d for d in check(f"templates:\n  odd: {{{shape}}}") if d["severity"] == "error"]
    assert codes(found) == ["bad-shape"]
    assert complaint in found[0]["message"]


def test_a_bend_of_more_than_a_full_circle_is_refused(check):
    (found,) = check("templates: {odd: {width: 20, path: [{left: {radius: 30, angle: 400}}]}}")
    assert found["severity"] == "error" and "360" in found["message"]


def test_a_template_that_only_comes_close_to_itself_is_sound(check):
    path = "[{straight: 60}, {left: {radius: 15.6, angle: 180.5}}, {straight: 60}]"
    assert check(f"templates:\n  u: {{width: 30, path: {path}}}") == []


def test_a_label_that_runs_into_a_notch_is_reported(check):
    game = """
        templates:
          bar:
            width: 30
            path: [{straight: 60}]
            layout: bar
            notches: {n: {size: [12, 8], along: 30, side: left}}
        layouts:
          bar: [{text: {along: %d, height: 8, value: Overtaking, size: 13}}]
        """
    assert check(game % 10) == []
    assert codes(check(game % 30)) == ["outside-outline"]


def joint(tab="size: [9.8, 4]", mates="move", path="{straight: 80}", side="left"):
    return f"""
        templates:
          move:
            width: 30
            path: [{path}]
            notches: {{dock: {{size: [10, 4], along: 50%, side: {side}}}}}
          slide:
            width: 30
            path: [{{straight: 40}}]
            tabs: {{key: {{{tab}, side: entry, mates: [{mates}]}}}}
        """


BEND = "{right: {radius: 50, angle: 90}}"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (joint(), []),
        (joint(mates="move.dock", side="both"), []),
        (joint(mates="move.dock-right", side="both"), []),
        (joint(path=BEND), []),
        (joint("size: [9.9, 4], clearance: 0.05"), []),
        (joint("size: [9.9, 4]"), ["joint-too-tight"]),
        (joint("size: [9.8, 4.2]"), ["joint-too-tight"]),
        (joint("size: [8, 4]"), ["joint-too-loose"]),
        (joint(path=BEND, side="right"), ["joint-blocked"]),
        (joint(mates="mvoe"), ["unknown-mate"]),
        (joint(mates="move.duck"), ["unknown-mate"]),
        (joint(mates="slide"), ["unknown-mate"]),
    ],
)
def test_a_tab_is_checked_against_the_notch_that_it_mates_with(check, source, expected):
    assert codes(check(source)) == expected


def test_a_tab_and_its_notch_keep_their_clearance_after_the_beam_has_passed(build):
    kit = build(joint(), "--only", "laser", "--kerf", "0.2")
    move, slide = (
        read_part(kit, n).material.buffer(-0.1, join_style="mitre") for n in ("move", "slide")
    )
    notch = shapely.LineString([(2, 1), (2, 79)]) - move
    tab = shapely.LineString([(0, 42), (31, 42)]) & slide
    assert (notch.length, tab.length) == approx((10, 9.8), abs=0.003)


def test_a_star_has_the_area_of_its_triangles(build):
    kit = build("markers: {a: {shape: star, size: 60, spikes: 8, inner: 0.7}}", "--only", "laser")
    area = read_part(kit, "a").material.area
    assert area == approx(8 * 30 * 21 * math.sin(math.pi / 8), abs=0.1)
