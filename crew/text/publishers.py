"""Who publishes a web page, as far as its address tells."""

from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from tldextract import TLDExtract

LOOSE_PUBLISHER = "local files"
"""Of the files that name none. report.json has it so in every language."""


def speaker_of(publisher: str, title: str) -> str:
    """What to call whoever speaks in a page's own voice."""
    return title if publisher == LOOSE_PUBLISHER and title else publisher


def host_of(url: str) -> str:
    """The lower-case ASCII host of a URL or of a bare `example.org/path`; empty when there is none."""
    url = url.strip()
    try:
        host = (urlsplit(url if "://" in url else f"//{url}").hostname or "").rstrip(".")
    except ValueError:
        return ""
    try:
        return host.encode("idna").decode()
    except UnicodeError:
        return host


def publisher_of(url: str) -> str:
    """The registrable domain, such as `bbc.co.uk` or `someone.github.io`; empty for a URL without a host."""
    host = host_of(url)
    if not host or ":" in host:
        return host
    parts = _suffix_list()(host)
    if parts.ipv4:
        return host
    if not parts.suffix:
        return ".".join(host.split(".")[-2:])
    # Some governments publish on the suffix itself: www.gov.uk, www.gov.cn.
    return parts.suffix if parts.domain in ("", "www") else f"{parts.domain}.{parts.suffix}"


@cache
def _suffix_list() -> "TLDExtract":
    from tldextract import TLDExtract

    # The bundled list: no download, and the same answer on every run.
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
