import re
from pathlib import Path

import pytest

from crew import ConfigError, research
from crew.settings.load import load_config
from crew.settings.sources import READER_NAMES, SEARCH_NAMES
from crew.sources.policy import Policy
from crew.sources.readers.registry import READERS
from crew.sources.search.registry import ADVANCED, BACKENDS, LOCAL, WEB, web_backends
from tests.support.backends import WIRES
from tests.support.server import serve
from tests.support.web import TOPIC

DOMAINS = {"software": "github", "academic": "arxiv", "medical": "pubmed", "market": "wikipedia"}


def write(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(("domain", "special"), DOMAINS.items())
def test_a_domain_needs_no_key_and_uses_tavily_when_it_has_one(domain, special, monkeypatch):
    def names():
        return [b.name for b in web_backends(load_config(None, domain).sources, [], has_folders=False)]

    assert names() == ["duckduckgo", special]
    monkeypatch.setenv("TAVILY_API_KEY", "tvly-test")
    assert names() == ["tavily", special]


@pytest.mark.parametrize(
    ("domain", "site"),
    [
        ("software", "openeuler.org"),
        ("academic", "cqvip.com"),
        ("medical", "yiigle.com"),
        ("market", "caixin.com"),
    ],
)
def test_a_domain_adds_its_sites_to_the_default_ones(domain, site):
    stock, tiers = load_config().sources.tiers, load_config(None, domain).sources.tiers

    assert Policy(stock).tier_of(f"https://{site}/") == "ordinary"
    assert Policy(tiers).tier_of(f"https://{site}/") == "trusted"
    assert set(stock.trusted) < set(tiers.trusted)
    assert set(stock.blocked) < set(tiers.blocked)
    assert "..." not in tiers.trusted


@pytest.mark.parametrize(("domain", "special"), DOMAINS.items())
def test_a_domains_roles_back_end_and_rule_reach_a_run(lab, monkeypatch, domain, special):
    with serve(lambda request: WIRES[special].reply(request, 0)) as service, lab.serving():
        monkeypatch.delenv("SEARCH_API")
        monkeypatch.setenv(f"{special.upper()}_BASE_URL", service.url)
        pubmed = f"plugins: {{pubmed: {{options: {{base_url_esearch: '{service.url}/esearch?'}}}}}}"
        lab.configure(
            "sources.yaml", f"search: [searxng, {special}]\n{pubmed if special == 'pubmed' else ''}"
        )
        report = research(TOPIC, domain=domain, out=lab.out)

    agents = load_config(None, domain).agents
    tasks = {"plan": "query_planner", "pick": "searcher", "read": "reader", "cross_check": "fact_checker", "conclude": "report_writer"}  # fmt: skip
    for task, agent in tasks.items():
        assert agents[agent].role != load_config().agents[agent].role
        assert agents[agent].role in lab.model.asked(task)[0].prompt
    if adviser := {"medical": "Methodologist", "market": "Sceptic"}.get(domain):
        assert adviser in lab.model.asked("own")[0].prompt
        assert "Nothing to add." in lab.model.asked("write")[0].prompt
    assert service.requests
    assert "search_failed" not in {notice.code for notice in report.notices}
    length = next(claim for claim in report.claims if "840" in claim.text)
    assert (report.min_sources, length.status) == (
        (3, "unverified") if domain == "medical" else (2, "verified")
    )


def test_the_flag_beats_the_setting(tmp_path):
    write(tmp_path, "settings.yaml", "domain: Medical")

    assert load_config(tmp_path).settings.min_sources == 3
    assert load_config(tmp_path, "market").settings.domain == "market"
    assert load_config(tmp_path, "none") == load_config()


def test_the_users_own_values_beat_the_domains_and_keep_its_sites(tmp_path):
    write(tmp_path, "settings.yaml", "min_sources: 2")
    write(tmp_path, "sources.yaml", "search: [pubmed]\ntiers: {trusted: [clinic.example]}")
    config = load_config(tmp_path, "medical")

    assert (config.settings.min_sources, config.sources.search) == (2, ["pubmed"])
    assert {"clinic.example", "nice.org.uk"} <= set(config.sources.tiers.trusted)
    assert "sqlite.org" not in config.sources.tiers.trusted


def test_a_users_domain_is_one_more_folder(tmp_path):
    write(tmp_path, "domains/法律/agents.yaml", "reader: {role: 律师助理}")

    assert load_config(tmp_path, "法律").agents["reader"].role == "律师助理"
    with pytest.raises(ConfigError, match="Did you mean `medical`"):
        load_config(tmp_path, "medicl")


def test_the_names_that_are_checked_are_those_of_the_registries():
    assert set(SEARCH_NAMES) == {WEB, ADVANCED, LOCAL, *(backend.name for backend in BACKENDS)}
    assert set(READER_NAMES) == {reader.name for reader in READERS}


def test_the_worked_example_in_the_docs_does_what_it_says(tmp_path):
    page = (Path(__file__).parents[2] / "docs/domains.md").read_text(encoding="utf-8")
    for text, name in re.findall(r"```yaml\n(# config/(\S+)\n.*?)```", page, re.DOTALL):
        write(tmp_path, name, text)
    config = load_config(tmp_path, "energy")

    assert (config.agents["reader"].role, config.settings.min_sources) == ("Energy Analyst", 3)
    assert (config.labels["fr"].references, config.labels["fr"].method) == ("Références", "Method")
