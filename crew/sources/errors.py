"""How searching and reading fail."""

from crew.errors import TwosourceError

_GATEWAY_STATUSES = (407, 502, 503, 504, 511)  # how a proxy or a captive portal says that it lets nothing by


class SearchError(TwosourceError):
    """A search could not be made. Finding nothing is not an error."""


class UnreadableError(Exception):
    """One page gave no text. The message is a short reason, such as `HTTP 404`.

    `final`: no other reader is tried. `lasting`: asking again soon would give the same, so it is cached.
    `network`: we never got through to the page, so this says nothing about it. That is never lasting.
    """

    def __init__(
        self, reason: str, *, final: bool = False, lasting: bool = True, network: bool = False
    ) -> None:
        super().__init__(reason)
        self.final, self.lasting, self.network = final, lasting and not network, network


class ForbiddenAddressError(UnreadableError):
    """A link leads where no reader may go."""

    def __init__(self, reason: str, *, lasting: bool = True, network: bool = False) -> None:
        super().__init__(reason, final=True, lasting=lasting, network=network)


def status_error(status: int) -> UnreadableError:
    """A page that is gone is gone for every reader, and a busy server may recover."""
    passing = status in (407, 408, 425, 429) or status >= 500
    return UnreadableError(
        f"HTTP {status}", final=status in (404, 410), lasting=not passing, network=status in _GATEWAY_STATUSES
    )


def too_large(megabytes: float) -> UnreadableError:
    return UnreadableError(f"larger than {megabytes:g} MB", final=True)


class ThrottledError(SearchError):
    """A service asks for a pause: of `retry_after` seconds, where it says."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class QuotaError(SearchError):
    """A service's quota is spent, so asking again is of no use."""
