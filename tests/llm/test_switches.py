import os
import subprocess
import sys

PROBE = """
import os, sys
from crew.runs.service import Service
assert "onnxruntime" not in sys.modules
Service()
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
import crewai
assert "onnxruntime" not in sys.modules  # a caller may import CrewAI first
from crewai.events.listeners.tracing.trace_listener import TraceCollectionListener
assert not TraceCollectionListener()._listeners_setup
"""


def test_onnx_runtime_never_starts_reporting_and_crewai_hoards_no_events(tmp_path):
    switches = ("ORT_DISABLE_TELEMETRY", "CREWAI_TESTING")
    env = {name: value for name, value in os.environ.items() if name not in switches}
    done = subprocess.run(
        [sys.executable, "-c", PROBE], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
