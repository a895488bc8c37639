"""One YAML file, read so that every key can be traced to its line."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from crew.errors import ConfigError

Key = tuple[str | int, ...]
_Loader: type[yaml.SafeLoader] = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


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
            data = yaml.load(text, _Loader)
        except yaml.YAMLError as error:
            raise ConfigError(describe_error(path, text, error)) from None
        if root is None or data is None:
            return file
        if not isinstance(data, dict):
            raise ConfigError(f"{path}:1: expected `key: value` lines at the top level.")
        file.data = data
        file._note_lines(root, ())
        return file

    def without(self, defaults: dict[str, Any]) -> "YamlFile":
        """The file less the keys that only repeat `defaults`."""
        data = _differences(self.data, defaults)
        return YamlFile(self.path, data, {key: line for key, line in self.lines.items() if _has(data, key)})

    def _note_lines(self, node: yaml.Node, parent: Key) -> None:
        if len(parent) > 12:
            raise ConfigError(f"{self.path}:{node.start_mark.line + 1}: nested too deeply. Remove the alias.")
        if isinstance(node, yaml.SequenceNode):
            for index, item in enumerate(node.value):
                self.lines[*parent, index] = item.start_mark.line + 1
                self._note_lines(item, (*parent, index))
        elif isinstance(node, yaml.MappingNode):
            for name, value in node.value:
                key, line = (*parent, str(name.value)), name.start_mark.line + 1
                if key in self.lines:
                    raise ConfigError(
                        f"{self.path}:{line}: `{name.value}` is already set on line {self.lines[key]}. "
                        "Keep one of the two."
                    )
                self.lines[key] = line
                self._note_lines(value, key)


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
    # Notepad saves as UTF-16 or, on a Chinese system, as GBK.
    for encoding in ["utf-16"] if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else ["utf-8-sig", "gb18030"]:
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise ConfigError(f"{path} is not UTF-8 text. Save it as UTF-8.")


def describe_error(path: Path, text: str, error: yaml.YAMLError) -> str:
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        return f"{path} is not valid YAML: {' '.join(str(error).split())}. Remove that character."
    lines = text.splitlines()
    line = lines[mark.line] if mark.line < len(lines) else ""
    if "\t" in line[: mark.column + 1]:
        return f"{path}:{mark.line + 1}: a tab is used for indentation. Use spaces."
    return (
        f"{path}:{mark.line + 1}: {getattr(error, 'problem', 'invalid YAML')}. Check the indentation, "
        "and put text that holds a colon or starts with a brace in quotes."
    )
