"""Placeholders in the YAML's texts."""

import re
from collections.abc import Mapping

EVERYWHERE = frozenset({"topic", "today", "language"})
_PLACEHOLDER = re.compile(r"\{([^\W\d][\w-]*)\}")


def placeholders(template: str) -> set[str]:
    return set(_PLACEHOLDER.findall(template))


def fill(template: str, values: Mapping[str, object]) -> str:
    """Fill in one pass, so that braces in a value, such as a page's text, are never expanded."""
    return _PLACEHOLDER.sub(lambda match: str(values[match[1]]), template)
