"""Trays, assembled as solids from their laser files; and tabs that go through holes."""

import re

import numpy as np
import pytest
import shapely
from laser_files import extent, read_laser
from manifold3d import Manifold, OpType
from pytest import approx
from samples import ROOT
from solids import block, overlap, slab


def assembled(kit, t, kerf=0.0, columns=(), rows=()):
    """Stands each panel in its place, seen from outside. x runs right, y back and z up."""
    shapes = {}
    for file in (kit.out / "laser" / "parts").glob("tray_*.svg"):
        shape = read_laser(file).material.buffer(-kerf / 2, join_style="mitre")
        left, _, _, bottom = shape.bounds
        shapes[file.stem[5:]] = shapely.affinity.affine_transform(
            shape, [1, 0, 0, -1, -left, bottom]
        )
    width, length = extent(shapes["floor"])
    height = extent(shapes["front"])[1]
    x, y, z = np.eye(3)
    places = {
        "floor": (x, y, (0, 0, 0)),
        "front": (x, z, (0, t, 0)),
        "back": (-x, z, (width, length - t, 0)),
        "left": (-y, z, (t, length, 0)),
        "right": (y, z, (width - t, 0, 0)),
        **{f"column-{n}": (y, z, (at, 0, 0)) for n, at in enumerate(columns, 1)},
        **{f"row-{n}": (x, z, (0, at + t, 0)) for n, at in enumerate(rows, 1)},
    }
    if "lid" in shapes:
        spare = np.subtract((width, length), extent(shapes["lid"])) / 2
        places["lid"] = x, y, (*spare, height - t)
    assert places.keys() == shapes.keys()
    return {
        name: slab(shapes[name], 0, t, np.column_stack([u, v, np.cross(u, v), origin]))
        for name, (u, v, origin) in places.items()
    }


def tray(build, keys, *flags, more=""):
    return build(f"boxes: {{tray: {{kind: tray, {keys}}}}}\n{more}", "--only", "laser", *flags)


def ideal(inside, t, columns=(), rows=()):
    width, length, depth = np.add(inside, (2 * t, 2 * t, t))
    whole = block((0, 0, 0), (width, length, depth))
    whole -= block((t, t, t), (width - t, length - t, depth + 1))
    for at in columns:
        whole += block((at, 0, 0), (at + t, length, depth))
    for at in rows:
        whole += block((0, at, 0), (width, at + t, depth))
    return whole


@pytest.mark.parametrize(
    ("inside", "t", "kerf", "more", "columns", "rows"),
    [
        ((80, 50, 25), 3, 0, "", (), ()),
        ((9, 9, 6), 3, 0.2, "", (), ()),
        ((98, 64, 31), 4, 0.2, "compartments: [3, 2]", (34, 68), (34,)),
        (
            (92, 82, 20),
            2,
            0.15,
            "finger: 9, compartments: {columns: [2, 1], rows: [1, 3]}",
            (62,),
            (62,),
        ),
    ],
)
def test_the_panels_make_the_tray_with_no_overlap_and_no_gap(
    build, inside, t, kerf, more, columns, rows
):
    kit = tray(build, f"inside: {list(inside)}, thickness: {t}, {more}", "--kerf", kerf)
    solids = list(assembled(kit, t, kerf, columns, rows).values())
    made, wanted = Manifold.batch_boolean(solids, OpType.Add), ideal(inside, t, columns, rows)
    film = wanted.surface_area() * 0.001  # the files are exact to a thousandth of a mm
    assert overlap(solids) < film / 5
    assert (wanted - made).volume() < film and (made - wanted).volume() < film


def test_a_lid_rests_on_the_walls_and_leaves_the_inside_clear(build):
    solids = assembled(tray(build, "inside: [60, 45, 20], lid: true, notch: true"), 3)
    assert overlap([*solids.values(), block((3, 3, 3), (63, 48, 23))]) == approx(0, abs=1)
    for push in (0, 0, -0.1), (0.4, 0, 0), (0, 0.4, 0):
        assert (solids["lid"].translate(push) ^ (solids["right"] + solids["back"])).volume() > 1
    finger = block((28, -1, 18), (38, 52, 23))
    assert (finger ^ (solids["front"] + solids["back"])).volume() == approx(0, abs=0.01)


