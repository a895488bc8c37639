"""Steering a run: the addresses that the user gave, its rough cost, and asking whether its plan will do."""

from collections.abc import Callable, Sequence

from crew.dossier import Estimate, Plan
from crew.errors import ConfigError, RunCancelledError
from crew.flows.steering import Approval
from crew.llm.choice import NONE, is_embedded
from crew.llm.prices import price_of
from crew.runs.options import Options
from crew.runs.workspace import Workspace
from crew.runtime.record import Record
from crew.settings.schema import AgentName
from crew.sources.addresses import is_web_url
from crew.text.links import addresses_in

ApprovePlan = Callable[[Plan], bool | Sequence[str] | None]
"""Gives True or None to go on, the sub-questions to research in place of the plan's, or False to stop."""

# Tokens, as runs on news and documentation pages use them.
_INSTRUCTIONS = 700
_PAGE = 2500
_CLAIM = 40
_RULING = 35
_CLAIMS_FOR_A_PAGE = 75
_SMALL_CALL = (350, 60)
_LONGEST_QUESTION = 500  # characters


def named_addresses(topic: str, options: Options) -> list[str]:
    return list(dict.fromkeys([*options.url, *filter(is_web_url, addresses_in(topic))]))


def estimate(workspace: Workspace, named_pages: int = 0) -> Estimate:
    """For a run that reads all the pages its depth allows. It needs no model, and nothing is contacted."""
    depth, choice = workspace.depth, workspace.choice
    pages = depth.pages + named_pages
    calls = tokens = 0
    cost: float | None = 0
    for agent, (count, prompt, reply) in _work(workspace, pages).items():
        if choice.by_agent[agent] == NONE or (agent == "fact_checker" and choice.judge == "nli"):
            continue
        model = choice.specs[agent].candidates[0]
        if is_embedded(model.name):
            prompt, reply = (count * size for size in _SMALL_CALL)
        calls, tokens = calls + count, tokens + prompt + reply
        price = price_of(model.name, workspace.config.settings.prices, model.options.base_url)
        cost = None if cost is None or price is None else cost + price.of(prompt, reply)
    share = min(1, depth.tokens / tokens) if depth.tokens and tokens else 1
    if cost:
        cost = float(f"{min(cost * share, depth.cost_usd or cost):.2g}")
    return Estimate(
        pages=pages,
        llm_calls=min(calls, depth.model_calls or calls),
        tokens=int(float(f"{tokens * share:.2g}")),
        cost_usd=cost,
    )


def approval_by(approve: ApprovePlan, expected: Estimate, record: Record) -> Approval:
    def approval(questions: list[str]) -> list[str]:
        with record.paused():
            answer = approve(Plan(questions=questions, estimate=expected))
        if answer is None or answer is True:
            return questions
        chosen = [] if answer is False else _checked(answer)
        if not chosen:
            raise RunCancelledError("The plan was declined, so nothing was searched.")
        return chosen

    return approval


def _checked(answer: object) -> list[str]:
    if not isinstance(answer, list | tuple) or not all(isinstance(text, str) for text in answer):
        raise ConfigError(
            f"`approve_plan` returned {answer!r:.80}. Return True, False or a list of sub-questions."
        )
    chosen = [" ".join(text.split()) for text in answer if any(map(str.isalnum, text))]
    if any(len(text) > _LONGEST_QUESTION for text in chosen):
        raise ConfigError(f"A sub-question has more than {_LONGEST_QUESTION} characters. Shorten it.")
    return chosen


def _work(workspace: Workspace, pages: int) -> dict[AgentName, tuple[int, int, int]]:
    """Each agent's calls, and the tokens of their prompts and of their replies."""
    depth = workspace.depth
    rounds, read = depth.rounds, max(1, pages - depth.second_sources)
    page, notes = min(_PAGE, depth.page_tokens), read * depth.notes_per_page * 3 // 4
    claims = notes * 2 // 3
    listed, shown = claims * _CLAIM, min(claims, _CLAIMS_FOR_A_PAGE)
    settling, written = 6 + rounds + claims // 25, 3 * depth.words
    material: dict[AgentName, tuple[int, int, int]] = {
        "query_planner": (1 + rounds, rounds * listed * 2 // 3, (1 + rounds) * 400),
        "searcher": (rounds, rounds * 1500, rounds * 40),
        "reader": (read, read * page, notes * (_CLAIM + 25)),
        "fact_checker": (
            pages + settling,
            pages * (page + shown * _CLAIM) + notes * _CLAIM + 7 * listed + written,
            pages * shown // 3 * _RULING + listed,
        ),
        "report_writer": (depth.sections + 8, 4 * listed + written, 2 * written),
    }
    return {
        agent: (calls, calls * _INSTRUCTIONS + prompt, reply)
        for agent, (calls, prompt, reply) in material.items()
    }
