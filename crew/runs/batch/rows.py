"""A row of a batch file, and the names that its columns go by."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from crew.errors import ConfigError
from crew.sources.formats.plain import printable
from crew.text.words import estimate_tokens

T = TypeVar("T")
Say = Callable[[str], None]

MOST_TOPICS = 100_000
SETTINGS = ("domain", "depth", "style", "language")
_NAMES = {
    "topic": "topic topics researchtopic researchtopics subject thema sujet tema "
    "主题 主題 研究主题 研究主題 题目 題目 课题 課題 研究课题 话题 話題 选题",
    "prompt": "prompt prompts question questions researchquestion researchquestions query queries "
    "问题 問題 研究问题 提示词",
    "domain": "domain 领域 領域",
    "depth": "depth 深度 研究深度",
    "style": "style 风格 風格 样式 樣式",
    "language": "language lang 语言 語言",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}


@dataclass(frozen=True, slots=True)
class Row:
    where: str
    """Such as `line 3`."""
    topic: str
    settings: Mapping[str, str] = field(default_factory=dict)


def role_of(heading: str) -> str | None:
    """`topic`, `prompt`, one of SETTINGS, or None for a column that is not ours."""
    if len(heading) > 40:
        return None
    name = unicodedata.normalize("NFKC", heading).casefold()
    return _ROLES.get(re.sub(r"\(.*\)|[\W_]", "", name))


def names_topic(heading: str) -> bool:
    return role_of(heading) in ("topic", "prompt")


def cleaned(cell: str) -> str:
    """A paragraph keeps its line breaks."""
    text = printable(re.sub(r"\r\n?|\v", "\n", cell)).replace("\xa0", " ")
    return unicodedata.normalize("NFC", text).strip()


def limited(items: Iterable[T], place: str, spare: int = 0) -> list[T]:
    """Stops reading at the limit, so that the refusal is quick."""
    taken = list(islice(items, MOST_TOPICS + spare + 1))
    if len(taken) > MOST_TOPICS + spare:
        raise ConfigError(f"{place} holds more than {MOST_TOPICS:,} topics. Split it into smaller files.")
    return taken


def topic_column(columns: Mapping[str, Sequence[str]], place: str, say: Say) -> str:
    """Which of these columns holds the topics. Beside prompts, `topic` is a category."""
    filled = {name: cells for name, column in columns.items() if (cells := [c for c in column[:500] if c])}
    if len(filled) <= 1:
        return next(iter(filled or columns))
    length = {name: sum(map(estimate_tokens, cells)) / len(cells) for name, cells in filled.items()}
    prompts = [name for name in filled if role_of(name) == "prompt"]
    if len(prompts) == 1 and max(length, key=length.__getitem__) == prompts[0]:
        others = listed(name for name in filled if name != prompts[0])
        say(f"The topics are taken from `{prompts[0]}`, not from the shorter {others}.")
        return prompts[0]
    raise ConfigError(f"{place} has more than one column of topics: {listed(filled)}. Rename all but one.")


def listed(names: Iterable[str], form: str = "`{}`") -> str:
    names = list(names)
    shown = ", ".join(form.format(" ".join(name.split())[:40]) for name in names[:8])
    return shown if len(names) <= 8 else f"{shown} and {len(names) - 8:,} more"


def say_unused(names: Iterable[str], say: Say) -> None:
    if unused := [name for name in dict.fromkeys(names) if name and not role_of(name)]:
        say(f"Not used: {listed(unused)}. A topic's settings are {', '.join(SETTINGS)}.")
