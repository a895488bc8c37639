"""Ollama cuts a prompt to its context without saying so. Its own API tells how large that context is."""

import os
from urllib.parse import urlsplit

import httpx

_PORT = 11434
_DEFAULT_CONTEXT = 4096  # on a machine with less than 24 GiB of video memory


def is_ollama(model: str, base_url: str | None) -> bool:
    """Whether the model runs on an Ollama server of the user's own, and not in Ollama's cloud."""
    address = base_url or ""
    if model.endswith(("-cloud", ":cloud")) or "//ollama.com" in address:
        return False
    return model.startswith(("ollama/", "ollama_chat/")) or f":{_PORT}/" in f"{address}/"


def address(given: str | None) -> str:
    """OLLAMA_HOST is also what the server listens on, so it may be `0.0.0.0`, or lack a host or a port."""
    host = (given or "").strip()
    if not host or host.startswith(":"):
        host = f"127.0.0.1{host}"
    if "://" not in host:
        host = f"http://{host}"
    parts = urlsplit(host.replace("//0.0.0.0", "//127.0.0.1"))
    if parts.scheme == "http" and ":" not in parts.netloc.rpartition("@")[2].rpartition("]")[2]:
        parts = parts._replace(netloc=f"{parts.netloc}:{_PORT}")
    return parts.geturl().rstrip("/").removesuffix("/v1") + "/v1"


def context_tokens(http: httpx.Client, base_url: str, model: str) -> int:
    """Loads the model, since only a loaded one has a context. The first call will name any failure."""
    root, name = base_url.rstrip("/").removesuffix("/v1"), model.partition("/")[2] or model
    try:
        http.post(f"{root}/api/generate", json={"model": name, "stream": False})
        for loaded in http.get(f"{root}/api/ps").json()["models"]:
            if loaded["name"].lower() in (name.lower(), f"{name.lower()}:latest"):
                return int(loaded["context_length"])
    except (httpx.HTTPError, ValueError, KeyError, TypeError):
        pass
    configured = os.getenv("OLLAMA_CONTEXT_LENGTH", "")
    return int(configured) if configured.isdecimal() and int(configured) else _DEFAULT_CONTEXT
