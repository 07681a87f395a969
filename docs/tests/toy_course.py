"""A course of one chapter and one exercise, to plant things in."""

from pathlib import Path

import pytest

from real_site import text_of
from warpsite.__main__ import GRADER
from warpsite.build import Options, build
from warpsite.course import Course
from warpsite.errors import SiteError
from warpsite.keeper import Mode

FILES = {
    "course.toml": 'format = 1\ntitle = "Toy"\n',
    "docs/index.md": "# Toy\n\n```{chapters}\n```\n",
    "exercises/01-toy/twice/exercise.toml": """format = 1
title = "Double it"
order = 1
minutes = 7
files = ["twice.cpp"]
supplied = ["twice.h"]
hints = ["Think of *addition*."]
""",
    "exercises/01-toy/twice/README.md": "# Double it\n\nReturn twice the number.\n",
    "exercises/01-toy/twice/twice.h": "/// Doubles its argument.\nint twice(int n);\n",
    "exercises/01-toy/twice/twice.cpp": "int a_students_own_edit;\n",
    "exercises/01-toy/twice/checks.cpp": """#include <warpwise/checks.h>
#include "twice.h"
CORRECTNESS_CHECK("three is doubled", 1) { warpwise::expect_equal(twice(3), 6); }
""",
    "solutions/01-toy/twice/twice.cpp": """int twice(int n) {
    // @solution
    int quokka = n;
    return quokka + n;
    // @starter
    // return n;  // TODO
    // @end
}
""",
    "solutions/01-toy/twice/wrong/unset.cpp": """// expect: compile-error
void twice(int n) {
    int quokka = n;
    return quokka + n;  // <-- here
}
""",
    "solutions/01-toy/twice/debrief.md": "It works by the wombat principle.\n",
}


def program(body: str) -> str:
    return f"#include <cstdio>\n#include <cstdlib>\nint main() {{\n{body}\n}}\n"


def directive(opening: str, *lines: str) -> str:
    return "\n".join([f"```{opening}", *lines, "```\n\n"])


class ToyCourse:
    def __init__(self, folder: Path, capsys: pytest.CaptureFixture[str]) -> None:
        self.root = folder / "course"
        self.out = folder / "site"
        self.cache = folder / "cache"
        self.page = self.out / "chapters/01-toy/index.html"
        self._capsys = capsys
        for name, text in FILES.items():
            self.write(name, text)

    def write(self, name: str, text: str) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def example(self, name: str, text: str) -> Path:
        return self.write(f"chapters/01-toy/examples/{name}", text)

    def build(
        self, chapter: str = "", only: str | None = None, with_solutions: bool = True, outputs: Mode = Mode.SHOW
    ) -> str:
        """Returns the text of the chapter's page."""
        self.write("chapters/01-toy/index.md", f"# A toy\n\n{chapter}")
        build(Options(Course(self.root), self.out, self.cache, GRADER, only, with_solutions, outputs))
        return text_of(self.page)

    def refusal(self, chapter: str = "", outputs: Mode = Mode.SHOW) -> str:
        """Insists that the build fails, and returns what it said."""
        with pytest.raises(SiteError) as error:
            self.build(chapter, outputs=outputs)
        return self._capsys.readouterr().err + str(error.value)
