"""Who states a claim, as the Fact-Checker is told it and names it."""

from crew.dossier import Dossier, Ruling
from crew.llm.prompts import clip
from crew.text.links import without_links
from crew.text.words import words

_NAME_TOKENS = 20


def rulings_for(dossier: Dossier, claim: str) -> list[Ruling]:
    return [ruling for ruling in dossier.rulings if ruling.claim == claim and ruling.stance == "supports"]


def witness(dossier: Dossier, ruling: Ruling) -> str:
    publisher = dossier.source(ruling.source).publisher
    return f"{publisher}, from {ruling.credit}" if ruling.credit else publisher


def body_name(given: str) -> str:
    """It is printed in the report, so it is short and holds no link."""
    name = clip(without_links(given), _NAME_TOKENS)
    return name if words(name) else ""
