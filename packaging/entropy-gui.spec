# PyInstaller's recipe: one folder with the window's program and the console command, which share all their libraries.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules
from PyInstaller.utils.win32 import versioninfo

sys.path.insert(0, SPECPATH)
from bundle_contents import UNUSED_MODULES, is_needed
from licence_notices import write_notices
from windows_icon import write_icon

from entropy_gui import __version__

root, icon = Path(SPECPATH).parent, Path(workpath) / "icon.ico"
analysis = Analysis(
    ["frozen_entry.py"],
    # Views are found by name, and PyInstaller cannot see what a compiled module imports.
    hiddenimports=[name for package in ("entropy_gui", "chardet", "pyreadstat") for name in collect_submodules(package)],
    datas=collect_data_files("entropy_gui") + collect_data_files("chardet"),
    excludes=UNUSED_MODULES,
    module_collection_mode={"entropy_gui._files.export.code.cell_readers": "pyz+py"},  # exports copy its source
)
files = [entry for entry in analysis.binaries + analysis.datas if is_needed(entry[0])]
write_icon(root / "entropy_gui" / "_ui" / "icon.svg", icon)
modules = PYZ(analysis.pure)

# Explorer's “Open with” and the Task Manager name a program by its description.
words = {"FileDescription": "entropy-gui", "ProductName": "entropy-gui", "ProductVersion": __version__}
version = versioninfo.VSVersionInfo(
    versioninfo.FixedFileInfo(),
    [
        versioninfo.StringFileInfo(
            [versioninfo.StringTable("040904B0", [versioninfo.StringStruct(*pair) for pair in words.items()])]
        ),
        versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [0x0409, 0x04B0])]),
    ],
)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=str(icon), version=version, upx=False)
    for name, console in (("entropy-gui-window", False), ("entropy-gui", True))
]
COLLECT(*programs, files, name="entropy-gui", upx=False)
write_notices(Path(DISTPATH) / "entropy-gui" / "licences", [Path(entry[1]) for entry in analysis.pure + files], root)
