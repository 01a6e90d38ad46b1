"""Lists what a build can be asked for. The command line's flags have the same names."""

from pathlib import Path
from typing import Literal

from punchboard.frozen import frozen
from punchboard.pipeline.outputs import DEFAULT_OUTPUTS, OUTPUTS

Backs = Literal["long-edge", "short-edge", "fold", "none"]
Cutter = Literal["silhouette", "silhouette-alpha", "cricut", "laser"]
Ink = Literal["full", "low"]
Look = Literal["modern", "full-art", "classic", "plain", "playing-card"]
PdfX = Literal["4", "1a"]
Machine = Literal["lightburn", "glowforge", "epilog", "trotec"]


@frozen(kw_only=True)
class Options:
    """Options are the settings of one run. Lengths are in mm."""

    only: tuple[str, ...] = ()
    lang: str | None = None
    strict: bool = False
    root: Path | None = None
    pieces: tuple[str, ...] = ()
    changed_since: Path | None = None
    look: Look | None = None  # of the cards that have no layout

    # How to read a bare spreadsheet
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # 0 says that there is none
    name_column: str | None = None
    count_column: str | None = None
    card_size: tuple[float, float] | None = None

    # Paper
    paper: tuple[float, float] = (210.0, 297.0)
    margin: float = 5.0
    gap: float = 0.0
    bleed: float = 0.0
    backs: Backs = "long-edge"
    back_offset: tuple[float, float] = (0.0, 0.0)
    ink: Ink = "full"
    cutter: Cutter = "silhouette"

    # Pictures
    dpi: int = 300
    tts_base_url: str | None = None

    # A manufacturer's press
    icc: Path | None = None
    ink_limit: int = 300  # percent
    pdfx: PdfX = "4"
    punchboard: tuple[float, float] = (280.0, 280.0)
    backs_first: bool = False

    # Lasers and 3D printers
    kerf: float = 0.0
    bed: tuple[float, float] = (300.0, 200.0)
    bed_margin: float = 5.0
    spacing: float = 2.0
    machine: Machine = "lightburn"
    cut: tuple[str, ...] = ("templates", "markers")  # kinds, sets or ids
    thickness: float | None = None  # Only one that is given changes the room that boxes leave.

    @property
    def outputs(self) -> list[str]:
        """Lists the outputs to make, in the order in which they are registered."""
        return [name for name in OUTPUTS if name in (self.only or DEFAULT_OUTPUTS)]

    @property
    def one_language(self) -> str | None:
        """Returns the language asked for, unless that is all of them."""
        return None if self.lang == "all" else self.lang
