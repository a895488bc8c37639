"""Wikipedia, in the language of the query."""

import html
import re
from urllib.parse import quote

from crew.dossier import Hit, Notify, Query
from crew.settings.sources import SourceSettings
from crew.sources.search.base import Service, records, web_hit
from crew.sources.search.routing import keywords
from crew.text.words import language_of

_MAX_QUERY_CHARACTERS = 300
_EDITION = re.compile(r"(?!www\.)([a-z-]{2,})\.wikipedia\.org")
# Kana come first: Japanese has Chinese characters too.
_SCRIPTS = {"ja": "[\u3040-\u30ff]", "ko": "[\uac00-\ud7af]"}


class Wikipedia(Service):
    name = "wikipedia"
    label = "Wikipedia"
    site = "wikipedia.org"
    address = "https://{language}.wikipedia.org"
    per_minute = 120

    def __init__(self, settings: SourceSettings) -> None:
        super().__init__(settings)
        # Wikimedia's limit depends on whether the user agent says how to reach the user.
        if not re.search("@|https?://", settings.signed_user_agent):
            self.per_minute = 10
            self.throttled_advice = "Set contact in sources.yaml to your e-mail address for a higher limit."

    def find(self, query: Query, notify: Notify) -> list[Hit]:
        if not (words := " ".join(keywords(query.text))[:_MAX_QUERY_CHARACTERS]):
            return []
        wiki = self.address.replace("{language}", _language(query))
        params: dict[str, str | int] = {"action": "query", "list": "search", "format": "json"}
        params |= {"srsearch": words, "srprop": "snippet", "srlimit": self.settings.search_limits.hits}
        reply = self.get(f"{wiki}/w/api.php", params).json()
        if reply.get("error", {}).get("code") in ("ratelimited", "cirrussearch-too-busy-error"):
            raise self.refusal(429, {}, "")
        return [
            web_hit(
                f"{wiki}/wiki/{quote(item['title'].replace(' ', '_'), safe='/:,()')}",
                item["title"],
                html.unescape(re.sub("<[^>]*>", "", item.get("snippet") or "")),
            )
            for item in records(reply["query"]["search"])
            if item.get("title")
        ]


def _language(query: Query) -> str:
    if edition := _EDITION.fullmatch(query.site or ""):
        return edition[1]
    by_script = (code for code, letters in _SCRIPTS.items() if re.search(letters, query.text))
    return next(by_script, language_of(query.text))
