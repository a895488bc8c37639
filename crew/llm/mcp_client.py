"""The tools of an MCP server, which is kept running for the length of a run.

CrewAI's own client starts the server anew for every call, and goes on in silence when it cannot.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import IO, Any, TextIO, cast

import anyio
import httpx
from anyio.abc import TaskStatus
from anyio.from_thread import BlockingPortal, start_blocking_portal
from crewai.utilities.pydantic_schema_utils import create_model_from_schema
from mcp import ClientSession, StdioServerParameters, types
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from crew.errors import suggest
from crew.llm.tools import OwnTool, ToolError, ToolOutput
from crew.settings.tools import McpServer

_LAST_WORDS = 300


@contextmanager
def tools_of(server: McpServer, folder: Path, seconds: float) -> Iterator[list[OwnTool]]:
    """A `command` is started in `folder`. The server may take `seconds` over each answer."""
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log,
        start_blocking_portal() as portal,
    ):
        done = portal.call(anyio.Event)
        try:
            connection, started = portal.start_task(_connect, server, folder, log, seconds, done)
        except Exception as error:  # noqa: BLE001 - each transport fails in its own way
            raise ToolError(_why_not(server, error, log)) from None
        try:
            session, name, listed = started
            yield [_tool(portal, session, name, tool) for tool in _chosen(listed, server.tool_filter)]
        finally:
            portal.call(done.set)
            with suppress(Exception):  # a server that has died has been reported by the call that it failed
                connection.result()
            portal.call(portal.stop, True)  # or a call that is still waiting would hold up the run's end


async def _connect(
    server: McpServer,
    folder: Path,
    log: IO[str],
    seconds: float,
    done: anyio.Event,
    *,
    task_status: TaskStatus[Any],
) -> None:
    async with AsyncExitStack() as stack:
        transport: AbstractAsyncContextManager[Any]
        if server.command:
            transport = stdio_client(_process(server, folder), cast(TextIO, log))
        elif server.streamable:
            http = httpx.AsyncClient(headers=server.headers, timeout=seconds, follow_redirects=True)
            await stack.enter_async_context(http)
            transport = streamable_http_client(server.url or "", http_client=http)
        else:
            transport = sse_client(server.url or "", server.headers)
        reader, writer, *_ = await stack.enter_async_context(transport)
        session = await stack.enter_async_context(ClientSession(reader, writer, timedelta(seconds=seconds)))
        greeting = await session.initialize()
        page = await session.list_tools()
        listed = list(page.tools)
        while page.nextCursor:
            page = await session.list_tools(params=types.PaginatedRequestParams(cursor=page.nextCursor))
            listed += page.tools
        task_status.started((session, greeting.serverInfo.name, listed))
        await done.wait()


def _process(server: McpServer, folder: Path) -> StdioServerParameters:
    # As under `crewai run`, `python` is the one that we are installed in.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.getenv("PATH", "")])
    env = {"PATH": path, **server.env}
    return StdioServerParameters(command=server.command or "", args=server.args, env=env, cwd=folder)


def _chosen(listed: list[types.Tool], wanted: list[str]) -> list[types.Tool]:
    names = [tool.name for tool in listed]
    if not names:
        raise ToolError("the server has no tools. Remove it.")
    for name in wanted:
        if name not in names:
            raise ToolError(f"the server has no tool `{name}`. {suggest(name, names)}")
    return [tool for tool in listed if tool.name in (wanted or names)]


def _tool(portal: BlockingPortal, session: ClientSession, server: str, tool: types.Tool) -> OwnTool:
    try:
        arguments = create_model_from_schema(tool.inputSchema)
    except Exception as error:  # noqa: BLE001 - a schema can be wrong in any way
        raise ToolError(
            f"CrewAI cannot read the arguments of `{tool.name}` ({error}). Leave it out with `tool_filter`."
        ) from None
    return OwnTool(
        tool.name, server, tool.description or "", arguments, partial(_call, portal, session, tool)
    )


def _call(
    portal: BlockingPortal, session: ClientSession, tool: types.Tool, arguments: dict[str, Any]
) -> ToolOutput:
    result = portal.call(session.call_tool, tool.name, arguments)
    texts = []
    for block in result.content:
        if isinstance(block, types.TextContent):
            texts.append(block.text)
        elif isinstance(block, types.ResourceLink):
            texts.append(block.model_dump_json(exclude_none=True))
        elif isinstance(block, types.EmbeddedResource) and hasattr(block.resource, "text"):
            texts.append(block.resource.model_dump_json(exclude_none=True))
    text = "\n".join(texts) or str(result.structuredContent or "")
    if result.isError:
        raise ToolError(text)
    return ToolOutput(text, [*texts, result.structuredContent])


def _why_not(server: McpServer, error: BaseException, log: IO[str]) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if server.url:
        status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else None
        cause = f"HTTP {status}" if status else type(error).__name__  # its words may quote a key
        return f"the server does not answer ({cause}). Check `url`, `headers` and `streamable`."
    if isinstance(error, FileNotFoundError | PermissionError):
        return f"`{server.command}` cannot be started ({error.strerror}). Install it, or give its full path."
    log.seek(0)
    last_line = log.read().strip().rpartition("\n")[2][:_LAST_WORDS]
    return f"the server did not start ({last_line or error}). Check `command` and `args`."
