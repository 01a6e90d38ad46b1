"""Holds the version, and finds the files that ship with Punchboard."""

import os
from functools import cache
from pathlib import Path

from punchboard.phrasing import capitalized

VERSION = "0.2.2"

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; an editable install finds it in the checkout.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

COMPONENTS = _DATA / "components"
TEMPLATES = _DATA / "templates"


def shipped_games(*, examples: bool = False) -> dict[str, Path]:
    """Returns the folder of each game that ships, by name, and of the small `examples` if asked."""
    homes = [COMPONENTS, COMPONENTS / "examples"] if examples else [COMPONENTS]
    # Every command starts with this, and `glob` would first compile its pattern.
    return {
        name: home / name
        for home in filter(os.path.isdir, homes)
        for name in sorted(os.listdir(home))
        if os.path.isfile(f"{home}/{name}/game.yaml")
    }


def base_language(tag: str) -> str:
    """`pt-BR` and `pt_BR` are both `pt`."""
    return tag.replace("_", "-").partition("-")[0].lower()


@cache
def language_name(code: str) -> str:
    """Returns a language's name in that language, or else its code."""
    import icu

    locale = icu.Locale(code.replace("-", "_")) if code.isascii() else icu.Locale("und")
    name: str = locale.getDisplayName(locale)
    known = locale.getLanguage() and locale.getDisplayLanguage(locale) != locale.getLanguage()
    return capitalized(name) if known else code


def how_to_install(package: str) -> str:
    return f"run `pip install {package}` or, with pipx, `pipx inject punchboard {package}`"


@cache
def stock_words(theme: str) -> dict[str, dict[str, str]]:
    """Reads the `words.yaml` of a folder under `templates/`."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    data = (TEMPLATES / theme / "words.yaml").read_bytes()
    words: dict[str, dict[str, str]] = yaml.load(data, loader)
    return words


def stock_phrases(theme: str, language: str) -> dict[str, str]:
    """Returns a theme's words in one language. English stands in for any that it lacks."""
    known = stock_words(theme)
    return known["en"] | known.get(base_language(language), {})
