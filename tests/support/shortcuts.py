"""Work that hundreds of runs in one process would each repeat, done once.

The tests that start the command in a new interpreter take none of these shortcuts.
"""

import gc
import os
import pickle
from functools import cache

from httpx._transports import default as transports

from crew.settings.folders import defaults_folder
from crew.settings.yaml_file import YamlFile


def take_shortcuts():
    """Call it once the imports are done."""
    parse_packaged_yaml_once()
    read_certificates_once()
    gc.freeze()  # or each full collection walks through every module


def parse_packaged_yaml_once():
    read, packaged = YamlFile.read, defaults_folder()
    pickled = cache(lambda path: pickle.dumps(read(path)))  # so that each caller gets a copy of its own
    YamlFile.read = staticmethod(
        lambda path: pickle.loads(pickled(path)) if path.is_relative_to(packaged) else read(path)
    )


def read_certificates_once():
    """CrewAI makes two clients for each model, and each would read them all."""
    create = transports.create_ssl_context
    created = cache(lambda *variables, **options: create(**options))
    transports.create_ssl_context = lambda **options: created(
        os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"), **options
    )
