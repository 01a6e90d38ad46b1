"""`check` plays the rules and their examples, and points at what goes wrong."""

import re
import shlex
import subprocess
import sys

import pytest
from samples import ROOT

ZONES = "zones: {deck: {starts: [cards]}, hand: {}}\ncounters: {a: 0}\n"
ENDS = "\nendings: {over: {when: turn == 9}}"
COINS = "markers: {coin: {count: 4, stays: true}}"


def typed_at(folder, found):
    line = (folder / "game.yaml").read_text().splitlines()[found["line"] - 1]
    return line[found["column"] - 1 :]


@pytest.mark.parametrize(
    ("text", "code", "place"),
    [
        ("setup: [do: [draw: {from: deck, to: hand, count: 50}]]", "cannot-draw", "draw"),
        ("phases: [do: [draw: {from: deck, to: hand}]]" + ENDS, "cannot-draw", "draw"),
        ("phases: [do: [choose: {from: hand}]]" + ENDS, "no-option", "choose"),
        ("phases: [do: [act: x]]\nactions: {x: {when: turn < 4}}" + ENDS, "no-option", "act"),
        ("phases: [do: [add: {a: 2}]]\nendings: {won: {when: a == 7}}", "never-ends", "endings"),
        ("phases: [do: [{while: a < 1, do: [set: {a: 0}]}]]" + ENDS, "never-ends", "while"),
        ("phases: [do: [roll: {die: d6, count: turn}]]" + ENDS, "too-few-dice", "roll"),
        (
            "players: 2-5\nphases: [do: [draw: {from: deck, to: hand}]]\n"
            "endings: {over: {when: turn == players | length}}",
            "cannot-draw",
            "draw",
        ),
    ],
)
def test_a_fault_in_play_has_its_command_and_a_seed_that_replays_it(
    text, code, place, rules, check, cli
):
    folder = rules(ZONES + text)
    (found,) = check(folder)
    assert found["code"] == code
    assert typed_at(folder, found).startswith(place)
    seed = re.match(r"with seed (\d+), ", found["message"])[1]
    flags = shlex.split(found["hint"].partition("simulate with ")[2])
    assert flags[:2] == ["--replay", seed]
    if found["severity"] == "error" and "phases" in text:
        assert found["message"] in cli("simulate", folder, *flags).stderr


PURSE = "tokens: {coins: {entries: [{name: Penny, count: 5}, {name: Crown, count: %d}]}}"


@pytest.mark.parametrize(
    ("counters", "pieces", "need"),
    [
        ("gold: {marker: coin}", COINS, 9),
        ("gold: {marker: old_coin}", COINS.replace("coin", "old-coin"), 9),
        ("gold: {marker: coins}", PURSE % 3, 9),
        ("gold: {marker: coins}", PURSE % 4, None),
        ("gold: {marker: coins}, debt: {marker: crown, start: 2}", PURSE % 4, 11),
    ],
)
def test_a_counter_may_need_more_markers_than_the_box_has(rules, check, counters, pieces, need):
    text = f"counters: {{{counters}}}\nphases: [do: [add: {{gold: 1}}]]" + ENDS
    found = [(it["code"], f"needs {need} " in it["message"]) for it in check(rules(text, pieces))]
    assert found == [("too-few-copies", True)] * bool(need)


@pytest.mark.parametrize(
    ("contents", "marker", "enough"),
    [
        ("coins: any", "penny", True),
        ("coins: any", "coins", True),
        ("penny: any, crown: 1", "penny", True),
        ("coins.penny: any, crown: 1", "coins", True),
        ("coins.penny: any, crown: 1", "crown", False),
        ("coins: any, crown: 1", "crown", False),
        ("coins: 6", "penny", False),
    ],
)
def test_any_for_a_set_holds_for_each_piece_with_no_count_of_its_own(
    rules, check, contents, marker, enough
):
    text = f"contents: {{{contents}}}\ncounters: {{gold: {{marker: {marker}}}}}\n"
    found = check(rules(text + "phases: [do: [add: {gold: 1}]]" + ENDS, PURSE % 1))
    assert [it["code"] for it in found] == ["too-few-copies"] * (not enough)


@pytest.mark.parametrize(
    ("starts", "command"),
    [
        ("[]", "place: {penny: pot}"),
        ("[coins]", "place: {penny: pot}"),
        ("{penny: 300}", "draw: {from: bank, to: pot}"),
    ],
)
def test_play_does_not_run_out_of_a_set_that_is_any(rules, check, simulate, starts, command):
    text = f"contents: {{coins: any}}\nzones: {{pot: {{}}, bank: {{starts: {starts}}}}}\n"
    folder = rules(f"{text}phases: [do: [{command}]]{ENDS}", PURSE % 1)
    assert check(folder) == []
    assert simulate(folder, "--games", 1)["most"]["coins.penny"] == {"most": 9, "box": "any"}


