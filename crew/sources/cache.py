"""Where things are kept between runs."""

from pathlib import Path

from platformdirs import user_cache_path

from crew.sources.choices import variable


def cache_folder() -> Path:
    chosen = variable("TWOSOURCE_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("twosource", appauthor=False) / "cache"
