"""Gets a Chromium for the tests: one on PATH, else Debian's, else Playwright's own download."""

import os
import shutil
import subprocess
import sys


def chromium() -> str | None:
    """None means Playwright's download."""
    return next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )


def main() -> None:
    if not chromium() and shutil.which("apt-get") and os.geteuid() == 0:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for step in (["update"], ["install", "--yes", "chromium"]):
            subprocess.run(["apt-get", "-qq", *step], env=quiet, check=False)
    if not chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    main()
