"""The word lists beside this file, one file a language, as regular expressions."""

import re
from functools import cache
from importlib.resources import files

import yaml

from crew.text.scripts import traditional


def entries(language: str, name: str) -> list[str]:
    return _lists(language)[name]


def english(name: str) -> str:
    """Any entry of an English list, to build a larger expression with."""
    return _any_of(entries("en", name))


def chinese(name: str) -> str:
    return _any_of(entries("zh", name))


def either(name: str) -> str:
    """Any entry in either language. English ones match only as whole words."""
    return rf"(?:\b{english(name)}\b|{chinese(name)})"


def pattern(name: str) -> re.Pattern[str]:
    """Finds an entry in either language, whatever its case."""
    return re.compile(either(name), re.IGNORECASE)


def english_pattern(name: str) -> re.Pattern[str]:
    """For a list that only English needs."""
    return re.compile(rf"\b{english(name)}\b", re.IGNORECASE)


def _any_of(alternatives: list[str]) -> str:
    return "(?:" + "|".join(alternatives).replace("’", "['’]") + ")"


@cache
def _lists(language: str) -> dict[str, list[str]]:
    text = files(__name__).joinpath(f"{language}.yaml").read_text(encoding="utf-8")
    # The base loader makes nothing but strings, so "no" and "on" stay words.
    lists: dict[str, list[str]] = yaml.load(text, yaml.BaseLoader)
    if language == "zh":  # a list serves both scripts
        return {
            name: list(dict.fromkeys([*words, *map(traditional, words)])) for name, words in lists.items()
        }
    return lists
