import pytest

from crew.extractive.answers import guess
from crew.extractive.conclusion import pick_conclusion
from crew.extractive.judge import no_judge
from crew.extractive.notes import abridge, extract_notes
from crew.extractive.questions import frame_of
from crew.extractive.relevance import question_terms
from crew.text.sentences import sentences
from tests.support.evidence import Says, checked, source


@pytest.mark.parametrize(
    ("question", "value", "claim"),
    [
        ("Who's the mayor of Tarn?", "Ada Vell", "Ada Vell is the mayor of Tarn."),
        ("Who designed the Tarn Bridge?", "Ada Vell", "Ada Vell designed the Tarn Bridge."),
        ("What is the capital of Osk?", "Tarn", "The capital of Osk is Tarn."),
        ("When was the Tarn Bridge built?", "2017", "The Tarn Bridge was built in 2017."),
        ("When did the Tarn Bridge open?", "3 May 2017", "The Tarn Bridge opened on 3 May 2017."),
        ("Where was Ada Vell born?", "Tarn", "Ada Vell was born in Tarn."),
        ("How many lanes does the bridge have?", "four", "The bridge has four lanes."),
        ("How many cups has Tarn won?", "3", "Tarn has won 3 cups."),
        ("How long is the Tarn Bridge?", "900 metres", "The Tarn Bridge is 900 metres long."),
        ("青岚大桥的造价是多少？", "4亿元", "青岚大桥的造价是4亿元。"),
        ("青岚大桥什么时候通车", "2017年", "青岚大桥2017年通车。"),
    ],
)
def test_a_question_of_fact_is_restated_as_a_sentence(question, value, claim):
    assert frame_of(question).fill(value) == claim


@pytest.mark.parametrize(
    "question",
    [
        "Why did the bridge close?",
        "Who is Ada Vell?",
        "What is the effect of tolls on trade?",
        "Who built the bridge, and what did it cost?",
        "Tolls {s} in Tarn",
        "青岚大桥为什么关闭？",
    ],
)
def test_an_open_question_is_not_restated(question):
    assert frame_of(question) is None


def pages(*texts):
    return [source(f"p{n}.example", text, published=f"{2020 + n}") for n, text in enumerate(texts)]


def answered(question, read, judge=None):
    ledger = checked(judge or Says("supports"), read)
    for answer in guess(question, read, None).answers:
        ledger.add_answer(answer, 0)
    ledger.check()
    return ledger


DESIGNED = pages(
    "After years of delay, Ada Vell designed the Tarn Bridge, and Ben Orm was the site manager.",
    "Locals are proud that the Tarn Bridge was designed by Ada Vell.",
)


def test_pages_that_agree_only_on_the_answer_verify_it():
    [claim] = answered("who designed the tarn bridge", DESIGNED).claims
    assert (claim.text, claim.status) == ("Ada Vell designed the Tarn Bridge.", "verified")


def test_a_guess_that_the_judge_does_not_uphold_is_no_claim():
    assert answered("Who designed the Tarn Bridge?", DESIGNED, no_judge).claims == []


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("Who is the mayor of Tarn?", "The mayor of Tarn had lunch with Ben Orm."),
        ("Who is the mayor of Tarn?", "Ben Orm was the mayor of Tarn in 1990."),
        ("Who is the mayor of Tarn?", "Ben Orm is the deputy mayor of Tarn."),
        ("What is the longest bridge in Osk?", "The second longest bridge in Osk is Gull Span."),
        ("What is the longest bridge in Osk?", "By the bridge, the longest tunnel in Osk is Gull Bore."),
        ("青岚市的出生率是多少？", "青岚市的出生率下降，出生人口为3万人。"),
    ],
)
def test_a_value_that_is_only_near_the_question_is_no_answer(question, text):
    assert not guess(question, pages(text), None).answers


def test_a_newer_answer_supersedes_and_concludes():
    question = "How many cups has Tarn won?"
    ledger = answered(question, pages("Tarn has won two cups so far.", "By now Tarn has won three cups."))
    assert [dispute.resolution for dispute in ledger.disputes] == ["superseded"]
    conclusion = pick_conclusion(question, ledger.claims, disputes=ledger.disputes)
    assert [claim.text for claim in conclusion] == ["Tarn has won three cups."]


