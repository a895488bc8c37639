"""twosource: research in which a claim is verified only when two independent sources state it.

What is named here is the public API. Every module beneath is private and may change.
"""

from crew.api import check, research
from crew.errors import ConfigError, TwosourceError
from crew.notebook import Claim, Document, Progress, Report

__all__ = ["Claim", "ConfigError", "Document", "Progress", "Report", "TwosourceError", "check", "research"]
