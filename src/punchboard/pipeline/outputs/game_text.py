"""Gives the printed outputs the game's name, credits and fonts."""

from pathlib import Path

from punchboard.diagnostics import Fault, Location, Report
from punchboard.model.values import Words
from punchboard.paper.kit_info import KitInfo
from punchboard.paper.labels import LabelWriter
from punchboard.pieces import DrawContext
from punchboard.pipeline.job import OutputJob
from punchboard.typeset import Typesetter


def label_writer(context: DrawContext) -> LabelWriter:
    return LabelWriter(context.typesetter, context.language, context.game.name.at)


def kit_info(job: OutputJob) -> KitInfo:
    context, game, options = job.context, job.context.game, job.options

    def text(words: Words | None) -> str:
        try:
            return context.spoken(words)
        except Fault as fault:
            job.report.fault(fault)
            return ""

    author, terms = game.credits(context.language)
    partial = "part" if options.pieces else ""
    return KitInfo(
        name=text(game.name),
        version=game.version,
        author=author,
        license=terms,
        description=text(game.description),
        sets={key: text(group.name) for key, group in game.sets.items()},
        supplied=[piece for piece in job.pieces if piece.copies and not piece.printed],
        lasered=[piece for piece in job.selected if piece.make == "laser"],
        withdrawn=job.withdrawn,
        partial="update" if options.changed_since else partial,
        covered=not game.bare,
    )


def default_label_writer(language: str) -> LabelWriter:
    """Returns a writer for a sheet that belongs to no game."""
    from punchboard.art.icons import Icons
    from punchboard.folder import Folder
    from punchboard.model.game import Game

    at, report = Location(""), Report()
    game = Game(id="", folder=Folder(Path()), name=Words("", at), at=at)
    return LabelWriter(Typesetter(game, language, Icons(game, report), report), language, at)
