"""One query to one web back end: from the cache, else in its turn and within the time allowed."""

from datetime import date
from functools import partial
from urllib.request import getproxies

from pydantic import BaseModel

from crew.dossier import Hit, Query
from crew.errors import TwosourceError
from crew.settings.sources import SourceSettings
from crew.sources.cache import Cache, key_of
from crew.sources.choices import variable
from crew.sources.deadline import Allowance
from crew.sources.errors import SearchError
from crew.sources.rate_limits import Gates, SharedCalls
from crew.sources.redaction import redacted, user_secrets
from crew.sources.search.base import CHECK_NETWORK, TRY_LATER, Backend, Service

_EMPTY_HOURS = 0.25  # short, in case a service gave nothing for a reason that it did not tell


class Answer(BaseModel):
    """Notices are held back, so that their order doesn't depend on which back end is quicker."""

    hits: list[Hit] = []
    notices: list[tuple[str, str]] = []
    day: str = ""

    @classmethod
    def of(cls, backend: Backend, query: Query) -> "Answer":
        notices: list[tuple[str, str]] = []
        hits = backend.search(query, lambda code, text: notices.append((code, text)))
        return cls(hits=hits, notices=notices, day=date.today().isoformat())


class Searches:
    def __init__(self, backend: Service, settings: SourceSettings, cache: Cache, gates: Gates) -> None:
        self._backend, self._settings, self._cache = backend, settings, cache
        rate = settings.manners.services.get(backend.name, backend.per_minute)
        burst = max(1, int(rate)) if backend.allows_bursts else 1
        self._gate = gates.to(backend.name, rate, burst, keys=backend.api_keys)
        self._shared_calls: SharedCalls[Answer] = SharedCalls()
        # What else decides the hits: one server's, account's or plugin's must not stand for another's.
        self._identity = key_of(
            backend.name,
            [variable(f"{backend.name.upper()}_{end}") for end in ("URL", "BASE_URL", "API_KEY", "TOKEN")],
            [getproxies().get(scheme) for scheme in ("http", "https")],
            {name: plugin for name, plugin in settings.plugins.items() if name.lower() == backend.name},
            settings.duckduckgo_fallback,
            settings.search_limits.hits,
        )

    def ask(self, query: Query) -> Answer:
        key = key_of("hits", self._identity, query.model_dump())
        return self._shared_calls.share(key, partial(self._cached, key, query))

    def _cached(self, key: str, query: Query) -> Answer:
        hours = self._settings.cache.query_hours
        if answer := self._cache.get(key, Answer, hours):
            return answer
        answer = self._gate.call(partial(self._request, query), self._settings.search_limits.wait_seconds)
        if answer.hits or not answer.notices:
            self._cache.put(key, answer, hours if answer.hits else min(hours, _EMPTY_HOURS))
        answer.notices += [("search_failed", text) for text in self._gate.lost_keys()]
        return answer

    def _request(self, query: Query, api_key: str) -> Answer:
        backend, secrets = self._backend.using(api_key), user_secrets()
        name, seconds = backend.name, backend.seconds
        try:
            answer = Allowance(seconds).spend(partial(Answer.of, backend, query))
        except TimeoutError:
            raise SearchError(
                f"The {name} search gave no answer within {seconds:g} s. {CHECK_NETWORK}"
            ) from None
        except TwosourceError as error:
            error.args = (redacted(str(error), secrets),)
            raise
        except Exception as error:  # noqa: BLE001 - an SDK can fail in any way on a malformed reply
            raise SearchError(
                f"The {name} search gave an unusable reply ({type(error).__name__}). {TRY_LATER}"
            ) from None
        answer.hits = [_without(secrets, hit) for hit in answer.hits]
        answer.notices = [(code, redacted(text, secrets)) for code, text in answer.notices]
        return answer


def _without(secrets: list[str], hit: Hit) -> Hit:
    return hit.model_copy(
        update={name: redacted(text, secrets) for name, text in hit if isinstance(text, str)}
    )
