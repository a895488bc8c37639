"""Claims, their quotes, and the origins that are counted."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field, model_validator

from crew.dossier.kinds import (
    Basis,
    ClaimKind,
    Confidence,
    Status,
)


class Origin(BaseModel):
    """Sources that count as one voice. `sources` is empty for a voice known only through relays."""

    id: str
    name: str
    sources: list[str]
    reason: str = ""


class Evidence(BaseModel):
    source: str
    origin: str
    quote: str
    stance: Literal["supports", "contradicts"]


class Claim(BaseModel):
    id: str
    text: str
    kind: ClaimKind = "fact"
    status: Status = "unverified"
    confidence: Confidence = "low"
    basis: Basis = "none"
    """What supports it: enough independent origins, its primary source, a trusted source, another, or none.

    Where it is not given, as in older reports, it is `implied_basis()`.
    """
    reason: str = ""
    as_of: str | None = None
    attributed_to: str | None = None
    evidence: list[Evidence] = []
    judged: bool = True
    """False where the judging of it failed or was cut short. It is then never verified."""
    question: int = Field(default=0, exclude=True)
    answer: str = Field(default="", exclude=True)
    """Where the claim restates a question, the name, figure or date that answers it."""
    head_start: float = Field(default=0, exclude=True)

    @property
    def support(self) -> list[Evidence]:
        return [item for item in self.evidence if item.stance == "supports"]

    @property
    def dissent(self) -> list[Evidence]:
        return [item for item in self.evidence if item.stance == "contradicts"]

    def implied_basis(self) -> Basis:
        """What status and confidence show. They cannot tell a primary source from a trusted one."""
        if self.status == "verified":
            return "corroborated"
        if not self.support:
            return "none"
        return "trusted" if self.confidence == "medium" else "single"

    @model_validator(mode="after")
    def _fill_basis(self) -> Claim:
        if "basis" not in self.model_fields_set:
            self.basis = self.implied_basis()
        return self


class Dispute(BaseModel):
    """Claims that cannot all be true. Where one prevails it comes first."""

    claims: list[str]
    resolution: Literal["unresolved", "superseded", "outweighed"] = "unresolved"
    subject: str = ""
    """A few words on what they differ about, where a model gave them."""
