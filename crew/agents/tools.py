"""Search as a CrewAI tool, and the numbered list of hits that an agent chooses from."""

import threading
from collections.abc import Iterable

from crew.agents.fieldwork import Lead
from crew.llm.prompts import clip, fit


class Shortlist:
    """Hits as an agent sees them: by number, never by URL."""

    def __init__(self, snippet_tokens: int) -> None:
        self.leads: list[Lead] = []
        self._snippet_tokens = snippet_tokens
        self._lock = threading.Lock()  # CrewAI runs the tool calls of one reply side by side

    def show(self, leads: Iterable[Lead], tokens: int) -> list[str]:
        """Add as many new leads as fit in `tokens`, and give their lines."""
        with self._lock:
            listed = {lead.hit.url for lead in self.leads}
            new = [lead for lead in leads if lead.hit.url not in listed]
            lines = fit((self._line(n, lead) for n, lead in enumerate(new, len(self.leads) + 1)), tokens)
            self.leads += new[: len(lines)]
            return lines

    def chosen(self, numbers: Iterable[int]) -> list[Lead]:
        return [self.leads[number - 1] for number in numbers if 1 <= number <= len(self.leads)]

    def _line(self, number: int, lead: Lead) -> str:
        hit = lead.hit
        facets = [clip(hit.publisher, 15), hit.tier if hit.tier == "trusted" else "", hit.published or ""]
        snippet = clip(hit.snippet, self._snippet_tokens) if self._snippet_tokens else ""
        return f"{number}. " + " | ".join(filter(None, [*facets, clip(hit.title, 25), snippet]))
