import shutil
import subprocess
from pathlib import Path

import pytest

from real_site import COURSE
from warpsite.__main__ import GRADER
from warpsite.course import Course
from warpsite.errors import SiteError
from warpsite.markers import region

NESTED = "a\n  // @begin outer\n  b\n    // @begin inner\n    c\n    // @end inner\n  // @end outer\nd\n"


def test_regions_nest_and_lose_their_markers_and_indentation() -> None:
    assert region(NESTED, "outer") == "b\n  c"
    assert region(NESTED, "inner") == "c"
    assert region(NESTED, None) == "a\n  b\n    c\nd"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("// @begin a\n", "never ends"),
        ("// @end a\n", "has not begun"),
        ("// @begin a\n// @end a\n// @begin a\n// @end a\n", "second region"),
    ],
)
def test_misplaced_markers_are_refused(text: str, complaint: str) -> None:
    with pytest.raises(SiteError, match=complaint):
        region(text, None)


def test_the_starters_shown_are_those_that_the_grader_writes(tmp_path: Path) -> None:
    for folder in ("exercises", "solutions"):
        shutil.copytree(COURSE.root / folder, tmp_path / folder)
    shutil.copy(COURSE.root / "course.toml", tmp_path)
    subprocess.run([GRADER, "starters"], cwd=tmp_path, check=True)
    for exercise in Course(tmp_path).exercises():
        assert exercise.sources("starter") == {name: (exercise.folder / name).read_text() for name in exercise.files}
