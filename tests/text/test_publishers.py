import pytest

from crew.text.publishers import publisher_of


@pytest.mark.parametrize(
    ("url", "publisher"),
    [
        ("https://www.news.bbc.co.uk/a?b#c", "bbc.co.uk"),
        ("HTTP://User@Docs.Python.ORG.:8080/3/", "python.org"),
        ("https://someone.github.io/post", "someone.github.io"),
        ("https://news.sina.com.cn/x", "sina.com.cn"),
        ("https://www.gov.uk/guidance", "gov.uk"),
        ("https://www.gazette.example/a", "gazette.example"),
        ("https://www.bücher.de/", "xn--bcher-kva.de"),
        ("sqlite.org/wal.html", "sqlite.org"),
        ("http://127.0.0.1:8000/", "127.0.0.1"),
        ("http://[::1]/", "::1"),
        ("http://localhost/", "localhost"),
        ("file:///notes/a.md", ""),
        ("http://[broken", ""),
    ],
)
def test_a_publisher_is_the_registrable_domain(url, publisher):
    assert publisher_of(url) == publisher
