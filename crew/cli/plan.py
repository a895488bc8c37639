"""`--approve-plan`: the plan on standard error, and the user's edits from standard input."""

import re
import sys
from typing import TextIO

from crew.cli.terminal import ask, one_line
from crew.dossier import Estimate, Plan

_HELP = "Enter to start; 2 NEW WORDING to reword, -2 to remove, + QUESTION to add; q to stop."
_LONGEST_QUESTION = 500


def review_plan(plan: Plan, stream: TextIO) -> list[str] | bool:
    """The sub-questions as the user leaves them. False if they decline, or if the input ends."""
    questions = list(plan.questions)
    _show(questions, plan.estimate, stream)
    while sys.stdin is not None and (answer := ask("> ", stream)) is not None:
        if answer.lower() in ("q", "quit", "n", "no"):
            break
        if answer.lower() in ("", "y", "yes"):
            return questions
        if problem := _edit(questions, answer):
            print(problem, file=stream)
        else:
            _show(questions, plan.estimate, stream)
    return False


def _edit(questions: list[str], answer: str) -> str | None:
    """Make the edit, or say why not."""
    if len(answer) > _LONGEST_QUESTION:
        return f"Keep a sub-question within {_LONGEST_QUESTION} characters."
    # A Chinese keyboard gives full-width signs and digits.
    edit = re.fullmatch(r"([+＋])\s*(.+)|[-－]\s*(\d+)|(\d+)(?:[.:．：、]\s*|\s+)(.+)", answer)
    if not edit or not any(map(str.isalnum, edit[2] or edit[3] or edit[5])):
        return _HELP
    if edit[1]:
        questions.append(edit[2])
        return None
    number = int(edit[3] or edit[4])
    if not 1 <= number <= len(questions):
        return f"There is no sub-question {number}."
    if edit[5]:
        questions[number - 1] = edit[5]
    elif len(questions) == 1:
        return "That is the only sub-question. Reword it, add another first, or stop with q."
    else:
        del questions[number - 1]
    return None


def _show(questions: list[str], estimate: Estimate, stream: TextIO) -> None:
    numbered = [f"  {number}. {one_line(text)}" for number, text in enumerate(questions, 1)]
    print("", "Sub-questions:", *numbered, _cost(estimate), _HELP, sep="\n", file=stream)


def _cost(estimate: Estimate) -> str:
    pages = f"Rough cost: up to {estimate.pages} pages"
    if not estimate.llm_calls:
        return f"{pages}, and no model to pay for."
    work = f"{pages}, {estimate.llm_calls} model calls and {estimate.tokens:,} tokens"
    if estimate.cost_usd is None:
        return f"{work}. The model's price is unknown."
    if not estimate.cost_usd:
        return f"{work}, at no charge."
    return f"{work}, about US${max(estimate.cost_usd, 0.01):,.2f}."
