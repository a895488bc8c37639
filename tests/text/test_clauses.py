from crew.text.clauses import split_clauses


def test_clauses_end_at_marks_and_conjunctions_but_not_inside_figures_or_names():
    text = "Dr. Vell paid 1,200 on May 5, 2020 at 9:30, but he left. 桥已通车，但很窄。"
    found = [clause.strip() for clause in split_clauses(text)]
    assert found == ["Dr. Vell paid 1,200 on May 5, 2020 at 9:30", "he left", "桥已通车", "很窄"]


def test_further_joints_end_a_clause_only_when_asked_for():
    text = "It takes between 3 and 5 days and costs little"
    assert split_clauses(text) == [text]
    assert split_clauses(text, also_at=("and",)) == ["It takes between 3 and 5 days ", " costs little"]
