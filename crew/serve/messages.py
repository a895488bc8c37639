"""Messages that are written for a terminal, made fit for a browser or an assistant."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

from crew.dossier import Report
from crew.errors import TwosourceError
from crew.report.about import counts_line
from crew.report.audit.layout import lay_out_audit
from crew.settings.labels import Labels
from crew.sources.redaction import redacted, user_secrets

_HOW_TO_RESUME = re.compile(r" Finished steps are saved\. To continue: .*", re.DOTALL)
_ADDRESS_VARIABLE = re.compile(r".*_(?:URL|PROXY|API_BASE|ENDPOINT)|OLLAMA_HOST", re.IGNORECASE)
_FOLDERS = re.compile(r"(?:file://|(?<![\w:/.…\\-]))(?:[A-Z]:\\|…?/)(?:[^\s/\\]+[/\\])+")
_URL = re.compile(r"https?://[^\s'\"<>)]*[^\s'\"<>).,;:]")


class Messages:
    """Takes out keys, the addresses of models and services, and all but the last name of a path."""

    def __init__(self, root: Path, addresses: Iterable[str]) -> None:
        own = [value for name, value in os.environ.items() if _ADDRESS_VARIABLE.fullmatch(name)]
        self._hosts = {_host(address) for address in [*addresses, *own] if "," not in address} - {""}
        # These may have spaces, which would end a path that is found by its look.
        self._folders = [str(path) for path in (root, Path.cwd(), Path.home()) if path != path.parent]

    def shown(self, text: str) -> str:
        text = redacted(_HOW_TO_RESUME.sub("", text), user_secrets())
        text = _URL.sub(lambda url: "[address]" if _host(url[0]) in self._hosts else url[0], text)
        for folder in sorted(self._folders, key=len, reverse=True):
            text = re.sub(rf"(?:file://|(?<![\w/])){re.escape(folder)}(?![\w-])", "…", text)
        return _FOLDERS.sub("…/", text)

    def problem(self, error: BaseException) -> str:
        if isinstance(error, TwosourceError | OSError):
            return self.shown(str(error))
        return self.shown(f"An unexpected {type(error).__name__}: {str(error)[:300]}")


def counts_of(report: Report, labels: Labels) -> str:
    """How its claims came out, or an audit's sentences."""
    return lay_out_audit(report, labels).summary[0] if report.audit else counts_line(report, labels)


def _host(address: str) -> str:
    try:
        return urlsplit(address if "//" in address else f"//{address}").netloc.rpartition("@")[2]
    except ValueError:
        return ""
