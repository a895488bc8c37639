"""The rows of a batch file. JSON and YAML hold texts or mappings, perhaps in a list under `topics`."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import yaml

from crew.errors import ConfigError
from crew.runs.lists import place_of, read_bytes, text_of
from crew.runs.tables import MOST_ROWS, Columns, ListReader, Row, Say, listed
from crew.settings.yaml_file import describe_error
from crew.sources.formats.cells import OLD_OFFICE, ZIP, cleaned

Entry = tuple[str, Any]
_TOPICS = Columns(
    item="topic",
    headings={
        "topic": "(research)?topics?|subject|thema|sujet|tema"
        "|(研究)?主[题題]|[题題]目|课题|課題|研究课题|话题|話題|选题",
        "prompt": "prompts?|(research)?questions?|query|queries|问题|問題|研究问题|提示词",
        "domain": "domain|领域|領域",
        "depth": "depth|(研究)?深度",
        "style": "style|风格|風格|样式|樣式",
        "language": "language|lang|语言|語言",
    },
    examples="`topic`, `prompt` or `主题`",
    settings=("domain", "depth", "style", "language"),
)
_MEGABYTES = 50
_ADVICE = "Give text with a topic a line, CSV, TSV, XLSX, YAML or JSON Lines."
_MARKUP = re.compile(r"\s*(?:\{\\rtf|<\?xml|<!doctype|<html|<table)", re.IGNORECASE)
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')
_YAML = re.compile(r"(?:#.*\n|---\n|\s)*+(?:topics: *\n\s*- |- +(?:topic|prompt): )")
_DEEPEST = 20
_BETWEEN = re.compile(r"(?:[\s,\ufeff\x1a]+|(?:#|//).*)*+")
_Loader: type[yaml.SafeLoader] = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _TextLoader(_Loader):  # type: ignore[valid-type, misc]
    """`no` and `1.10` stay as they were typed."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in _Loader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:  # the later would silently replace the earlier
                raise yaml.MarkedYAMLError(problem=f"`{name}` is set twice", problem_mark=key.start_mark)
            seen.add(name)
        return super().construct_mapping(node, deep)


def read_rows(name: str, say: Say) -> list[Row]:
    """`name` is a path, or - for standard input. `say` hears of whatever is passed over or guessed."""
    reader = ListReader(_TOPICS, place_of(name), say)
    data = read_bytes(name, _MEGABYTES, _ADVICE)
    if data.startswith((ZIP, OLD_OFFICE)):
        rows = reader.read_workbook(data)
    else:
        rows = _read_text(text_of(data, reader.place, _ADVICE), Path(name).suffix.lower(), reader)
    if not rows:
        raise ConfigError(f"{reader.place} holds no topics. Write one topic a line.")
    return reader.limited(rows)


def _read_text(text: str, suffix: str, reader: ListReader) -> list[Row]:
    text = _FENCE.sub("", text).replace("\xa0", " ")  # pasted from a chat or a web page
    if _MARKUP.match(text):
        raise ConfigError(f"{reader.place} is rich text, HTML or XML. {_ADVICE}")
    if suffix in (".yaml", ".yml") or _YAML.match(text):
        values = _yaml_values(text, reader)
    elif suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(text):
        values = _json_values(text, reader.place)
    else:
        return reader.read_text(text, suffix)
    return _rows(reader.limited(_entries(values, reader.place)), reader)


def _yaml_values(text: str, reader: ListReader) -> Iterator[Entry]:
    place = reader.place
    try:
        _refuse_excess(text, reader)
        documents = [document for document in yaml.load_all(text, _TextLoader) if document is not None]
    except yaml.YAMLError as error:
        raise ConfigError(describe_error(Path(place), text, error)) from None
    if "\n" in text.strip() and any(isinstance(document, str) for document in documents):
        raise ConfigError(f"{place} is not a YAML list. Start each topic with `- `, or name the file .txt.")
    return ((f"document {number}", document) for number, document in enumerate(documents, 1))


