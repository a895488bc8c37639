"""Runs commands in forks of one process that has imported CrewAI, which saves seconds for each.

Each line of standard input is a command's arguments. The answer is the fork's id, and then its exit status.
"""

import gc
import json
import os
import sys
from importlib import import_module
from pkgutil import walk_packages

from crew import agents
from crew.cli.main import main
from crew.llm.switches import silence_crewai
from crew.settings.load import load_config
from crew.sources import parsing
from crew.text.dates import take_dates
from crew.text.publishers import publisher_of
from crew.text.words import overlap
from tests.support.shortcuts import take_shortcuts

IMPORTED_LATE = (
    "crew.flows.research",
    "crew.runs.service",
    "crew.sources.formats.registry",
    "crewai.llms.providers.openai.completion",
    "httpcore",
)


def warm_up():
    """Load what each fork would otherwise load again."""
    for name in [*IMPORTED_LATE, *(module.name for module in walk_packages(agents.__path__, "crew.agents."))]:
        import_module(name)
    parsing._load_parsers()
    publisher_of("http://roads.example/")
    take_dates("1 May 2019")
    overlap("bridges", "bridge")
    take_shortcuts()
    load_config()


silence_crewai()
gc.disable()
warm_up()
gc.enable()
parsing._Child.run = lambda child, job, seconds: job()  # or each fork would start a process to parse in

for line in sys.stdin:
    if not (child := os.fork()):
        os.dup2(os.open("stderr.txt", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
        os.dup2(2, 1)
        sys.argv[1:] = json.loads(line)
        try:
            main()
        finally:
            os._exit(70)
    print(child, flush=True)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
