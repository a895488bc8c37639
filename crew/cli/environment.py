"""Variables from ./.env."""

import codecs
import io
import os
from pathlib import Path

from crew.errors import ConfigError


def load_env_file() -> None:
    """Set the variables of ./.env that the shell has not set."""
    from dotenv import load_dotenv

    path = Path(".env")
    if path.is_file():  # a folder of that name is usually a virtual environment
        load_dotenv(stream=io.StringIO(_text_of(path), newline=None), override=False)
    # `import crewai` would add any .env that lies above the installed package, halfway through the run.
    os.environ["PYTHON_DOTENV_DISABLED"] = "1"


def _text_of(path: Path) -> str:
    try:
        data = path.read_bytes()
        # PowerShell's `>` writes UTF-16, and Notepad may start UTF-8 with a byte order mark.
        is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except OSError as error:
        raise ConfigError(f"Cannot read {path.resolve()}: {error.strerror}. Check its permissions.") from None
    except UnicodeError:
        raise ConfigError(f"{path.resolve()} is not UTF-8 text. Save it as UTF-8.") from None
