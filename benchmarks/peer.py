"""GPT Researcher: how it is started, and what the stand-in model tells it."""

import json
import re
from itertools import cycle
from pathlib import Path

from benchmarks.diligent import ANGLES, keywords
from tests.support.model import Call, Message

_PROGRAM = """
import asyncio, sys
from gpt_researcher import GPTResearcher

async def main():
    researcher = GPTResearcher(sys.argv[1], "research_report")
    await researcher.conduct_research()
    open("report.md", "w", encoding="utf-8").write(await researcher.write_report())

asyncio.run(main())
"""
_ROLE = (
    "You are an experienced research assistant. Your main objective is to produce comprehensive, insightful, "
    "impartial and well-structured reports, based on the provided information and the latest evidence."
)
_SENTENCES_A_CITATION = 2
_SENTENCES_A_SECTION = 8


def command(python: Path, topic: str) -> list[str]:
    return [str(python), "-c", _PROGRAM, topic]


def environment(searx_url: str) -> dict[str, str]:
    return {"RETRIEVER": "searx", "SEARX_URL": searx_url, "ALLOW_PRIVATE_URLS": "true"}


def tokenizer_folder(python: Path) -> Path | None:
    """litellm's copy of tiktoken's files, which spares both products a download."""
    return next(python.parent.parent.glob("lib/*/site-packages/litellm/litellm_core_utils/tokenizers"), None)


def answer(call: Call) -> Message:
    if asked := re.search(r'Write (\d+) search queries to research the following task: "(.*)"', call.prompt):
        return Message(json.dumps([f"{keywords(asked[2])} {angle}" for angle in ANGLES[: int(asked[1])]]))
    if asked := re.search(r"at least (\d+) words", call.prompt):
        return Message(_report(call.prompt.partition("Using the above information")[0], int(asked[1])))
    assert "agent_role_prompt" in call.prompt, f"The stand-in has no reply to: {call.prompt[:200]}"
    return Message(json.dumps({"server": "Research Agent", "agent_role_prompt": _ROLE}))


def _report(context: str, words: int) -> str:
    """The fewest words that the prompt accepts, with the linked citations and references that it demands."""
    urls = list(dict.fromkeys(re.findall(r"Source: (http\S+)", context)))
    assert urls, "The peer read no page."
    sentences = re.findall(r"[A-Z][^.\n]{40,250}\.(?=\s)", context)
    parts, sources = ["# Report"], cycle(urls)
    for number, sentence in enumerate(cycle(sentences)):
        if words <= 0:
            break
        if number % _SENTENCES_A_SECTION == 0:
            parts.append(f"\n\n## {keywords(sentence, 4)}\n\n")
        parts.append(sentence)
        if number % _SENTENCES_A_CITATION:
            url = next(sources)
            parts.append(f"([{url.split('/')[2]}, n.d.]({url}))")
        words -= len(sentence.split())
    references = (f"\n- {url.split('/')[2]}. (n.d.). [{url.split('/')[2]}]({url})" for url in urls)
    return " ".join([*parts, "\n\n## References\n", *references])
