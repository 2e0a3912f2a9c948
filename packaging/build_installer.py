"""Build dist/entropy-gui-VERSION-setup.exe. On Windows, with NSIS installed: `py packaging\\build_installer.py`."""

import argparse
import gzip
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
PROGRAM = BUILD / "entropy-gui"
PYTHON = BUILD / "environment" / "Scripts" / "python.exe"
VERSION = runpy.run_path(str(ROOT / "entropy_gui" / "_version.py"))["__version__"]


def run(*command: str | Path, environment: dict[str, str] | None = None) -> None:
    if status := subprocess.call(command, cwd=ROOT, env=environment):
        sys.exit(f"This failed with status {status}: {' '.join(map(str, command))}")


def freeze() -> None:
    """Freeze the program in an environment of its own, so that no other installed package finds its way in."""
    if not PYTHON.exists():
        venv.create(PYTHON.parents[1], with_pip=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check", ".[installer]")
    # -P: from the copy just installed, which holds still while the checkout is edited.
    places = ["--distpath", str(BUILD), "--workpath", str(BUILD / "pyinstaller")]
    run(PYTHON, "-P", "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, PACKAGING / "entropy-gui.spec")


def check_program() -> None:
    """Run the frozen program on what PyInstaller can miss, with nothing taken from PATH.

    Each run needs the child process, polars and the Chinese catalog. The picture needs the views and Qt, the page its
    templates, and the pandas code the source that it copies.
    """
    with tempfile.TemporaryDirectory() as scratch:
        packed = Path(scratch) / "sample.csv.gz"
        packed.write_bytes(gzip.compress((ROOT / "assets" / "sample.csv").read_bytes()))
        alone = os.environ | {"PATH": "", "ENTROPY_GUI_HOME": scratch}
        command: list[str | Path] = [PROGRAM / "entropy-gui.exe", packed, "--lang", "zh", "--grow", "2"]
        run(*command, "--export", packed.with_name("tree.png"), environment=alone)
        run(*command, "--export", packed.with_name("findings.html"), "--content", "findings", environment=alone)
        run(*command, "--export", packed.with_name("rules.py"), "--content", "rules", environment=alone)


def find_nsis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "")) / "NSIS"  # its installer does not add it to PATH
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    sys.exit("NSIS 3 is needed. `winget install NSIS.NSIS` installs it.")


def pack(nsis: str) -> None:
    installer = ROOT / "dist" / f"entropy-gui-{VERSION}-setup.exe"
    installer.parent.mkdir(exist_ok=True)
    size = sum(path.stat().st_size for path in PROGRAM.rglob("*") if path.is_file())
    values = {
        "VERSION": VERSION,
        "PROGRAM": PROGRAM,
        "ICON": BUILD / "pyinstaller" / "entropy-gui" / "icon.ico",
        "KILOBYTES": size // 1024,
        "INSTALLER": installer,
        # NSIS for Windows comes with 32-bit stubs alone, and a 64-bit Wine runs only the others.
        "TARGET": "x86-unicode" if sys.platform == "win32" else "amd64-unicode",
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    run(nsis, "-V2", "-INPUTCHARSET", "UTF8", *definitions, PACKAGING / "installer.nsi")
    print(f"{installer}: {installer.stat().st_size / 1e6:.0f} MB, and {size / 1e6:.0f} MB once installed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["program", "installer"], help="freeze the program, or pack a frozen one")
    only = parser.parse_args().only
    if only != "installer" and sys.platform != "win32":
        sys.exit("The program can be frozen only on Windows. On Linux, `packaging/wine.sh build` does it under Wine.")
    nsis = "" if only == "program" else find_nsis()  # before the long part
    if only != "installer":
        freeze()
        check_program()
    if nsis:
        pack(nsis)


if __name__ == "__main__":
    main()
