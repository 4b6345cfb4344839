#!/usr/bin/env bash
# Installs the game and its Windows wheels for a Windows Python, and runs them under Wine:
# a recognition, a headless match, a match in a window, and the tests that need no X tools.
#
#   scripts/check_windows.sh [PYTEST ARGUMENTS]
#
# It needs Wine, Xvfb, and micromamba for conda-forge's build of Python. Without one of them it
# says so and exits with 77. Set WINE_CHECK_DIR to keep the downloads from one run to the next.
set -euo pipefail
cd "$(dirname "$0")/.."

skip() {
    echo "The Windows check is skipped: $1"
    exit 77
}
[ "$(uname -sm)" = "Linux x86_64" ] || skip "it runs on x86-64 Linux only."
for program in wine xvfb-run micromamba; do
    command -v "$program" >/dev/null || skip "$program is not installed."
done
if [ -z "${ON_OWN_DISPLAY:-}" ]; then
    ON_OWN_DISPLAY=1 exec xvfb-run --auto-servernum --server-args "-screen 0 1280x800x24" \
        bash scripts/check_windows.sh "$@"
fi

work=${WINE_CHECK_DIR:-$(mktemp -d)}
export WINEPREFIX="$work/prefix" WINEDEBUG=-all
# Wine must not offer its .NET, its browser engine or its debugger, each of which waits for a click.
# Its own C runtime lacks the complex functions that numpy calls, so Python's copy comes first.
# Nor may it use this machine's sound card, or print that there is none.
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winealsa.drv,winepulse.drv=;ucrtbase=n,b"
finish() {
    wineserver --kill 2>/dev/null || true
    [ -n "${WINE_CHECK_DIR:-}" ] || rm -rf "$work"
}
trap finish EXIT
unset PYTHONPATH PYTHONHOME SDL_VIDEODRIVER

echo "== Installing"
# From 3.12 on, `platform` asks Windows through a function that Wine 8 lacks.
version=3.11
mkdir -p "$work"
[ -e "$work/python/python.exe" ] || micromamba create --quiet --yes --prefix "$work/python" \
    --platform win-64 --channel conda-forge "python=$version" >/dev/null
# Unlike pip, uv reads each requirement's markers as the other system would.
python3 -m venv "$work/tools"
"$work/tools/bin/python" -m pip install --quiet uv
rm -rf "$work/wheel" "$work/project"
"$work/tools/bin/python" -m pip wheel --quiet --no-deps --wheel-dir "$work/wheel" .
wheel=$(echo "$work"/wheel/handmorra-*.whl)
"$work/tools/bin/uv" pip install --quiet --native-tls --link-mode copy --only-binary :all: \
    --python "$work/tools/bin/python" --python-version "$version" \
    --python-platform x86_64-pc-windows-msvc --target "$work/python/Lib/site-packages" \
    --reinstall-package handmorra "handmorra[test] @ file://$wheel"
mkdir "$work/project"
git ls-files -z --cached --others --exclude-standard |
    tar --null --files-from - --ignore-failed-read --create | tar --extract --directory "$work/project"
cd "$work/project"
wine wineboot --init >/dev/null 2>&1
wine winecfg -v win10
export WINEPATH="Z:$work/python/Library/bin" HANDMORRA_HOME="Z:$work/project/home"

# Windows' Python wants pipes for its standard streams, and not this script's files or terminal.
python() { : | timeout 1500 wine "$work/python/python.exe" "$@" 2> >(cat >&2) | stdbuf -o0 tr -d '\r'; }

# Runs a command of the game, which must print this pattern and nothing on standard error.
expect() {
    local pattern=$1
    shift
    echo "== handmorra $* (at $SECONDS s)"
    python -m handmorra "$@" 2>errors >printed || { cat printed errors; return 1; }
    tail -n 1 printed
    [ ! -s errors ] || { cat errors; return 1; }
    grep -Eq "$pattern" printed || { echo "It never printed $pattern"; return 1; }
}

# The manual's drawing stands in for a hand.
python -c "
import cv2, numpy as np
import matplotlib.pyplot  # It says once that it is building its font cache.
picture = cv2.imread('docs/images/hand.jpg')
writer = cv2.VideoWriter('hand.avi', cv2.VideoWriter.fourcc(*'MJPG'), 15, picture.shape[1::-1])
for frame in range(45):
    writer.write(np.roll(picture, frame % 3, 0))
writer.release()" >/dev/null
export SDL_AUDIODRIVER=dummy
expect '"gesture": "paper"' recognize docs/images/hand.jpg --json
expect '"moves": \["paper"' play --source hand.avi --tempo 60 --headless --json
expect '"moves": \["paper"' play --source hand.avi --tempo 60 --record window.jsonl --json
expect '"event": "end"' replay window.jsonl --headless --json

echo "== Tests (at $SECONDS s)"
python -m pytest -q -p no:cacheprovider "$@"