@pytest.mark.parametrize("allowance", [0.2, -0.1])
def test_the_allowance_is_the_gap_between_two_fingers(build, allowance):
    solids = assembled(tray(build, f"inside: [45, 45, 27], allowance: {allowance}"), 3)
    corner = block((0, 0, 4), (3, 3, 30))  # which has one finger, and so two gaps
    filled = sum((solid ^ corner).volume() for solid in solids.values())
    assert (corner.volume() - filled) / 9 == approx(2 * allowance, abs=0.01)


def test_a_tray_holds_what_it_fits(build):
    more = "markers: {coin: {size: 20, count: 16, make: print}}"
    kit = tray(build, "fits: coin", more=more)
    solids = assembled(kit, 3)
    width, length = np.subtract(solids["floor"].bounding_box()[3:5], 6)
    depth = solids["front"].bounding_box()[5] - 3
    assert 16 <= (width // 20) * (length // 20) * (depth // 2) < 32


def test_the_names_on_a_floor_are_engraved_at_one_size(build):
    more = "markers: {a: {name: HH, size: 20, count: 4}, b: {name: HHHHHH, size: 20, count: 4}}"
    kit = tray(build, "fits: [a, b], compartments: each", more=more)
    letters = read_laser(kit.out / "laser" / "parts" / "tray_floor.svg").engraved.geoms
    heights = [extent(letter)[1] for letter in letters]
    assert heights == approx([heights[0]] * 8, abs=0.01)


@pytest.mark.parametrize(("thickness", "sheets"), [(3, [7]), (4, [2, 5])])
def test_panels_share_a_sheet_only_with_parts_of_their_thickness(build, thickness, sheets):
    more = "markers: {coin: {size: 20, count: 2}}"
    kit = tray(build, f"inside: [40, 30, 15], thickness: {thickness}", more=more)
    files = sorted((kit.out / "laser").glob("sheet-*.svg"))
    assert [len(read_laser(file).cuts) for file in files] == sheets
    assert f"sheet {len(sheets)} from stock {thickness} mm thick" in kit.output
    assert (kit.out / "laser" / "assembly" / "tray.svg").stat().st_size > 1000


@pytest.mark.parametrize(
    ("hole", "stock", "codes"),
    [
        ("shape: rect, size: [20, 3]", "", []),
        ("shape: rect, size: [3, 20]", "stock: {thickness: 3},", []),
        ("shape: rect, size: [19, 3]", "", ["joint-too-tight"]),
        ("shape: rect, size: [20, 3]", "stock: {thickness: 4},", ["joint-too-tight"]),
        ("shape: rect, size: [24, 3]", "", ["joint-too-loose"]),
        ("shape: rect, size: [20, 5]", "stock: {thickness: 3},", ["joint-too-loose"]),
        ("shape: circle, size: 20", "stock: {thickness: 3},", ["joint-too-tight"]),
    ],
)
def test_a_tab_is_checked_against_its_hole(check, hole, stock, codes):
    game = f"""
    templates:
      foot: {{size: [60, 40], holes: {{slot: {{{hole}}}}}}}
      sign:
        {{{stock} size: [40, 30],
         tabs: {{peg: {{side: entry, size: [20, 3], mates: foot.slot, clearance: 0}}}}}}
    """
    assert [found["code"] for found in check(game, "--only", "svg")] == codes


def test_the_example_with_a_tray_in_a_box_has_no_fault(check):
    assert check(ROOT / "components" / "examples" / "regatta") == []


def test_every_panel_that_is_too_big_for_the_bed_is_named(build):
    kit = build("boxes: {t: {kind: tray, inside: [420, 40, 20]}}", "--only", "laser,svg")
    named = [side for side in ("front", "back", "floor", "left") if f'"t.{side}"' in kit.output]
    assert named == ["front", "back", "floor"]


def test_the_assembly_picture_names_the_panels_in_the_kits_language(build):
    game = "boxes: {tray: {kind: tray, inside: [60, 50, 15], compartments: [2, 2], lid: true}}"
    kit = build(f"languages: [ru]\n{game}", "--only", "laser")
    picture = (kit.out / "laser" / "assembly" / "tray.svg").read_text()
    names = {"дно", "спереди", "сзади", "слева", "справа", "ряд 1", "столбец 1", "крышка"}
    assert names <= set(re.findall('aria-label="([^"]*)"', picture))
    assert "Схема сборки: tray" in (kit.out / "index.html").read_text()
