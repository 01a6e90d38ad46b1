"""A big build uses every core, gives the same bytes as on one, and leaves no process behind."""

import os
import signal
import subprocess
import sys

import pytest
from folders import contents

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs Linux and two cores"
)

# Each core draws the frame, the icon and the two backs anew, and one name is too long.
GAME = f"""
templates:
  bar: {{width: 20, path: [straight: 60]}}
decks:
  all: {{layout: a, back: b, cards: {[*(f"Card {n}" for n in range(309)), "Long " * 99]}}}
layouts:
  a:
    - rect: {{inset: 3, stroke: black}}
    - text: {{box: [5, 5, 50, 9], value: "{{{{ name }}}} :sword:"}}
  b: [text: {{inset: 5, value: "{{{{ name | length > 7 }}}}"}}]
"""
# This script has no `__main__` guard. It prints a dot for each process that it forks.
BUILD = """
import os, signal, sys, threading, time
import punchboard
os.register_at_fork(after_in_parent=lambda: os.write(1, b"."))
{}
punchboard.build(*sys.argv[1:], only="pdf,svg,laser,png", dpi=10)
assert [found.code for found in punchboard.check(sys.argv[1])] == ["text-overflow"]
"""
IN_A_WORKER = """
from punchboard.pipeline.outputs import svg
parent, real = os.getpid(), svg.write_svg
def write_svg(face, title, **more):
    if os.getpid() != parent and title == "Card 9":
        {}
    return real(face, title=title, **more)
svg.write_svg = write_svg
"""


def run(code, *args):
    """Returns only when every process that inherited the pipes has ended."""
    command = [sys.executable, "-c", code, *args]
    return subprocess.run(command, capture_output=True, start_new_session=True, timeout=120)


def test_the_bytes_are_the_same_however_the_work_is_shared(game, tmp_path):
    folder, kits = game(GAME), []
    for forks, prelude in (
        (False, "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"),
        (False, "threading.Thread(target=time.sleep, args=[999], daemon=True).start()"),
        (True, ""),
        (True, IN_A_WORKER.format("os.kill(os.getpid(), signal.SIGKILL)")),
    ):
        out = tmp_path / f"kit{len(kits)}"
        result = run(BUILD.format(prelude), folder, out)
        assert (result.returncode, result.stderr, bool(result.stdout)) == (0, b"", forks)
        kits.append(contents(out))
        assert kits[-1] == kits[0]


def test_shadows_that_workers_blur_lie_under_their_own_cards(game, tmp_path):
    folder = game(f"""
decks:
  all: {{layout: a, cards: {[f"Card {n}" for n in range(45)]}}}
layouts:
  a:
    - rect: {{box: [5, 60, 9, 9], fill: red, shadow: true}}
    - text: {{box: [5, 5, 50, 9], value: "{{{{ name }}}}", outline: red, shadow: true}}
    - text: {{box: [5, 25, 50, 9], value: "{{{{ name }}}}", opacity: 0.5, shadow: {{blur: 2}}}}
    - text: {{box: [5, 45, 50, 9], value: " ", shadow: true}}
""")
    program = """
import os, sys, punchboard
from punchboard.export.pdf import blur_queue
os.register_at_fork(after_in_parent=lambda: os.write(1, b"."))
{}
punchboard.build(*sys.argv[1:], only="pdf")
"""
    unqueued, queued = (
        run(program.format(prelude), folder, tmp_path / name)
        for name, prelude in (
            ("unqueued", "blur_queue.BlurQueue.ahead_of = lambda _, pages: pages"),
            ("queued", "blur_queue._PAGES = 3"),  # Workers blur three pages, and not the last.
        )
    )
    assert (unqueued.stderr, queued.stderr) == (b"", b"")
    assert len(queued.stdout) > len(unqueued.stdout)
    assert contents(tmp_path / "queued") == contents(tmp_path / "unqueued")


@pytest.mark.parametrize(
    ("action", "code", "said"),
    [
        ("os.killpg(0, signal.SIGINT)", 130, b"Stopped. No file was left half-written."),
        ("os.kill(parent, signal.SIGKILL)", -signal.SIGKILL, b""),
    ],
    ids=["ctrl-c", "kill"],
)
def test_a_build_that_is_stopped_takes_its_busy_workers_with_it(game, tmp_path, action, code, said):
    prelude = "import os, signal, time" + IN_A_WORKER.format(f"{action}; time.sleep(150)")
    program, out = f"{prelude}from punchboard.cli import main; main()", tmp_path / "out"
    result = run(program, "build", game(GAME), "--only", "svg", "-o", out)
    assert (result.returncode, result.stderr.strip()) == (code, said)
    assert not list(out.glob("[!.]*"))
    assert out.exists() == (code != 130)


# The first process that a command forks is the one that tells the encodings of its files.
FIRST_WORKER = """
import os, signal, sys
forks = []
os.register_at_fork(before=lambda: forks.append(1), after_in_child=lambda: forks == [1] and {})
from punchboard.cli import main
try:
    main()
finally:
    print("chardet" in sys.modules, end="")
"""


@pytest.mark.parametrize(
    ("action", "loads_chardet"), [("None", b"False"), ("os.kill(os.getpid(), 9)", b"True")]
)
def test_a_long_list_is_decoded_by_a_worker_or_else_without_it(tmp_path, action, loads_chardet):
    rows = "".join(f"Старый мост {n},Возьмите две карты из колоды.{' ' * 999}\n" for n in range(99))
    (cards := tmp_path / "cards.csv").write_bytes(f"name,text\n{rows}".encode("cp1251"))
    result = run(FIRST_WORKER.format(action), "check", cards)
    assert (result.returncode, result.stderr) == (0, b"")
    assert 'read as cp1251, which gives "Старый"' in result.stdout.decode()
    assert result.stdout.endswith(loads_chardet)
