"""The title and author that office programs store, less the ones that they make up."""

import re

from crew.sources.formats.plain import one_line

_NO_TITLE = re.compile(
    r"microsoft \w+ - .*|.*\.(?:docx?|pdf|dvi|tex|indd|qxd|pptx?|rtf)|\W*(?:untitled"
    r"|无标题|(?:word )?document|slide)\W*\d*",
    re.IGNORECASE,
)
_NO_AUTHOR = re.compile(
    r"admin\w*|.*\buser|owner|author|unknown|anonymous|python-docx|lenovo|dell|hp|pc|微软用户|.*用户",
    re.IGNORECASE,
)
_LONGEST_TITLE = 200


def title_in(value: str) -> str:
    title = one_line(value)
    return "" if len(title) > _LONGEST_TITLE or _NO_TITLE.fullmatch(title) else title


def authors_in(value: str) -> tuple[str, ...]:
    names = re.split(r"[;；、，]| and ", one_line(value))
    if all(" " in name.strip() for part in names for name in part.split(",")):  # not `Doe, Jane`
        names = [name for part in names for name in part.split(",")]
    return tuple(name for name in map(str.strip, names) if name and not _NO_AUTHOR.fullmatch(name))
