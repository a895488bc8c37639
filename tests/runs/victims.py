"""Runs commands in forks of one process that has imported CrewAI, which saves seconds for each.

Each line of standard input is a command's arguments. The answer is the fork's id, and then its exit status.
"""

import json
import os
import sys

from crew.llm.switches import silence_crewai

silence_crewai()

import openai.resources.chat  # noqa: E402, F401
import trafilatura  # noqa: E402, F401
from crewai.llms.providers.openai import completion  # noqa: E402, F401

import crew.flows.research  # noqa: E402
import crew.runs.service  # noqa: E402, F401
from crew.cli.main import main  # noqa: E402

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
