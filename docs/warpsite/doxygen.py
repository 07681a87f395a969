"""Runs Doxygen, whose XML Breathe reads."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from .course import REPOSITORY, read
from .errors import SiteError


def describe(headers: Sequence[Path], folder: Path) -> Path:
    """Returns the folder of the XML."""
    folder.mkdir(parents=True)
    inputs = " ".join(f'"{header}"' for header in headers)
    settings = f"{read(REPOSITORY / 'docs' / 'Doxyfile')}\nINPUT = {inputs}\n"
    result = subprocess.run(["doxygen", "-"], input=settings, cwd=folder, text=True, capture_output=True, check=False)
    if result.returncode != 0:
        raise SiteError(f"Doxygen objects:\n{result.stderr}")
    return folder / "xml"
