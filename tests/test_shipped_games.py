"""What holds of each game that ships, wherever Punchboard is installed from."""

import math
import os
import subprocess
import sys

import pdfplumber
import pytest
from folders import contents
from samples import ROOT

GAMES = ["gaslands", "legions"]


def test_both_games_ship(cli):
    assert f"Whole games {', '.join(GAMES)} Small" in " ".join(cli("build", "-h").output.split())


@pytest.mark.parametrize("name", GAMES)
def test_a_game_builds_strictly_and_twice_with_the_same_bytes(name, tmp_path):
    kits = []
    for seed in "12":
        here = tmp_path / seed
        here.mkdir()
        subprocess.run(
            [sys.executable, "-m", "punchboard", "build", name, "--strict", "--lang", "all"],
            cwd=here,
            env={**os.environ, "PYTHONHASHSEED": seed},
            check=True,
        )
        kits.append(contents(here / "build" / name))
    assert {"en/kit.pdf", "ru/rulebook/rulebook.pdf", "en/laser/sheet-01.dxf"} <= kits[0].keys()
    assert kits[0].keys() == kits[1].keys()
    assert [file for file in kits[0] if kits[0][file] != kits[1][file]] == []


def test_the_engine_names_no_game():
    files = [*(ROOT / "src").rglob("*.py"), *(ROOT / "templates").rglob("*.*")]
    assert [f for f in files for name in GAMES if name.encode() in f.read_bytes().lower()] == []


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", GAMES)
def test_no_type_on_a_piece_is_under_7_pt(name, language, build):
    kit = build(name, "--lang", language, "--only", "pdf", "--backs", "none", "--strict")
    sizes = set()
    with pdfplumber.open(kit.pdf) as pdf:
        for piece in kit.manifest["pieces"]:
            x, y, width, height = (side * 72 / 25.4 for side in piece["box"])
            sizes |= {
                type_size(char)
                for char in pdf.pages[piece["page"] - 1].chars
                if x < char["x0"] < x + width and y < char["top"] < y + height
            }
    assert 6.95 < min(sizes) < 9


def type_size(char):
    """A letter's box is its advance by its size, turned by its matrix."""
    a, b = (abs(part) / math.hypot(*char["matrix"][:2]) for part in char["matrix"][:2])
    advance = char["adv"] * math.hypot(*char["matrix"][:2])
    return (char["height"] - advance * b) / a if a > b else (char["width"] - advance * a) / b
