import pytest

from crew.files import typed_text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("睡眠\n", "gbk"),
        ("长江\n深圳\n", "gbk"),
        ("GPT-5 价格\nAI 芯片\n", "gbk"),
        ("朱镕基\n", "gbk"),
        ("烏鎮峰會舉辦時間\n", "gbk"),
        ("房價\n核聚變\n", "big5"),
        ("Temperatures over 40°C\n¿Cuántos años?\n", "cp1252"),
        ("Übergrößen\n", "cp1252"),
        ("Цена нефти\n", "cp1251"),
        ("Ιστορία της Αθήνας\nΤεχνητή νοημοσύνη\n", "cp1253"),
        ("潮力発電\n", "cp932"),
        ("삼성전자 매출\n", "cp949"),
        ("机器人\n", "utf-16-le"),
        ("C++ and A+B-C in ~{braces~}\n", "ascii"),
        ("", "ascii"),
    ],
)
def test_a_list_of_a_few_words_is_read_in_the_encoding_it_was_saved_in(text, encoding):
    assert typed_text(text.encode(encoding)) == text
