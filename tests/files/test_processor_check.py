import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="polars checks only x86 processors")
def test_a_processor_that_polars_would_crash_on_is_told_what_to_install(tmp_path):
    (tmp_path / "_polars_runtime_compat.py").write_text("BUILD_FEATURE_FLAGS = '+avx2'")  # the runtime tried first
    old_processor = (
        "import sys, types, importlib.util, entropy_gui\n"
        "check = importlib.util.find_spec('polars').submodule_search_locations[0] + '/_cpu_check.py'\n"
        "module = sys.modules['polars._cpu_check'] = types.ModuleType('polars._cpu_check')\n"
        "exec(open(check, encoding='utf-8').read(), vars(module))\n"
        "module._read_cpu_flags = lambda: {'avx2': False}\n"
        "sys.exit(entropy_gui.main(['assets/sample.csv', '--report', 'text']))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", old_processor], cwd=ROOT, env=environment, capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (1, False)
    assert b'Run pip install "polars[rtcompat]"' in done.stderr
