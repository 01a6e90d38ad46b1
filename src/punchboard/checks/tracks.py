"""Checks that each track moves, carries something, and has no gap."""

from collections.abc import Sequence
from functools import partial

from punchboard.diagnostics import Related, Report
from punchboard.rules.movement import Movement
from punchboard.rules.resolved import PieceOrSet, ResolvedRules, ResolvedTrack, overlap, title


def check_track(
    rules: ResolvedRules,
    track: ResolvedTrack,
    travellers: Sequence[PieceOrSet],
    movements: Sequence[Movement],
    report: Report,
) -> None:
    warning = partial(report.warning, subject=track.id)
    spaces = set()
    for space, at in track.spaces[1:] if track.is_ring else track.spaces:
        if space in spaces:
            message = f'track "{track.id}" runs through space "{space.id}" twice'
            hint = "name each space once; a ring ends with its first space"
            warning("track-repeats-space", message, at, hint=hint)
        spaces.add(space)
    arriving = [movement.thing for movement in movements if spaces & movement.reachable]
    carried = [thing for thing in travellers if any(overlap(thing, it) for it in arriving)]
    moved_at = rules.shifts.get((track, 1)) or rules.shifts.get((track, -1))
    if not moved_at:
        if carried and any(move.origin.kind != "setup" for move in rules.places + rules.removes):
            message = (
                f'{title(carried[0])} is put on track "{track.id}", but nothing moves it along'
            )
            hint = f"add advance: [{track.id}] to the step, row or action that moves it"
            warning("track-never-moves", message, track.at, hint=hint)
        return
    moved = Related("the track is moved here", moved_at)
    if not carried:
        what = travellers[0].key if travellers else "MARKER"
        start = track.spaces[0][0].id if track.spaces else "SPACE"
        message = f'the rules move what is on track "{track.id}", but nothing is ever on it'
        hint = f"let its spaces hold a marker, and put it there with place: {{{what}: {start}}}"
        warning("empty-track", message, track.at, hint=hint, related=[moved])
    for thing in carried:
        for space, at in track.spaces:
            if not space.room(thing):
                message = f'{title(thing)} travels track "{track.id}", '
                message += f'but space "{space.id}" does not hold it'
                hint = f"add {thing.key} to what the space holds"
                related = [Related("the track runs through it here", at), moved]
                warning("track-gap", message, space.at, hint=hint, related=related)
