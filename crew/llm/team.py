"""The one place where the YAML becomes a CrewAI Agent and Task."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from crewai import Agent, Task
from crewai.tools import BaseTool

from crew.llm import hooks
from crew.llm.briefing import Briefing
from crew.llm.calls import Conversation, LLMProxy, WaitingMessages
from crew.llm.failures import (
    BadReplyError,
    ContentRefusedError,
    PromptRejectedError,
    ReplyCutOffError,
    ReplyTally,
)
from crew.llm.prompts import clip
from crew.llm.recording import CallLog
from crew.llm.refusals import RefusedLines
from crew.llm.replies import FreeText, Reply
from crew.llm.toolbox import Toolbox
from crew.llm.tools import OfferedTool, OwnTool, SearchTool
from crew.runtime.budget import LATE_ADVICE, LimitReachedError
from crew.runtime.record import Record
from crew.settings.templates import fill
from crew.text.words import estimate_tokens

R = TypeVar("R", bound=Reply)
Item = TypeVar("Item")
_SEARCH_TURNS, _TOOL_TURNS = 2, 5
_TOOL_CALLS = 100


@dataclass(frozen=True)
class Team(Briefing):
    """The agents at work on one topic."""

    toolbox: Toolbox = field(default_factory=Toolbox)
    log: CallLog | None = None
    tally: ReplyTally = field(default_factory=ReplyTally)
    waiting: WaitingMessages = field(default_factory=WaitingMessages)
    refused_lines: RefusedLines = field(default_factory=RefusedLines)

    def tools(self, task: str) -> list[OwnTool]:
        """Those of its agent, besides search."""
        return self.toolbox.tools.get(self._agent_name(task), [])

    def budgeted_as(self, task: str) -> str:
        if point := self.config.tasks[task].after:
            return LATE_ADVICE if point in ("check", "write") else "plan"
        return task

    def tell(self, task: str, text: str) -> None:
        """Show what a `verbose` agent does."""
        if self._agent(task).verbose:
            self.record.say(f"{clip(self._fill(task, self._agent(task).role), 20)} ({task}): {text}")

    def ask(self, task: str, reply: type[R], tools: Sequence[BaseTool] = (), **values: object) -> R | None:
        """The agent's reply. None means that the step falls to code: no model, no budget or no use.

        Fenced lines that a content filter refuses are left out.
        """
        try:
            return self._ask_what_passes(task, reply, tools, values, values.keys())
        except PromptRejectedError as error:
            self._notice_rejected(task, error)
            return None

    def ask_in_parts(
        self,
        task: str,
        reply_type: type[R],
        items: Sequence[Item],
        values_for: Callable[[list[Item]], Mapping[str, object]],
        room: int | None = None,
        *,
        splits_refused: bool = True,
        shared: Collection[str] = (),
        on_refusal: Callable[[list[Item]], None] = lambda part: None,
    ) -> list[tuple[list[Item], R | None]]:
        """Ask about all the items at once, and about each half in turn if the model cannot take them all.

        Gives each part with its reply, in the items' order. `values_for` fills the task's placeholders.
        With `room`, a part whose values have more tokens than that is halved without asking.
        Without `splits_refused`, a part that a content filter refuses is given up whole.
        `shared` names placeholders that come from elsewhere than the items: their refused lines are left out.
        `on_refusal` is told each part that is given up because it was refused.
        """

        def ask_part(part: list[Item]) -> list[tuple[list[Item], R | None]]:
            values, can_split = values_for(part), len(part) > 1
            if can_split and room is not None and _tokens_in(values) > room:
                return ask_halves(part)
            try:
                return [(part, self._ask_what_passes(task, reply_type, (), values, shared, can_split))]
            except PromptRejectedError as error:
                if can_split and (splits_refused or not isinstance(error, ContentRefusedError)):
                    return ask_halves(part)
                self._notice_rejected(task, error)
                if isinstance(error, ContentRefusedError):
                    on_refusal(part)
                return [(part, None)]

        def ask_halves(part: list[Item]) -> list[tuple[list[Item], R | None]]:
            middle = len(part) // 2
            return ask_part(part[:middle]) + ask_part(part[middle:])

        return ask_part(list(items)) if items else []

    def outage(self) -> str | None:
        """The cause and the next step, if a model was asked and none of its replies so far was usable."""
        return self.tally.outage()

    def _ask_what_passes(
        self,
        task: str,
        reply: type[R],
        tools: Sequence[BaseTool],
        values: Mapping[str, object],
        optional: Collection[str],
        can_split: bool = False,
    ) -> R | None:
        """Leaves out the lines of the `optional` placeholders that a content filter refuses."""

        def is_refused(trial: Mapping[str, object]) -> bool:
            try:
                self._execute(task, reply, (), trial, can_split=True)
            except (BadReplyError, PromptRejectedError, LimitReachedError) as error:
                return isinstance(error, ContentRefusedError)
            return False

        while True:
            values = self.refused_lines.left_out_of(values, optional)
            try:
                return self._ask(task, reply, tools, values, can_split=can_split)
            except ContentRefusedError as error:
                if not self.refused_lines.find(values, optional, is_refused):
                    raise
                self._notice_rejected(task, error)

    def _ask(
        self,
        task: str,
        reply: type[R],
        tools: Sequence[BaseTool],
        values: Mapping[str, object],
        *,
        can_split: bool,
    ) -> R | None:
        if not self.has_model(task):
            return None
        chat = self._chat(task)
        try:
            parsed = reply.parse(self._execute(task, reply, tools, values, can_split=can_split))
        except LimitReachedError as limit:
            self.record.reached(limit)
            return None
        except BadReplyError as error:
            if reply is FreeText:
                self.record.notice("task_skipped", f"The task `{task}` got no usable reply ({error}).")
                return None
            if not chat.small:  # code often stands in for the embedded model, by design
                self.tally.count_unusable(chat.name, str(error))
            text = f"A reply to the task `{task}` was unusable ({error}); code stood in."
            self.record.notice("fallback", text)
            return None
        if reply is not FreeText:  # any words pass for that, so they don't show that the model works
            self.tally.count_usable(chat.name)
        return parsed

    def _notice_rejected(self, task: str, error: PromptRejectedError) -> None:
        model = self._chat(task).name
        if isinstance(error, ContentRefusedError):
            text = f"{model} refused text in the task `{task}` ({error}), so that text was left out of it."
            self.record.notice("refused", text)
        elif isinstance(error, ReplyCutOffError):
            self.record.notice("fallback", f"A reply to the task `{task}` was unusable ({error}).")
        else:
            self.record.notice("fallback", f"A prompt of the task `{task}` was too long for {model}.")

    def phrase(self, name: str, **values: object) -> str:
        """An entry of tasks.yaml that is no task, to be put into one."""
        common = {"topic": self.topic, "today": self.today, "language": self.language_name}
        return fill(self.config.tasks[name].description, common | values).strip()

    def _usable(self, task: str, tools: Sequence[BaseTool]) -> list[BaseTool]:
        if self._chat(task).calls_tools:
            can_search = self._agent(task).can_search
            return [_in_turn(tool) for tool in tools if can_search or not isinstance(tool, SearchTool)]
        if any(isinstance(tool, OfferedTool) for tool in tools):
            notice_unused_tools(self.record, self._agent_name(task))
        return []

    def _execute(
        self,
        task: str,
        reply: type[R],
        tools: Sequence[BaseTool],
        values: Mapping[str, object],
        *,
        can_split: bool,
    ) -> str:
        spec, chat = self._agent(task), self._chat(task)
        offered, is_own_task = self._usable(task, tools), bool(self.config.tasks[task].after)
        has_own_tools = any(isinstance(tool, OfferedTool) for tool in offered)
        parts = [self._fill(task, self._task(task).description, values), self._advice(task)]
        parts += [self._phrase(task, "own_tools")] if has_own_tools and not is_own_task else []
        description = "\n\n".join(filter(None, parts))
        expected = self._fill(task, self._task(task).expected_output, values)
        conversation = Conversation(
            record=self.record,
            chat=chat,
            prices=self.config.settings.prices,
            waiting=self.waiting,
            agent=self._agent_name(task),
            task=task,
            opening=f"{description}\n{expected}",
            reply_type=reply,
            phrase=partial(self._phrase, task),
            can_split=can_split,
            budgeted_as=self.budgeted_as(task),
            max_rpm=spec.max_rpm,
            log=self.log,
        )
        proxy = LLMProxy(model=chat.name, provider="openai", complete=conversation.complete)
        if not has_own_tools:
            proxy.searches = [tool for tool in tools if isinstance(tool, SearchTool)]
        # An Agent cannot run two Tasks at once, so each job gets its own.
        agent = Agent(
            role=self._fill(task, spec.role),
            goal=self._fill(task, spec.goal),
            backstory=self._fill(task, spec.backstory),
            llm=proxy,
            tools=offered,
            max_iter=spec.max_iter or (_TOOL_TURNS if has_own_tools or is_own_task else _SEARCH_TURNS),
            max_retry_limit=0,
            respect_context_window=False,
        )
        agent.executor_class = hooks.quick_executor()
        job = Task(name=task, description=description, expected_output=expected, agent=agent)
        try:
            job.execute_sync()
        except Exception as error:  # noqa: BLE001 - whatever a reply provokes in CrewAI costs only that reply
            proxy.failure = proxy.failure or BadReplyError(type(error).__name__)
        self.tell(task, text := proxy.reply())
        return text


def notice_unused_tools(record: Record, agent: str) -> None:
    record.notice("tools_unused", f"The tools of `{agent}` were not used: its model cannot call tools.")


def _in_turn(tool: BaseTool) -> BaseTool:
    """CrewAI runs the calls to a tool with a limit one by one, so hits get the same numbers every time."""
    return tool.model_copy(update={"max_usage_count": _TOOL_CALLS})


def _tokens_in(values: Mapping[str, object]) -> int:
    return sum(estimate_tokens(str(value)) for value in values.values())
