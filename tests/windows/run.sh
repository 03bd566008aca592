#!/bin/sh
# `make windows`: runs the demo and the bridge's tests with the Windows builds of Python and of
# every library, under Wine. Arguments go to pytest. docs/development.md says what this can show.
set -eu
for tool in wine micromamba x86_64-w64-mingw32-gcc; do
  command -v $tool >/dev/null || {
    echo "$tool is missing. This needs micromamba, and on Debian:" >&2
    echo "  apt-get install wine wine64 gcc-mingw-w64-x86-64-win32" >&2
    exit 1
  }
done

home=$PWD/build/windows
python=$home/python
export WINEPREFIX="$home/prefix" WINEDEBUG=-all WINEPATH="Z:$python/Library/bin" LC_ALL=C.UTF-8
# Wine 8 aborts when `platform` asks WMI (wbemprox), and its C runtime is too old for numpy.
export WINEDLLOVERRIDES='mscoree,mshtml,wbemprox,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b'
# With WINEPREFIX set, this ends only the programs that were started here.
trap 'wineserver -k 2>/dev/null || true' EXIT

# Everything is set up again when the libraries' versions change.
if ! cmp -s constraints.txt "$home/constraints.txt"; then
  rm -rf "$home"
  mkdir -p "$home"
  wineboot -i >/dev/null 2>&1
  wine winecfg -v win10 >/dev/null 2>&1
  micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.13
  # Wine 8 has no CopyFile2.
  sed -i 's/hasattr(_winapi, "CopyFile2")/False/' "$python/Lib/shutil.py"
  x86_64-w64-mingw32-gcc -shared tests/windows/prng.c -ladvapi32 \
    -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
  # pip reads markers as this computer's, so what only Windows needs is named too.
  "$PYTHON" -c 'import tomllib
print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")' \
    >"$home/requirements.txt"
  "$PYTHON" -m pip install -q --no-compile --target "$python/Lib/site-packages" \
    --platform win_amd64 --python-version 3.13 --only-binary=:all: \
    -c constraints.txt -r "$home/requirements.txt" \
    colorama tzdata pytest pytest-asyncio psutil hypothesis jsonschema
  echo "Z:$PWD" >"$python/Lib/site-packages/sidearm.pth"
  cp constraints.txt "$home/"
fi

# Python under Wine can write to a pipe, but not to a file. Wine's background programs would inherit
# the pipe and keep it open, so they are started first.
wineserver -w
wineserver -p
wineboot >/dev/null 2>&1
windows_python() {
  rm -f "$home/passed"
  { wine "$python/python.exe" "$@" </dev/null 2>&1 && touch "$home/passed"; } | cat
  test -e "$home/passed"
}
windows_python -m bridge demo
[ $# -gt 0 ] || set -- tests/bridge
windows_python -m pytest -q -p no:cacheprovider "$@"
