"""How searching and reading fail."""

from crew.errors import TwosourceError


class SearchError(TwosourceError):
    """A search could not be made. Finding nothing is not an error."""


class UnreadableError(Exception):
    """One page gave no text. The message is a short reason, such as `HTTP 404`."""


class ForbiddenAddressError(UnreadableError):
    """A link leads where no reader may go, so no other reader is tried."""


class ThrottledError(SearchError):
    """A service asks for a pause: of `retry_after` seconds, where it says."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class QuotaError(SearchError):
    """A service's quota is spent, so asking again is of no use."""
