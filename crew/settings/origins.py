"""The model of config/origins.yaml."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from crew.settings.base import Strict

_PLACE = re.compile(r"(?:[\w*-]+(?:\.[\w*-]+)+|\*(?=/))(?:/[^\s/]+)*/?")


def is_place(entry: str) -> bool:
    return bool(_PLACE.fullmatch(entry))


def _place(entry: str) -> str:
    if not is_place(entry):
        raise ValueError("expected a host such as example.org or example.org/forum, without https://")
    return entry


def _place_or_name(entry: str) -> str:
    return _place(entry) if "://" in entry or not entry.strip() else entry


Place = Annotated[str, AfterValidator(_place)]
PlaceOrName = Annotated[str, AfterValidator(_place_or_name)]


class OriginRules(Strict):
    """A place is a host with its subdomains, and optionally the start of a path: `example.org/forum`."""

    owners: dict[str, list[Place]] = Field(description="The places of one owner, mirrors included.")
    voices: dict[str, list[PlaceOrName]] = Field(description="Places and other names of much-quoted sources.")
    wires: dict[str, list[PlaceOrName]] = Field(description="The same for news agencies.")
    archives: list[Place] = Field(description="Places whose addresses wrap the address of another page.")
    repositories: list[Place] = Field(description="Places where the voice is a work's authors.")
    platforms: dict[str, list[Place]] = Field(description="Places where the voice is an account.")
    user_written: list[Place] = Field(description="Places where anyone can post.")
