"""Gather the licences of all that the frozen program holds, from the packages that its files came from."""

import json
import re
import shutil
import sys
from collections.abc import Collection
from importlib.metadata import Distribution, distributions
from pathlib import Path

# A bill of materials (sboms) names what is compiled into a package, with the licence of each part.
_NOTICE = re.compile(r"\.dist-info/((?:licenses/|sboms/|LICEN[CS]E|COPYING|NOTICE).*)")


def bundled_packages(sources: Collection[Path]) -> list[Distribution]:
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


def _copy_conda_notices(sources: Collection[Path], folder: Path) -> list[str]:
    """Copy the notices of the libraries that came with conda's Python, and return a line for each.

    The Python from python.org has these in its own licence file.
    """
    prefix, bundled, lines = Path(sys.base_prefix), set(sources), []
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if package["name"] != "python" and any(prefix / file in bundled for file in package["files"]):
            shutil.copytree(Path(package["extracted_package_dir"], "info", "licenses"), folder / package["name"])
            lines.append(f"{package['name']} {package['version']}: {package['license']}")
    return lines


def write_notices(folder: Path, sources: Collection[Path], project: Path) -> None:
    """Write the notices to `folder`. `sources` are the files that went into the program."""
    shutil.copytree(project / "packaging" / "licences", folder)
    shutil.copyfile(project / "docs" / "credits.md", folder / "example-tables.txt")
    shutil.copyfile(next(Path(sys.base_prefix).glob("LICENSE*.txt")), folder / "Python.txt")
    lines = [f"Python {sys.version.split()[0]}: see Python.txt", *_copy_conda_notices(sources, folder)]
    for package in bundled_packages(sources):
        _copy_notices(package, folder)
        lines.append(f"{package.name} {package.version}: {_licence_name(package)}")
    with (folder / "README.txt").open("a", encoding="utf-8") as index:
        print(*lines, sep="\n", file=index)
