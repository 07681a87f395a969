"""The job behind {check}: the grader's verdict on an answer, as a student would get it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from .course import Course, Exercise, read
from .errors import SiteError
from .programs import complain
from .runner import Tools
from .shell import Transcript, scratch

SEED = "271828"
NOTES = re.compile(r"(?m)^// expect: .*\n| *// <-- here.*")


def course_of_one(course: Course, exercise: Exercise, answer: dict[str, str]) -> dict[str, bytes]:
    """A whole course, with one exercise and the answer's files in their place."""
    paths = [
        course.root / "course.toml",
        *course.root.glob("include/**/*"),
        *exercise.folder.parent.glob("common/*"),
        *exercise.folder.rglob("*"),
    ]
    folder = exercise.folder.relative_to(course.root)
    files = files_in(course.root, (path for path in paths if path.name != "README.md"))
    return files | {str(folder / name): text.encode() for name, text in answer.items()}


def files_in(root: Path, paths: Iterable[Path]) -> dict[str, bytes]:
    return {str(path.relative_to(root)): path.read_bytes() for path in sorted(paths) if path.is_file()}


@dataclass(frozen=True)
class Check:
    exercise: str
    folder: str
    answer: str
    files: dict[str, bytes]
    sample: dict[str, bytes]
    """What the grader writes a wrong answer or an alternative out from."""
    uses_grader = True

    @staticmethod
    def of(course: Course, exercise: Exercise, answer: str) -> "Check":
        folder = str(exercise.folder.relative_to(course.root))
        files = course_of_one(course, exercise, exercise.sources("starter" if answer == "starter" else "reference"))
        if answer in ("starter", "reference"):
            return Check(exercise.id, folder, answer, files, {})

        sample = exercise.solution_folder / answer
        if not answer.startswith(("wrong/", "alternatives/")) or not sample.exists():
            raise SiteError(f"{exercise.id} has no answer called {answer}")
        paths = [sample, *sample.glob("*"), *(exercise.solution_folder / name for name in exercise.files)]
        return Check(exercise.id, folder, answer, files, files_in(course.root, paths))

    def perform(self, tools: Tools) -> Transcript:
        passes = self.answer != "starter" and not self.answer.startswith("wrong/")
        argv = [str(tools.warpwise), "check", self.exercise, "--seed", SEED, "--backend", "emulator"]
        with scratch(self.files | self._written_out(tools)) as folder:
            step = tools.shell(folder).run(f"./warpwise check {self.exercise}", argv)
        if step.status != (0 if passes else 1):
            raise complain(f"this answer should {'pass' if passes else 'fail'}", [step])

        # It is the last exercise only of the copy.
        return [replace(step, output=re.sub(r"(?m)^That was the last one.*\n", "", step.output))]

    def _written_out(self, tools: Tools) -> dict[str, bytes]:
        """The sample's files, less the notes that are meant for `verify`."""
        if not self.sample:
            return {}

        with scratch(self.files | self.sample) as course, scratch({}) as into:
            argv = [str(tools.warpwise), "samples", self.exercise, "--into", str(into)]
            step = tools.shell(course).run(f"./warpwise samples {self.exercise}", argv)
            if step.status != 0:
                raise complain("its answers cannot be written out", [step])

            written = into / Path(self.folder).relative_to("exercises") / Path(self.answer).with_suffix("")
            return {f"{self.folder}/{path.name}": NOTES.sub("", read(path)).encode() for path in written.iterdir()}
