"""The benchmark, for Linux. docs/performance.md gives the command. Each part runs in a process of its own."""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.tables import SHAPES

HERE = Path(__file__).parent
TABLES = tuple(SHAPES)
PARTS = ("launch", "memory", "size", "process", "window", "columns", "forest")


def timed(*arguments):
    """Seconds and peak megabytes of a whole Python process."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def in_turn(runs, *commands):
    """The median time and the highest peak of each command, run alternately so that they share any disturbance."""
    results = zip(*([timed(*command) for command in commands] for _run in range(runs)), strict=True)
    return [(statistics.median(t for t, _peak in own), max(peak for _t, peak in own)) for own in results]


def call(module, expression):
    start = "from pathlib import PosixPath"
    code = f"{start}; from tests.benchmarks.{module} import *; {expression}"
    subprocess.run([sys.executable, "-c", code], check=True)


def launch():
    (bare, _), *ours = in_turn(
        41, [HERE / "peers.py", "window"], *(["-m", "tests.benchmarks.launch", "--lang", code] for code in ("en", "zh"))
    )
    for code, (seconds, _peak) in zip(("en", "zh"), ours, strict=True):
        print(f"launch, {code}: {seconds:.2f} s, bare window {bare:.2f} s, {seconds / bare:.2f}×")


def whole_process(path):
    shape = SHAPES[path.stem]
    options = [f"--{name}={value}" for name, value in shape.options.items() if value]
    ours = ["-m", "entropy_gui", path, *options, "--report", "json"]
    commands = [ours, [*ours, "--grow", shape.depth], *[[HERE / "peers.py", "script", path]] * shape.with_peer]
    (seconds, peak), (grown, grown_peak), *peer = in_turn(5 if shape.rows <= 10**6 else 2, *commands)
    beside = "".join(
        f"; script {theirs:.1f} s and {their_peak:.0f} MB, {theirs / seconds:.1f}×" for theirs, their_peak in peer
    )
    print(f"  CSV to report: {seconds:.2f} s and {peak:.0f} MB{beside}")
    print(f"  --grow {shape.depth} adds {grown - seconds:.2f} s, with a peak of {grown_peak:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="*", choices=TABLES, default=TABLES)
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir()) / "entropy-gui-benchmark")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    options.folder.mkdir(exist_ok=True)
    compileall.compile_dir(HERE.parents[1] / "entropy_gui", quiet=1)  # as pip does for the peers
    with tempfile.TemporaryDirectory(dir=options.folder) as home:
        os.environ["ENTROPY_GUI_HOME"] = home
        if "launch" in options.parts:
            launch()
        if "forest" in options.parts:
            call("forest", f"measure(telecom_table({options.folder!r}))")
        for name in options.tables:
            call("tables", f"write({options.folder!r}, {name!r})")
            path = options.folder / f"{name}.csv"
            print(f"{name} ({path.stat().st_size / 1e6:.0f} MB)")
            if "memory" in options.parts:
                call("in_memory", f"measure({path!r})")
            if "size" in options.parts:
                call("right_size", f"measure({path!r})")
            if "process" in options.parts:
                whole_process(path)
            if "window" in options.parts:
                call("in_window", f"measure({path!r}, {16 * (name == 'usual')})")
            if "columns" in options.parts:
                call("in_columns", f"measure({path!r})")


if __name__ == "__main__":
    main()
