"""A report is in one language, or says where it is not."""

import ast
from pathlib import Path

import pytest

import crew
from crew import check
from crew.dossier import Claim, Document, Notice
from crew.evidence.audit.drafts import Draft, Rejected, audit, heading_is_safe
from crew.evidence.verdicts import ENGLISH
from crew.report.markdown import render_markdown
from crew.text.languages import written_in
from tests.report.samples import EN, ZH, report
from tests.support.model import fake_model
from tests.support.web import TOPIC

CLAIM = Claim(id="C1", text="The Velmar bridge in Germany is 840 metres long.", status="verified")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("quantum error correction", "en"),
        ("Ursula von der Leyen speech", "en"),
        ("El Niño impacts on Los Angeles", "en"),
        ("de facto vs de jure standards", "en"),
        ("What does 'je ne sais pas' mean to the French?", "en"),
        ("TNF-α inhibitors", "en"),
        ("Big shops, e.g. example.com", "en"),
        ("Prix de l’eau", "fr"),
        ("Quelle est la longueur du pont ?", "fr"),
        ("Wie funktioniert SQLite?", "de"),
        ("Vorteile von Wärmepumpen", "de"),
        ("¿Cuánto mide el puente?", "es"),
        ("Какова длина моста?", "ru"),
        ("日本の少子化対策", "ja"),
        ("《君の名は》是谁导演的", "zh"),
        ("SQLite 的 WAL 模式有什么缺点？", "zh"),
    ],
)
def test_a_topic_is_known_by_its_script_and_small_words(text, code):
    assert written_in(text) == code


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("zh", "德国的 Velmar 大桥长 840 米。"),
        ("ja", "ドイツのVelmar橋の長さは840メートルである。"),
        ("fr", "En Allemagne, le pont de Velmar atteint une longueur totale de 840 mètres."),
        ("de", "Die Länge der Brücke in Deutschland beträgt 840 Meter."),
    ],
)
def test_the_audit_lets_a_translation_through_but_not_its_wrong_figure(language, text):
    def audited(text):
        return audit(Draft(text, ("C1",)), {"C1": CLAIM}, "topic", language=language)

    assert audited(text).text == text
    assert isinstance(audited(text.replace("840", "850")), Rejected)


def test_a_translated_heading_may_translate_a_name():
    assert heading_is_safe("Le pont en Allemagne", "pont", [CLAIM], "fr")
    assert not heading_is_safe("The bridge in France", "bridge", [CLAIM], "en")


def translating(text):
    def sentences(call):
        return [{"text": text, "claims": [next(n for n, claim in call.claims.items() if "840" in claim)]}]

    return {
        "plan": lambda _: {"questions": [{"question": TOPIC, "queries": [TOPIC]}]},
        "write": lambda call: {"blocks": [{"paragraph": sentences(call)}]},
        "conclude": lambda call: {"sentences": sentences(call)},
    }


def codes(result):
    return {notice.code for notice in result.notices}


def test_the_language_option_translates_the_report_but_no_claim_or_quote(lab):
    result = lab.run(options={"language": "zh"}, **translating("Velmar 大桥长 840 米。"))
    assert "## 结论\n\nVelmar 大桥长 840 米。[1][2]" in lab.read("report.md")
    assert "“The Velmar bridge is 840 metres long.”" in lab.read("report.md")
    assert all(claim.text.isascii() and "来源" in claim.reason for claim in result.claims)
    assert "left_untranslated" not in codes(result)


def test_a_claim_that_stands_in_for_a_failed_translation_is_noticed(lab):
    result = lab.run(options={"language": "zh"}, **translating("Velmar 大桥长 850 米。"))
    assert "840 metres" in result.summary[0].text
    assert ZH.notice["left_untranslated"] in lab.read("report.md")


def test_a_french_topic_is_answered_in_french_and_told_that_labels_are_missing(lab):
    answer = "Cet ouvrage atteint une longueur totale de 840 mètres."
    result = lab.run("Quelle est la longueur du pont de Velmar ?", **translating(answer))
    assert "in French" in lab.model.asked("write")[0].prompt
    assert (result.language, result.summary[0].text) == ("fr", answer)
    assert "no_labels" in codes(result)


