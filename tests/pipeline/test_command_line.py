import json
import os
import subprocess
import sys
from functools import partial

import pytest
from folders import contents
from pypdf import PdfReader
from samples import ROOT, art

import punchboard

GAME = """
name: {en: Harbour, ru: Гавань}
languages: [en, ru]
decks:
  crew:
    name: {en: Crew, ru: Команда}
    cards:
      - {id: bosun, name: {en: Bosun, ru: Боцман}, count: 3, oars: 2}
      - {id: cook, name: {en: Cook, ru: Кок}, oars: 1}
markers:
  storm: {name: {en: Storm, ru: Шторм}, size: 20}
"""
FAULTY = """
decks:
  crew: {layout: crew, cards: [{name: Bosun, oars: 2}]}
layouts:
  crew:
    - icon: {name: star, size: 9, repeat: oar}
"""


def printed(kit):
    return sorted(face["id"] for face in kit.manifest["pieces"] if face["side"] == "front")


def text_of(pdf):
    return "".join(page.extract_text() for page in PdfReader(pdf).pages)


def test_a_message_says_where_what_and_what_to_do(cli, game):
    result = cli("check", game(FAULTY))
    assert result.exit_code == 1
    lines = result.stdout.splitlines()
    assert lines[0].startswith("error[unknown-field]: ")
    assert lines[1] == "  game.yaml:5:43"
    assert lines[2][lines[3].index("^") :] == "oar}"
    assert lines[3].strip() == "^^^"
    assert '  hint: did you mean "oars"?' in lines


def test_json_has_the_promised_fields(check):
    (found,) = check(FAULTY)
    assert found.keys() >= {"severity", "code", "message", "file", "line", "column", "hint"}
    assert (found["file"], found["line"], found["column"]) == ("game.yaml", 5, 43)


def test_github_annotations_name_files_from_the_repository_root(cli, game, monkeypatch):
    folder = game(FAULTY)
    monkeypatch.setenv("GITHUB_WORKSPACE", str(folder.parent))
    (line,) = cli("check", folder, "--format", "github").stdout.splitlines()
    assert line.startswith(
        f"::error file={folder.name}/game.yaml,line=5,col=43,title=unknown-field::"
    )
    assert "%0Ahint: " in line


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--paper", "a44"], "a4, letter"),
        (["--paper", "8.5x11"], "write 8.5x11in"),
        (["--only", "pfd"], "pdf"),
        (["--lang", "de"], "en, ru"),
        (["--kerf", "nan"], "not a length"),
        (["--kerf", "-1"], "from 0 to 5"),
        (["--paper", "100x150", "--margin", "48"], "no room"),
        (["--back-offset", "1"], "two lengths"),
        (["--pieces", "bosn"], '"bosun"'),
        (["--sheet", "Cards"], "bare spreadsheet"),
        (["--changed-since", "nowhere.json"], "no file"),
    ],
)
def test_a_wrong_command_line_exits_with_2_and_says_what_to_type(cli, game, tmp_path, flags, words):
    result = cli("build", game(GAME), "-o", tmp_path / "out", *flags)
    assert result.exit_code == 2
    assert words in result.stderr
    assert not (tmp_path / "out").exists()


