"""The model of config/sources.yaml."""

import re
from typing import Any, Literal, Self

from pydantic import Field, PositiveFloat, model_validator

from crew.settings.base import Strict

# The registries in crew/sources import these settings, so their names are repeated here, under a test.
SEARCH_NAMES = (
    *("web", "advanced", "local"),
    *("duckduckgo", "tavily", "searxng", "serpapi", "perplexity", "wikipedia", "arxiv", "github"),
    "pubmed",
)
_PLUGIN_MAY_REPLACE = ("pubmed",)  # users had a plugin of this name before it was built in
READER_NAMES = ("direct", "firecrawl", "jina")


def is_plugin_name(name: str) -> bool:
    is_one_word = bool(re.fullmatch(r"[\w.-]+", name)) and name == name.lower()
    return is_one_word and (name not in SEARCH_NAMES or name in _PLUGIN_MAY_REPLACE)


class Tiers(Strict):
    trusted: list[str] = Field(description="Domains, local publishers or folders whose word counts for more.")
    blocked: list[str] = Field(description="Domains, local publishers or folders that are never read.")


class SearchLimits(Strict):
    hits: int = Field(ge=1, le=50, description="The most hits that one query gives.")
    hits_per_publisher: int = Field(
        ge=1, description="How many hits a publisher gets before other publishers' hits come first."
    )
    seconds: float = Field(gt=0, description="How long a query waits for a web back end.")
    wait_seconds: float = Field(ge=0, description="How long a query waits while a back end throttles it.")


class PageLimits(Strict):
    seconds: float = Field(gt=0, description="How long each reader may take to fetch and parse a page.")
    megabytes: float = Field(gt=0, description="The largest page or local file, after decompression.")
    redirects: int = Field(ge=0, description="How many redirects a link may take.")
    pdf_pages: int = Field(ge=1, description="How many pages of a PDF are read.")
    min_tokens: int = Field(ge=1, description="A web page with less text than this counts as unreadable.")


class Plugin(Strict):
    tool: str | None = Field(default=None, description="The name of a search tool in crewai-tools.")
    retriever: str | None = Field(default=None, description="The name of a langchain-community retriever.")
    options: dict[str, Any] = Field(default={}, description="Arguments for its constructor.")
    kind: Literal["web", "papers", "code"] = Field(default="web", description="What it searches.")

    @model_validator(mode="after")
    def _names_one_class(self) -> Self:
        if bool(self.tool) == bool(self.retriever):
            raise ValueError("give either `tool` or `retriever`, as in {tool: SerperDevTool}")
        return self


class Cache(Strict):
    page_hours: float = Field(ge=0, description="How long a page is kept.")
    query_hours: float = Field(ge=0, description="How long a search's hits are kept.")
    megabytes: float = Field(gt=0, description="The most room that pages and hits take.")


class RateLimits(Strict):
    robots: bool = Field(description="Whether robots.txt is obeyed.")
    host_requests: int = Field(ge=1, description="Requests in flight to one site.")
    host_per_minute: float = Field(gt=0, description="Requests a minute to one site.")
    services: dict[str, PositiveFloat] = Field(description="Requests a minute, by back end or reader.")


class SourceSettings(Strict):
    search: list[str] = Field(
        description="Search back ends. `web` is Tavily when its key is set, else DuckDuckGo."
    )
    plugins: dict[str, Plugin] = Field(description="Your own back ends, by the name that `search` uses.")
    duckduckgo_fallback: list[str] = Field(
        description="Engines of the ddgs package that are asked when DuckDuckGo gives nothing."
    )
    skip_folders: list[str] = Field(description="Names of subfolders that are not indexed.")
    readers: list[str] = Field(
        min_length=1, description="Page readers, tried in order. One whose key is not set is left out."
    )
    search_limits: SearchLimits = Field(description="Limits on one query.")
    page_limits: PageLimits = Field(description="Limits on one page.")
    user_agent: str = Field(min_length=1, pattern=r"^[ -~]+$", description="How we name ourselves to sites.")
    contact: str | None = Field(
        pattern=r"^[!-~]*$", description="Your e-mail or web address, which is added to the user agent."
    )
    allow_hosts: list[str] = Field(
        description="Hosts and ranges (CIDR) that may be read although their address is private or loopback."
    )
    tiers: Tiers = Field(description="The standing of publishers. Any that is not listed is ordinary.")
    prefer: list[str] = Field(description="Domains whose hits come first.")
    allow_only: list[str] = Field(description="If any are listed, no other domain is read.")
    blocked_keywords: list[str] = Field(description="A page with one of these is not used.")
    max_age_days: int | None = Field(ge=1, description="A page known to be older is not used.")
    hide_contacts: bool = Field(description="Whether people's phone numbers and e-mail addresses are masked.")
    cache: Cache = Field(description="What is kept between runs.")
    manners: RateLimits = Field(description="How gently sites and services are treated.")

    @property
    def signed_user_agent(self) -> str:
        """The user agent as it is sent: with the contact address, if there is one."""
        if not self.contact:
            return self.user_agent
        if self.user_agent.endswith(")"):
            return f"{self.user_agent[:-1]}; {self.contact})"
        return f"{self.user_agent} ({self.contact})"
