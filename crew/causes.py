"""The exceptions behind an exception. SDKs wrap the one that tells what really went wrong."""

_DEEPEST = 10  # a chain may loop


def causes(error: BaseException) -> list[BaseException]:
    """The error itself first."""
    chain = [error]
    while len(chain) < _DEEPEST and (cause := chain[-1].__cause__ or chain[-1].__context__) is not None:
        chain.append(cause)
    return chain
