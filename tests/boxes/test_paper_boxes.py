"""Tuck and telescope boxes, folded in space from the files that a cutter would get."""

import numpy as np
import pypdfium2
import pytest
import shapely
from manifold3d import Manifold
from pytest import approx
from solids import HAIR, folded, overlap, room

PLAIN = "layouts: {plain: [{rect: {fill: white}}]}"
DECK = "decks: {crew: {size: poker, %s cards: [{name: A, count: %d}]}}"


def nets(build, box, more=PLAIN):
    game = f"boxes: {{box: {{make: both, layout: plain, {box}}}}}\n{more}"
    parts = build(game, "--only", "laser", "--bed", "700x700").out / "laser" / "parts"
    return {file.stem: folded(file) for file in parts.glob("box*.svg")}


def assert_sound(net, thickness, low, high, open_side=False):
    """No panel passes through another, each flap touches a wall, and no side has a gap."""
    solids = [panel.solid(thickness) for panel in net.panels]
    assert overlap(solids) == approx(0, abs=0.05)
    for axis, way in np.ndindex(3, 2):
        inward = np.eye(3)[axis] * (1 - 2 * way)
        side = [panel for panel in net.panels if (panel.inward == inward).all()]
        if not side:
            assert open_side
            continue
        levels = sorted({round(panel.middle[axis], 2) for panel in side})
        assert np.diff(levels) == approx([thickness] * (len(levels) - 1), abs=0.011)
        others = [other for other in range(3) if other != axis]
        seen = shapely.union_all(
            [
                shapely.Polygon([it.place(*at)[others] for at in it.shape.exterior.coords])
                for it in side
            ]
        )
        wall = shapely.box(*low[others], *high[others])
        assert wall.difference(seen.buffer(2 * HAIR)).area == approx(0, abs=0.5)


@pytest.mark.parametrize(
    ("inside", "thickness"), [((65, 90, 20), 0.3), ((18, 18, 3), 0.3), ((120, 45, 60), 1.0)]
)
def test_a_tuck_box_folds_shut_around_its_inner_size(build, inside, thickness):
    net = nets(build, f"kind: tuck, inside: {list(inside)}, thickness: {thickness}")["box"]
    low, high = room(net, thickness)
    assert sorted(high - low) == approx(sorted(inside), abs=0.01)
    assert_sound(net, thickness, low, high)


@pytest.mark.parametrize(
    ("deck", "box", "pile"),
    [
        (DECK % ("", 54), "", (63.5, 88.9, 54 * 0.3)),
        (DECK % ("stock: heavy-card,", 30), "", (63.5, 88.9, 30 * 0.5)),
        (DECK % ("", 40), "sleeves: true,", (66.5, 91.9, 40 * 0.6)),
    ],
)
def test_a_box_that_fits_a_deck_has_its_clearance_all_round(build, deck, box, pile):
    net = nets(build, f"{box} kind: tuck, fits: crew, clearance: 0.75", f"{PLAIN}\n{deck}")["box"]
    low, high = room(net, 0.3)
    assert sorted(high - low) == approx(sorted(side + 1.5 for side in pile), abs=0.01)


@pytest.mark.parametrize(("inside", "thickness"), [((100, 70, 30), 0.3), ((40, 90, 50), 1.5)])
def test_a_lid_slides_over_its_base(build, inside, thickness):
    box = f"kind: telescope, inside: {list(inside)}, thickness: {thickness}, notch: false"
    made, rooms, outsides = nets(build, box), {}, {}
    for name, net in made.items():
        low, high = room(net, thickness)
        corners = [it.place(*at) for it in net.panels for at in it.shape.exterior.coords]
        for axis in range(3):
            low[axis] = max(low[axis], np.min(corners, axis=0)[axis])
            high[axis] = min(high[axis], np.max(corners, axis=0)[axis])
        assert_sound(net, thickness, low, high, open_side=True)
        whole = sum((panel.solid(thickness) for panel in net.panels), Manifold())
        rooms[name], outsides[name] = (
            high - low,
            np.ptp(np.reshape(whole.bounding_box(), (2, 3)), 0),
        )
    assert sorted(rooms["box_base"]) == approx(sorted(inside), abs=0.01)
    play = np.sort(rooms["box_lid"]) - np.sort(outsides["box_base"])
    assert sorted(play)[1:] == approx([0.8, 0.8], abs=0.02)


