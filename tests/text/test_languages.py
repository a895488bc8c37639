import pytest

from crew.extractive.guards.objections import objection
from crew.runs.batch.jobs import Job
from crew.runs.options import Options, ResolvedSettings
from crew.text.languages import is_translation, report_language


@pytest.mark.parametrize(
    ("topic", "language"),
    [
        ("How long is 青岚大桥?", "en"),
        ("History of 中国人民银行", "en"),
        ("青岚大桥 opened in 1998.", "en"),
        ("How tall is 東京タワー?", "en"),
        ("SQLite 如何处理并发写入？", "zh"),
        ("What is love 是谁唱的", "zh"),
        ("state of the art 模型对比", "zh"),
        ("台北到台中有多少公里？", "zh"),
        ("朱镕基", "zh"),
        ("青嵐大橋有多長？", "zh-TW"),
        ("台積電的營收", "zh-TW"),
        ("ベルマー橋の長さは？", "ja"),
    ],
)
def test_a_topic_is_answered_in_its_own_language_and_script(topic, language):
    assert report_language(topic) == language


def test_a_sentence_in_the_other_chinese_script_is_no_translation():
    assert not is_translation("大橋全長840米。", ["大桥全长840米。"], "zh-TW")


@pytest.mark.parametrize(("topic", "option"), [("青嵐大橋有多長？", None), ("青岚大桥有多长？", "zh-Hant")])
def test_a_report_in_traditional_chinese_has_traditional_labels(topic, option):
    settings = ResolvedSettings(Options(language=option))
    labels = settings.labels(settings.language_for(topic))
    assert (labels.language_name, labels.conclusion) == ("Traditional Chinese", "結論")
    assert labels.single_source.format(publisher="日報") == "（單一來源：日報）"


def test_a_batch_finds_the_folder_that_a_traditional_topic_had_under_zh():
    topic = "青嵐大橋有多長？"
    folders = [
        Job.of(topic, ResolvedSettings(Options(language=code))).folder for code in (None, "zh", "zh-TW")
    ]
    assert folders[0] == folders[1] != folders[2]


@pytest.mark.parametrize(
    ("claim", "other"),
    [
        ("青岚大桥于1998年建成通车。", "經過六年施工，青嵐大橋於1998年建成通車，兩岸居民從此不必再搭渡輪。"),
        (
            "ベルマー橋の長さは840メートルです。",
            "町の名所であるベルマー橋の長さは840メートルで、毎日多くの車が渡る。",
        ),
    ],
)
def test_the_guards_accept_the_same_fact_and_refuse_another_figure(claim, other):
    assert objection(claim, other) is None
    assert objection(claim, other.replace("1998", "1989").replace("840", "480"))
