"""Makes small changes to words that are shown to people."""


def capitalized(text: str) -> str:
    """Raises the first letter. Unlike `str.capitalize`, it leaves the others as they are."""
    return text[:1].upper() + text[1:]


def id_as_words(id: str) -> str:
    """Names a thing that has only an id: `first-player` is `First player`."""
    return capitalized(id.replace("-", " ").replace("_", " "))


def shortened(text: str, most: int) -> str:
    """Returns up to `most` characters, of which the last is `…` if any were cut."""
    return text if len(text) <= most else f"{text[: most - 1]}…"
