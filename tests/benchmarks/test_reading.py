import pytest

from benchmarks import extraction, folders


def test_f1_counts_shared_runs_of_four_words():
    found, gold = extraction.word_grams("a b c d"), extraction.word_grams("a, b c d e")
    assert extraction.f1([(found, gold)]) == pytest.approx(2 / 3)


def test_generated_documents_of_every_format_are_indexed_and_found(tmp_path, capsys):
    assert folders.measure(25, tmp_path)["share of quoted files in the first ten hits"] == 1
    assert not capsys.readouterr().err
