import pytest
from rasters import rasterise

from punchboard.art import Icons, Pictures
from punchboard.diagnostics import Location, Report
from punchboard.folder import Folder
from punchboard.geometry import Box
from punchboard.model.game import Game
from punchboard.model.values import Source, Words

AT = Location("game.yaml", 3, 5)
SQUARE = Box(0, 0, 20, 20)


class Easel:
    def __init__(self, home):
        home.mkdir()
        self.home, self.report = home, Report()
        self.pictures = Pictures(Folder(home), self.report)

    def write(self, name, content):
        (self.home / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def place(self, name, content=None, fit="contain", box=SQUARE):
        if content is not None:
            self.write(name, content)
        return self.pictures.place(name, AT, box, fit)

    def icons(self, **files):
        for name, content in files.items():
            self.write(f"{name}.icon", content)
        own = {name: Source(f"{name}.icon", AT) for name in files}
        game = Game(id="test", folder=Folder(self.home), name=Words("Test", AT), icons=own, at=AT)
        return Icons(game, self.report)

    def pixels(self, items, area=SQUARE):
        """Drawn finer and scaled down, since the rasteriser snaps rectangles to whole pixels."""
        return rasterise(items, area, (800, 800)).reduce(4)

    @property
    def codes(self):
        return [found.code for found in self.report.diagnostics]


@pytest.fixture
def easel(tmp_path):
    return Easel(tmp_path / "game")
