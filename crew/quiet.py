"""Keep CrewAI from contacting its makers or writing to the terminal."""

import logging
import os
from functools import cache


def silence_crewai() -> None:
    """Switch off telemetry, tracing and the version check. Call it before importing crewai."""
    os.environ.update(
        CREWAI_DISABLE_TELEMETRY="true",
        CREWAI_TRACING_ENABLED="false",
        CREWAI_DISABLE_VERSION_CHECK="true",
    )


@cache
def mute_console() -> None:
    """CrewAI prints panels even with verbose=False, and logs errors that we report ourselves."""
    from crewai.events.event_listener import event_listener

    event_listener.formatter.verbose = False
    # Its providers log to the root logger, which starts writing to stderr unless it has a handler.
    logging.getLogger().addHandler(logging.NullHandler())
