"""Start entropy-gui from a checkout: `python3 run.py [ARGS]`, or `python3 run.py test [PYTEST ARGS]`.

The first run makes an environment in .venv. Later runs need no network.
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What Qt loads from the system, with the Debian package of each.
LIBRARIES = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
} | {
    f"libxcb-{name}.so.{version}": f"libxcb-{name}{version}"
    for name, version in {
        "cursor": 0, "icccm": 4, "image": 0, "keysyms": 1, "randr": 0, "render-util": 0, "shape": 0, "shm": 0,
        "sync": 1, "util": 1, "xfixes": 0, "xkb": 1,
    }.items()
}  # fmt: skip


def missing_packages() -> list[str]:
    missing = [] if importlib.util.find_spec("ensurepip") else [f"python3.{sys.version_info.minor}-venv"]
    for library, package in LIBRARIES.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    if not shutil.which("fc-list") or not subprocess.run(["fc-list", ":lang=zh"], capture_output=True).stdout:
        missing += ["fontconfig", "fonts-noto-cjk"]
    return missing


def install_system_packages() -> None:
    if sys.platform != "linux" or not shutil.which("apt-get") or not (missing := missing_packages()):
        return
    line = f"apt-get update && apt-get install -y --no-install-recommends {' '.join(missing)}"
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    if os.geteuid() != 0 or subprocess.call(line, shell=True, env=quiet, stdout=sys.stderr) != 0:
        print(f"Some system packages are missing. This installs them:\n  sudo sh -c '{line}'", file=sys.stderr)


def make_link_relative() -> None:
    """The editable install names this folder in UTF-8, and Python 3.11 reads that name in the system's code page."""
    for packages in [ENVIRONMENT / "Lib/site-packages", *ENVIRONMENT.glob("lib/python*/site-packages")]:
        for link in packages.glob("*entropy_gui.pth"):
            link.write_text(os.path.relpath(ROOT, packages), encoding="ascii")


def pip_install(extras: str) -> None:
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".[{extras}]"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr) != 0:
        sys.exit("The libraries could not be installed. Check the network and run this again.")
    make_link_relative()


def polars_runs() -> bool:
    """It warns of a processor without AVX2 just before it would crash on it."""
    probe = [str(PYTHON), "-W", "error::RuntimeWarning", "-c", "import polars"]
    return subprocess.run(probe, capture_output=True).returncode == 0


def install_environment() -> None:
    stamp = ENVIRONMENT / "installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This happens once, and needs the network.", file=sys.stderr)
    if not importlib.util.find_spec("ensurepip"):
        sys.exit("This Python cannot make an environment until its venv package is installed.")
    make_link_relative()  # or the Python of an earlier environment might not start
    venv.create(ENVIRONMENT, clear=not PYTHON.exists(), with_pip=True, symlinks=os.name != "nt")
    pip_install("test")
    if not polars_runs():
        pip_install("test,old-cpu")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is run by whatever Python the user has)
        sys.exit("entropy-gui needs Python 3.11 or later.")
    install_system_packages()
    importlib.invalidate_caches()
    install_environment()
    if arguments[:1] == ["test"]:
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    return subprocess.call([str(PYTHON), "-m", "entropy_gui", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
