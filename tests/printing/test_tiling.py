import numpy as np
import pdfplumber
import pytest
from printing.proof import MM, part, picture, pixels, placed, texts
from pytest import approx
from shapely import box, union_all

BOARD = """
boards: {{land: {{name: Land, size: [{}, {}], layout: map{}}}}}
layouts: {{map: [{{image: art.png}}]}}
"""


def board(build, width, height, *flags, more=""):
    game = BOARD.format(width, height, more)
    art = picture(size=(width * 2, height * 2))
    return build(game, "--only", "pdf", *flags, files={"art.png": art})


def origin(pixel, size):
    """Where on the board a pixel of the test picture lies."""
    return pixel[:2] / 255 * size


@pytest.mark.parametrize(("size", "tiles"), [((500, 350), 4), ((380, 280), 2), ((700, 100), 3)])
def test_a_large_board_is_tiled_at_true_size_with_overlap(build, size, tiles):
    kit = board(build, *size)
    entries = placed(kit)
    assert len(entries) == tiles
    parts = [box(x, y, x + w, y + h) for x, y, w, h in (entry["part"] for entry in entries)]
    assert union_all(parts).area == approx(size[0] * size[1])
    assert min(np.diff(parts[0].intersection(parts[1]).bounds[::2]), 10) == approx(10)
    for entry in entries:
        x, y, width, height = entry["part"]
        assert sorted(entry["box"][2:]) == approx(sorted((width, height)), abs=0.002)
        seen = part(pixels(kit.pdf, entry["page"], 2), entry["box"], 2)
        if entry["box"][2] != approx(width, abs=0.002):
            seen = np.rot90(seen, -1)
        assert origin(seen[24, 24], size) == approx((x + 12, y + 12), abs=4)
        assert origin(seen[-24, -24], size) == approx((x + width - 12, y + height - 12), abs=4)
        assert f"tile {entry['tile']}" in texts(kit.pdf)[entry["page"] - 1]


def test_a_board_that_fits_once_turned_is_not_tiled(build):
    kit = board(build, 280, 190)
    assert [entry["box"][2:] for entry in placed(kit)] == [[190, 280]]
    assert not (kit.out / "large").exists()


def test_alignment_marks_lie_only_where_the_neighbour_covers_them(build):
    kit = board(build, 380, 260)
    first = placed(kit)[0]
    seen = part(pixels(kit.pdf, first["page"]), first["box"])[10:-10]
    white = (seen > 250).all(axis=2)
    assert white[:, -50:-3].sum() > 1000
    assert not white[:, 3:-52].any()


def test_the_assembly_map_gives_each_tile_its_page(build):
    kit = board(build, 500, 350)
    page = texts(kit.pdf)[1]
    assert "Assembly map" in page
    assert all(f"{entry['tile']} p. {entry['page']}" in page for entry in placed(kit))


def test_a_tiled_piece_also_comes_whole_for_a_copy_shop(build):
    kit = board(build, 500, 350, more=", back: map")
    with pdfplumber.open(kit.out / "large/land.pdf") as document:
        sizes = [(page.width * MM, page.height * MM) for page in document.pages]
    assert sizes == [approx((500, 350))] * 2


def test_the_back_of_a_tile_shows_what_lies_behind_it(build):
    kit = board(build, 380, 260, more=", back: map")
    assert len(placed(kit, side="front")) > 1
    for tile in placed(kit, side="front"):
        front, back = (pixels(kit.pdf, tile["page"] + n, 1)[150] for n in (0, 1))
        x, y = origin(front[60], (380, 260))
        assert origin(back[-61], (380, 260)) == approx((380 - x, y), abs=4)


def test_no_paper_goes_on_a_tile_that_misses_the_piece(build):
    kit = build(
        "templates: {bend: {width: 20, path: [{left: {radius: 700, angle: 90}}]}}", "--only", "pdf"
    )
    assert 4 < len(placed(kit)) < 9


@pytest.mark.parametrize(("width", "tiled"), [(380, True), (180, False)])
def test_the_cover_tells_dashed_seams_from_dashed_folds(build, width, tiled):
    game = f"boards: {{land: {{size: [{width}, 200]}}}}\n"
    game += "boxes: {tin: {kind: tuck, inside: [40, 60, 10]}}"
    cover = texts(build(game, "--only", "pdf").pdf)[0]
    assert "Dashed lines are folds" in cover
    assert ("seams instead" in cover) == tiled


def test_too_many_tiles_are_refused(check):
    found = check("boards: {land: {size: [3000, 3000], count: 40}}")
    assert "over-limit" in [each["code"] for each in found]
