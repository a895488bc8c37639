"""The models of a run, loaded once and shared by the topics of a batch."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from crew.dossier import Rerank
from crew.errors import TwosourceError
from crew.llm.choice import EMBEDDED, NONE, Choice, ModelSpec, display_name, is_embedded, provider_of
from crew.llm.pacing import Throttle
from crew.models import store
from crew.runtime.network import certificates
from crew.runtime.threads import in_background
from crew.settings.schema import Settings

if TYPE_CHECKING:
    from crew.llm.chat import Chat
    from crew.models.embedding import Embedder
    from crew.models.entailment import Entailment

Say = Callable[[str], None]
Confirm = Callable[[str], bool]

_BETTER_CHOICES = (
    "A hosted model writes a much better report in a fraction of the time, and needs no download: set a key "
    "such as OPENAI_API_KEY or DEEPSEEK_API_KEY, or name a model with --model (ollama/NAME for your own)."
)


class Roster:
    """With `judge_only`, it holds no model but those that judge evidence."""

    def __init__(
        self, choice: Choice, settings: Settings, confirm: Confirm | None, *, judge_only: bool = False
    ) -> None:
        self.chats: dict[str, Chat] = {}
        self.entailment: Entailment | None = None
        self.ranker: Rerank | None = None
        self.embedder: Embedder | None = None
        self.embedding_problem = ""
        self._choice, self._settings, self._confirm = choice, settings, confirm
        self._names = {
            agent: name
            for agent, name in choice.by_agent.items()
            if name != NONE and (not judge_only or (agent == "fact_checker" and choice.judge != "nli"))
        }
        self._ranks = choice.is_local and not judge_only
        self._servers = ExitStack()
        self._throttles: dict[tuple[str, str | None], Throttle] = {}
        self._lock = threading.Lock()
        self._loaded = False

    @staticmethod
    def key(choice: Choice, settings: Settings) -> str:
        """Runs with the same key can share a roster."""
        waits = (settings.model_timeout, settings.model_patience)
        return repr((choice.specs, choice.judge, settings.local_models, waits))

    def load(self, say: Say) -> None:
        with self._lock:
            if self._loaded:
                return
            paths = self._download(say)
            chats: dict[str, Chat] = {}
            for agent, name in self._names.items():
                spec = self._choice.specs[agent]
                key = name if is_embedded(name) else repr(spec)
                if key not in chats:
                    chats[key] = self._embedded(name, paths) if is_embedded(name) else self._hosted(spec, say)
                self.chats[agent] = chats[key]
            if "entailment" in paths:
                self.entailment = _entailment(paths["entailment"])
            if "ranking" in paths:
                from crew.models.ranking import Ranker

                self.ranker = Ranker(paths["ranking"])
            if "embedding" in paths:
                from crew.models.embedding import Embedder

                self.embedder = Embedder(paths["embedding"])
            self._loaded = True

    def model_of(self, agent: str) -> str:
        """Its name for the report. It differs from the chosen one if that turned out to be gone."""
        return self.chats[agent].name if agent in self.chats else display_name(self._choice.by_agent[agent])

    def close(self) -> None:
        self._servers.close()

    @property
    def local_models(self) -> list[store.LocalModel]:
        """The models that run on this machine, and are downloaded before their first use."""
        repos = self._settings.local_models
        return [
            *([store.ranking_model(repos.ranking)] if self._ranks else []),
            *([store.embedding_model(repos.embedding)] if self._ranks else []),
            *([store.entailment_model(repos.entailment)] if self._choice.judge != "llm" else []),
            *([store.chat_model(repos.chat)] if EMBEDDED in self._names.values() else []),
        ]

    def _download(self, say: Say) -> dict[store.Purpose, Path]:
        wanted = self.local_models
        if missing := [model for model in wanted if not store.is_ready(model)]:
            explanation = _explain(missing, advise=self._choice.is_local)
            if self._confirm is None:
                say(explanation)
            elif not self._confirm(explanation):
                raise TwosourceError(
                    "Nothing was downloaded. Set a provider's key, or choose a model with --model."
                )
        paths = {}
        for model in wanted:
            try:
                paths[model.purpose] = store.ensure(model, say)
            except store.ModelUnavailableError as error:
                if model.purpose != "embedding":  # a report can do without that one
                    raise
                self.embedding_problem = str(error)
        return paths

    def _hosted(self, spec: ModelSpec, say: Say) -> Chat:
        in_background(certificates)  # OpenSSL reads them while CrewAI is imported. A failure will come again.
        from crew.llm.chat import Chat

        first, settings = spec.candidates[0], self._settings
        server = (provider_of(first.name), first.options.base_url)
        throttle = self._throttles.setdefault(server, Throttle(spec.at_once))
        chat = Chat(spec, settings.model_timeout, settings.model_patience, throttle)
        if chat.advice:
            say(chat.advice)
        return chat

    def _embedded(self, name: str, paths: dict[store.Purpose, Path]) -> Chat:
        from crew.llm.chat import Chat
        from crew.models.embedded import ChatServer

        server = self._servers.enter_context(
            ChatServer(paths["chat"] if name == EMBEDDED else Path(name).expanduser())
        )
        return Chat.embedded(display_name(name), server.base_url, server.api_key)


@lru_cache(maxsize=1)
def _entailment(folder: Path) -> Entailment:
    """Kept for the life of the process: loading it takes longer than checking a claim."""
    from crew.models.entailment import Entailment

    return Entailment(folder)


def _explain(models: list[store.LocalModel], advise: bool) -> str:
    lines = [f"This run downloads from Hugging Face, once, into {store.models_folder()}:"]
    for model in models:
        size = f"{model.download_mb:,} MB" if model.download_mb else "size unknown"
        lines.append(f"  {model.repo} ({model.purpose}, {size})")
    return "\n".join([*lines, _BETTER_CHOICES] if advise else lines)
