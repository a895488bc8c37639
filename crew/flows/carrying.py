"""The stages that `ask` and `refresh` share, so that what the earlier run judged is not paid for again."""

from collections.abc import Collection, Iterable, Sequence

from crew.agents.roles import FactChecker, Searcher
from crew.dossier import Dossier, Source, Voice
from crew.settings.schema import Depth
from crew.sources.retrieval import in_turns
from crew.text.bm25 import Index
from crew.text.words import terms

_STRETCH = 600  # characters


def depth_for_answers(depth: Depth) -> Depth:
    """A depth's pages are meant for a topic. One question gets a round's worth, over two searches."""
    pages = min(depth.pages, depth.pages_per_round + depth.second_sources)
    per_round = max(1, depth.pages_per_round * 2 // 3)
    return depth.model_copy(update={"pages": pages, "pages_per_round": per_round, "min_rounds": 1})


def likeliest_pages(sources: Sequence[Source], texts: Iterable[str]) -> list[Source]:
    """The pages that share words with the texts, by their best stretch. The texts take turns."""
    stretches = [
        (source, source.text[start : start + _STRETCH])
        for source in sources
        for start in range(0, len(source.text), _STRETCH * 2 // 3)
    ]
    index = Index(text for _, text in stretches)
    rankings = []
    for text in texts:
        best = (stretches[position][0] for position in index.best(terms(text), len(stretches)))
        rankings.append(list({source.id: source for source in best}.values()))
    return list({source.id: source for source in in_turns(rankings)}.values())


def cross_check_news(dossier: Dossier, fact_checker: FactChecker, pages: int) -> None:
    """Check the pages just read, and of the others the `pages` likeliest to bear on a new claim."""
    known = dossier.earlier.statements_by_id()
    stored = {source.id for source in dossier.earlier.sources} - _noted_anew(dossier, known)
    others = [source for source in dossier.sources if source.id in stored]
    news = [statement.text for statement in dossier.statements if statement.id not in known]
    passed_over = stored - {source.id for source in likeliest_pages(others, news)[:pages]}
    for check in dossier.page_checks:
        if check.source in passed_over:
            check.statements_seen = len(dossier.statements)
    fact_checker.cross_check(dossier)


def second_sources_for(dossier: Dossier, names: Collection[str], searcher: Searcher) -> None:
    """For those of these claims that are new. The earlier run has tried for its own."""
    claims, known = dossier.claims, dossier.earlier.statements_by_id()
    dossier.claims = [claim for claim in claims if claim.id in names and claim.id not in known]
    searcher.second_sources(dossier)
    dossier.claims = claims


def settle_news(dossier: Dossier, fact_checker: FactChecker) -> None:
    """It costs nothing where every ruling is the earlier run's."""
    checked = {check.source for check in dossier.page_checks}
    if any(source.id not in checked for source in dossier.sources):
        fact_checker.cross_check(dossier)
    is_open = any(item.standing in ("ruled", "doubted") and not item.rival for item in dossier.rulings)
    if is_open or dossier.voices is None:
        voices = dossier.voices
        upheld = {(item.claim, item.source) for item in dossier.rulings if item.standing == "upheld"}
        fact_checker.settle(dossier)
        if voices is not None:
            _keep_voices(dossier, voices, upheld)
    fact_checker.merge(dossier)


def _keep_voices(dossier: Dossier, voices: list[Voice], upheld: Collection[tuple[str, str]]) -> None:
    """What the earlier run found to be one voice stays one. If grouping failed, only new support suffers."""
    if dossier.voices is None:
        for ruling in dossier.rulings:
            if ruling.is_support and (ruling.claim, ruling.source) not in upheld:
                ruling.standing = "unjudged"
    dossier.voices = voices + [voice for voice in dossier.voices or [] if voice not in voices]


def _noted_anew(dossier: Dossier, known: Collection[str]) -> set[str]:
    return {note.source for note in dossier.notes if note.claim not in known}
