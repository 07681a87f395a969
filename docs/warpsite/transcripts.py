"""The committed outputs of {run} and {check}, which let the site be built without running anything."""

import difflib
import json
import re
from dataclasses import dataclass
from pathlib import Path

from .course import read
from .errors import SiteError
from .shell import Step, Transcript

FILE_NAME = "outputs.json"
FORMAT = 1
REMEDY = "run `./warpwise site --update-outputs`"

# Addresses, offsets in the system's libraries, g++'s temporary files and the sanitizers' process ids.
NEVER_THE_SAME = re.compile(r"0x[0-9a-f]{6,}|\+0x[0-9a-f]+|/cc\w{6}\.o\b|==\d+==")


@dataclass(frozen=True)
class Entry:
    inputs: str
    """A digest of the files and options that it was made from."""
    transcript: Transcript
    varies: bool = False
    """Its numbers differ from run to run."""

    def comparable(self) -> list[str]:
        text = "".join(f"$ {step.command}\n{step.output}\n(status {step.status})\n" for step in self.transcript)
        text = NEVER_THE_SAME.sub("…", text)
        return (re.sub(r"-?\d[\d.e+-]*", "NUMBER", text) if self.varies else text).splitlines()


@dataclass(frozen=True)
class Outputs:
    """One file of them."""

    compiler: str
    entries: dict[str, Entry]
    """By the directive, as it is written."""

    @staticmethod
    def at(path: Path) -> "Outputs":
        if not path.exists():
            return Outputs("", {})
        try:
            stored = json.loads(read(path))
            if stored["format"] > FORMAT:
                raise SiteError(f"{path} was written by a newer version of Warpwise")
            entries = {
                name: Entry(
                    entry["inputs"],
                    [Step(step["command"], "\n".join(step["output"]), step["status"]) for step in entry["steps"]],
                )
                for name, entry in stored["entries"].items()
            }
            return Outputs(stored["compiler"], entries)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise SiteError(f"{path} is damaged: delete it, and {REMEDY}") from error

    def write(self, path: Path) -> None:
        if not self.entries:
            path.unlink(missing_ok=True)
            return
        entries = {
            name: {
                "inputs": entry.inputs,
                "steps": [
                    {"command": step.command, "output": step.output.split("\n"), "status": step.status}
                    for step in entry.transcript
                ],
            }
            for name, entry in self.entries.items()
        }
        stored = {"format": FORMAT, "compiler": self.compiler, "entries": entries}
        path.write_text(json.dumps(stored, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")

    def difference(self, name: str, fresh: Entry, compares_text: bool = True) -> str:
        """How the committed entry falls short of a fresh one. Empty if it does not."""
        old = self.entries.get(name)
        if old is None:
            return "its output has not been committed"
        if old.inputs != fresh.inputs:
            return "its files have changed since its output was committed"
        before = Entry(old.inputs, old.transcript, fresh.varies).comparable()
        lines = list(difflib.unified_diff(before, fresh.comparable(), "committed", "now", n=1, lineterm=""))
        return "\n    ".join(["its output has changed:", *lines]) if lines and compares_text else ""
