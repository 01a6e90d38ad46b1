"""The forms of single values: names, numbers, text and free data."""

import re
from collections.abc import Mapping

from punchboard import limits
from punchboard.diagnostics import Fault, Location, Related, closest
from punchboard.lazy import regex
from punchboard.model.tree import Items, Leaf, Node, Pairs
from punchboard.model.values import (
    Record,
    Scalar,
    Source,
    Translated,
    Value,
    Values,
    Words,
    field_name,
    scalar,
)
from punchboard.reading.forms import Context, Form, Reported, Schema, computable, listed, wrong

LANGUAGE_CODE = regex(r"[a-z]{2,3}(?:[-_][A-Za-z0-9]{2,8}){0,2}")
SCALAR: Schema = {"type": ["string", "number", "boolean"]}

_WHOLE = regex(r"\+?([0-9]{1,30})(?:[.,]0{1,2})?")
_RANGE = regex(r"([-−]?[0-9]{1,9}) *(?:[-–—]|\.\.) *([-−]?[0-9]{1,9})")
_FLAGS = {"true": True, "yes": True, "on": True, "1": True}
_FLAGS |= {"false": False, "no": False, "off": False, "0": False}


def per_language(schema: Schema) -> Schema:
    names = {"pattern": f"^{LANGUAGE_CODE.pattern}$"}
    return {"type": "object", "propertyNames": names, "additionalProperties": schema}


def leaf(node: Node, expected: str, hint: str | None = None) -> Leaf:
    if not isinstance(node, Leaf) or not node.text.strip():
        raise wrong(node, expected, hint)
    return node


def source(expected: str, hint: str | None = None) -> Form[Source]:
    return Form(lambda node, context: Source(*leaf(node, expected, hint)[:2]), SCALAR)


def whole_number(text: str) -> int | None:
    match = _WHOLE.fullmatch(text.strip())
    return int(match[1]) if match else None


def whole(least: int, limit: limits.Limit = limits.COPIES) -> Form[int]:
    def read(node: Node, context: Context) -> int:
        number = whole_number(node.text) if isinstance(node, Leaf) else None
        if number is None or number < least:
            raise wrong(node, f"a whole number, {least} or more", "write it in digits, such as 2")
        limit.check(number, node.at)
        return number

    schema = {"type": "integer", "minimum": least, "maximum": limit.most}
    return computable(Form(read, schema), str(max(least, 1)))


def _number(node: Node, context: Context) -> float:
    text = leaf(node, "a number").text.strip()
    value = scalar(re.sub(r" *(°|deg)$", "", text).replace(",", "."))
    if isinstance(value, str):
        raise wrong(node, "a number", "write it in digits, such as 45 or 1.5")
    return float(value)


def flag(text: str) -> bool | None:
    return _FLAGS.get(text.strip().lower())


def _flag(node: Node, context: Context) -> bool:
    if (value := flag(leaf(node, "true or false").text)) is None:
        raise wrong(node, "true or false")
    return value


def translated(texts: Mapping[str, Leaf], context: Context) -> Scalar | Translated:
    given = [
        (code, texts[code]) for code in context.languages if code in texts and texts[code].text
    ]
    if not given:
        return ""
    return Translated({code: scalar(t.text) for code, t in given}, {c: t.at for c, t in given})


def unknown_language(code: str, at: Location, context: Context) -> None:
    near = closest(code, context.languages) if context.may_hint() else None
    hint = f"the game's languages are {', '.join(context.languages)}"
    if near:
        hint = f'did you mean "{near}"?'
    elif LANGUAGE_CODE.fullmatch(code):
        hint = f"list it at the top: languages: [{', '.join(context.languages)}, {code}]"
    context.report.error(
        "unknown-language", f'"{code}" is not a language of this game', at, hint=hint
    )


def _translation(node: Pairs, context: Context) -> Scalar | Translated:
    texts = {}
    for code, child in node.values.items():
        if code not in context.languages:
            unknown_language(code, node.keys[code], context)
        elif isinstance(child, Leaf):
            texts[code] = child
        else:
            context.report.fault(wrong(child, "text", "put it in quotes"))
    return translated(texts, context)


