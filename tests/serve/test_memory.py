"""What the workbench keeps of earlier saves, in a process that holds no other text."""

import json
import subprocess
import sys

GAME = """
fonts: {body: own.ttf}
decks:
  notes: {size: poker, layout: note, cards: [{name: Same, text: Same}, {name: New, text: TEXT}]}
layouts: {note: [{text: {inset: 5, value: "{{ text }}", size: 7}}]}
"""
SAVES = """
import json, pathlib, pickle, sys
from punchboard.drawing import font, walk, words
from punchboard.export.svg import write_svg
from punchboard.pipeline.options import Options
from punchboard.pipeline.source import locate
from punchboard.serve import memory, workbench
from punchboard.typeset.installed import STOCK, stock_family

workbench._PAUSE, memory._SPARE_WORDS = 0, 100
folder = pathlib.Path(sys.argv[1])
source = (folder / "game.yaml").read_text()
ttf = pathlib.Path(stock_family(next(iter(STOCK))).font(False, False).file.path).read_bytes()
bench = workbench.Workbench(locate(folder), Options(), len, read_only=False, flag_help={})
counts, first = [], None
for save in range(60):
    text = " ".join(f"w{save}x{n}" for n in range(30))
    (folder / "game.yaml").write_text(source.replace("TEXT", text))
    if save == 0 or save >= 30:
        (folder / "own.ttf").write_bytes(ttf + bytes(save))
    bench.redraw()
    assert not bench.view.diagnostics, bench.view.diagnostics
    pictures = [write_svg(piece.front) for piece in bench.view.shown.pieces]
    first = first or (bench.view.shown.pieces[1].front, pictures[1])
    counts.append((words.count(), font.file_count()))

# A drawing that is still held keeps its words, and the font as it was then.
held = [word for each in walk(first[0].items) for run in each.item.runs for word in run.words]
assert len(held) == 30 and all(a is b for a, b in zip(held, pickle.loads(pickle.dumps(held))))
assert write_svg(first[0]) == first[1]
print(json.dumps(counts))
"""


def test_the_words_and_fonts_of_earlier_saves_are_freed_unless_a_drawing_holds_them(game):
    output = subprocess.check_output([sys.executable, "-c", SAVES, game(GAME)], text=True)
    words, files = zip(*json.loads(output), strict=True)
    assert words[0] >= 30 and max(words) < 500  # of the 1,800 that were typed
    assert files[0] < max(files) <= files[0] + 15  # of the 30 that were saved
