"""What is searched for, found and read."""

from __future__ import annotations

import hashlib
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from crew.dossier.kinds import (
    TOOL_SCHEME,
    Tier,
)


class Query(BaseModel):
    """One search."""

    model_config = ConfigDict(frozen=True)

    text: str
    avoid: tuple[str, ...] = ()
    """Publishers whose hits are unwanted, because a second source is sought."""
    kind: Literal["web", "papers", "code"] = "web"
    site: str | None = None
    """The only domain whose hits are wanted."""
    days: int | None = None
    """How many days old a hit may be."""


class Hit(BaseModel):
    """A search result. It points to a page, and is never evidence itself."""

    url: str
    title: str = ""
    snippet: str = ""
    publisher: str = ""
    tier: Tier = "ordinary"
    published: str | None = None
    backend: str = ""
    found_as: str | None = None
    """The address that the back end gave, where it is not the canonical `url`."""
    address: str | None = None
    """Where an agent's tool says that `text` is from. The `url` is then the tool's."""
    text: str | None = None
    """The whole page, where the back end delivers it with the hit."""
    authors: list[str] = []


class Document(BaseModel):
    """A text and where it comes from. Only `url` and `text` are needed."""

    url: str
    text: str
    title: str = ""
    publisher: str = ""
    tier: Tier = "ordinary"
    published: str | None = None
    """An ISO date, as exact as is known: 2024, 2024-03 or 2024-03-05."""
    accessed: str | None = None
    authors: list[str] = []


class Source(BaseModel):
    """A document that was read in this run. Its text is stored as `pages/ID.txt`."""

    id: str
    url: str
    title: str
    publisher: str
    tier: Tier
    published: str | None
    accessed: str | None
    sha256: str
    authors: list[str] = []
    user_written: bool = False
    """A forum, a social post or the like. All such pages together count as one origin of a claim."""
    text: str = Field(default="", exclude=True, repr=False)

    @property
    def is_from_tool(self) -> bool:
        return self.url.startswith(TOOL_SCHEME)

    @property
    def mention(self) -> str:
        """How a notice names it."""
        return f"“{self.title}”" if self.is_from_tool else self.url

    @classmethod
    def of(cls, source_id: str, document: Document) -> Source:
        digest = hashlib.sha256(document.text.encode()).hexdigest()
        return cls(id=source_id, sha256=digest, **document.model_dump())
