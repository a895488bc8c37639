"""Saying so where a report is not wholly in its language."""

from collections.abc import Sequence

from crew.agents.desk import Desk
from crew.dossier import Section, Sentence
from crew.text.languages import written_in
from crew.text.words import length_in_words, overlap

_SAME_WORDS = 0.8
_LEAST_WORDS = 4  # fewer may be a name or a figure, which is the same in any language


def notice_untranslated(desk: Desk, conclusion: Sequence[Sentence], sections: Sequence[Section]) -> None:
    team, record, ledger = desk.team, desk.record, desk.ledger
    body = [item for part in sections for block in part.blocks for item in block.all_sentences()]
    if count := _untranslated(desk, [*conclusion, *body]):
        if team.is_capable("write"):
            text = f"Sentences left in their source's language, as no translation passed the audit: {count}."
            record.notice("left_untranslated", text)
        else:
            record.notice("not_translated", _cannot(desk, "findings stay in their sources' language."))
    own = written_in(desk.topic)
    has_foreign = any(written_in(source.text[:3000]) != own for source in ledger.sources)
    if not team.is_capable("plan") and (has_foreign or not ledger.claims):
        text = "sources in another language than the topic's may have been missed. Ask in their language."
        record.notice("queries_not_translated", _cannot(desk, text))


def _cannot(desk: Desk, consequence: str) -> str:
    return f"{'This model' if desk.team.has_model('write') else 'Code'} does not translate: {consequence}"


def _untranslated(desk: Desk, sentences: Sequence[Sentence]) -> int:
    foreign = {c.id: c.text for c in desk.ledger.claims if _is_foreign(c.text, desk.team.language)}
    return len(
        {
            sentence.text
            for sentence in sentences
            for name in sentence.claims
            if name in foreign and overlap(foreign[name], sentence.text) >= _SAME_WORDS
        }
    )


def _is_foreign(text: str, language: str) -> bool:
    return length_in_words(text) >= _LEAST_WORDS and written_in(text) != language
