"""One YAML file, read so that every key can be traced to its line."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from crew.errors import ConfigError
from crew.files import typed_text

Key = tuple[str | int, ...]
_Loader: type[yaml.SafeLoader] = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAG = "tag:yaml.org,2002:"
# What a Chinese input method, or text pasted from a web page, makes of a `key: value` line.
_MISTYPED = (
    (re.compile(r" *([a-z_][a-z_0-9]*) *："), "the colon is full-width. Type `: ` in its place."),
    (re.compile(r" *([a-z_]+):[^ \t/\\]"), "the colon needs a space after it. Type a plain one."),
    (re.compile(r" *[\u3000\xa0]\s*(\w+)[:：]"), "it is indented with a special space. Use plain spaces."),
)


@dataclass
class YamlFile:
    path: Path
    data: dict[str, Any] = field(default_factory=dict)
    lines: dict[Key, int] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "YamlFile":
        file, text = cls(path), _decode(path)
        try:
            root = yaml.compose(text, _Loader)
            if root is None:
                return file
            file._note_lines(root, (), text.split("\n"))
            data = yaml.constructor.SafeConstructor().construct_document(root)
        except yaml.YAMLError as error:
            raise ConfigError(
                _mistyped_before(path, text, error) or describe_error(path, text, error)
            ) from None
        except ValueError as error:
            raise ConfigError(f"{path}: a value cannot be read ({error}). Put it in quotes.") from None
        if not isinstance(data, dict | None):
            raise ConfigError(f"{path}:1: expected `key: value` lines at the top level.")
        file.data = data or {}
        return file

    def without(self, defaults: dict[str, Any]) -> "YamlFile":
        """The file less the keys that only repeat `defaults`."""
        return self._holding(_differences(self.data, defaults))

    def without_keys(self, keys: Collection[Key]) -> "YamlFile":
        return self._holding(_omit(self.data, keys, ()))

    def _holding(self, data: dict[str, Any]) -> "YamlFile":
        return YamlFile(self.path, data, {key: line for key, line in self.lines.items() if _has(data, key)})

    def _note_lines(self, node: yaml.Node, parent: Key, lines: list[str]) -> None:
        if len(parent) > 12:
            raise ConfigError(f"{self.path}:{node.start_mark.line + 1}: nested too deeply. Remove the alias.")
        if isinstance(node, yaml.SequenceNode):
            for index, item in enumerate(node.value):
                self._note_lines(item, (*parent, index), lines)
        elif isinstance(node, yaml.MappingNode):
            for name, value in node.value:
                key, line = (*parent, str(name.value)), name.start_mark.line + 1
                if key in self.lines:
                    raise ConfigError(
                        f"{self.path}:{line}: `{name.value}` is already set on line {self.lines[key]}. "
                        "Keep one of the two."
                    )
                self.lines[key] = line
                self._read_scalar(name, lines)
                if isinstance(name, yaml.ScalarNode) and name.value != "<<":
                    name.tag = f"{_TAG}str"
                self._note_lines(value, key, lines)
        else:
            self._read_scalar(node, lines)

    def _read_scalar(self, node: yaml.Node, lines: list[str]) -> None:
        if not isinstance(node, yaml.ScalarNode) or node.style or not node.value:
            return
        # Unquoted text swallows a mistyped `key: value` line.
        for problem in _mistyped(self.path, lines, range(node.start_mark.line, node.end_mark.line + 1)):
            raise ConfigError(problem)
        # As in YAML 1.2 and in editors, `no` is Norwegian and a date is text.
        is_word = node.tag == f"{_TAG}bool" and node.value.lower() not in ("true", "false")
        if is_word or node.tag == f"{_TAG}timestamp":
            node.tag = f"{_TAG}str"


def _mistyped(path: Path, lines: list[str], numbers: range) -> Iterator[str]:
    for number in numbers:
        for pattern, problem in _MISTYPED:
            if number < len(lines) and (match := pattern.match(lines[number])):
                yield f"{path}:{number + 1}: {match[1]}: {problem}"


def _mistyped_before(path: Path, text: str, error: yaml.YAMLError) -> str | None:
    """The parser stumbles only on a line after the mistyped one."""
    mark = getattr(error, "problem_mark", None)
    return next(_mistyped(path, text.split("\n"), range(mark.line if mark else -1, -1, -1)), None)


def _omit(data: Any, keys: Collection[Key], parent: Key) -> Any:
    if not isinstance(data, dict):
        return data
    return {
        key: _omit(value, keys, (*parent, key)) for key, value in data.items() if (*parent, key) not in keys
    }


def _differences(own: Any, default: Any) -> Any:
    if not (isinstance(own, dict) and isinstance(default, dict)):
        return own
    return {
        key: _differences(value, default.get(key))
        for key, value in own.items()
        if key not in default or value != default[key]
    }


def _has(data: Any, key: Key) -> bool:
    return not key or not isinstance(data, dict) or (key[0] in data and _has(data[key[0]], key[1:]))


def _decode(path: Path) -> str:
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}. Check the file's permissions.") from None
    text = typed_text(raw)
    if "\ufffd" in text and "\ufffd".encode() not in raw:
        raise ConfigError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return text


def describe_error(path: Path, text: str, error: yaml.YAMLError) -> str:
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        return f"{path} is not valid YAML: {' '.join(str(error).split())}. Remove that character."
    lines = text.splitlines()
    line = lines[mark.line] if mark.line < len(lines) else ""
    key = re.match(r"\s*(\w+):", line)
    if line.startswith("```"):
        return f"{path}:{mark.line + 1}: this line is Markdown, not YAML. Delete it."
    if "\t" in line[: mark.column + 1]:
        where = f" before `{key[1]}`" if key else ""
        return f"{path}:{mark.line + 1}: a tab is used for indentation{where}. Use spaces."
    opening = getattr(error, "context_mark", None)
    if opening and re.search("flow (sequence|mapping)|scanning a quoted", str(error)):
        return f"{path}:{opening.line + 1}: a bracket or quote opens here. Close it, or add a missing comma."
    place = f"{path}:{mark.line + 1}" + (f": {key[1]}" if key else "")
    return (
        f"{place}: {getattr(error, 'problem', 'invalid YAML').removeprefix('but ')}. Check the indentation, "
        "and put text that holds a colon or starts with a brace in quotes."
    )
