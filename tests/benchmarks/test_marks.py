from benchmarks.marks import share_of_marks
from crew.report.markdown import render_markdown
from tests.report.samples import EN, report, said


def test_the_share_counts_citations_and_marks_before_the_references():
    sample = report(said("seals"))
    body = "".join(render_markdown(sample, EN).partition("## References")[0].split())
    assert share_of_marks(sample, EN) == len("[1][unverified]") / len(body)
