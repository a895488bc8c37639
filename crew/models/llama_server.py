"""The child process behind `ChatServer`. llama.cpp prints and aborts on errors, so it is kept apart."""

import os
import sys
import threading
from typing import Any

import xllamacpp

from crew.models.embedded import CONTEXT_TOKENS, KEY_VARIABLE, READY
from crew.models.process import exit_with_parent, usable_cores


def parameters(gguf: str) -> Any:
    settings = xllamacpp.CommonParams()
    settings.model.path = gguf
    settings.hostnames, settings.port = ["127.0.0.1"], 0
    settings.api_keys = [os.environ[KEY_VARIABLE]]
    settings.ui = settings.endpoint_slots = False
    settings.verbosity = 1  # errors only
    settings.n_ctx, settings.n_parallel = CONTEXT_TOKENS, 1
    settings.cpuparams.n_threads = settings.cpuparams_batch.n_threads = usable_cores()
    settings.cache_ram_mib = 1024  # agents take turns, and each finds the start of its prompt again
    settings.warmup = settings.fit_params = False
    return settings


def main(gguf: str) -> None:
    exit_with_parent()
    server = xllamacpp.Server(parameters(gguf))
    print(f"{READY}{server.listening_address}", flush=True)
    threading.Event().wait()


if __name__ == "__main__":
    main(sys.argv[1])