def _json_values(text: str, place: str) -> Iterator[Entry]:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
    line, start, end = 1, 0, 0
    while (gap := _BETWEEN.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            where = f"line {line}" if text[start] == "{" else f"line {error.lineno}"
            raise ConfigError(
                f'{place}, {where}, is not valid JSON: {error.msg}. Write each topic as {{"topic": "…"}}.'
            ) from None
        except RecursionError:
            raise _too_deep(place) from None
        yield f"line {line}", value


def _refuse_excess(text: str, reader: ListReader) -> None:
    """Refuse too many items or too deep nesting before loading, which would be slow or crash."""
    items = [0]
    for event in yaml.parse(text, _Loader):
        items[-1] += isinstance(event, yaml.NodeEvent)
        if items[-1] > MOST_ROWS:
            reader.limited(range(items[-1]))
        if isinstance(event, yaml.CollectionStartEvent):
            items.append(0)
        elif isinstance(event, yaml.CollectionEndEvent):
            items.pop()
        if len(items) > _DEEPEST:
            raise _too_deep(reader.place)


def _too_deep(place: str) -> ConfigError:
    return ConfigError(f"{place} is nested too deeply. Give a plain list of topics.")


def _entries(values: Iterable[Entry], place: str) -> Iterator[Entry]:
    for where, value in values:
        shared: dict[str, Any] = {}
        if isinstance(value, dict) and (key := _list_key(value, place)):
            defaults = value["defaults"] if isinstance(value.get("defaults"), dict) else {}
            shared = {
                name: each
                for name, each in (value | defaults).items()
                if _TOPICS.role_of(str(name)) in _TOPICS.settings
            }
            value = value[key]
        items = [(where, value)]
        if isinstance(value, list):
            items = [(f"item {number}", item) for number, item in enumerate(value[: MOST_ROWS + 1], 1)]
        for at, item in items:
            if item not in (None, "", {}):
                yield at, shared | (item if isinstance(item, dict) else {"": item})


def _list_key(mapping: dict[Any, Any], place: str) -> Any:
    """The key of the list of topics, unless the mapping is itself a topic."""
    lists = [key for key, value in mapping.items() if isinstance(value, list)]
    named = [key for key in mapping if _TOPICS.names_items(str(key))]
    found = [key for key in lists if key in named] if named else lists
    if len(found) > 1:
        raise ConfigError(f"{place} has several lists: {listed(map(str, found))}. Name only one `topics`.")
    return found[0] if found else None


def _rows(entries: list[Entry], reader: ListReader) -> list[Row]:
    roles = {
        key: _TOPICS.role_of(str(key)) for key in dict.fromkeys(key for _, entry in entries for key in entry)
    }
    topic_keys = {key for key, role in roles.items() if role in ("topic", "prompt") or key == ""}
    chosen: dict[tuple[str, ...], str] = {}
    rows = []
    for where, entry in entries:
        at = f"{reader.place}, {where},"
        keys = tuple(key for key in entry if key in topic_keys)
        if not keys:
            raise ConfigError(
                f"{at} has no `topic`, only {listed(map(str, entry))}. "
                "Add one. In YAML, put a topic that holds a colon in quotes."
            )
        if keys not in chosen:
            sample = [entry, *(other for _, other in entries[:500])]
            columns = {key: [t for other in sample if isinstance(t := other.get(key), str)] for key in keys}
            chosen[keys] = reader.column_of_items(columns)
        settings = {
            role: text
            for key, value in entry.items()
            if (role := roles[key] or "") in _TOPICS.settings and (text := _text(value, role, at))
        }
        rows.append(Row(where, _text(entry[chosen[keys]], "topic", at), settings))
    reader.say_unused(map(str, roles))
    return rows


def _text(value: Any, name: str, at: str) -> str:
    if value is not None and not isinstance(value, str):
        raise ConfigError(f"{at} has a {name} that is not text. Put it in quotes.")
    return cleaned(value or "")
