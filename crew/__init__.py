"""twosource: research in which a claim is verified only when two independent sources state it.

What is named here is the public API. Every module beneath is private and may change.
"""

from typing import TYPE_CHECKING

from crew.api import ask, audit, check, refresh, research
from crew.dossier import Claim, Document, Plan, Progress, Report
from crew.errors import ConfigError, TwosourceError

if TYPE_CHECKING:
    from crew.tool import ResearchTool
else:

    def __getattr__(name: str) -> object:
        """The tool needs CrewAI, which takes seconds to import."""
        if name != "ResearchTool":
            raise AttributeError(f"module 'crew' has no attribute {name!r}")
        from crew.tool import ResearchTool

        return ResearchTool


__all__ = [
    "Claim",
    "ConfigError",
    "Document",
    "Plan",
    "Progress",
    "Report",
    "ResearchTool",
    "TwosourceError",
    "ask",
    "audit",
    "check",
    "refresh",
    "research",
]
