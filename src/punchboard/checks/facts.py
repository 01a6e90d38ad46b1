"""The numbers, icons and references of a text, which each translation must keep."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from punchboard.diagnostics import Location, Related

AGREE = "make them agree; a number that comes from {{ rules.… }} cannot drift"

_TOKEN = re.compile(
    r"""(?P<skip>\\.|\{\#.*?\#\}|\{:[^}\n]*\}|\]\([^)\s]*\)|https?://\S+|^[ \t>]*\d+[.)][ ])
    |\{[{%](?P<code>.*?)[}%]\}
    |(?P<icon>:[^\W\d][\w-]*:)
    |(?P<sign>(?<![\w)}*])[-+−–](?=\d))?
     (?P<number>
       (?:[1-9]\d{0,2}(?P<gap>[, \xa0\u2009\u202f]|&nbsp;|&thinsp;)\d{3}(?:(?P=gap)\d{3})*(?!\d)
         |\d+)
       (?:[.,]\d+)?)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_FORMS = re.compile(r"\|\s*(?:plural|counted)\s*\([^()]*\)")
_REFERENCE = re.compile(
    r"""(?P<call>\b(?:ref|figure|table|odds|chance|example|card_index|put)\(\s*['"][^'"]*)['"]
    |'[^']*'|"[^"]*"|\|\s*\w+|\w+\s*=(?!=)
    |(?P<name>[^\W\d]\w*(?:\.\w+)*)(?P<called>\()?
    |(?P<number>\d+(?:\.\d+)?)""",
    re.VERBOSE,
)
_NUMERAL, _ICON = re.compile(r"−?[\d.]+"), re.compile(":.*:")
_SIGN = re.compile(r"(?<!\w)[-+−–](?=\d)")
_KEYWORDS = {"if", "else", "and", "or", "not", "in", "is", "true", "false", "none"}
_SPELLED = {
    "2": r"two|twice|both|second|pair|дв[аеуо]|об[ае]|втор|пар[аеуы]",
    "3": r"three|third|тр[иеёо]",
    "4": r"four|чет[ыв]",
    "5": r"five|fifth|пят",
    "6": r"six|шест",
    "7": r"seven|сем[ьие]|седьм",
    "8": r"eight|вос[еь]м",
    "9": r"nine|ninth|девят",
    "10": r"ten\b|tenth|десят",
    "0": r"zero|no\b|none|н[оу]л|нет",
}


class Fact(NamedTuple):
    text: str
    at: Location
    # `2 100` may be one number or two, and the other text decides. These are the two.
    parts: tuple[str, ...] = ()
    in_word: bool = False  # as the 6 of `d6`


def _references(code: str, chapter: bool) -> Iterator[str]:
    """A chapter may have names and sizes of its own. The forms of a noun are its language's."""
    for found in _REFERENCE.finditer(_FORMS.sub("", code)):
        name = found["name"]
        if found["call"]:
            yield re.sub(r"""\(\s*['"]""", "('", found["call"]) + "')"
        elif name and (name.startswith(("rules.", "game.")) or not (chapter or name in _KEYWORDS)):
            yield name.removeprefix("this.").replace("game.rules.", "rules.")
        elif (
            name
            and found["called"]
            and name in ("contents", "setup", "phases", "actions", "endings")
        ):
            yield f"{name}()"
        elif found["number"] and not chapter:
            yield found["number"]


def facts(text: str, at: Location, chapter: bool = False) -> list[Fact]:
    found, references = list[Fact](), set[str]()
    for token in _TOKEN.finditer(text):
        if chapter:
            start = token.start()
            line, column = text.count("\n", 0, start), start - text.rfind("\n", 0, start)
            length = len(token[0]) if token["number"] else 1
            place = Location(at.file, at.line + line, column, length)
        else:
            place = at
        if token["code"]:
            new = [
                it
                for it in dict.fromkeys(_references(token["code"], chapter))
                if it not in references
            ]
            references.update(new)
            found += (Fact(it, place) for it in new)
        elif token["icon"]:
            found.append(Fact(token["icon"], place))
        elif token["number"]:
            found.append(_number(token, place))
    return found


