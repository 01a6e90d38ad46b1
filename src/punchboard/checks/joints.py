"""Checks that each tab fits the notches and holes that it is declared to mate with."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from punchboard.diagnostics import Related, Report, did_you_mean
from punchboard.geometry import Box, Path, Size
from punchboard.model.game import Game
from punchboard.model.outline import Feature
from punchboard.model.pieces import Piece
from punchboard.model.values import Source
from punchboard.units import decimal, dimensions

if TYPE_CHECKING:
    from punchboard.pieces.shape import CutShape

_PLAY = 0.25  # mm a side, beyond the clearance, at which a joint is loose
_TOUCH = 0.005  # mm: a thinner overlap is rounding


class _JointHalf(NamedTuple):
    """This is a tab, notch or hole. A tab's anchor heads out of its piece, and a notch's in."""

    piece: Piece
    shape: CutShape
    anchor: str

    @property
    def feature(self) -> Feature:
        return self.shape.features[self.anchor]

    def __str__(self) -> str:
        return f'{self.feature.kind} "{self.anchor}" of "{self.piece.key}"'


def check_joints(game: Game, report: Report) -> None:
    # The pieces of a set share one outline, so one of them stands for all.
    owners = {name: group.pieces[0] for name, group in game.sets.items() if group.pieces}
    owners |= game.lone_pieces
    tabs = [(p, f) for p in owners.values() for f in p.outline.features if f.mates]
    if not tabs:
        return

    from punchboard.pieces.outline import cut_shape

    @cache
    def shape(piece: Piece) -> CutShape:
        return cut_shape(piece.outline, Report(), piece.key)  # drawing it reports its faults

    def ends(piece: Piece, feature: Feature) -> list[_JointHalf]:
        placed = shape(piece).features
        return [_JointHalf(piece, shape(piece), name) for name in placed if placed[name] is feature]

    for piece, feature in tabs:
        for mate in feature.mates:
            for other, notch, anchor in _notches(mate, owners, report):
                for socket in ends(other, notch):
                    if anchor in (None, socket.anchor):
                        for tab in ends(piece, feature):
                            if notch.kind == "hole":
                                _check_slot(tab, socket, report)
                            else:
                                _check_fit(tab, socket, mate, report)


def _notches(
    mate: Source, owners: dict[str, Piece], report: Report
) -> Iterator[tuple[Piece, Feature, str | None]]:
    """Yields the notches or holes that a name means, with the anchor if it names one of a pair."""
    name, _, wanted = (mate.text, "", "") if mate.text in owners else mate.text.rpartition(".")
    if name not in owners:
        name = name or wanted
        message = f'there is no piece "{name}" for this tab to mate with'
        report.error("unknown-mate", message, mate.at, hint=did_you_mean(name, owners))
        return
    piece = owners[name]
    notches = [feature for feature in piece.outline.features if feature.kind == "notch"]
    if wanted or not notches:  # a piece's name alone means its holes only if it has no notch
        notches += [feature for feature in piece.outline.features if feature.kind == "hole"]
    sides = {f"{n.id}-{s}": n for n in notches if n.side == "both" for s in ("left", "right")}
    meant = [notch for notch in notches if wanted in ("", notch.id)]
    if meant:
        yield from ((piece, notch, None) for notch in meant)
    elif wanted in sides:
        yield piece, sides[wanted], wanted
    else:
        report.error(
            "unknown-mate",
            f'"{name}" has no notch or hole' + (f' "{wanted}"' if wanted else " for this tab"),
            mate.at,
            hint=did_you_mean(wanted, [*(n.id for n in notches), *sides])
            or "give it a notch or a hole",
            related=[Related(f'"{name}" is here', piece.at)],
        )


def _check_fit(tab: _JointHalf, notch: _JointHalf, mate: Source, report: Report) -> None:
    from punchboard.geometry import polygons
    from punchboard.pieces.features import profile

    (width, depth), room, clearance = tab.feature.size, notch.feature.size, tab.feature.clearance
    related = [Related("the notch is here", notch.feature.at)]
    advice = (
        f"make the tab a {notch.feature.shape} {decimal(room.width - 2 * clearance)} mm wide and "
        f"at most {decimal(room.height)} mm deep, or change the notch"
    )
    docked = notch.shape.anchors[notch.anchor].matrix
    padded = profile(replace(tab.feature, size=Size(width + 2 * clearance, depth)))
    if not polygons.contains(profile(notch.feature), padded, _TOUCH):
        report.error(
            "joint-too-tight",
            f"{tab} ({_measures(tab.feature)}) does not fit {notch} ({_measures(notch.feature)}) "
            f"with {decimal(clearance)} mm clear on each side",
            tab.feature.at,
            hint=advice,
            related=related,
            subject=tab.piece.key,
        )
        return
    if (play := (room.width - width) / 2) > clearance + _PLAY:
        report.warning(
            "joint-too-loose",
            f"{tab} leaves {decimal(play)} mm on each side in {notch}, "
            f"though its clearance is {decimal(clearance)} mm",
            tab.feature.at,
            hint=advice,
            related=related,
            subject=tab.piece.key,
        )
    body = tab.shape.trim.transformed(tab.shape.anchors[tab.anchor].matrix.inverse().then(docked))
    overlap = polygons.intersection(body, notch.shape.trim)
    if polygons.offset(overlap, -max(clearance, _TOUCH) / 2):
        report.warning(
            "joint-blocked",
            f"{tab} cannot go all the way into {notch}: the pieces run into each other first",
            mate.at,
            hint="put the notch on a straight or on the outside of a bend, or make the piece "
            "narrower beside its tab",
            related=related,
            subject=tab.piece.key,
        )


def _check_slot(tab: _JointHalf, hole: _JointHalf, report: Report) -> None:
    """The tab stands at right angles to the hole's piece, so its thickness must fit too."""
    from punchboard.geometry import polygons
    from punchboard.pieces.features import hole_outline

    width, clearance = tab.feature.size.width, tab.feature.clearance
    thickness = tab.piece.stock.thickness  # it is checked only if the piece says what it is
    needed = Size(width + 2 * clearance, thickness + 2 * clearance if thickness else 3 * _TOUCH)
    plays = []
    for across, down in (needed, needed[::-1]):
        section = Path.rect(Box(-across / 2, -down / 2, across, down))
        if polygons.contains(hole_outline(hole.feature), section, _TOUCH):
            spare = hole.feature.size.width - across, hole.feature.size.height - down
            along = spare[across != needed.width]
            plays.append(max(spare) if thickness and hole.feature.shape == "rect" else along)
    sides = f"{decimal(width)} mm wide" + (f" and {decimal(thickness)} thick" if thickness else "")
    other = needed.height if thickness else min(hole.feature.size)
    hint = f"make the hole a rect of [{decimal(needed.width)}, {decimal(other)}], or change the tab"
    related = [Related("the hole is here", hole.feature.at)]
    at, subject, clear = tab.feature.at, tab.piece.key, f"{decimal(clearance)} mm"
    if not plays:
        size = dimensions(hole.feature.size, 3)
        message = f"{tab} ({sides}) does not fit {hole} ({size} mm) with {clear} clear on each side"
        report.error("joint-too-tight", message, at, hint=hint, related=related, subject=subject)
    elif min(plays) / 2 > _PLAY:
        play = decimal(min(plays) / 2 + clearance)
        message = f"{tab} leaves {play} mm on each side in {hole}, though its clearance is {clear}"
        report.warning("joint-too-loose", message, at, hint=hint, related=related, subject=subject)


def _measures(feature: Feature) -> str:
    width, depth = map(decimal, feature.size)
    return f"{feature.shape}, {width} mm wide and {depth} mm deep"
