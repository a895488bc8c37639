"""Which replies to the user's own tasks a later task is shown."""

from collections.abc import Sequence

from crew.dossier import Advice, Notify
from crew.llm.prompts import fence, shortened
from crew.settings.schema import Config
from crew.settings.templates import ADVISED_TASKS
from crew.text.words import estimate_tokens


def advice_for(task: str, given: Sequence[Advice], config: Config, tokens: int, notify: Notify) -> str:
    """Each task's latest reply, fenced, in `tokens` altogether. Empty if there is none."""
    spec = config.tasks[task]
    if task not in ADVISED_TASKS and not spec.after:
        return ""
    latest = {advice.task: advice.text for advice in given if advice.task != task}
    if spec.context is not None:
        latest = {name: text for name, text in latest.items() if name in spec.context}
    shown = {}
    # The short ones first, so that the long ones get what they leave.
    for position, name in enumerate(sorted(latest, key=lambda name: len(latest[name]))):
        shown[name] = shortened(latest[name], tokens // (len(latest) - position))
        tokens -= estimate_tokens(shown[name])
        if shown[name] != latest[name]:
            notify(
                "advice_shortened",
                f"Only the start of the reply to `{name}` was passed on. Ask for less in its "
                "expected_output, or raise prompt_tokens in settings.yaml.",
            )
    return fence((f"From the task {name}:\n{shown[name]}" for name in latest), "advice") if latest else ""
