"""What the YAML says of a task: its agent, its model, its words, and the room that they leave."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from crew.dossier import Advice
from crew.llm.advice import advice_for
from crew.llm.chat import Chat
from crew.llm.prompts import clip
from crew.runtime.record import Record
from crew.settings.schema import AgentSpec, Config, Style, TaskSpec
from crew.settings.templates import PHRASES, SMALL, fill
from crew.text.languages import NAMES
from crew.text.words import estimate_tokens

_ADVICE_SHARE = 5  # advice may take a fifth of a prompt
_CREWAI_TOKENS = 120  # what CrewAI and the chat template put around our words
_LEAST_ROOM = 250
_CREWAI_PLACEHOLDER = re.compile(r"\{(tools|tool_names|input|role|goal|backstory)\}")


@dataclass(frozen=True)
class Briefing:
    """A task is given by its name in tasks.yaml."""

    config: Config
    chats: Mapping[str, Chat]
    """An agent without a model is absent: its steps are done by code."""
    record: Record
    topic: str
    today: str
    language: str
    style: Style | Literal["audit"]
    advice: Sequence[Advice] = ()
    """The dossier's own list, which grows as the run goes on."""

    @property
    def language_name(self) -> str:
        """From labels.yaml, unless the language is not there or has only inherited the name "English"."""
        name = self.config.labels_for(self.language).language_name
        is_own = self.language == "en" or name != self.config.labels["en"].language_name
        return name if is_own else NAMES.get(self.language, self.language)

    def has_model(self, task: str) -> bool:
        return self._agent_name(task) in self.chats

    def is_small(self, task: str) -> bool:
        return self.has_model(task) and self._chat(task).small

    def is_capable(self, task: str) -> bool:
        return self.has_model(task) and not self._chat(task).small

    def begin(self, task: str) -> None:
        self.record.raise_if_stopped()
        self.record.say(agent=clip(self._fill(task, self._agent(task).role), 20))

    def room(self, task: str) -> int:
        """Tokens that the task's own words leave for its material."""
        agent, spec = self._agent(task), self._task(task)
        words = " ".join((agent.role, agent.goal, agent.backstory, spec.description, spec.expected_output))
        topics = words.count("{topic}") * estimate_tokens(self._topic_for(task))
        taken = estimate_tokens(words + self._advice(task)) + topics + _CREWAI_TOKENS
        return max(_LEAST_ROOM, self._prompt_limit(task) - taken)

    def tool_description(self, task: str) -> str:
        return self._phrase(task, "search_tool")

    def _phrase(self, task: str, name: str, values: Mapping[str, object] | None = None) -> str:
        return self._fill(task, self.config.tasks[name].description, values)

    def _prompt_limit(self, task: str) -> int:
        limits = self.config.settings.prompt_tokens
        if self.is_small(task):
            limit = limits.embedded
        else:
            limit = limits.writer if self._agent_name(task) == "report_writer" else limits.others
        if self.has_model(task):
            limit = min(limit, self._chat(task).prompt_limit or limit)
        return limit

    def _advice(self, task: str) -> str:
        if not self.advice or not self.is_capable(task):
            return ""
        tokens = self._prompt_limit(task) // _ADVICE_SHARE
        advice = advice_for(task, self.advice, self.config, tokens, self.record.notice)
        return advice and self._phrase(task, "advice", {"advice": advice})

    def _fill(self, task: str, template: str, values: Mapping[str, object] | None = None) -> str:
        common = {"topic": self._topic_for(task), "today": self.today, "language": self.language_name}
        # CrewAI would replace or delete its own placeholders wherever they occur, a page's text included.
        return _CREWAI_PLACEHOLDER.sub(r"{ \1 }", fill(template, {**common, **(values or {})})).strip()

    def _topic_for(self, task: str) -> str:
        return clip(self.topic, 200 if self.is_small(task) else 2000)

    def _task(self, task: str) -> TaskSpec:
        tasks = self.config.tasks
        if self.is_small(task):
            return tasks.get(task + SMALL, tasks[task])
        # A style's words are added to the task's, so that a reworded task gets them too.
        names = [task, f"{task}_{self.style}"] if f"{task}_{self.style}" in PHRASES else [task]
        parts = [tasks[name].description.rstrip() for name in names if name in tasks]
        return tasks[task].model_copy(update={"description": "\n".join(parts)})

    def _agent_name(self, task: str) -> str:
        name = self.config.tasks[task].agent
        assert name, "load_config has checked that every task has an agent"
        return name

    def _agent(self, task: str) -> AgentSpec:
        return self.config.agents[self._agent_name(task)]

    def _chat(self, task: str) -> Chat:
        return self.chats[self._agent_name(task)]
