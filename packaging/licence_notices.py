"""The licences of all that the frozen program holds, gathered from the packages that its files came from."""

import re
import shutil
import sys
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

# A bill of materials (sboms) names what is compiled into a package, with the licence of each part.
_NOTICE = re.compile(r"\.dist-info/((?:licenses/|sboms/|LICEN[CS]E|COPYING|NOTICE).*)")


def bundled_packages(sources: Iterable[Path]) -> list[Distribution]:
    bundled = set(sources)
    found = [each for each in distributions() if any(Path(file.locate()) in bundled for file in each.files or ())]
    return sorted(found, key=lambda each: each.name.lower())


def _copy_notices(package: Distribution, folder: Path) -> None:
    notices = {match[1]: file for file in package.files or () if (match := _NOTICE.search(file.as_posix()))}
    if not notices and "LGPL" not in _licence_name(package):
        sys.exit(f"{package.name} would be bundled, but comes with no licence to pass on.")
    for name, file in notices.items():
        copy = folder / package.name / name.removeprefix("licenses/")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file.locate(), copy)


def _licence_name(package: Distribution) -> str:
    stated = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or [""]
    return stated[0] if stated[0] and "\n" not in stated[0] else "see its folder"


def write_notices(folder: Path, sources: Iterable[Path], project: Path) -> None:
    """`sources` are the files that went into the program."""
    shutil.copytree(project / "packaging" / "licences", folder)
    shutil.copyfile(project / "docs" / "credits.md", folder / "example-tables.txt")
    shutil.copyfile(next(Path(sys.base_prefix).glob("LICENSE*.txt")), folder / "Python.txt")
    lines = [f"Python {sys.version.split()[0]}: see Python.txt"]
    for package in bundled_packages(sources):
        _copy_notices(package, folder)
        lines.append(f"{package.name} {package.version}: {_licence_name(package)}")
    with (folder / "README.txt").open("a", encoding="utf-8") as index:
        print(*lines, sep="\n", file=index)
