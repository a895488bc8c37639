"""Placeholders in the YAML's texts."""

import re
from collections.abc import Mapping

EVERYWHERE = frozenset({"topic", "today", "language"})
SMALL = "_small"
TASKS: Mapping[str, tuple[str, ...]] = {
    "plan": ("max_questions", "max_queries"),
    "queries": ("questions",),
    "review": (
        *("known", "questions", "tried", "outline"),
        *("max_questions", "max_queries", "rounds_required", "next"),
    ),
    "follow_up": ("questions", "tried", "max_queries"),
    "recall": ("thread", "claims", "tried", "max_queries"),
    "pick": ("questions", "hits", "empty", "max_pages"),
    "read": ("question", "page", "max_notes"),
    "merge": ("notes", "claims"),
    "cross_check": ("page", "claims"),
    "judge": ("pairs",),
    "voices": ("names",),
    "primary": ("claims", "voices"),
    "first_hand": ("claims", "voices"),
    "rivals": ("claims",),
    "settle": ("pairs",),
    "corroborate": ("claims", "max_claims"),
    "outline": ("claims", "max_claims", "max_sections", "words", "outline", "missing"),
    "write": ("title", "outline", "claims", "aim", "words"),
    "polish": ("sentences",),
    "compare": ("questions", "claims", "max_rows"),
    "conclude": ("claims", "analysis"),
    "audit": ("claims", "sentences"),
    "rewrite": ("sentences", "claims"),
    "update": ("sentences", "changes", "claims", "missing"),
    "split": ("sentences",),
}
"""Each task in tasks.yaml, and the placeholders that code fills for it."""
MATERIAL: Mapping[str, tuple[str, ...]] = {
    "plan": ("topic",),
    "queries": ("questions",),
    "review": ("known",),
    "recall": ("claims",),
    "pick": ("hits",),
    "read": ("page",),
    "merge": ("notes", "claims"),
    "cross_check": ("page", "claims"),
    "judge": ("pairs",),
    "voices": ("names",),
    "primary": ("claims",),
    "first_hand": ("claims",),
    "rivals": ("claims",),
    "settle": ("pairs",),
    "corroborate": ("claims",),
    "outline": ("claims",),
    "write": ("claims",),
    "polish": ("sentences",),
    "compare": ("claims",),
    "conclude": ("claims",),
    "audit": ("claims", "sentences"),
    "rewrite": ("sentences",),
    "update": ("sentences", "changes"),
    "split": ("sentences",),
}
"""The placeholders that a reworded task must keep. Adding one to a released task would break users' files."""
PHRASES: Mapping[str, tuple[str, ...]] = {
    "retry": ("problem",),
    "retry_text": ("problem",),
    "advice": ("advice",),
    "own_tools": (),
    "tool_result": ("tool", "arguments", "result"),
    "search_tool": (),
    "search_result": ("arguments", "result"),
    "new_sentences": ("numbers",),
    "topic_pages": ("pages",),
    "topic_declined": ("questions",),
    "next_round": ("max_questions", "max_queries", "rounds_required"),
    "no_next_round": (),
    "plan_comparison": (),
    "review_comparison": (),
    "outline_comparison": (),
    "write_brief": (),
    "outline_slides": (),
    "write_slides": (),
    "cross_check_audit": (),
}
"""Entries of tasks.yaml that are prompt text but no task."""
TOOL_TASKS = ("pick", "corroborate")
"""The tasks, besides the user's own, in which an agent may call tools."""
ADVISED_TASKS = (
    *("review", "follow_up", "pick", "read", "corroborate"),
    *("outline", "write", "compare", "polish", "conclude", "rewrite", "update"),
)
"""Those that are shown the replies to the user's own tasks. No task that rules on evidence is among them."""
OWN_PLACEHOLDERS = ("claims", "questions", "sources")
"""For a task of the user's own. After `write` there is also {draft}."""

_PLACEHOLDER = re.compile(r"\{([^\W\d][\w-]*)\}")


def placeholders(template: str) -> set[str]:
    return set(_PLACEHOLDER.findall(template))


def fill(template: str, values: Mapping[str, object]) -> str:
    """Fill in one pass, so that braces in a value, such as a page's text, are never expanded."""
    return _PLACEHOLDER.sub(lambda match: str(values[match[1]]), template)
