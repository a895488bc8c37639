import os
import subprocess
import sys

PROBE = """
import os, sys
from crew.runs.service import Service
import crewai
assert "onnxruntime" not in sys.modules
Service()
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
"""


def test_onnx_runtimes_telemetry_is_off_before_anything_imports_it(tmp_path):
    env = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    done = subprocess.run(
        [sys.executable, "-c", PROBE], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