def _number(token: re.Match[str], at: Location) -> Fact:
    sign, gap, start = "−" * (token["sign"] not in (None, "+")), token["gap"], token.start()
    groups = token["number"].split(gap) if gap else [token["number"]]
    parts = f"{sign}{' '.join(groups)}".replace(",", ".").split()
    in_word = token.string[start - 1 : start].isalpha()
    return Fact("".join(parts), at, tuple(parts) if gap == " " else (), in_word)


def numbers(prose: str, at: Location) -> list[Fact]:
    """Those that stand alone, without signs: with expressions blanked, a dash looks like one."""
    unsigned = _SIGN.sub(" ", prose)
    found = facts(unsigned, at, chapter=True)
    return [fact for fact in found if _NUMERAL.fullmatch(fact.text) and not fact.in_word]


def _settled(one: Sequence[Fact], other: Sequence[Fact]) -> list[Fact]:
    """Digits parted by a space are several numbers if the other text has just the last group."""
    stated, found = {fact.text for fact in other}, list[Fact]()
    for fact in one:
        if fact.parts and fact.text not in stated and fact.parts[-1] in stated:
            found += (Fact(part, fact.at) for part in fact.parts)
        else:
            found.append(fact)
    return found


def _is_spelled(number: str, text: str) -> bool:
    """`a card` may stand for `1 card`, and `two` for `2`."""
    words = _SPELLED.get(number)
    return number == "1" or bool(words and re.search(rf"\b(?:{words})", text, re.IGNORECASE))


def _surplus(one: Sequence[Fact], other: Sequence[Fact], counted: bool) -> list[Fact]:
    left, found = Counter(fact.text for fact in other), []
    for fact in one:
        if left[fact.text] <= 0:
            found.append(fact)
        elif counted:
            left[fact.text] -= 1
    return found


def _exchanged(one: Sequence[Fact], other: Sequence[Fact]) -> Iterator[Fact]:
    """A number or icon in place of another, even if both texts have each of them elsewhere."""
    for kind in (_NUMERAL, _ICON):
        ours, theirs = ([it for it in side if kind.fullmatch(it.text)] for side in (one, other))
        counts = [Counter(it.text for it in side) for side in (ours, theirs)]
        more, fewer = counts[0] - counts[1], counts[1] - counts[0]
        if len(ours) == len(theirs):
            pairs = zip(ours, theirs, strict=True)
            yield from (it for it, instead in pairs if it.text in more and instead.text in fewer)


def differences(
    one: Sequence[Fact], other: Sequence[Fact], one_text: str, other_text: str, counted: bool
) -> tuple[list[Fact], list[Fact]]:
    """What only the one states, and what only the other. `counted` minds how often."""
    one, other = _settled(one, other), _settled(other, one)
    left, right = _surplus(one, other, counted), _surplus(other, one, counted)
    if not counted:
        left += (fact for fact in _exchanged(one, other) if fact not in left)
        right += (fact for fact in _exchanged(other, one) if fact not in right)
    return (
        _unexplained(left, right, other_text),
        _unexplained(right, left, one_text),
    )


def _unexplained(only: list[Fact], instead: list[Fact], other_text: str) -> list[Fact]:
    return only if instead else [fact for fact in only if not _is_spelled(fact.text, other_text)]


def described(
    found: tuple[list[Fact], list[Fact]], places: dict[str, Location]
) -> tuple[str, Location, Related]:
    """A message, its place and the other text's. `places` says where each language's begins."""
    sides = list(zip(places, found, strict=True))
    said = [
        f"only {code} has {', '.join(it.text for it in only[:5])}" for code, only in sides if only
    ]
    there, here = (only[0].at if only else places[code] for code, only in sides)
    message = f"the translations differ: {', and '.join(said)}"
    return message, here, Related(f"the {sides[0][0]} text is here", there)
