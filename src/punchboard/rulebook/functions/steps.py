"""Lists the setup, phases, actions, endings and examples of the rules, and links to them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal

from punchboard.diagnostics import Fault
from punchboard.limits import BOOK_PARTS
from punchboard.model.play import PlayedExample
from punchboard.model.rules import Move, Step, Table
from punchboard.model.values import truthy
from punchboard.phrasing import id_as_words
from punchboard.rulebook import tree
from punchboard.rulebook.arguments import list_of, name_of, pick
from punchboard.rulebook.context import BookContext, bold, filled, joined, linked, paragraph
from punchboard.rulebook.functions.results import BlockResult, InlineResult
from punchboard.rulebook.tree import Blocks, ListEntry, Paragraph, Phrase, Phrases, anchor_of
from punchboard.rules.resolved import PieceOrSet


def setup(context: BookContext) -> BlockResult:
    return _listed("steps", (_entry(context, step) for step in context.game.rules.setup))


def phases(context: BookContext, brief: object = False) -> BlockResult:
    steps = context.game.rules.phases
    return _listed("steps", (_entry(context, step, "phase", brief=truthy(brief)) for step in steps))


def actions(context: BookContext, only: object = None, brief: object = False) -> BlockResult:
    return _terms(context, context.game.rules.actions, only, "action", truthy(brief))


def endings(context: BookContext, only: object = None) -> BlockResult:
    return _terms(context, context.game.rules.endings, only, "ending")


def example(
    context: BookContext,
    id: object,
    result: object = True,
    *,
    board: object = True,
    crop: object = None,
) -> BlockResult:
    examples = {each.id: each for each in context.game.rules.all_examples if each.id}
    chosen = pick(id, examples, "example")
    if isinstance(chosen, PlayedExample):
        from punchboard.rulebook.functions.played import played_example

        shows = {"result": truthy(result), "board": truthy(board)}
        return played_example(context, chosen, crop=crop, **shows)
    text, evaluator = context.translate(chosen.text), context.evaluator
    has_slot = "<result>" in tree.plain(text)
    if truthy(result) or has_slot:
        value = evaluator.expression(*chosen.that)(evaluator.scope(None))
        is_flag = isinstance(value, bool)
        shown = context.word("affirmative" if value else "negative") if is_flag else None
        if not has_slot:
            is_answer = is_flag or tree.plain(text).endswith("?")
            closing = (Phrase("<result>."),) if is_answer else context.word("makes")
            text = joined(filter(None, (text, closing)), " ")
        text = filled(text, result=bold(shown or context.value(value)))
    return BlockResult((tree.Callout("example", context.word("example"), paragraph(text)),))


def ref(context: BookContext, id: object, text: object = None) -> InlineResult:
    found = link_target(context, id)
    if isinstance(found, tuple):
        link, phrases = _rule_link(context, *found)
    else:
        link, phrases = "#" + anchor_of("piece", found.key), (Phrase(context.name(found)),)
        context.named[link] = found
    return InlineResult(linked(phrases if text is None else context.value(text), link))


def link_target(context: BookContext, id: object) -> PieceOrSet | tuple[str, str, Step | Table]:
    """Returns the piece or set with this id, or else the rule with its kind and id."""
    name = name_of(id, "what ref() links to")
    rules = {} if context.matches(name) else _rules(context)
    return rules.get(name) or context.find(name, rules)


def body(context: BookContext, step: Step, *, brief: bool = False) -> Blocks:
    """Returns what a step says. A step with no text gives its conditions and its effects."""
    context.spend(BOOK_PARTS, 1)
    sentences = chain(_conditions(context, step), _effects(context, step))
    blocks = paragraph(context.translate(step.text) or joined(sentences, " "))
    if brief:
        return blocks
    if step.steps:
        blocks += (tree.Listing("numbers", tuple(_entry(context, inner) for inner in step.steps)),)
    rules, effects = context.game.rules, step.effects
    leads: list[tuple[str, str, Sequence[str], Mapping[str, Step | Table]]] = [
        ("table", "table", [name for name, _ in effects.tables], rules.tables),
        ("action", "actions", [name for name, _ in effects.actions], _worded(rules.actions)),
    ]
    for kind, word, names, known in leads:
        links = [_rule_link(context, kind, name, known[name]) for name in names if name in known]
        if links:
            listed = joined(linked(phrases, link) for link, phrases in links)
            blocks += (Paragraph((Phrase(f"{context.words[word]}: "), *listed)),)
    return blocks


def _worded(steps: Mapping[str, Step]) -> dict[str, Step]:
    return {id: step for id, step in steps.items() if not step.is_procedure}


def _listed(style: Literal["steps", "terms"], entries: Iterable[ListEntry]) -> BlockResult:
    found = tuple(entries)
    if not found:
        hint = "add them under `rules`, or take this call out"
        raise Fault("broken-reference", "the rules have none of these to list", hint=hint)
    return BlockResult((tree.Listing(style, found),))


def _terms(
    context: BookContext, known: Mapping[str, Step], only: object, kind: str, brief: bool = False
) -> BlockResult:
    every = list(_worded(known) or known)
    names = every if only is None else [name_of(each, kind) for each in list_of(only)]
    steps = [pick(name, known, kind) for name in names]
    entries = [_entry(context, step, kind, brief) for step in steps]
    bare = [step for step, entry in zip(steps, entries, strict=True) if not entry.blocks]
    if not (context.game.rulebook and context.game.rulebook.chapters):
        # Rules may be written for the bots before they are for the players.
        bare = [step for step in bare if not step.effects.script]
    for step in () if brief else bare:
        message = f'{kind} "{step.id}" has no text, so the rulebook shows only its name'
        hint = "add text: with a sentence for the players"
        context.report.warning("rule-without-text", message, step.at, hint=hint, subject=step.id)
    return _listed("terms", entries)


def _entry(context: BookContext, step: Step, kind: str = "", brief: bool = False) -> ListEntry:
    id = step.id or ""
    blocks = body(context, step, brief=brief)
    title = context.translate(step.name) or (titled(id) if kind and id and not step.text else ())
    return ListEntry(blocks, title, anchor_of(kind, id) if kind and id else "")


def titled(id: str) -> Phrases:
    """Makes a name out of an id, for a thing that has no other."""
    return (Phrase(id_as_words(id)),)


def _rules(context: BookContext) -> dict[str, tuple[str, str, Step | Table]]:
    """Returns each rule that can be linked to, by its id and by `kind.id`."""
    rules = context.game.rules
    kinds: dict[str, Mapping[str, Step | Table]] = {
        "ending": rules.endings,
        "phase": {step.id: step for step in rules.phases if step.id},
        "action": rules.actions,
        "table": rules.tables,
    }
    return {
        name: (kind, id, rule)
        for kind, known in kinds.items()
        for id, rule in known.items()
        for name in (id, f"{kind}.{id}")
    }


def _rule_link(context: BookContext, kind: str, id: str, rule: Step | Table) -> tuple[str, Phrases]:
    link = "#" + anchor_of(kind, id)
    if isinstance(rule, Step) and rule.text:
        context.meanings[link] = context.translate(rule.text)
    return link, context.translate(rule.name) or titled(id)


def _conditions(context: BookContext, step: Step) -> Iterator[Phrases]:
    """Yields a sentence for each way in which an ending comes."""
    if step.emptied:
        yield filled(context.word("emptied"), deck=_piece_name(context, step.emptied.text))
    for move in step.reached:
        spaces = joined(_space_names(context, move), f" {context.words['or']} ")
        piece = _piece_name(context, move.what.text)
        yield filled(context.word("reached"), piece=piece, space=spaces)


def _effects(context: BookContext, step: Step) -> Iterator[Phrases]:
    effects = step.effects
    by_effect = {
        "remove": [_move(context, move) for move in effects.remove],
        "retreat": [titled(track) for track, _ in effects.retreat],
        "advance": [titled(track) for track, _ in effects.advance],
        "place": [_move(context, move) for move in effects.place],
        "make_roll": [_roll_name(context, name) for name, _ in effects.rolls],
    }
    for word, things in by_effect.items():
        if things:
            yield (Phrase(f"{context.words[word]}: "), *joined(things), Phrase("."))


def _move(context: BookContext, move: Move) -> Phrases:
    what, where = _piece_name(context, move.what.text), joined(_space_names(context, move))
    return (*what, Phrase(" ("), *where, Phrase(")")) if where else what


def _piece_name(context: BookContext, name: str) -> Phrases:
    return ref(context, name).phrases if len(context.matches(name)) == 1 else titled(name)


def _roll_name(context: BookContext, name: str) -> Phrases:
    known = context.game.rules.rolls.get(name) or context.game.dice.get(name)
    return context.translate(known.name if known else None) or titled(name)


def _space_names(context: BookContext, move: Move) -> Iterator[Phrases]:
    for name in move.spaces:
        board_id, _, id = name.text.rpartition(".")
        boards = (it for it in context.game.boards.values() if board_id in ("", it.id))
        words = next((board.spaces[id].name for board in boards if id in board.spaces), None)
        yield context.translate(words) or titled(id)
