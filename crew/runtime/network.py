"""Working on the networks that users have: SOCKS proxies, a firm's own certificates, and broken IPv6.

Our own HTTP client allows for these itself. `adapt_process` does it for every SDK as well.
"""

import os
import re
import socket
import sys
from collections.abc import Iterable
from functools import cache
from ssl import PROTOCOL_TLS_CLIENT, SSLContext  # the plain class: `adapt_process` replaces ssl's later
from typing import Any

from crew.errors import ConfigError

_PROXY_VARIABLES = ("http_proxy", "https_proxy", "all_proxy")


def adapt_process() -> None:
    """For a command, once its variables are set. A library must not change its host's process like this."""
    import truststore

    os.environ.update(corrected_proxy_variables())
    truststore.inject_into_ssl()
    look_up = socket.getaddrinfo
    socket.getaddrinfo = lambda *args, **kwargs: ipv4_first(look_up(*args, **kwargs))


def proxy_url(given: str) -> str:
    """A proxy's address as every HTTP client understands it.

    Clash and GNOME write `socks://`. With `socks5h`, names are looked up by the proxy and not here.
    """
    if "://" not in given:
        return f"http://{given}"
    return re.sub(r"^socks5?://", "socks5h://", given, flags=re.IGNORECASE)


def corrected_proxy_variables() -> dict[str, str]:
    return {
        name: proxy_url(value)
        for name, value in os.environ.items()
        if name.lower() in _PROXY_VARIABLES and value.lower().startswith("socks")
    }


def ipv4_first(addresses: Iterable[Any]) -> list[Any]:
    """The answers of `getaddrinfo`. Broken IPv6 hangs, whereas a missing IPv4 route fails at once."""
    return sorted(addresses, key=lambda address: address[0] != socket.AF_INET)


def certificates() -> SSLContext:
    """Trusts the system's store, and SSL_CERT_FILE."""
    file = os.environ.get("SSL_CERT_FILE")
    try:
        return _system_verifier(file) if sys.platform in ("darwin", "win32") else _certificate_files(file)
    except OSError:
        raise ConfigError(
            f"Cannot read certificates from {file}. Correct SSL_CERT_FILE, or unset it."
        ) from None


def _system_verifier(file: str | None) -> SSLContext:
    import truststore

    # Never shared: truststore makes one handshake at a time, so a site that stalls would hold up the rest.
    context = truststore.SSLContext(PROTOCOL_TLS_CLIENT)
    if file:
        context.load_verify_locations(file)
    return context


@cache
def _certificate_files(file: str | None) -> SSLContext:
    """Where the store is files, truststore would read them again for every connection."""
    import certifi

    context = SSLContext(PROTOCOL_TLS_CLIENT)
    context.load_default_certs()
    context.load_verify_locations(file or certifi.where())  # a bare container has no store
    return context