@pytest.mark.parametrize(
    ("question", "first", "second"),
    [
        (
            "Who is the mayor of Tarn?",
            "Ben Orm is the mayor of Tarn.",
            "Ada Vell, who replaced Ben Orm, is the mayor of Tarn.",
        ),
        (
            "Who is the mayor of Tarn?",
            "Tarn mayor Ben Orm has opened a school.",
            "Ada Vell is the mayor of Tarn.",
        ),
        (
            "Who was the youngest person elected mayor of Tarn?",
            "Ben Orm was the youngest mayor ever elected in Tarn.",
            "Ada Vell was the youngest person elected mayor of Tarn.",
        ),
    ],
)
def test_two_holders_of_one_post_are_a_dispute(question, first, second):
    ledger = answered(question, pages(first, second))
    [dispute] = ledger.disputes
    assert {claim.answer for claim in ledger.claims if claim.id in dispute.claims} == {"Ada Vell", "Ben Orm"}


def test_one_page_does_not_answer_against_a_name_that_the_others_dwell_on():
    others = ["Being mayor of Tarn suits Ada Vell."] * 2
    assert not guess(
        "Who is the mayor of Tarn?", pages("Ben Orm is the mayor of Tarn.", *others), None
    ).answers


def test_two_answers_with_equal_backing_both_conclude():
    question = "Who designed the Tarn Bridge?"
    read = pages("The Tarn Bridge was designed by Ben Orm.", "Ada Vell designed the Tarn Bridge.")
    conclusion = pick_conclusion(question, answered(question, read).claims)
    assert {claim.answer for claim in conclusion} == {"Ada Vell", "Ben Orm"}


def test_joint_holders_are_no_dispute():
    read = pages("Ben Orm is the coach of Tarn.", "The coach of Tarn is Ada Vell (with Ben Orm).")
    ledger = answered("Who is the coach of Tarn?", read)
    assert len(ledger.claims) == 2
    assert not ledger.disputes


def test_a_chinese_figure_is_verified_in_a_short_claim():
    read = pages("历经六年施工，青岚大桥的造价为4亿元，超出预算。", "审计结果出炉，青岚大桥的造价达4亿元。")
    [claim] = answered("青岚大桥的造价是多少？", read).claims
    assert (claim.text, claim.status) == ("青岚大桥的造价是4亿元。", "verified")


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        (
            "In fact, the bridge (a steel arch) opened in 2017, ending the ferry.",
            "The bridge opened in 2017.",
        ),
        ("The bridge, which is grey, opened in 2017.", "The bridge opened in 2017."),
        ("The bridge opened in 2017, which is a myth.", None),
        ("If the bridge opened in 2017, a record was set.", None),
        ("The work ended in 2016; the bridge opened in 2017.", None),
        ("据悉，大桥于2017年通车，两岸居民纷纷前来参观。", "大桥于2017年通车。"),
        ("网传大桥于2017年通车，但官方已辟谣。", None),
    ],
)
def test_a_sentence_loses_only_what_neither_answers_nor_qualifies(sentence, short):
    assert abridge(sentence, question_terms("When did the bridge open? 大桥通车"), True) == (
        short or sentence
    )


@pytest.mark.parametrize(("stance", "ending"), [("supports", "in 2017."), ("neither", "the ferry.")])
def test_a_shortened_sentence_stands_only_if_the_judge_agrees(stance, ending):
    [page] = pages("The Tarn Bridge opened in 2017, ending the ferry.")
    [claim] = checked(
        Says(stance), [page], notes=extract_notes(page, "When did the Tarn Bridge open?", 1)
    ).claims
    assert claim.text.endswith(ending)


def test_a_title_that_runs_into_the_text_is_cut_off():
    page = source("tarn-post.example", "Tolls explained - Tarn Post The toll is 4 euros.")
    assert sentences(page)[-1].text == "The toll is 4 euros."


def test_a_heading_of_small_words_before_a_name_is_passed_over():
    page = source("a.example", "Where to be: Ada Vell is the mayor of Tarn.")
    assert "Ada Vell" in guess("Who is the mayor of Tarn?", [page], None).values


def test_punctuation_in_quotation_marks_does_not_hide_a_title():
    page = source("a.example", "塔恩最高的山是“……”。塔恩最高的山是《青山》。")
    assert "《青山》" in guess("塔恩最高的山是什么？", [page], None).values


def test_an_answer_may_hold_a_backslash():
    title, sentence = r"《Windows C:\Program》", "塔恩最新的书是青山之歌，去年出版发行。"
    notes = extract_notes(
        source("a.example", f"{sentence}\n{title}"), "塔恩最新的书是什么？", 3, None, [title]
    )
    assert [note.quote for note in notes] == [sentence]
