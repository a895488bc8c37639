"""The model of config/origins.yaml."""

from pydantic import Field

from crew.settings.base import Strict


class OriginRules(Strict):
    """A place is a host with its subdomains, and optionally the start of a path: `example.org/forum`."""

    owners: dict[str, list[str]] = Field(description="The places of one owner, mirrors included.")
    voices: dict[str, list[str]] = Field(description="The places and other names of a much-quoted source.")
    wires: dict[str, list[str]] = Field(description="The same for news agencies, whose credit covers a page.")
    archives: list[str] = Field(description="Places whose addresses wrap the address of another page.")
    repositories: list[str] = Field(description="Places where the voice is a work's authors.")
    platforms: list[str] = Field(description="Places where the voice is an account.")
    user_written: list[str] = Field(description="Places where anyone can post.")
