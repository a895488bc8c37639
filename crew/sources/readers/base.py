"""What a page reader is."""

from abc import ABC, abstractmethod
from typing import ClassVar

from crew.notebook import Document
from crew.settings.sources import SourceSettings


class Reader(ABC):
    name: ClassVar[str]
    key: ClassVar[str | None] = None
    """The variable without which this reader is left out, so that no third party is used unasked."""

    def __init__(self, settings: SourceSettings) -> None:
        self.settings = settings

    @abstractmethod
    def read(self, url: str) -> Document:
        """The page, under the address that it finally came from; called from many threads.

        Fails with UnreadableError or KeyRejectedError in our own words: a service's words may hold the key.
        """
