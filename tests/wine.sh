#!/usr/bin/env bash
# Run Windows' own Python under Wine, with wordaxes installed from its wheel:
#     tests/wine.sh FOLDER ARGUMENT ...
# FOLDER keeps that Python. It needs micromamba, and Debian's wine, wine64 and
# gcc-mingw-w64-x86-64-win32.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1"
folder=$(cd "$1" && pwd)
shift
export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"
export LANG=C.UTF-8
uv=("$root/.venv/bin/uv" --quiet --system-certs)
install=("${uv[@]}" pip install --python "$root/.venv/bin/python" --python-platform windows
    --constraint "$root/constraints.txt" --target "$folder/python/Lib/site-packages")

if [[ ! -e $folder/ready ]]; then
    micromamba create --yes --quiet --prefix "$folder/python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11
    # Wine 8 lacks this library, which wheels that are built from Rust ask for their random numbers.
    x86_64-w64-mingw32-gcc -shared -x c -o "$folder/python/bcryptprimitives.dll" - -ladvapi32 <<'SOURCE'
#include <windows.h>
BOOLEAN WINAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, (ULONG)size);
}
SOURCE
    winecfg -v win10 2>/dev/null &
    "${install[@]}" --requirement "$root/pyproject.toml"
    wait $!
    touch "$folder/ready"
fi
(cd "$root" && .venv/bin/python -m hatchling build --target wheel --directory "$folder/wheel" >/dev/null 2>&1)
"${install[@]}" --no-deps --reinstall "$folder"/wheel/*.whl
# Under Wine, Python starts only if its streams are pipes or a terminal.
exec wine "$folder/python/python.exe" "$@" 2> >(cat >&2)
