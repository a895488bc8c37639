"""Sources, notes and stand-in judges for tests of the two-source rule."""

from crew.dossier import Document, Note, Source
from crew.extractive.ledger import Ledger
from crew.text.publishers import publisher_of


def source(host, text, source_id=None, **fields):
    """A page whose id is its address unless another is given."""
    fields = {"url": f"https://{host}", "publisher": publisher_of(host)} | fields
    return Source.of(source_id or host, Document(text=text, **fields))


def note(page, text=None, **fields):
    """A note that quotes the whole page."""
    return Note(**{"text": text or page.text, "source": page.id, "quote": page.text} | fields)


class Says:
    """A judge that takes one stance on everything, and remembers what it was asked."""

    def __init__(self, stance):
        self.stance = stance
        self.calls = []

    def __call__(self, pairs):
        self.calls.append(list(pairs))
        return [self.stance for _ in pairs]

    @property
    def pairs(self):
        return [pair for call in self.calls for pair in call]


def checked(judge, pages, claims=(), notes=(), **options):
    ledger = Ledger(judge, **options)
    for page in pages:
        ledger.add_source(page)
    for text in claims:
        ledger.add_claim(text)
    for item in notes:
        assert ledger.add_note(item)
    ledger.check()
    return ledger