def test_the_default_folder_is_named_after_the_game(cli, game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = game(GAME, {"cards.csv": "name\nOgre\n"})
    for source, name in ((folder / "game.yaml", folder.name), (folder / "cards.csv", "cards")):
        assert cli("build", source, "--only", "pdf").exit_code == 0
        assert (tmp_path / "build" / name / "kit.pdf").exists()


def test_each_language_gets_a_folder_and_the_index_leads_to_them(build):
    kit = build(GAME, "--lang", "all")
    assert "Bosun" in text_of(kit.out / "en/kit.pdf")
    assert "Боцман" in text_of(kit.out / "ru/kit.pdf")
    index = (kit.out / "index.html").read_text(encoding="utf-8")
    assert 'href="en/index.html"' in index
    assert 'href="ru/index.html"' in index


def test_pieces_selects_sets_and_ids_while_the_inventory_stays_whole(build):
    kit = build(GAME, "--pieces", "crew.cook,storm")
    assert printed(kit) == ["cook", "storm"]
    assert [stock["count"] for stock in kit.manifest["inventory"]] == [3, 1, 1]
    assert printed(build(GAME, "--pieces", "crew")) == ["bosun"] * 3 + ["cook"]


@pytest.mark.parametrize(
    ("old", "new", "reprinted", "withdrawn"),
    [
        ("oars: 1", "oars: 3", ["cook"], "1 × Cook"),
        ("count: 3", "count: 5", ["bosun"] * 2, None),
        ("count: 3", "count: 1", [], "2 × Bosun"),
        ("size: 20", "size: 22", ["storm"], "1 × Storm"),
        ("id: cook, name: {en: Cook", "id: mate, name: {en: Mate", ["mate"], "1 × Cook"),
        ("decks:", "# Every line moves.\n\ndecks:", [], None),
    ],
)
def test_changed_since_prints_only_the_difference(build, old, new, reprinted, withdrawn):
    earlier = build(GAME, "--only", "pdf").out / "manifest.json"
    kit = build(GAME.replace(old, new), "--only", "pdf", "--changed-since", earlier)
    assert printed(kit) == reprinted
    taken = [line for line in kit.output.splitlines() if line.startswith("Take out")]
    assert taken == ([f"Take out of the box: {withdrawn}."] if withdrawn else [])


@pytest.mark.parametrize("edit", ["laser: cut", "laser: score, ink: drop"])
def test_changed_since_sees_an_edit_that_only_a_machine_would(build, edit):
    game = """
        markers: {m: {size: 30, layout: l}, other: }
        layouts: {l: [ellipse: {size: 10, stroke: black, laser: score}]}
    """
    earlier = build(game, "--only", "pdf").out
    assert printed(build(game.replace("laser: score", edit), "--changed-since", earlier)) == ["m"]


def test_a_card_keeps_its_hash_when_its_neighbours_change(build):
    def hashes(cards):
        layout = "[{rect: {fill: wheat}}, {text: '{{ name }}'}, {rect: {size: 9, fill: '{{ c }}'}}]"
        game = f"decks: {{d: {{layout: l, cards: [{cards}]}}}}\nlayouts: {{l: {layout}}}"
        inventory = build(game, "--only", "pdf").manifest["inventory"]
        return {stock["id"]: stock["hash"] for stock in inventory}

    alone = hashes("{name: A, c: red}")
    assert hashes("{name: B, c: blue}, {name: A, c: red}")["a"] == alone["a"]
    assert hashes("{name: A, c: blue}")["a"] != alone["a"]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp866"])
def test_cyrillic_paths_work_on_a_console_that_is_not_utf8(game, tmp_path, encoding):
    folder = game(GAME).rename(tmp_path / "моя игра")
    out = tmp_path / "на печать"
    result = subprocess.run(
        [sys.executable, ROOT / "cli.py", "build", folder, "-o", out, "--lang", "ru"],
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": encoding},
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"kit.pdf" in result.stdout
    assert "Боцман" in text_of(out / "kit.pdf")


def test_a_locale_that_cannot_spell_the_files_gives_the_same_kit(build, game, tmp_path):
    source = """
        icons: icons
        decks: {экипаж: {layout: l, cards: данные/карты.csv}}
        layouts: {l: [image: данные/фон.png, icon: {name: якорь, size: 9}]}
    """
    files = {
        "данные/карты.csv": "name\nБоцман\nCafé",
        "данные/фон.png": art("PNG"),
        "icons/якорь.svg": (ROOT / "templates/icons/anchor.svg").read_bytes(),
    }
    folder, out = game(source, files), tmp_path / "на печать"
    for place, only in ((out, "svg"), (out, "pdf,svg"), (out, "pdf"), (tmp_path / "стол", "tts")):
        result = subprocess.run(
            [sys.executable, ROOT / "cli.py", "build", folder, "-o", place, "--only", only],
            capture_output=True,
            env={**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        )
        assert result.returncode == 0, result.stderr
    assert contents(out) == contents(build(folder, "--only", "pdf,svg").out)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_spreadsheet_whose_name_is_not_text_is_told_so(check, tmp_path):
    file = tmp_path / os.fsdecode(b"caf\xe9.csv")
    file.write_text("name\nBosun")
    assert [found["hint"] for found in check(file)] == ["rename it"]


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_long_job_shows_a_bar_on_a_terminal_and_none_in_a_pipe(game, tmp_path):
    code = "from punchboard.cli import console, main; console._BAR_DELAY = -1; main()"
    command = [sys.executable, "-c", code, "build", game(GAME), "-o", tmp_path / "out"]
    assert subprocess.run(command, capture_output=True).stderr == b""
    screen, terminal = os.openpty()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    assert b"100%" in os.read(screen, 65536)
    os.close(screen), os.close(terminal)


@pytest.mark.parametrize("command", [[], ["build"], ["new"], ["simulate"]])
def test_help_lists_each_game_and_example_that_ships(cli, command):
    listed = cli(*command, "--help").output.partition("Games that ship:")[2]
    names = {file.parent.name for file in (ROOT / "components").glob("**/game.yaml")}
    words = listed.partition("Examples:")[0].replace(",", "").split()
    assert {"legions", "pig"} <= names <= set(words)


def test_help_and_version_load_no_part_of_the_engine():
    code = (
        "import sys; from punchboard.cli import main\n"
        "for flag in '--help', '--version': main([flag], standalone_mode=False)\n"
        "print([name for name in sys.modules if name.startswith('punchboard.pipeline.')])"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "Examples:" in output
    assert output.endswith(
        f"punchboard {punchboard.__version__}\n['punchboard.pipeline.outputs']\n"
    )


def test_a_plain_deck_loads_nothing_that_only_other_games_need(tmp_path):
    (tmp_path / "cards.csv").write_text("name,text\nFord,Draw a card.\nMill,Gain a coin.\n")
    (tmp_path / "game.yaml").write_text("format: 1\nname: A\ndecks: {main: {cards: cards.csv}}\n")
    code = (
        "import sys; from punchboard.cli import main\n"
        "main(standalone_mode=False); print(*sys.modules)"
    )
    arguments = ["build", tmp_path, "-o", tmp_path / "out", "--only", "pdf"]
    loaded = subprocess.check_output([sys.executable, "-c", code, *arguments], text=True).split()
    assert "punchboard.export.pdf" in loaded
    others = "cli.commands model.play model.spaces reading.commands paper.tiling typeset.own_fonts"
    assert [name for name in others.split() if f"punchboard.{name}" in loaded] == []


def test_a_fault_of_our_own_shows_no_traceback(cli, game, monkeypatch, tmp_path):
    monkeypatch.delenv("PUNCHBOARD_DEBUG")
    folder = game(GAME)
    monkeypatch.setattr("os.mkdir", lambda *_: 1 / 0)
    result = cli("build", folder, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "a fault of its own" in result.stderr


def test_a_game_cannot_steer_the_terminal(cli, game):
    result = cli("check", game('"bad\\e[2Jkey": 1'))
    assert "bad?[2Jkey" in result.stdout


def test_the_python_api_loads_checks_and_builds(game, tmp_path):
    folder = game(GAME)
    assert punchboard.load(folder).decks.crew.cards[0].oars == 2
    assert punchboard.check(folder) == []
    kit = punchboard.build(folder, tmp_path / "out", only=["pdf"], paper="letter", lang="ru")
    assert list(kit.files) == ["kit.pdf", "manifest.json"]
    assert float(PdfReader(kit.out / "kit.pdf").pages[0].mediabox.width) == pytest.approx(612)
    with pytest.raises(punchboard.GameError, match="unknown-field") as caught:
        punchboard.build(game(FAULTY), tmp_path / "none")
    assert caught.value.diagnostics[0].at.line == 5
    with pytest.raises(ValueError, match='did you mean "paper"'):
        punchboard.check(folder, papr="a4")


def test_schema_prints_json(cli):
    assert "decks" in json.loads(cli("schema").stdout)["properties"]


def test_a_game_error_says_what_the_command_line_does_under_a_wider_root(cli, game, tmp_path):
    (tmp_path / "common.yaml").write_text("markers: {coin: {count: two}}")
    folder = game("include: ../common.yaml")
    printed = cli("check", folder, "--root", tmp_path).stdout
    for call in (punchboard.load, partial(punchboard.build, out=tmp_path / "out")):
        with pytest.raises(punchboard.GameError, match="count: two") as caught:
            call(folder, root=tmp_path)
        assert str(caught.value) in printed
