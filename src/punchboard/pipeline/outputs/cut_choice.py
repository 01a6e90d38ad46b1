"""Works out from `make` and `--cut` which pieces a laser or a 3D printer makes."""

from punchboard.diagnostics import did_you_mean
from punchboard.diagnostics.grouping import listed
from punchboard.drawing import DrawnPiece
from punchboard.drawing.piece import flat_parts
from punchboard.model.pieces import LASER_STOCK, Piece
from punchboard.pieces import KINDS
from punchboard.pipeline.job import OutputJob
from punchboard.pipeline.options import Options


def pieces_to_cut(job: OutputJob) -> list[DrawnPiece]:
    return flat_parts(piece for piece in job.selected if is_cut(piece, job.options))


def is_cut(piece: Piece | DrawnPiece, options: Options) -> bool:
    """A piece's `make` overrules the default choice. Only its own name overrules `make: print`."""
    if piece.make and options.cut == Options.cut:
        return piece.make != "print"
    kinds = () if piece.make == "print" else _kind_names(piece)
    return any(name in options.cut for name in (*kinds, piece.set, piece.id, piece.key))


def _kind_names(piece: Piece | DrawnPiece) -> tuple[str, ...]:
    traits = KINDS[piece.kind].traits
    return "all", traits.section, traits.plural


def check_choice(job: OutputJob, output: str) -> None:
    kinds = {name for it in KINDS.values() for name in (it.traits.section, it.traits.plural)}
    known = {*kinds, "all"}
    if not known.issuperset(job.options.cut):
        known |= {name for p in job.pieces for name in (p.set, p.id, p.key) if name}
    unknown = [name for name in job.options.cut if name not in known]
    for name in unknown:
        job.report.error(
            "unknown-part",
            f'--cut names "{name}", which is not a piece, set or kind of piece',
            hint=did_you_mean(name, known),
        )
    if job.options.cut != Options.cut and (ids := _only_printed(job)):
        job.report.note(f"--cut leaves out what is only printed: {ids}. Give each make: both.")
    elif output in job.options.only and not unknown and not pieces_to_cut(job):
        job.report.note(
            f"No {output} files: there are no {' or '.join(job.options.cut)} to make. "
            "Choose other pieces with --cut, such as --cut boards."
        )


def _only_printed(job: OutputJob) -> str:
    """Lists the sets and pieces that `--cut` asks for by their kind, but that are not cut."""
    asked, cut = set(job.options.cut), {piece.key for piece in pieces_to_cut(job)}
    left = [it for it in job.selected if it.key not in cut and asked.intersection(_kind_names(it))]
    return listed(dict.fromkeys(f'"{it.set or it.id}"' for it in left)) if left else ""


def thickness_of(piece: DrawnPiece, options: Options) -> float:
    return piece.construction.thickness if piece.construction else options.thickness or LASER_STOCK