# Each face has a square whose side tells its name, and a dot above that.
SIDES = ["front", "back", "left", "right", "top", "bottom"]
SIDES += [f"base-{wall}" for wall in SIDES[:4]]
MARKED = f"""
layouts:
  plain:
    - rect: {{at: [50%, 50%], size: "{{{{ {dict(zip(SIDES, range(3, 13), strict=True))}[face] }}}}",
             fill: black, laser: engrave}}
    - rect: {{at: [50%, "{{{{ piece.height / 2 - 9 }}}}"], size: 1, fill: black, laser: engrave}}
"""


def bearings(net):
    """Returns which way each face looks once folded, and which way is up on it."""
    found = {}
    for panel in net.panels:
        marks = sorted((it for it in net.marks if panel.shape.contains(it)), key=lambda it: it.area)
        if marks:
            dot, square = (panel.place(*mark.centroid.coords[0]) for mark in marks)
            name = SIDES[round(marks[1].area ** 0.5) - 3].removeprefix("base-")
            found[name] = -panel.inward, ((dot - square) / 9).round(2)
    return found


@pytest.mark.parametrize("kind", ["tuck", "telescope"])
def test_each_face_is_the_right_way_up_once_folded(build, kind):
    made = nets(build, f"kind: {kind}, inside: [60, 70, 40], notch: false", MARKED)
    assert len(made) == (1 if kind == "tuck" else 2)
    for net in made.values():
        faces = bearings(net)
        front, up = faces["front"]
        right = np.cross(up, front)
        wanted = {"front": (front, up), "back": (-front, up), "right": (right, up)}
        wanted |= {"left": (-right, up), "top": (up, -front), "bottom": (-up, front)}
        assert len(faces) == (6 if kind == "tuck" else 5)
        for name, bearing in faces.items():
            assert np.allclose(bearing, wanted[name], atol=0.02), name


def red_area(file, pages):
    """Returns the mm² of red on some pages of a PDF."""
    document = pypdfium2.PdfDocument(file)
    total = 0
    for number in pages:
        pixels = np.array(document[number].render(scale=25.4 / 72 * 2).to_pil().convert("RGB"))
        total += ((pixels[..., 0].astype(int) - pixels[..., 2]) > 60).sum()
    return total / 4


@pytest.mark.parametrize(
    ("box", "paper", "sheet"),
    [
        ("kind: tuck, inside: [120, 90, 50]", "a4", (210, 297)),
        ("kind: telescope, inside: [300, 220, 50]", "letter", (215.9, 279.4)),
    ],
)
def test_a_net_too_big_for_the_paper_is_split_and_loses_nothing(build, box, paper, sheet):
    game = f"""
    boxes: {{box: {{{box}, color: red, layout: red}}}}
    layouts: {{red: [{{rect: {{fill: red}}}}]}}
    """
    kit = build(game, "--only", "pdf", "--paper", paper)
    placed = kit.manifest["pieces"]
    assert len(placed) > 1 and all("tile" not in entry for entry in placed)
    for x, y, width, height in (entry["box"] for entry in placed):
        assert min(x, y, sheet[0] - x - width, sheet[1] - y - height) >= 5 - 0.001
    whole = sum(red_area(file, [0]) for file in (kit.out / "large").glob("*.pdf"))
    assert red_area(kit.pdf, {entry["page"] - 1 for entry in placed}) == approx(whole, rel=0.01)
    words = " ".join(it.get_textpage().get_text_range() for it in pypdfium2.PdfDocument(kit.pdf))
    assert "glue under part" in words and "Assembly map" in words
    assert "cardboard" not in words  # not even for a part that has no fold of its own


def test_the_printed_net_has_the_cutters_size_and_dashed_folds(build):
    game = (
        f"boxes: {{box: {{kind: tuck, inside: [40, 70, 15], make: both, layout: plain}}}}\n{PLAIN}"
    )
    kit = build(game, "--only", "pdf,laser", "--paper", "142x300")
    net = folded(kit.out / "laser" / "parts" / "box.svg")
    left, top, right, bottom = shapely.total_bounds([panel.shape for panel in net.panels])
    (entry,) = kit.manifest["pieces"]
    x, y, *size = entry["box"]
    assert size == approx([right - left, bottom - top], abs=0.01)
    page = pypdfium2.PdfDocument(kit.pdf)[entry["page"] - 1]
    ink = np.array(page.render(scale=25.4 / 72 * 8).to_pil().convert("L")) < 235

    def inked(across):
        column, row = round((x + across) * 8), round((y + size[1] / 2) * 8)
        return ink[row - 120 : row + 120, column - 2 : column + 3].any(axis=1).mean()

    assert inked(0) == 1  # the cut edge of the first wall
    assert inked(15.45) == approx(0.5, abs=0.12)  # and its fold


