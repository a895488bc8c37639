"""How searching and reading fail."""

from crew.errors import TwosourceError


class SearchError(TwosourceError):
    """A search could not be made. Finding nothing is not an error."""


class UnreadableError(Exception):
    """One page gave no text. The message is a short reason, such as `HTTP 404`."""


class ForbiddenAddressError(UnreadableError):
    """A link leads where no reader may go, so no other reader is tried."""
