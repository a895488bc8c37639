"""The model of config/sources.yaml."""

from pydantic import Field

from crew.settings.base import Strict


class Tiers(Strict):
    trusted: list[str] = Field(description="Domains, local publishers or folders whose word counts for more.")
    blocked: list[str] = Field(description="Domains, local publishers or folders that are never read.")


class SearchLimits(Strict):
    hits: int = Field(ge=1, le=50, description="The most hits that one query gives.")
    hits_per_publisher: int = Field(
        ge=1, description="How many hits a publisher gets before other publishers' hits come first."
    )
    seconds: float = Field(gt=0, description="How long a query waits for a web back end.")


class PageLimits(Strict):
    seconds: float = Field(gt=0, description="How long one reader may take over one page.")
    megabytes: float = Field(gt=0, description="The largest page or local file, after decompression.")
    redirects: int = Field(ge=0, description="How many redirects a link may take.")
    min_tokens: int = Field(ge=1, description="A web page with less text than this counts as unreadable.")


class SourceSettings(Strict):
    search: list[str] = Field(
        description="Search back ends. Empty means Tavily when its key is set, else DuckDuckGo."
    )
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
    allow_hosts: list[str] = Field(
        description="Hosts that may be read although their address is private or loopback."
    )
    tiers: Tiers = Field(description="The standing of publishers. Any that is not listed is ordinary.")
