"""The embedded chat model, served by llama.cpp on loopback so that CrewAI calls it like any other."""

import secrets
import tempfile
from pathlib import Path
from typing import Self

from crew.models import process
from crew.models.store import ModelUnavailableError

CONTEXT_TOKENS = 4096
KEY_VARIABLE = "TWOSOURCE_SERVER_KEY"  # not an argument, which other users of the machine could read
READY = "listening "


class ChatServer:
    """Answers the OpenAI API at `base_url` until it is closed or this process ends."""

    def __init__(self, gguf: Path) -> None:
        _check(gguf)
        self.api_key = secrets.token_urlsafe(24)
        with tempfile.TemporaryFile() as log:
            env = {KEY_VARIABLE: self.api_key}
            self._child = process.start("crew.models.llama_server", str(gguf), env=env, log=log)
            try:
                address = next((line for line in self._child.stdout or () if line.startswith(READY)), None)
                if address is None:
                    raise ModelUnavailableError(
                        f"llama.cpp cannot load {gguf}: {process.last_words(self._child, log)}. "
                        "If the file is damaged, delete it and get it again; otherwise choose another model."
                    )
            except BaseException:  # Ctrl-C too: nobody else holds the child yet
                self.close()
                raise
        self.base_url = f"{address.removeprefix(READY).strip()}/v1"

    def close(self) -> None:
        process.stop(self._child)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _check(gguf: Path) -> None:
    try:
        with gguf.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise ModelUnavailableError(
            f"Cannot read the model {gguf}: {error.strerror}. Give the path of a .gguf file."
        ) from error
    if magic != b"GGUF":
        raise ModelUnavailableError(f"{gguf} is not a GGUF model. Download it again, or choose another file.")