def test_a_bag_keeps_the_printed_mix_of_a_set_that_is_any(holds):
    text = """
    contents: {coins: any}
    zones: {bag: {starts: [coins]}, pot: {}}
    phases: [do: [draw: {from: bag, to: pot}]]
    endings:
      ok: {when: "turn == 1 and (bag | length) + (pot | length) == 6"}
      late: {when: turn == 2}
    """
    holds(text, pieces=PURSE % 1)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Gain +20 gold.", ["20"]),
        ("+20", ["20"]),
        ("获得20金币", ["20"]),
        ("Gain 2 gold, up to 9, and 5 more with a d20.", []),
        ("Gain {{ pay * 10 }} gold.", []),
    ],
)
def test_a_typed_number_must_be_in_the_data_the_commands_or_the_constants(
    text, numbers, rules, check
):
    card = f"{{name: Level 7, pay: 2, text: '{text}', effects: {{do: [add: {{a: pay + 5}}]}}}}"
    found = check(
        rules(
            "counters: {a: rules.most}\nconstants: {most: 9}", f"decks: {{d: {{cards: [{card}]}}}}"
        )
    )
    said = [it["message"] for it in found if it["code"] == "number-not-in-rules"]
    assert re.findall(r"\d+", " ".join(said)) == numbers


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("add: {score: pot}", "add: {score: pot + 1}", "score ends as 46, not 45"),
        ("face == 1", "face == 4", "the rules never roll this die"),
        ("when: pot > 0", "when: pot > 15", '"hold" is not an option here|more dice'),
        ("goal: 100", "goal: 40", 'the game ends in "won", but it names no ending'),
    ],
)
def test_a_changed_rule_fails_its_example(old, new, message, game, check):
    text = (ROOT / "components/examples/pig/game.yaml").read_text()
    assert old in text
    (found,) = [it for it in check(game(text.replace(old, new))) if it["severity"] == "error"]
    assert found["code"] == "example-failed"
    assert re.search(message, found["message"])


def test_the_rulebook_shows_the_board_before_and_after_the_play(build):
    import pdfplumber

    kit = build(
        """
        markers: {boat: {name: Skiff, size: 20, stays: true}}
        boards:
          bay:
            size: [120, 40]
            grid: {columns: 3, rows: 1, size: 36, holds: [boat]}
            tracks: {course: [a1, b1, c1]}
        rules:
          counters: {miles: {name: miles}}
          phases: [{text: Sail on., do: [advance: {by: 2, along: course}, add: {miles: 2}]}]
          setup: [{text: Launch., do: [place: {boat: a1}]}]
          endings: {home: {name: Harbour, text: Home., when: c1}}
          examples: [{id: gust, text: A gust., position: {a1: boat}, ending: home}]
        rulebook: book.md
        """,
        "--only",
        "rulebook",
        files={"book.md": "## Sailing\n\n{{ example('gust') }}\n"},
    )
    with pdfplumber.open(kit.out / "rulebook/rulebook.pdf") as pdf:
        (page,) = [page for page in pdf.pages if "A gust" in page.extract_text()]
        assert "Miles 0 2 The game ends: Harbour." in " ".join(page.extract_text().split())
        words = [it for it in page.extract_words() if it["text"] == "Skiff"]
    # Each of the six spaces prints what it holds, along the bottom. The boat lies above that.
    spaces = sorted(it["x0"] for it in sorted(words, key=lambda it: it["top"])[2:])
    boats = sorted(it["x0"] for it in sorted(words, key=lambda it: it["top"])[:2])
    assert len(spaces) == 6
    assert boats == pytest.approx([spaces[0], spaces[-1]], abs=10)


def test_a_game_with_no_commands_loads_none_of_this(game):
    folder = game("decks: {d: {cards: [A]}}\nrules: {phases: [{name: Dawn, text: Draw.}]}")
    code = "import sys, punchboard; punchboard.check(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, folder], text=True).split()
    assert "punchboard.checks.rules" in loaded
    assert [name for name in loaded if name.startswith("punchboard.play")] == []


@pytest.mark.parametrize(("typed", "hint"), [("yes", "write true"), ("len(deck)", "| length")])
def test_a_habit_from_another_language_gets_its_spelling(typed, hint, rules, check):
    (found,) = check(rules(f"{ZONES}phases: [do: [set: {{a: {typed}}}]]{ENDS}"))
    assert found["hint"].endswith(hint)
