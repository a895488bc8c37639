import pytest

from crew.extractive.planner import one_subject_each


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
