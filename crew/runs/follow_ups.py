"""Starting a run from a finished one: what it inherits. The earlier folder is only ever read.

`crew.evidence` brings NumPy, so it is imported late: a mistake in the settings must not wait for it.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from crew.dossier import Checkpoint, Dossier, Hit, PlannedQuery, Query, Report, Scope
from crew.errors import ConfigError
from crew.runs.options import Options, ResolvedSettings
from crew.runs.render import finished_folder
from crew.runs.saved import SavedRun
from crew.runs.verify import intact_report
from crew.sources.operators import parse_query
from crew.text.links import addresses_in, without_addresses

_LASTING_NOTICES = ("local_judge", "loose_files", "unknown_publisher")
"""They are about the claims, so they go wherever those go."""
_INHERITED = (
    "kind", "topic", "title", "date", "questions", "sources",
    "statements", "rulings", "rivalries", "claims", "origins", "disputes",
)  # fmt: skip


def parent_folder(given: Path, out: Path | None = None) -> tuple[Path, Report]:
    """The finished run that `given` names, with its report, if that is as it was written."""
    folder = finished_folder(given).resolve()
    if out and out.expanduser().resolve().is_relative_to(folder):
        raise ConfigError(f"{given} is never changed, so --out must lie outside it. Choose another folder.")
    return folder, intact_report(folder)[1]


def options_for_ask(options: Options, parent: Dossier, *, no_search: bool) -> Options:
    """It looks where the earlier run did, so that a question on private files stays off the web."""
    scope = parent.scope or Scope()
    inherited = {"style": "brief", "domain": scope.domain}
    if no_search:
        return _over(options, inherited).model_copy(update={"search": [], "sources": []})
    has_own = options.search or options.sources
    if not has_own:
        _check_files_stayed(scope, ", or add --no-search")
    return _over(
        options, inherited if has_own else inherited | scope.model_dump(include={"search", "sources"})
    )


def options_for_refresh(options: Options, parent: Dossier) -> Options:
    if parent.kind in ("check", "audit"):
        raise ConfigError(
            "A check or an audit has no topic to refresh. "
            f"Run `twosource {parent.kind}` again with --no-cache."
        )
    if options.style not in (None, parent.style):
        raise _keeps("style", parent.style)
    if _has_lost_its_files(options, parent):
        raise ConfigError("The earlier run read files of yours. Name their folder again with --sources.")
    if parent.scope and not options.sources:
        _check_files_stayed(parent.scope)
    inherited = (parent.scope or Scope()).model_dump(exclude={"search"} if options.sources else set())
    inherited |= {"style": parent.style, "language": parent.language}
    return _over(options, inherited).model_copy(update={"no_cache": True})


def check_language(settings: ResolvedSettings, parent: Dossier) -> None:
    if settings.language_for(parent.topic) != parent.language:
        raise _keeps("language", parent.language)


def scope_of(options: Options) -> Scope:
    sources = [str(path.expanduser().absolute()) for path in options.sources]
    return Scope(search=options.search, sources=sources, depth=options.depth, domain=options.domain)


def recount_by(settings: ResolvedSettings, language: str) -> Callable[[Dossier], None]:
    from crew.evidence.origins.grouping import Origins
    from crew.evidence.rulings import set_verdicts

    def recount(dossier: Dossier) -> None:
        config, labels = settings.config, settings.labels(language)
        origins = Origins(config.origins, labels.merges, follow_relays=False)
        set_verdicts(dossier, origins, config.settings.min_sources, labels.reasons)

    return recount


def new_follow_up(saved: SavedRun, settings: ResolvedSettings, parent: Dossier, report: Report) -> Dossier:
    from crew.evidence.carried import open_books

    open_books(parent, recount_by(settings, parent.language))
    dossier = (_new_ask if saved.kind == "ask" else _new_refresh)(saved, settings, parent, report)
    dossier.date, dossier.parent, dossier.free_pages = saved.today, saved.parent, len(dossier.sources)
    dossier.notices = [notice for notice in report.notices if notice.code in _LASTING_NOTICES]
    dossier.inherited = Dossier(**{name: getattr(parent, name) for name in _INHERITED}).model_copy(deep=True)
    return dossier


def _new_ask(saved: SavedRun, settings: ResolvedSettings, parent: Dossier, report: Report) -> Dossier:
    from crew.evidence.carried import take_claims

    if parent.kind == "ask":
        take_claims(parent, parent.earlier.statements_by_id())
    recount_by(settings, parent.language)(parent)
    options = settings.options
    no_search = saved.no_search or (_has_lost_its_files(options, parent) and not options.search)
    return Dossier(
        kind="ask",
        topic=saved.topic,
        language=settings.language_for(without_addresses(saved.topic)),
        style=settings.style,
        scope=parent.scope if no_search else scope_of(options),
        no_search=no_search,
        thread=[*parent.thread, report.topic, " ".join(sentence.text for sentence in report.summary)],
        tried=[*parent.tried, *(source.url for source in parent.sources)],
        sources=parent.sources,
        page_checks=[check.model_copy(update={"statements_seen": 0}) for check in parent.page_checks],
        voices=parent.voices,
    )


def _new_refresh(saved: SavedRun, settings: ResolvedSettings, parent: Dossier, report: Report) -> Dossier:
    dossier = parent.model_copy(deep=True)
    dossier.kind, dossier.scope, dossier.checkpoint = "refresh", scope_of(settings.options), Checkpoint()
    dossier.searches, dossier.named, dossier.drafts, dossier.no_search = [], [], [], False
    dossier.changes, dossier.earlier_sources, dossier.versions = [], [], {}
    dossier.tried = [source.url for source in parent.sources]
    if not any(parent.plans):
        queries = list(map(parse_query, report.queries)) or [Query(text=parent.subject)]
        dossier.plans = [[PlannedQuery(query=query, question=0) for query in queries]]
    if not any(question.hits for question in parent.questions):
        dossier.questions[0].hits = _listed_hits(list(Path(saved.parent or "").glob("notes/*.md")))
    opening, _, ending = settings.labels(parent.language).gap_unanswered.partition("{question}")
    dossier.missing = [gap.removeprefix(opening).removesuffix(ending) for gap in report.gaps]
    dossier.gaps_were_checked = True
    if report.min_sources != settings.config.settings.min_sources:
        recount_by(settings, parent.language)(dossier)
    return dossier


def _has_lost_its_files(options: Options, parent: Dossier) -> bool:
    """Whether it read local files before runs recorded their folders, and those are not given again."""
    has_files = any(source.url.startswith("file:") for source in parent.sources)
    return has_files and parent.scope is None and not options.sources


def _check_files_stayed(scope: Scope, other_way: str = "") -> None:
    for path in scope.sources:
        if not Path(path).exists():
            raise ConfigError(
                f"The earlier run read {path}, which is no longer there. "
                f"Name its new place with --sources{other_way}."
            )


def _listed_hits(notes: Sequence[Path]) -> list[Hit]:
    """Without a dossier, only the notes tell which hits a run saw and passed over."""
    texts = (path.read_text("utf-8", "replace") for path in sorted(notes))
    return [Hit(url=url) for text in texts for url in addresses_in(text)]


def _over(options: Options, inherited: Mapping[str, object]) -> Options:
    own = {name: value for name, value in options.model_dump().items() if value}
    return Options.of(**{**inherited, **own})


def _keeps(setting: str, value: str) -> ConfigError:
    return ConfigError(
        f"A refresh keeps the report's sentences, and so its {setting}, `{value}`. "
        f"Leave out --{setting}, or start anew with `twosource run`."
    )
