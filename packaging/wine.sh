#!/usr/bin/env bash
# Stands in for Windows on Linux. Needs an X display, micromamba, and Debian's wine, wine64, nsis and binutils.
#   packaging/wine.sh build             build the installer
#   packaging/wine.sh python ARGS...    run a Windows Python
#   packaging/wine.sh run PROGRAM...    run any Windows program, such as the installer
set -euo pipefail
packaging=$(dirname "$(realpath "$0")")
sandbox=${ENTROPY_GUI_WINE:-$packaging/../build/wine}
sandbox=$(realpath -m "$sandbox")

export WINEPREFIX=$sandbox/prefix WINEDEBUG=${WINEDEBUG:--all}
# NumPy needs Microsoft's C runtime. Wine's WMI crashes Python's platform module, and the rest only open dialogs or menus.
export WINEDLLOVERRIDES='ucrtbase=n,b;wbemprox=;mscoree=;mshtml=;winedbg.exe=;winemenubuilder.exe='

# Through pipes, because a Windows Python does not start when a standard stream is a Linux file.
windows() { true | wine "$@" 2>&1 | cat; }
windows_python() { WINEPATH="Z:$sandbox/python/Library/bin" windows "$sandbox/python/python.exe" "$@"; }

fetch() {
    [ -d "$sandbox/$1" ] || micromamba create --quiet --yes --root-prefix "$sandbox/mamba" --prefix "$sandbox/$1" \
        --platform win-64 --override-channels --channel conda-forge "$2"
}

# Adds what Windows 10 has and Wine 8 lacks. PyInstaller bundles nothing from the system's folder.
prepare() {
    local system=$WINEPREFIX/drive_c/windows/system32
    fetch python python=3.11
    fetch icu icu
    windows winecfg -v win10
    wineserver --wait
    cp "$sandbox/python/ucrtbase.dll" "$sandbox"/icu/Library/bin/icu{uc,dt}*.dll "$system"
    rm -f "$system"/spool/drivers/color/*.icm # Qt finds no screen if Wine offers it a colour profile
    # Rust's standard library asks this DLL for random bytes.
    printf '%s\n' 'LIBRARY bcryptprimitives' EXPORTS 'ProcessPrng = advapi32.SystemFunction036' >"$sandbox/prng.def"
    ld -m i386pep --shared --entry 0 --output "$system/bcryptprimitives.dll" "$sandbox/prng.def"
    touch "$sandbox/prepared"
}

[[ ${1:-} =~ ^(build|python|run)$ ]] || { sed -n '2,5s/^# //p' "$0" >&2; exit 2; }
[ -e "$sandbox/prepared" ] || prepare
case $1 in
build)
    windows_python "$packaging/build_installer.py" --only program
    python3 "$packaging/build_installer.py" --only installer
    ;;
python) windows_python "${@:2}" ;;
run) windows "${@:2}" ;;
esac
