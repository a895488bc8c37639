"""An agent's calls to its own tools during one task. Each is a step of the run, and may bring documents."""

import json
import time
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from functools import partial
from typing import Any

from crewai.tools import BaseTool

from crew.dossier import FoundHit, Hit
from crew.llm.prompts import fence, shortened
from crew.llm.team import Team
from crew.llm.tools import OfferedTool, OwnTool, ToolError, ToolOutput
from crew.runtime.budget import LimitReachedError
from crew.runtime.journal import Step
from crew.runtime.threads import in_background
from crew.sources.retrieval import Retrieval, in_turns
from crew.sources.tool_texts import texts_in

_POLL_SECONDS = 0.2
_SHARE_OF_ROOM = 8  # one result may take an eighth of a prompt
_FAILURE_CHARACTERS = 300
_TRACED_CHARACTERS = 2000


class ToolCalls:
    """`question_for` gives the sub-question that a call's arguments serve.

    `show` gives lines for a call's documents, which follow its result so that the agent can choose them.
    """

    def __init__(
        self,
        team: Team,
        retrieval: Retrieval,
        task: str,
        question_for: Callable[[str], int],
        show: Callable[[list[FoundHit]], list[str]] | None = None,
    ) -> None:
        self._team, self._retrieval, self._task = team, retrieval, task
        self._question_for, self._show = question_for, show
        self._found: list[list[FoundHit]] = []
        self.tools: list[BaseTool] = [
            OfferedTool.of(tool, partial(self._call, tool)) for tool in team.tools(task)
        ]

    def add(self, found: Sequence[FoundHit]) -> None:
        self._found.append(list(found))

    def found(self) -> list[FoundHit]:
        """The calls take turns, the latest first. Of a document that came twice, the fuller text is kept."""
        fullest: dict[object, FoundHit] = {}
        for item in in_turns(reversed(self._found)):
            key = item.hit.address or item.hit.url
            if len(item.hit.text or "") > len(fullest.setdefault(key, item).hit.text or ""):
                fullest[key] = item
        return list(fullest.values())

    def _call(self, tool: OwnTool, arguments: dict[str, Any]) -> str:
        team, record = self._team, self._team.record
        key = record.journal.key("tool", self._task, tool.name, arguments)
        try:
            step = record.recall(key)
            if step is None:
                step = self._run(tool, arguments)
                record.finish(key, step, final=step.failure is None)
        except LimitReachedError as limit:
            record.reached(limit)
            return fence([str(limit)])
        text = step.failure or step.result["text"]
        team.tell(self._task, f"{tool.name} {json.dumps(arguments, ensure_ascii=False)} gave: {text[:500]}")
        if step.failure:
            return fence([step.failure])
        query = " ".join(value for value in arguments.values() if isinstance(value, str))
        hits = [Hit(**hit) for hit in step.result["hits"]]
        found = [FoundHit(hit=hit, query=query, question=self._question_for(query)) for hit in hits]
        self.add(found)
        lines = self._show(found) if self._show else []
        return fence([shortened(text, team.room(self._task) // _SHARE_OF_ROOM), *lines])

    def _run(self, tool: OwnTool, arguments: dict[str, Any]) -> Step:
        team, record, started = self._team, self._team.record, self._team.record.seconds
        stage, timeout = team.budgeted_as(self._task), team.config.settings.model_timeout
        record.budget.check_time(stage)
        record.say(f"Calling: {tool.name}")
        step = Step(trace={"kind": "tool", "task": self._task, "tool": tool.name, "arguments": arguments})
        seconds = min(timeout, record.budget.patience(stage) or timeout)
        try:
            output = self._awaited(partial(tool.run, arguments), seconds)
        except TimeoutError:
            record.raise_if_stopped()
            record.budget.check_time(stage)
            step.failure = f"it gave no answer in {seconds:g} s (`model_timeout`)"
        except (Exception, SystemExit) as error:  # noqa: BLE001 - the user's code costs only this call
            words = str(error) if isinstance(error, ToolError) else f"{type(error).__name__}: {error}"
            step.failure = " ".join(self._safe(words).split())[:_FAILURE_CHARACTERS] or "it gave no reason"
        else:
            hits = self._documents(tool, output.data, arguments)
            step.result = {"text": self._safe(output.text), "hits": [hit.model_dump() for hit in hits]}
            step.trace |= {"result": step.result["text"][:_TRACED_CHARACTERS], "documents": len(hits)}
        if step.failure:
            # A tool's words stay out of the notice, which is printed in the report.
            step.notice("tool_failed", f"A call to the tool `{tool.name}` failed; trace.jsonl says why.")
            step.trace["failure"] = step.failure
            record.warn(f"{tool.name}: {step.failure}")
        step.trace["seconds"] = round(record.seconds - started, 2)
        return step

    def _awaited(self, call: Callable[[], ToolOutput], seconds: float) -> ToolOutput:
        """A run that is stopped waits no longer, so that its servers end with it."""
        outcome, deadline = in_background(call), time.monotonic() + seconds
        while not (outcome.done() or self._team.record.is_stopped) and time.monotonic() < deadline:
            wait([outcome], _POLL_SECONDS)
        return outcome.result(0)

    def _documents(self, tool: OwnTool, data: Any, arguments: dict[str, Any]) -> list[Hit]:
        """Less those that only hand the agent's own words back, as a code interpreter would."""
        team = self._team
        publisher = team.config.labels_for(team.language).tool_source.format(name=tool.cited_as)
        given = _letters(json.dumps(arguments, ensure_ascii=False))
        hits = [hit for hit in texts_in(data, tool.name, publisher) if _letters(hit.text or "") not in given]
        for hit in hits:
            hit.address = team.toolbox.without_keys(hit.address or "")
            hit.title, hit.snippet, hit.text = map(self._safe, (hit.title, hit.snippet, hit.text or ""))
        return hits

    def _safe(self, text: str) -> str:
        text = self._team.toolbox.without_keys(text.encode(errors="replace").decode())
        return self._retrieval.masked(text)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.replace("\\n", "").casefold()))
