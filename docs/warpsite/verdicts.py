"""The job behind {check}: the grader's verdict on an answer, as a student would get it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from .course import Course, Exercise, read
from .errors import SiteError
from .programs import complain
from .runner import Tools
from .shell import Transcript, scratch

SEED = "271828"
NOTES = re.compile(r"(?m)^// expect: .*\n| *// <-- here.*")


def sample_files(course: Course, exercise: Exercise, answer: str, tools: Tools) -> dict[str, str]:
    """A wrong answer or an alternative, as the grader writes it out, less the notes that are meant for `verify`."""
    if not answer.startswith(("wrong/", "alternatives/")) or not (exercise.solution_folder / answer).exists():
        raise SiteError(f"{exercise.id} has no answer called {answer}")

    with scratch({}) as folder:
        argv = [str(tools.warpwise), "samples", exercise.id, "--course", str(course.root.resolve()), "--into", "."]
        step = tools.shell(folder).run(f"./warpwise samples {exercise.id}", argv)
        if step.status != 0:
            raise complain("its answers cannot be written out", [step])

        sample = folder / exercise.folder.parent.name / exercise.id / Path(answer).with_suffix("")
        return {name: NOTES.sub("", read(sample / name)) for name in exercise.sources("reference")}


def answer_files(course: Course, exercise: Exercise, answer: str, tools: Tools) -> dict[str, str]:
    if answer == "starter":
        return exercise.sources("starter")
    if answer == "reference":
        return exercise.sources("reference")
    return sample_files(course, exercise, answer, tools)


def course_of_one(course: Course, exercise: Exercise, answer: dict[str, str]) -> dict[str, bytes]:
    """A whole course, with one exercise and the answer's files in their place."""
    paths = [
        course.root / "course.toml",
        *course.root.glob("include/**/*"),
        *exercise.folder.parent.glob("common/*"),
        *exercise.folder.rglob("*"),
    ]
    files = {path: path.read_bytes() for path in sorted(paths) if path.is_file()}
    files |= {exercise.folder / name: text.encode() for name, text in answer.items()}
    return {str(path.relative_to(course.root)): content for path, content in files.items()}


@dataclass(frozen=True)
class Check:
    exercise: str
    files: dict[str, bytes]
    passes: bool
    uses_grader = True

    @staticmethod
    def of(course: Course, exercise: Exercise, answer: str, tools: Tools) -> "Check":
        files = answer_files(course, exercise, answer, tools)
        passes = answer != "starter" and not answer.startswith("wrong/")
        return Check(exercise.id, course_of_one(course, exercise, files), passes)

    def perform(self, tools: Tools) -> Transcript:
        argv = [str(tools.warpwise), "check", self.exercise, "--seed", SEED, "--backend", "emulator"]
        with scratch(self.files) as folder:
            step = tools.shell(folder).run(f"./warpwise check {self.exercise}", argv)
        if step.status != (0 if self.passes else 1):
            raise complain(f"this answer should {'pass' if self.passes else 'fail'}", [step])
        # It is the last exercise only of the copy.
        return [replace(step, output=re.sub(r"(?m)^That was the last one.*\n", "", step.output))]
