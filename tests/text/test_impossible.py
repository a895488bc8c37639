import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crew.text.impossible import PageFigures


def impossible_figure(claim, page, published):
    return PageFigures(page, published).impossible(claim)


@pytest.mark.parametrize(
    ("claim", "page"),
    [
        ("It has 6.17 million users.", "Users: 6.17 M"),
        ("The ratio was 2.13.", "The ratio was 2·13 (95% CI 1·80–2·51)."),
        ("116,477 people took part.", "In 2019 116 477 people took part."),
        ("Sales were 477.", "Sales 116 477 902"),
        ("It weighs 1,200.5 kg.", "Es wiegt 1.200,5 kg."),
        ("Es wiegt 1.200,5 kg.", "It weighs 1,200.5 kg."),
        ("It has 6.17 million users.", "Die Seite hat 6,17 Millionen Nutzer und ist groß."),
        ("Die Seite hat 6,17 Millionen Nutzer und ist groß.", "It has 6,170,000 users."),
        ("Revenue was 350 million yuan.", "營收為3.5億元。"),
        ("The population is 120 million.", "人口は１億２０００万人です。"),
        ("人口は1億2000万人です。", "The population is 120 million."),
        ("It has 35,000 staff.", "직원은 3.5만 명이다."),
        ("It is 840 m long.", "طول الجسر ٨٤٠ مترا"),
        ("It opened in 2024.", "令和6年に開通した。"),
        ("It opened in 2024.", "大橋於113年通車。"),
        ("It opened in 1998.", "大桥于一九九八年通车。"),
        ("It opened on 20 June 2025.", "Le pont a ouvert le 20 juin 2025."),
        ("Le pont a ouvert le 20 juin 2025.", "It opened on June 20, 2025."),
        ("It opened on 3 April 2025.", "Opened: 03/04/25"),
        ("It opened on 3 April 2025.", "Opened: 3.4.2025"),
        ("It opened on 21 May.", "It opened on the twenty-first of May."),
        ("12 people died.", "Douze personnes sont mortes dans la nuit."),
        ("12 people died.", "W nocy zginęło dwanaście osób."),
        ("25 people died.", "Twenty-five people died."),
        ("It holds 1 million cells.", "It holds 10⁶ cells."),
        ("It holds 2.5 million cells.", "It holds 2.5e6 cells."),
        ("41 people died.", "The toll was 41² in all."),
        ("It is 0.75 inches thick.", "It is ¾ inch thick."),
        ("It cost $1.2 million.", "It cost $1,234,567."),
        ("It cost $2 million.", "It cost $1.7 million."),
        ("Over 800 came.", "In all 870 came."),
        ("Nearly 900 came.", "In all 840 came."),
        ("It cost 300万美元。", "It cost $3 to 5 million."),
        ("It is 2,756 feet long.", "It is 840 metres long."),
        ("Winds reached 338 km/h.", "Winds reached 210 mph."),
        ("Winds reached 94 m/s.", "Winds reached 210 mph."),
        ("It covers 2,471 acres.", "It covers 10 km²."),
        ("It weighs 100 kg.", "It weighs 220 lb."),
        ("It was 104 °F.", "It was 40 °C."),
        ("It was -4 °F.", "It was −20 °C."),
        ("It was 14 °F.", "It was −10 °C."),
        ("It made 3.5 TWh.", "发电35亿千瓦时。"),
        ("He is 178 cm tall.", "He is 5 ft 10 in tall."),
        ("It took 2 hours 30 minutes.", "It took 150 minutes."),
        ("It took 18 months.", "It took a year and a half."),
        ("It took 30 months.", "It took two and a half years."),
        ("It took 18 months.", "工程历时一年半。"),
        ("It took 6 months.", "工程历时半年。"),
        ("It took 20 years.", "It took two decades."),
        ("500,000 came.", "Half a million came."),
        ("50% agreed.", "Half of them agreed."),
        ("67% agreed.", "Two-thirds agreed."),
        ("20% agreed.", "One in five agreed."),
        ("1 in 5 agreed.", "20% agreed."),
        ("30%的人同意。", "三成的人同意。"),
        ("25%的人同意。", "四分之一的人同意。"),
        ("Sales rose 200%.", "Sales tripled."),
        ("Rates rose 0.25 percentage points.", "Rates rose 25 basis points."),
        ("It began at 15:30.", "It began at 3:30 p.m."),
        ("It began at 3 p.m.", "It began at 15:00."),
        ("It won in 1998.", "It won in '98."),
        ("It won in 2019.", "It won in the 2018–19 season."),
        ("它建于20世纪90年代。", "It was built in 1994."),
        ("Revenue was $4.2 billion.", "Revenue (in millions)\nAcme | 4,213"),
        ("营收为4.2亿元。", "单位：万元\n营收 | 42,130"),
        ("It is 2,756 feet long.", "Bridge | Length (m)\nTarn | 840"),
        ("GPT-4 and CO2 are named.", "The model and the gas are named."),
        ("Version 3.7.1 is out.", "We released 3.7.1 today."),
    ],
)
def test_a_figure_that_the_page_gives_in_another_form_is_possible(claim, page):
    assert impossible_figure(claim, page, None) is None


