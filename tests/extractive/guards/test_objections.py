import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crew.extractive.disputes import conflict
from crew.extractive.guards.objections import is_verbatim, objection


def about(figure):
    return f"The harbour survey gave {figure} as its result."


@pytest.mark.parametrize(
    ("claimed", "stated"),
    [
        ("1.2 million", "1,200,000"),
        ("1,200,000", "1.2 million"),
        ("1.2 million", "120万"),
        ("1.2 million", "1,234,567"),
        ("$5 million", "$5m"),
        ("3 billion dollars", "$3bn"),
        ("$3 million", "$3 to 5 million"),
        ("25", "twenty-five"),
        ("two hundred and five", "205"),
        ("2,500,000", "two million five hundred thousand"),
        ("35000", "三万五千"),
        ("45%", "45 per cent"),
        ("45%", "百分之四十五"),
        ("12 km", "12 kilometres"),
        ("about 300", "312"),
        ("more than 300", "340"),
        ("one lock", "a single lock"),
        ("2000", "2,000"),
        ("300 or 400", "either 300 or 400"),
        ("2018–19", "2018-2019"),
        ("7 May 2018", "May 7 (filed 10 May 2018)"),
        ("March 24, 2017", "24 March 2017"),
        ("24th of March 2017", "2017-03-24"),
        ("Mar. 24, 2017", "2017年3月24日"),
        ("March 2017", "March 24, 2017"),
        ("2017", "24 March 2017"),
        ("version 3.7", "version 3.7.0"),
    ],
)
def test_ordinary_spellings_of_a_figure_are_accepted(claimed, stated):
    assert objection(about(claimed), about(stated)) is None


@pytest.mark.parametrize(
    ("claimed", "stated", "why"),
    [
        ("1.2 million", "1.3 million", "number"),
        ("1.2 million", "1.2 billion", "number"),
        ("1,234,567", "1.2 million", "number"),
        ("300", "312", "number"),
        ("12", "120", "number"),
        ("12", "nothing.[12]", "number"),
        ("five", "six", "number"),
        ("-5", "5", "number"),
        ("400", "either 300 or 400", "number"),
        ("两万", "两千", "number"),
        ("under 16", "under 12", "number"),
        ("more than 300", "less than 300", "number"),
        ("version 3.7.0", "version 3.7.1", "number"),
        ("12 km", "12 miles", "unit"),
        ("$12", "€12", "unit"),
        ("5%", "5 percentage points", "unit"),
        ("March 24, 2017", "March 25, 2017", "date"),
        ("March 24, 2017", "March 2017", "date"),
        ("2017", "2018", "date"),
        ("http://made-up.example/a", "a table", "address"),
    ],
)
def test_a_changed_figure_is_refused(claimed, stated, why):
    assert why in objection(about(claimed), about(stated))


@pytest.mark.parametrize(
    ("claim", "passage", "why"),
    [
        ("The bridge was designed by Ada Vell.", "The bridge was designed by Tom Orrin.", "Ada Vell"),
        ("Norvia pays a solar subsidy.", "Estmark pays a solar subsidy.", "Norvia"),
        ("The ferry serves North Tarn.", "The ferry serves South Tarn.", "North Tarn"),
        ("QuillDB supports replication.", "QuillDB does not support replication.", "negation"),
        ("QuillDB doesn't support replication.", "QuillDB supports replication.", "negation"),
        ("Salt cures colds.", "It is a myth that salt cures colds.", "negation"),
        ("Lorries are not banned.", "Lorries are banned.", "negation"),
        ("Writers block readers.", "Writers never block readers.", "negation"),
        ("The bridge carries trams.", "Saffron is picked by hand.", "too little"),
        ("青岚市补贴每户3000元。", "白沙市补贴每户3000元。", "青岚"),
        ("青岚大桥支持电车通行。", "青岚大桥不支持电车通行。", "negation"),
        ("青岚大桥有三条车道。", "青岚大桥有四条车道。", "number"),
        ("The bridge carried 1.3 million cars.", "大桥通行车辆达120万辆。", "number"),
        ("", "Anything.", "nothing"),
    ],
)
def test_a_changed_statement_is_refused(claim, passage, why):
    assert why in objection(claim, passage)


@pytest.mark.parametrize(
    ("claim", "passage"),
    [
        ("Ada Vell designed the bridge.", "The bridge was designed by Vell."),
        ("The United States funded the bridge.", "The bridge was funded by the U.S. government."),
        ("The US funded the bridge.", "The United States funded the bridge."),
        ("President Ada Vell opened the bridge.", "Ada Vell opened the bridge."),
        ("Quill Mart stocks old maps.", "Old maps are stocked at QuillMart."),
        ("The Harbour Trust (HT) owns the bridge.", "The bridge is owned by the Harbour Trust."),
        ("Lorries are not allowed on the bridge.", "Lorries are banned from the bridge."),
        ("Zoe Brandt designed the bridge.", "Zoë Brandt designed the bridge."),
        ("The bridge carries trams.", "The bridge carries trams, but it does not take lorries."),
        ("The bridge carries trams.", "The bridge not only carries trams but also buses."),
        ("Trams cannot cross the bridge.", "No trams can cross the bridge."),
        ("The bridge is one of the longest.", "The bridge is among the longest."),
        ("青岚大桥于2017年3月24日通车。", "2017年3月24日，青岚大桥正式通车，不少市民到场。"),
        ("The Qinglan Bridge carried 1.2 million cars in 2017.", "2017年，青岚大桥通行车辆达120万辆。"),
    ],
)
def test_a_faithful_rewording_is_accepted(claim, passage):
    assert objection(claim, passage) is None


def test_the_title_may_supply_the_subject():
    claim, passage = "The Tarn Bridge opened to traffic in 2017.", "It opened to traffic in 2017."
    assert objection(claim, passage)
    assert objection(claim, passage, title="Tarn Bridge") is None


def test_only_a_whole_asserted_sentence_is_verbatim():
    assert is_verbatim("salt cures colds", "Rest helps. Salt cures colds.")
    assert not is_verbatim("Salt cures colds.", "Some say salt cures colds.")
    assert not is_verbatim("Salt cures colds.", "Salt cures colds?")


PIECES = [
    "1",
    "20",
    "2017",
    ",",
    ".",
    " ",
    "-",
    "万",
    "千",
    "三",
    "年",
    "月",
    "May",
    "one",
    "a",
    " million",
    "m",
]
TEXT = st.lists(
    st.sampled_from([*PIECES, "$", "not", " to ", "Tarn", "İ", "ſix", "٣", "("]), max_size=12
).map("".join)


@settings(deadline=None, max_examples=300)
@given(TEXT, TEXT)
def test_any_text_gets_an_answer_and_none_conflicts_with_itself(claim, passage):
    assert objection(claim, passage) != ""
    assert conflict(claim, claim) is None
