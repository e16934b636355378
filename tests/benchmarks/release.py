"""The last release, taken from the history and installed in an environment of its own."""

import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

COMMIT = "b20a4b4"


def program():
    home = Path(sys.prefix) / f"release-{COMMIT}"
    if not (installed := home / "bin" / "prival").exists():
        venv.create(home, with_pip=True, clear=True)
        with TemporaryDirectory() as folder:
            source = Path(folder) / "source.zip"
            archive = ["git", "archive", "--output", source, COMMIT]
            subprocess.run(archive, cwd=Path(__file__).parents[2], check=True)
            install = ["install", "--quiet", "--disable-pip-version-check", source]
            subprocess.run([home / "bin" / "pip", *install], check=True)
    return installed
