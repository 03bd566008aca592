"""Finds Chromium for the browser tests. Run as a program, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

#: Chromium without a window's interface, so its pages open faster.
SHELL = "chromium-headless-shell"
NAMES = [SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
PLACES = [
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
HOW = """The browser tests need Chromium or Chrome, and none could be installed. Do one of these:
  Debian:    sudo apt-get install chromium-headless-shell
  Anywhere:  .venv/bin/playwright install --with-deps chromium
  Or set CHROMIUM to the path of the one you have."""


def find():
    """The path of this computer's browser, or None, which tells Playwright to use its own."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES + PLACES)), None)


def present():
    if path := find():
        return shutil.which(path) is not None
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def install():
    if shutil.which("apt-get") and os.geteuid() == 0:
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-qq", "-y", SHELL], env=quiet, check=False)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


if __name__ == "__main__":
    if not present() and "CHROMIUM" not in os.environ:
        install()
    if not present():
        sys.exit(HOW)
