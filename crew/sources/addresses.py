"""Which addresses a link may lead to, and which proxy a request takes."""

import re
import socket
from collections.abc import Collection
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from crew.runtime.network import ipv4_first, proxy_url
from crew.sources.errors import ForbiddenAddressError, UnreadableError
from crew.text.publishers import host_of

_INTERNAL_SUFFIXES = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".home.arpa")
_HOST = re.compile(r"[a-z0-9_.:-]+")
_NUMERIC_END = re.compile(r"\.(\d+|0x[0-9a-f]*)$")  # no domain ends in a number; an IP address may
_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")  # older Pythons call most of it global
_FAKE_IPS = ip_network("198.18.0.0/15")  # what Clash, Surge and sing-box answer for every name, to route it


def is_web_url(url: str) -> bool:
    return url.lower().startswith(("http://", "https://")) and url.isprintable() and bool(host_of(url))


def proxy_for(url: str) -> str | None:
    """The proxy that the variables or the system's settings give. No proxy can reach our own loopback."""
    host, parts = host_of(url), urlsplit(url)
    address = _literal(host)
    if host == "localhost" or (address and address.is_loopback):
        return None
    proxies = getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    return proxy_url(proxy)


def check_address(url: str, allow_hosts: Collection[str], *, resolve: bool) -> list[str]:
    """Refuse all but public web addresses. Pass `resolve` when this machine makes the connection itself.

    It then gives the IP addresses that were checked. Connect to those: a second lookup may answer otherwise.
    """
    if not is_web_url(url):
        raise ForbiddenAddressError("not an http or https address")
    host = host_of(url)
    # Parsers disagree about a backslash or an escape, so a proxy might see another host than we do.
    if "\\" in urlsplit(url).netloc or not _HOST.fullmatch(host):
        raise ForbiddenAddressError("not a valid address")
    is_listed = _is_listed(host, allow_hosts)
    refusal = f"{host} is a private address; allow_hosts in sources.yaml can permit it"
    if not is_listed and _looks_private(host, allow_hosts):
        raise ForbiddenAddressError(refusal)
    addresses = _look_up(host) if resolve else []
    # A fake IP only stands for the name, which has passed. One that is written in a link was refused above.
    if fake := [address for address in addresses if address in _FAKE_IPS]:
        addresses = fake
    elif not is_listed and not all(_is_allowed(address, allow_hosts) for address in addresses):
        raise ForbiddenAddressError(refusal, network=True)
    return list(dict.fromkeys(map(str, addresses)))


def _is_listed(host: str, allow_hosts: Collection[str]) -> bool:
    return any(host == (host_of(entry) or entry) for entry in allow_hosts)


def _looks_private(host: str, allow_hosts: Collection[str]) -> bool:
    if address := _literal(host):
        return not _is_allowed(address, allow_hosts)
    return "." not in host or host.endswith(_INTERNAL_SUFFIXES) or bool(_NUMERIC_END.search(host))


def _is_allowed(address: IPv4Address | IPv6Address, allow_hosts: Collection[str]) -> bool:
    for entry in allow_hosts:
        with suppress(ValueError):  # a name, not a range
            if address in ip_network(entry.strip(), strict=False):
                return True
    return _is_public(address)


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            return _is_public(IPv4Address(address.packed[-4:]))
        if inner := address.ipv4_mapped or address.sixtofour:
            return _is_public(inner)
        return address in _GLOBAL_UNICAST and address.is_global
    return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    try:
        # inet_aton also knows the spellings 127.1, 0x7f.0.0.1 and 2130706433.
        return ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return None


def _look_up(host: str) -> list[IPv4Address | IPv6Address]:
    try:
        answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
        return [ip_address(found[4][0]) for found in ipv4_first(answers)]
    except (OSError, UnicodeError) as error:
        raise UnreadableError(f"the name {host} was not found", network=True) from error
