import json

import pytest

from benchmarks import coverage

REPORT = """# The bridge

The bridge is **840 metres** long. [1][2] Gulls nest nearby. Anglers come early. It has 14 piers. [3]

| Vehicle | Toll |
|---|---|
| Lorry | 9 euros |

## References

- [1] [Notes](http://roads.example/), roads.example
  > “The bridge opened in 1931.”
"""


def by_last_word(pairs):
    return [float(point.split()[-1] in passage) for passage, point in pairs]


def test_prose_and_tables_count_but_quotes_among_the_references_do_not():
    points = ["The bridge measures 840", "A lorry pays 9", "The bridge opened in 1931", "Volcanoes erupt"]
    assert coverage.scores(REPORT, points, by_last_word) == [1, 1, 0, 0]
    assert "[1]" not in coverage.body_of(REPORT)


def test_a_point_is_judged_on_a_few_passages_of_which_one_joins_distant_sentences():
    [passages] = coverage.shortlists(REPORT, ["It is 840 metres long, on 14 piers."])
    assert len(passages) == 3
    assert "840 metres long. It has 14 piers." in passages[-1]


def test_an_empty_report_states_nothing():
    assert coverage.scores("", ["A point"], by_last_word) == [0]


def test_a_pair_is_judged_once_across_processes():
    first, second, asked = coverage.CachedJudge(), coverage.CachedJudge(), []
    first._model = second._model = lambda pairs: asked.extend(pairs) or [(0.75, 0.25, 0)] * len(pairs)

    assert first([("a", "b"), ("a", "b")]) == [0.75, 0.75]
    assert second([("a", "c"), ("a", "b")]) == [0.75, 0.75]
    assert asked == [("a", "b"), ("a", "c")]


def test_the_threshold_divides_stated_points_from_omitted_ones():
    assert 0.32 < coverage.best_threshold([(0.1, False), (0.32, False), (0.42, True), (0.9, True)]) <= 0.42


def test_a_run_folder_is_scored_beside_the_peers(tmp_path, monkeypatch, capsys):
    topic = {
        "topic": "The Velmar bridge",
        "key_points": ["The bridge measures 840", "The piers number 14"],
        "peer_reports": {"rival_1": "It has 14 piers.", "other": ""},
        "peers_citing_wikipedia": ["rival_1"],
    }
    (tmp_path / "wiki_live").mkdir()
    (tmp_path / "wiki_live/topics.jsonl").write_text(json.dumps(topic | {"docs": []}))
    (tmp_path / "report.md").write_text(REPORT, encoding="utf-8")
    monkeypatch.setattr(coverage, "CachedJudge", lambda: by_last_word)
    command = [str(tmp_path), "--data", str(tmp_path), "--topic", "velmar", "--peers"]

    coverage.main([*command, "rival"])
    ours, rival = capsys.readouterr().out.splitlines()
    assert ours.startswith(f"{tmp_path}: 2 of 2 key points")
    assert rival == "rival_1 (cites Wikipedia): 1 of 2 key points, in 4 words"

    with pytest.raises(SystemExit):
        coverage.main([*command, "nobody"])
    assert "Choose from: all, rival_1, other" in capsys.readouterr().err
