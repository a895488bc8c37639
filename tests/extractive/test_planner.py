import pytest

from crew.extractive.planner import one_subject_each, question_in


@pytest.mark.parametrize(
    ("topic", "questions"),
    [
        ("How do Redis and Kafka store data?", ["How does Redis store data?", "How does Kafka store data?"]),
        ("Rust vs. Go for servers", ["Rust for servers", "Go for servers"]),
        ("Redis和Kafka如何存储数据？", ["Redis如何存储数据？", "Kafka如何存储数据？"]),
        ("When was Romeo and Juliet written?", []),
    ],
)
def test_without_a_model_each_of_two_subjects_gets_its_own_question(topic, questions):
    assert one_subject_each(topic) == questions


BRIEF = "You are a senior analyst. " + "Keep every paragraph short, and avoid marketing language. " * 4


@pytest.mark.parametrize(
    ("topic", "question"),
    [
        (f"{BRIEF}\n\nThe question: How long is the Velmar bridge?", "How long is the Velmar bridge?"),
        (f"{BRIEF} Who built it? Thank you.", "Who built it?"),
        (f"{BRIEF}\nDescribe the Velmar bridge.", "Describe the Velmar bridge."),
        (f"Describe the Velmar bridge. {BRIEF}", ""),
        ("请以分析师的身份写作，每段尽量简短。" * 12 + "问题：青岚大桥有多长？", "青岚大桥有多长？"),
        ("Velmar: how long is its bridge?", ""),
    ],
)
def test_the_question_is_taken_from_a_long_brief(topic, question):
    assert question_in(topic) == question


def test_code_searches_for_a_briefs_question_and_counts_last_week_from_today(lab):
    pages = {"http://roads.example/a": "The Velmar bridge was closed last week after a storm."}
    question = "Why was the Velmar bridge closed last week?"
    report = lab.run(f"{BRIEF} {question}", pages, plan=lambda _: {"questions": []})
    assert (report.queries[0], report.title) == (f"{question} days:14", question)
