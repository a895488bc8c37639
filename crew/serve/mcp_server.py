"""The MCP tools. Clients give up on a call after about a minute, so a run is started and then polled."""

from __future__ import annotations

import os
import sys
import time
from concurrent.futures import Future
from contextlib import suppress
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, ClassVar

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from crew.errors import ConfigError, TwosourceError
from crew.runs.options import Options
from crew.runtime.threads import in_background
from crew.serve.mcp_results import Progress, RunList, RunState, clipped, result_of
from crew.settings.schema import Style

if TYPE_CHECKING:
    from crew.serve.history import Entry
    from crew.serve.own_settings import Choices
    from crew.serve.runner import Runner

WAIT_SECONDS = 25
_LISTED = 25
_INSTRUCTIONS = (
    "Research in which a claim is verified only when two independent sources state it. research, check, "
    "audit and ask each start a run, which takes minutes and spends the user's API credit, so start it once. "
    "Call get_run until its state is no longer running. Keep each finding's mark and links with it."
)


class Tool(BaseModel):
    """Its fields are its arguments, and its docstring is its description."""

    model_config = ConfigDict(extra="forbid")
    gives: ClassVar[type[BaseModel]] = RunState
    only_reads: ClassVar[bool] = False

    def call(self, runner: Runner) -> BaseModel:
        raise NotImplementedError


class _Starting(Tool):
    depth: str | None = Field(default=None, description="quick, standard or deep")
    language: str | None = Field(default=None, description="Of the result, such as en or zh.")

    def call(self, runner: Runner) -> RunState:
        from crew.serve.own_settings import Choices

        run_id = self.start(runner, Choices.model_validate(self.model_dump(by_alias=True)))
        return _state(runner, runner.history.entry(run_id))

    def start(self, runner: Runner, choices: Choices) -> str:
        raise NotImplementedError


class Research(_Starting):
    """Start researching a question or subject, for a cited report. Gives a run_id for get_run."""

    topic: str = Field(description="A self-contained question, subject or brief.")
    style: Style | None = None
    domain: str | None = Field(default=None, description="Such as academic, market, medical or software.")
    urls: list[str] = Field(default=[], description="Web pages to read first.", serialization_alias="url")

    def start(self, runner: Runner, choices: Choices) -> str:
        return runner.research(self.topic, choices)


class Check(_Starting):
    """Start fact-checking claims against independent sources. Gives a run_id for get_run."""

    claims: list[str] = Field(description="Each states one fact, and stands alone.")

    def start(self, runner: Runner, choices: Choices) -> str:
        return runner.check(self.claims, choices)


class Audit(_Starting):
    """Start checking each sentence of a report against the pages it cites, and against a second source.

    Gives a run_id for get_run.
    """

    text: str = Field(description="The whole report, as Markdown or text, with its citations and links.")
    cited_only: bool = Field(default=False, description="Read the cited pages, and search for no others.")

    def start(self, runner: Runner, choices: Choices) -> str:
        return runner.audit(self.text, choices, cited_only=self.cited_only)


class Ask(_Starting):
    """Start answering a follow-up from what a finished run has read, searching only for what is missing.

    Gives a new run_id for get_run.
    """

    run_id: str = Field(description="The finished run.")
    question: str
    no_search: bool = Field(default=False, description="Use only the pages already read.")

    def start(self, runner: Runner, choices: Choices) -> str:
        return runner.ask(self.run_id, self.question, choices, no_search=self.no_search)


class GetRun(Tool):
    """Wait up to 25 seconds for a run. Gives its progress, or its findings with marks, quotes and links."""

    only_reads = True
    run_id: str
    start: int = Field(default=0, ge=0, description="The result's next_start, for further findings.")

    def call(self, runner: Runner) -> RunState:
        deadline = time.monotonic() + WAIT_SECONDS
        if live := runner.live(self.run_id):
            live.ended.wait(WAIT_SECONDS)
        while runner.state(runner.history.entry(self.run_id)) == "elsewhere" and time.monotonic() < deadline:
            time.sleep(0.5)
        entry = runner.history.entry(self.run_id)
        if entry.kind == "batch":
            raise ConfigError(f"This is a batch. For its runs, call list_runs with the query {entry.id}/")
        state = _state(runner, entry)
        if state.state in ("finished", "damaged"):
            state.result = result_of(*runner.report(entry.id), self.start)
        else:
            state.progress = _progress(runner, entry)
        return state


class CancelRun(Tool):
    """Stop a run. Its finished steps are kept, and the user can continue it with `twosource resume`."""

    run_id: str

    def call(self, runner: Runner) -> RunState:
        if runner.state(runner.history.entry(self.run_id)) == "elsewhere":
            raise ConfigError("Another process started this run, so it has to be stopped there.")
        runner.cancel(self.run_id)
        return _state(runner, runner.history.entry(self.run_id))


