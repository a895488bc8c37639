"""What a file or page holds."""

from dataclasses import dataclass

from crew.notebook import Document


@dataclass(frozen=True)
class Content:
    """Text, and what it declares about itself. `url` and `publisher` are believed only of local files."""

    text: str
    title: str = ""
    url: str = ""
    publisher: str = ""
    published: str | None = None
    authors: tuple[str, ...] = ()
    warning: str = ""
    """A declaration that could not be used, in words for the file's owner."""

    def document(self, url: str) -> Document:
        return Document(
            url=url, text=self.text, title=self.title, published=self.published, authors=list(self.authors)
        )
