"""Writing a file so that it is whole or absent, whenever the process dies."""

import os
from contextlib import suppress
from pathlib import Path

from crew.errors import TwosourceError


def write_atomically(path: Path, content: str | bytes) -> None:
    """Bytes are written as they are, so that a page's hash and quotes hold on every system."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(exist_ok=True)
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise TwosourceError(
            f"Cannot write {path}: {error.strerror}. Check the free space and the permissions."
        ) from None
