"""Default models and their successors, and the options that reach a provider."""

import pytest

from crew.llm.failures import ModelError
from crew.runs.doctor import check_up
from crew.runs.options import Options
from crew.settings.load import over_defaults
from tests.llm.providers import KEY, ask, error, good_reply, notices, openai_reply
from tests.support.server import serve

RETIRED = {
    "openai": error(404, "The model does not exist or you do not have access to it.", code="model_not_found"),
    "deepseek": error(400, "The supported API model names are deepseek-flash, but you passed another."),
    "anthropic": error(404, "model: claude-sonnet-5", type="not_found_error"),
    "gemini": error(404, "This model is no longer available.", code=404),
    "openrouter": error(400, "That is not a valid model ID"),
}


def without(name, provider):
    def respond(request):
        is_gone = request.json.get("model") == name or f"/{name}:" in request.path
        return RETIRED[provider] if is_gone else good_reply(provider)

    return respond


@pytest.mark.parametrize(
    ("provider", "sent"),
    [
        ("openai", {"model": "gpt-6-luna", "reasoning_effort": "none"}),
        ("openrouter", {"model": "openai/gpt-6-luna", "reasoning_effort": "none"}),
        ("deepseek", {"model": "deepseek-flash", "thinking": {"type": "disabled"}}),
    ],
)
def test_a_key_alone_gives_the_default_model_without_thinking(rig, provider, sent):
    with rig.serving(provider, lambda _: openai_reply()) as server:
        assert ask(rig.team()) == "yes"

    assert server.requests[0].json.items() >= sent.items()


@pytest.mark.parametrize(
    ("provider", "first"),
    [
        ("openai", "gpt-6-luna"),
        ("deepseek", "deepseek-flash"),
        ("anthropic", "claude-sonnet-5"),
        ("gemini", "gemini-3.5-flash-lite"),
        ("openrouter", "openai/gpt-6-luna"),
    ],
)
def test_the_next_default_takes_over_from_one_that_is_gone(rig, provider, first):
    with rig.serving(provider, without(first, provider)) as server:
        team = rig.team()
        assert [ask(team), ask(team, task="write")] == ["yes", "yes"]

    assert len(server.requests) == 3
    assert notices(team) == ["model_replaced"]


def test_a_run_saved_with_a_retired_default_finishes_on_its_successor(rig):
    saved = over_defaults({"settings": {"provider_models": {"DEEPSEEK_API_KEY": "deepseek/deepseek-chat"}}})
    with rig.serving("deepseek", without("deepseek-chat", "deepseek")) as server:
        assert ask(rig.team("deepseek/deepseek-chat", config=saved)) == "yes"

    assert server.requests[-1].json["thinking"] == {"type": "disabled"}


@pytest.mark.parametrize(
    ("flag", "file", "text", "setting"),
    [
        ("deepseek/deepseek-chat", "settings.yaml", "{}", "in --model"),
        (None, "settings.yaml", "model: deepseek/deepseek-old", "`model` in settings.yaml"),
        (
            None,
            "settings.yaml",
            "provider_models: {DEEPSEEK_API_KEY: deepseek/deepseek-old}",
            "models.DEEPSEEK_API_KEY",
        ),
        (None, "agents.yaml", "searcher: {llm: deepseek/deepseek-old}", "`searcher.llm` in agents.yaml"),
    ],
)
def test_a_retired_model_is_named_with_its_setting(rig, flag, file, text, setting):
    rig.configure(file, text)
    with (
        rig.serving("deepseek", lambda _: RETIRED["deepseek"]),
        pytest.raises(ModelError, match=f"has no model deepseek/.*{setting}.*resume RUN --model"),
    ):
        ask(rig.team(flag))


@pytest.mark.parametrize(
    ("provider", "sent"),
    [
        ("openai", {"temperature": 0.3, "reasoning_effort": "low", "max_tokens": 900}),
        ("anthropic", {"temperature": 0.3, "output_config": {"effort": "low"}, "max_tokens": 900}),
        ("gemini", {}),
    ],
)
def test_options_in_yaml_reach_the_provider(rig, monkeypatch, provider, sent):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEY)
    monkeypatch.setenv("GOOGLE_API_KEY", "for-something-else")
    with serve(lambda _: good_reply(provider)) as server:
        options = "temperature: 0.3, reasoning_effort: low, max_tokens: 900, extra_body: {labels: {a: b}}"
        rig.configure("settings.yaml", f"model_options: {{{options}, base_url: '{server.url}'}}")
        assert ask(rig.team()) == "yes"

    [request] = server.requests
    assert request.json.items() >= (sent | {"labels": {"a": "b"}}).items()
    assert KEY in str(request.headers)
    if provider == "gemini":
        config = request.json["generationConfig"]
        assert (config["temperature"], config["maxOutputTokens"]) == (0.3, 900)
        assert list(config["thinkingConfig"].values()) == ["LOW"]


def test_an_agent_has_options_of_its_own_and_its_own_model_does_not_get_the_runs(rig):
    rig.configure("settings.yaml", "model_options: {temperature: 0.3, extra_body: {a: 1}}")
    rig.configure(
        "agents.yaml",
        "searcher: {llm_options: {reasoning_effort: high, extra_body: {b: 2}}}\nreport_writer: {llm: openai/big}",
    )
    with rig.serving("openai", lambda _: openai_reply()) as server:
        team = rig.team()
        ask(team), ask(team, task="write")

    searcher, writer = (request.json for request in server.requests)
    assert searcher.items() >= {"temperature": 0.3, "reasoning_effort": "high", "a": 1, "b": 2}.items()
    assert writer.keys() == {"model", "messages"}


def test_a_reasoning_model_behind_a_gateway_gets_its_own_name_for_the_cap(rig):
    refusal = error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    rig.configure("settings.yaml", "model_options: {max_tokens: 900}")
    with rig.serving("openai", lambda r: refusal if "max_tokens" in r.json else openai_reply()) as server:
        team = rig.team()
        assert [ask(team), ask(team)] == ["yes", "yes"]

    assert [request.json.get("max_completion_tokens") for request in server.requests] == [None, 900, 900]


def test_a_low_balance_at_openrouter_is_met_with_a_cap(rig):
    def respond(request):
        if request.json.get("max_tokens", 65536) > 9000:
            return error(402, "You requested up to 65536 tokens, but can only afford 9000.", code=402)
        return openai_reply()

    with rig.serving("openrouter", respond):
        assert ask(rig.team()) == "yes"


@pytest.mark.parametrize(
    ("respond", "marks", "words"),
    [
        (without("gpt-6-luna", "openai"), ["note", "ok"], "gpt-6-luna is not served"),
        (lambda _: error(400, "Unsupported value: 'temperature'"), ["FAIL"], "Check its options"),
        (lambda _: error(429, "Slow down"), ["FAIL"], "rate-limited"),
        (lambda _: openai_reply(""), ["FAIL"], "empty reply"),
    ],
)
def test_the_doctor_says_what_a_run_would_meet(rig, monkeypatch, respond, marks, words):
    monkeypatch.chdir(rig.folder)
    with rig.serving("openai", respond):
        findings = [found for found in check_up(Options(sources=[rig.folder])) if found.part == "Model"][1:]

    assert [found.mark for found in findings] == marks
    assert words in findings[0].text
