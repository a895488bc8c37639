"""The flags that the researching commands share. Each is a field of `Options`, which validates it."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from crew.runs.options import Options

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
_MOST_JOBS = 256


def add_shared_flags(
    parser: argparse.ArgumentParser,
    out: str = "the run's folder (default: a new one under outputs/)",
    json: str = "print report.json, and nothing else, on standard output",
) -> None:
    """`out` and `json` are the help of those flags."""
    add = parser.add_argument
    add(
        "--model",
        metavar="M",
        help="a CrewAI model string such as openai/gpt-4o-mini, a .gguf file, embedded, or none "
        "(default: MODEL, else the provider whose key is set, else embedded)",
    )
    add(
        "--judge",
        metavar="auto|llm|nli|both",
        help="what decides that a passage supports a claim: the Fact-Checker agent (llm), "
        "a local entailment model (nli), or the two in agreement",
    )
    add(
        "--search",
        metavar="A,B",
        action="extend",
        type=_names,
        help="search back ends: duckduckgo, tavily, searxng, serpapi, perplexity, wikipedia, arxiv, pubmed, "
        "github, a plugin from sources.yaml, advanced for all that are configured, "
        "or web for tavily if its key is set, else duckduckgo (default: SEARCH_API, else web)",
    )
    add(
        "--sources",
        metavar="PATH",
        action="append",
        help="a document or a folder of them; may be repeated. Without --search, nothing else is searched",
    )
    add(
        "--url",
        metavar="URL",
        action="append",
        help="a page to read first, as an address in the topic is; may be repeated",
    )
    add("--depth", metavar="quick|standard|deep", help="how many rounds and pages to spend")
    add("--domain", metavar="NAME", help="a field's own agents and sources, from domains/NAME in the YAML")
    add("--style", metavar="report|comparison|brief|slides", help="the shape of the report")
    add(
        "--format",
        metavar="md,html,docx,pdf,bib,ris",
        action="extend",
        type=format_names,
        help="further files to write; report.md, report.html and report.json always are",
    )
    add("--language", metavar="CODE", help="the report's language, such as en or zh (default: the topic's)")
    add("--config", metavar="DIR", help="YAML files to lay over the packaged ones (default: ./config)")
    add("--out", metavar="DIR", help=out)
    add("--no-cache", action="store_true", default=None, help="search and fetch afresh")
    add("--record", action="store_true", default=None, help="keep each prompt and reply in calls.jsonl")
    add("--json", action="store_true", help=json)


def options_from(arguments: argparse.Namespace) -> Options:
    """The flags that were given. The others are left to the environment and the YAML."""
    from crew.runs.options import Options

    flags = vars(arguments)
    return Options.of(**{name: flags[name] for name in Options.model_fields if flags.get(name) is not None})


def job_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MOST_JOBS:
        raise argparse.ArgumentTypeError(f"give a number from 1 to {_MOST_JOBS}")
    return int(text)


def format_names(text: str) -> list[str]:
    return _names(text, "format, such as html")


def _names(text: str, what: str = "back end, such as duckduckgo") -> list[str]:
    from crew.runs.options import split_names

    names = split_names(text)
    if not names:
        raise argparse.ArgumentTypeError(f"name at least one {what}")
    return names