@pytest.mark.parametrize(
    "box",
    [
        "kind: tuck, fits: crew, inside: [60, 80, 10]",
        "kind: telescope, inside: [10, 50, 2]",
        "kind: tray, inside: [20, 20, 4], compartments: [3, 2]",
    ],
)
def test_a_box_that_is_too_small_is_told_a_size_that_works(check, box):
    game = "boxes:\n  box: {%s}\n" + DECK % ("", 54)
    (found,) = check(game % box)
    assert (found["code"], found["line"]) == ("impossible-size", 2)
    enough = found["hint"].partition("inside: ")[2].partition("]")[0]
    typed = box.partition("inside: ")[2].partition("]")[0]
    assert check(game % box.replace(typed, enough)) == []


FOLD = "--backs fold"
BACKED = DECK % ("back: plain,", 50)
BACKLESS = DECK % ("", 50)
TOKENS = "tokens: {crew: {size: [60, 80], %s entries: [{name: A, count: 10}]}}"
MARKER = "markers: {crew: {size: [60, 80], %s count: 10}}"


@pytest.mark.parametrize(
    ("pieces", "flags", "depth"),
    [
        (BACKED, "", 15),
        (BACKED, FOLD, 30),
        (DECK % ("back: plain, stock: {thickness: 0.2},", 50), FOLD, 20),
        (BACKLESS, FOLD, 15),
        (BACKLESS + "\nsheets: {aid: {back: plain, entries: [Aid]}}", FOLD, 30),
        (BACKLESS + "\nmarkers: {flag: {back: same}}", FOLD, 15),
        (TOKENS % "back: same,", FOLD, 20),
        (TOKENS % "back: same, stock: heavy-card,", FOLD, 10),
        (TOKENS % "back: same, make: laser,", FOLD, 30),
        (TOKENS % "make: laser,", "--thickness 6", 60),
        (MARKER % "", "", 20),
        (MARKER % "", "--thickness 6", 60),
        (MARKER % "", "--thickness 3", 30),
        (MARKER % "", "--thickness 1", 20),  # It is printed too.
        (MARKER % "", "--thickness 6 --cut boards", 20),
        (MARKER % "make: print,", "--thickness 6", 20),
        (MARKER % "make: print,", "--thickness 6 --cut crew", 60),
        (MARKER % "stock: {thickness: 1},", "--thickness 6", 10),
        (TOKENS % "", "--thickness 6", 20),
        (TOKENS % "", "--thickness 6 --cut tokens", 60),
    ],
)
def test_contents_are_as_thick_as_the_flags_make_them(check, pieces, flags, depth):
    box = "boxes: {box: {kind: tuck, fits: crew, inside: [65, 90, 5]}}"
    (found,) = check(f"{box}\n{PLAIN}\n{pieces}", "--only", "svg", *flags.split())
    assert f"65 × 90 × {depth} mm" in found["message"]


def test_a_box_grows_to_hold_cards_with_folded_backs(build):
    game = f"boxes: {{box: {{kind: tuck, fits: crew, make: both}}}}\n{PLAIN}\n{BACKED}"
    out = build(game, "--only", "laser", "--bed", "700x700", *FOLD.split()).out
    low, high = room(folded(out / "laser" / "parts" / "box.svg"), 0.3)
    assert min(high - low) == approx(50 * 0.6 + 2, abs=0.01)


def test_a_box_counts_once_on_the_cover_and_in_the_rulebook(build):
    game = """
    boxes: {chest: {kind: telescope, inside: [60, 40, 20], count: 2}}
    rules: {contents: {chest: 2}}
    """
    kit = build(game, "--only", "pdf,rulebook")
    cover = " ".join(pypdfium2.PdfDocument(kit.pdf)[0].get_textpage().get_text_range().split())
    assert "Chest 2 62 × 43 × 21" in cover and "cardboard" not in cover
    assert (
        sorted(entry["section"] for entry in kit.manifest["pieces"]) == ["base"] * 2 + ["lid"] * 2
    )
    assert "×2" in (kit.out / "rulebook" / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("piece", "pile"),
    [
        ("markers: {it: {standee: folded, size: [30, 40]}}", (30, 40, 16)),
        ("markers: {it: {standee: slotted, size: [30, 40], count: 5}}", (30, 46, 5)),
        ("dials: {it: {values: 0-5, count: 5}}", (50, 50, 5)),
    ],
)
def test_a_box_has_room_for_every_part_of_a_standee_or_a_dial(build, piece, pile):
    net = nets(build, "kind: tuck, fits: it", f"{PLAIN}\n{piece}")["box"]
    low, high = room(net, 0.3)
    assert sorted(high - low) == approx(sorted(side + 2 for side in pile), abs=0.01)