class ListRuns(Tool):
    """List the user's 25 latest runs, or those that match a query. Their results cost nothing to read."""

    gives, only_reads = RunList, True
    query: str = Field(default="", description="Words of the topic or the conclusion.")

    def call(self, runner: Runner) -> RunList:
        entries, total = runner.history.find(self.query, count=_LISTED)
        runs = [_state(runner, entry).model_copy(update={"error": None}) for entry in entries]
        return RunList(runs=runs, total=total)


_TOOLS: dict[str, type[Tool]] = {
    "research": Research,
    "check": Check,
    "audit": Audit,
    "ask": Ask,
    "get_run": GetRun,
    "cancel_run": CancelRun,
    "list_runs": ListRuns,
}


def _state(runner: Runner, entry: Entry) -> RunState:
    state, live = runner.state(entry), runner.live(entry.id)
    return RunState(
        run_id=entry.id,
        kind=entry.kind,
        title=clipped(entry.title, 200),
        state="running" if state == "elsewhere" else state,
        error=clipped(runner.messages.problem(live.error), 2000) if live and live.error else None,
    )


def _progress(runner: Runner, entry: Entry) -> Progress:
    from crew.serve.live import spent_in

    live, dossier = runner.live(entry.id), runner.dossier(entry.id)
    tokens, cost = spent_in(runner.history.folder(entry.id))
    statuses = [claim.status for claim in dossier.claims]
    log = list(live.log)[-5:] if live else []
    return Progress(
        recent=[clipped(runner.messages.shown(line.message), 500) for line in log],
        pages=len(dossier.sources),
        verified=statuses.count("verified"),
        unverified=statuses.count("unverified"),
        disputed=statuses.count("disputed"),
        tokens=tokens,
        cost_usd=cost,
    )


def new_server(options: Options) -> Server[Any, Any]:
    server: Server[Any, Any] = Server("twosource", version("twosource"), _INSTRUCTIONS)
    runners: list[Future[Runner]] = []

    def runner() -> Future[Runner]:
        """Made once the client has been greeted, since its imports take a second."""
        if not runners:
            runners.append(in_background(lambda: _new_runner(options)))
        return runners[0]

    @server.list_tools()  # type: ignore[no-untyped-call, untyped-decorator]
    async def list_tools() -> list[types.Tool]:
        return [_described(name, tool) for name, tool in _TOOLS.items()]

    @server.call_tool(validate_input=False)  # type: ignore[untyped-decorator]
    async def call_tool(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        ready = runner()
        return await anyio.to_thread.run_sync(
            lambda: _called(ready.result(), name, arguments), abandon_on_cancel=True
        )

    return server


def _new_runner(options: Options) -> Runner:
    from crew.serve.runner import Runner

    return Runner(options)


def _described(name: str, tool: type[Tool]) -> types.Tool:
    schema = tool.model_json_schema()
    return types.Tool(
        name=name,
        description=" ".join(schema.pop("description").split()),
        inputSchema=schema,
        outputSchema=tool.gives.model_json_schema(),
        annotations=types.ToolAnnotations(readOnlyHint=tool.only_reads, destructiveHint=False),
    )


def _called(runner: Runner, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
    try:
        result = _tool(name, arguments).call(runner)
    except Exception as error:  # noqa: BLE001 - the SDK would pass it on with its paths and keys
        problem = types.TextContent(type="text", text=clipped(runner.messages.problem(error), 2000))
        return types.CallToolResult(content=[problem], isError=True)
    text = types.TextContent(type="text", text=result.model_dump_json(exclude_none=True))
    return types.CallToolResult(content=[text], structuredContent=result.model_dump(exclude_none=True))


def _tool(name: str, arguments: dict[str, Any]) -> Tool:
    if name not in _TOOLS:
        raise ConfigError(f"There is no tool `{name}`. Choose from: {', '.join(_TOOLS)}.")
    try:
        return _TOOLS[name].model_validate(arguments)
    except ValidationError as error:
        problem, known = error.errors()[0], ", ".join(_TOOLS[name].model_fields)
        raise TwosourceError(f"`{problem['loc'][0]}`: {problem['msg']}. {name} takes {known}.") from None


def serve_on_standard_streams(options: Options) -> None:
    """Until the client closes the input. No library or child process can reach the protocol's streams."""
    requests = os.fdopen(os.dup(0), encoding="utf-8", errors="replace")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", newline="\n")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(sys.stderr.fileno(), 1)
    server = new_server(options)

    async def converse() -> None:
        async with stdio_server(anyio.wrap_file(requests), anyio.wrap_file(replies)) as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    with suppress(BrokenPipeError):
        anyio.run(converse)