@pytest.mark.parametrize(
    ("claim", "page", "named"),
    [
        ("It is 999 m long.", "It is 840 m long.", "the number 999"),
        ("It is 900 m long.", "It is 840 m long.", "the number 900"),
        ("It is 841 m long.", "It is 840 m long.", "the number 841"),
        ("It is 8,400 m long.", "It is 840 m long.", "the number 8,400"),
        ("It is 999 m long.", "Le pont est long de 840 mètres.", "the number 999"),
        ("Die Brücke ist 999 Meter lang.", "It is 840 m long.", "the number 999"),
        ("大桥全长999米。", "大橋全長840公尺。", "the number 999"),
        ("It is 3,100 feet long.", "It is 840 metres long.", "the number 3,100"),
        ("It cost $5 billion.", "It cost $5 million.", "the number 5 billion"),
        ("It holds 106 cells.", "It holds 10⁶ cells.", "the number 106"),
        ("412 people died.", "The toll was 41² in all.", "the number 412"),
        ("It is 34 inches thick.", "It is ¾ inch thick.", "the number 34"),
        ("60% agreed.", "Half of them agreed.", "the number 60"),
        ("7 people died.", "Twelve people died.", "the number 7"),
        ("It opened in 1999.", "It opened in 1998.", "the date 1999"),
        ("It opened in 2000.", "It opened in 1998.", "the date 2000"),
        ("它于1999年通车。", "它于1998年通车。", "the date 1999年"),
        ("It opened on 25 March 2017.", "It opened on 24 March 2017.", "the date 25 March 2017"),
        ("It opened in April 2017.", "It opened in March 2017.", "the date April 2017"),
        ("Version 3.9.2 is out.", "We released 3.7.1 today.", "the number 3.9.2"),
    ],
)
def test_a_figure_that_the_page_cannot_have_given_is_named(claim, page, named):
    assert impossible_figure(claim, page, None) == named


def test_the_date_of_a_page_gives_the_dates_around_it():
    page = PageFigures("The bridge opened on Tuesday.", "2025-01-02")
    for near in ("on 31 December 2024", "in February 2025", "in 2026", "于2025年1月7日"):
        assert page.impossible(f"It opened {near}.") is None
    for far in ("on 20 January 2025", "in June 2025", "in 2022"):
        assert page.impossible(f"It opened {far}.")


PIECES = [*"0123456789 .,-/:%$e¾⁶²^万亿半成年月分之İ", "10", " million", " km", " in ", " half", "May ", "th"]


@settings(deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from([None, "", "2025-13-45"]))
def test_a_page_can_have_given_its_own_words(text, published):
    assert impossible_figure(text, text, published) is None


def test_an_undated_page_counts_its_weekdays_from_the_date_in_its_text():
    page = PageFigures("June 25, 2025. The bridge was closed on Friday.", None)
    assert page.impossible("The bridge was closed on June 20, 2025.") is None
    assert page.impossible("The bridge was closed on March 3, 2025.") == "the date March 3, 2025"
