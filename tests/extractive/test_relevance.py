from crew.dossier import Claim, Evidence
from crew.extractive.conclusion import pick_conclusion
from crew.extractive.relevance import bears_on, rank_claims
from tests.support.evidence import source


def claim(text, verified=False):
    evidence = [Evidence(source="S1", origin="O1", quote=text, stance="supports")]
    standing = {"status": "verified", "confidence": "high"} if verified else {}
    return Claim(id=text, text=text, evidence=evidence, **standing)


def test_the_answer_beats_well_corroborated_trivia():
    trivia, answer = claim("The Tarn Bridge is grey.", True), claim("The Tarn Bridge opened in 2017.")
    assert rank_claims("When did the Tarn Bridge open?", [trivia, answer], None) == [answer, trivia]
    assert pick_conclusion("When did the Tarn Bridge open?", [trivia, answer], None) == [answer]


def test_corroboration_breaks_a_tie_and_the_repetition_is_left_out():
    lone, backed = claim("The Tarn Bridge opened in 2017."), claim("In 2017 the Tarn Bridge opened.", True)
    assert pick_conclusion("When did the Tarn Bridge open?", [lone, backed], None) == [backed]


def test_a_conclusion_covers_both_subjects():
    claims = [claim(f"QuillDB makes concurrent writers {verb}.") for verb in ("queue", "retry", "wait")]
    other = claim("Inkstore gives each transaction a snapshot.")
    assert other in pick_conclusion(
        "How do QuillDB and Inkstore handle concurrent writers?", [*claims, other], None
    )


def test_a_manual_speaks_for_its_subject_without_naming_it():
    claims = [claim(f"QuillDB makes concurrent writers {verb}.") for verb in ("queue", "retry", "wait")]
    unnamed = claim("Each writer gets a snapshot.")
    manual = source("inkstore.example", unnamed.text, "S1")
    question = "How do QuillDB and Inkstore handle concurrent writers?"
    assert pick_conclusion(question, [*claims, unnamed], None, [manual]) == [claims[0], unnamed]


def test_a_conclusion_keeps_to_its_length():
    short = claim("The toll is low.")
    assert pick_conclusion("bridge toll", [claim("The bridge toll " + "rose " * 60), short], None) == [short]
    assert pick_conclusion("大桥", [claim("大桥" * 51)], None) == []


def test_an_off_topic_note_is_recognised_with_the_help_of_the_title():
    question = "What is the toll on the Tarn Bridge?"
    assert bears_on(question, "The toll is 4 euros.", "Tarn Bridge", None)
    assert not bears_on(question, "Gulls nest in spring.", "Tarn Bridge", None)
    assert bears_on(question, "过桥费为4欧元。", "", None)


def test_a_long_second_question_does_not_take_the_first_ones_answer():
    output, cost = claim("青岚电站每年发电1.26亿千瓦时。"), claim("青岚电站一期工程的建设成本为31亿元。")
    others = [claim(f"白沙电站的{kind}发电设备已经更换。") for kind in ("主要", "备用", "应急")]
    question = "青岚电站发多少电，一期工程的建设成本是多少？"
    assert pick_conclusion(question, [cost, output, *others]) == [output, cost]


def test_each_of_several_questions_gets_its_answer():
    output, cost = claim("青岚电站每年发电1.26亿千瓦时。"), claim("青岚电站的建设成本为31亿元。")
    other = claim("青岚电站有24台水轮机。")
    assert pick_conclusion("青岚电站发多少电，建设成本是多少？", [other, cost, output]) == [output, cost]
    texts = ["The dam cost 9 million.", "The dam has a capacity of 60 megawatts.", "The dam opened in 2019."]
    claims = [claim(text) for text in texts]
    assert (
        pick_conclusion("What did the dam cost, what is its capacity and when did it open?", claims) == claims
    )
