"""What a file or page holds."""

from dataclasses import dataclass

from crew.dossier import Document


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
    """What was left out, such as the last pages of a PDF or an unclear date, in words for the user."""

    def document(self, url: str) -> Document:
        return Document(
            url=url, text=self.text, title=self.title, published=self.published, authors=list(self.authors)
        )