def _words(node: Node, context: Context) -> Words:
    if isinstance(node, Items):
        raise wrong(node, "text", "put text that starts with [ in quotes")
    if isinstance(node, Leaf):
        return Words(scalar(node.text), node.at)
    value = _translation(node, context)
    if not isinstance(value, Translated):
        raise Reported
    return Words(value, node.at)


def _translated_text(node: Node, context: Context) -> str | Translated:
    value = _words(node, context).value
    return value if isinstance(value, Translated) else str(value)


def _is_translation(node: Pairs, context: Context) -> bool:
    """`{en: Oar, de: Ruder}` is one even where `de` is not listed, so that this is reported."""
    if not node.values or not all(isinstance(child, Leaf) for child in node.values.values()):
        return False
    others = [key for key in node.values if key not in context.languages]
    if not others:
        return True
    default = node.values.get(context.languages[0])
    worded = isinstance(default, Leaf) and isinstance(scalar(default.text), str)
    return worded and all(len(key) == 2 and key != "id" and key.isalpha() for key in others)


def free_value(node: Node, context: Context) -> Value:
    if isinstance(node, Leaf):
        return scalar(node.text)
    if isinstance(node, Items):
        values = Values(free_value(item, context) for item in node.items)
        values.places = tuple(item.at for item in node.items)
        return values
    if _is_translation(node, context):
        return _translation(node, context)
    return _record(node, context)


def _record(node: Node, context: Context) -> Record:
    if not isinstance(node, Pairs):
        raise wrong(node, "a mapping by name", "write name: value for each, with no dashes")
    values = {key: free_value(child, context) for key, child in node.values.items()}
    return Record(values, {key: child.at for key, child in node.values.items()})


def same_field(header: Source, first: Location, name: str) -> Fault:
    message = f'"{header.text}" is a second field called "{name}"'
    related = [Related("the first is here", first)]
    return Fault("duplicate-key", message, header.at, hint="rename one of them", related=related)


def _data(node: Node, context: Context) -> Record:
    """Like a card's fields, these are known by `field_name`."""
    typed = _record(node, context)
    places: dict[str, Location] = {}
    record = Record(places=places)
    for key, value in typed.items():
        name = field_name(key) or key
        if name in record:
            context.report.fault(same_field(Source(key, typed.places[key]), places[name], name))
        else:
            record[name], places[name] = value, typed.places[key]
    return record


def _spelled_out(node: Node, context: Context) -> tuple[Source, ...]:
    """Reads a value, a range such as `1-3`, or a list of those."""
    found: list[Source] = []
    for item in node.items if isinstance(node, Items) else (node,):
        text, at, _ = leaf(item, "a value, or a range such as 1-3")
        if match := _RANGE.fullmatch(text.strip()):
            low, high = (int(end.replace("−", "-")) for end in match.groups())
            if low > high:
                raise wrong(item, "a range from low to high", f"write {high}-{low}")
            limits.RANGE.check(len(found) + high - low + 1, at)
            context.generate(high - low + 1, at)
            found += (Source(str(number), at) for number in range(low, high + 1))
        else:
            found.append(Source(text, at))
    return tuple(found)


NAME = source("a name")
NAMES = listed(NAME, lone=True)
EXPRESSION = source("an expression", "put an expression that starts with [ or { in quotes")
COLOR = source("a colour", 'write it in quotes, such as "#17455c"')
FILE = source("a file's path").then(
    lambda typed, context: Source(context.folder.name(*typed), typed.at)
)
FILES = listed(FILE, lone=True)
TEXT = Form(lambda node, context: leaf(node, "plain text").text, SCALAR)
NUMBER = computable(Form(_number, {"type": ["number", "string"]}), "1")
FLAG = Form(_flag, {"enum": [True, False, "yes", "no"]})
COUNT = whole(0)
WORDS = Form(_words, {"anyOf": [SCALAR, per_language(SCALAR)]})
TRANSLATED_TEXT = Form(_translated_text, WORDS.schema)  # with no markup and no `{{ }}`
VALUE = Form(free_value, {})
RECORD = Form(_record, {"type": "object"})
DATA = Form(_data, {"type": "object"})
RANGE = Form(_spelled_out, {"anyOf": [SCALAR, {"type": "array", "items": SCALAR}]})