def test_a_japanese_topic_is_not_taken_for_chinese(lab):
    answer = "Velmar橋の長さは840メートルである。"
    result = lab.run("Velmar橋の長さは？", **translating(answer))
    assert "in Japanese" in lab.model.asked("write")[0].prompt
    assert (result.language, result.summary[0].text) == ("ja", answer)


def test_a_language_that_is_recognised_can_also_be_asked_for(lab):
    answer = "Velmar橋の長さは840メートルである。"
    result = lab.run(options={"language": "ja"}, **translating(answer))
    assert "in Japanese" in lab.model.asked("write")[0].prompt
    assert (result.language, result.summary[0].text) == ("ja", answer)
    assert "no_labels" in codes(result)


def test_an_english_topic_is_answered_from_chinese_sources(lab):
    pages = {"http://news.example/a": "维尔玛大桥全长840米。" + "桥上每天都有许多行人和车辆经过。" * 9}
    plan = {"questions": [{"question": TOPIC, "queries": ["维尔玛大桥全长"]}]}
    notes = {"notes": [{"claim": "维尔玛大桥全长840米。", "sentences": [1], "confidence": "high"}]}
    handlers = {**translating("The Velmar bridge is 840 metres long."), "plan": lambda _: plan}
    result = lab.run(pages=pages, read=lambda _: notes, **handlers)
    assert result.summary[0].text == "The Velmar bridge is 840 metres long."
    assert "“维尔玛大桥全长840米。”" in lab.read("report.md")


def test_a_language_is_added_in_yaml_alone(lab):
    lab.configure("labels.yaml", "fr:\n  conclusion: En bref\n")
    result = lab.run(options={"language": "fr"}, **translating("Le pont de Velmar mesure 840 mètres."))
    assert "in French" in lab.model.asked("write")[0].prompt
    assert "## En bref\n\nLe pont de Velmar mesure 840 mètres." in lab.read("report.md")
    assert "no_labels" not in codes(result)


def test_a_chinese_check_gives_its_reasons_in_chinese(monkeypatch):
    with fake_model() as model:
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        page = Document(url="http://roads.example/a", text="维尔玛大桥全长840米。")
        [claim] = check(["维尔玛大桥全长840米。"], documents=[page])
    assert claim.reason == "仅有 roads.example 支持，而核实需要 2 个独立来源。"


def test_the_reasons_in_code_are_those_of_the_yaml():
    assert EN.reasons == ENGLISH


def test_a_notice_keeps_its_english_only_where_its_phrase_asks_for_the_detail():
    notices = [Notice(code="no_model", text="No model."), Notice(code="page_skipped", text="Skipped a: 404.")]
    text = render_markdown(report(notices=notices), ZH)
    assert "No model" not in text
    assert "Skipped" not in text
    own = ZH.model_copy(update={"notice": {"page_skipped": "已跳过：{detail}"}})
    assert "已跳过：Skipped a: 404." in render_markdown(report(notices=notices), own)


def notice_codes():
    """The first argument of `notice` and `notify`, `Notice(code=…)`, and pairs in a list of notices."""
    for path in Path(crew.__file__).parent.rglob("*.py"):
        module = ast.parse(path.read_text(encoding="utf-8"))
        named = {ast.unparse(n.targets[0]): n.value for n in module.body if isinstance(n, ast.Assign)}
        for call in ast.walk(module):
            name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
            if name.lower().endswith(("notice", "notify", "notices.append")):
                first = next(iter([*call.args, *(keyword.value for keyword in call.keywords)]), None)
                first = first.elts[0] if isinstance(first, ast.Tuple) else first
                first = named.get(first.id) if isinstance(first, ast.Name) else first
                if isinstance(first, ast.Constant):
                    yield first.value


def test_every_notice_has_its_chinese_phrase():
    assert set(notice_codes()) == set(ZH.notice)
