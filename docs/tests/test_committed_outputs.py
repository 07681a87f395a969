"""Outputs are committed, so that a reader runs nothing, and are proved current."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from real_site import COURSE, text_of
from toy_course import ToyCourse, directive, program
from warpsite.__main__ import GRADER, main
from warpsite.keeper import Mode
from warpsite.runner import Runner

RUN = directive("{run} examples/a.cpp")
CHECK = directive("{check} twice", ":answer: wrong/unset.cpp")


def run_nothing(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(Runner, "start", lambda _, job: pytest.fail(f"{type(job).__name__} was run"))


def test_a_committed_output_is_shown_until_its_example_is_edited(toy: ToyCourse) -> None:
    toy.example("a.cpp", program('std::puts("first");'))
    toy.build(RUN + CHECK, outputs=Mode.UPDATE)
    with pytest.MonkeyPatch.context() as patch:
        run_nothing(patch)
        page = toy.build(RUN + CHECK)
        assert "$ ./a\nfirst" in page
        assert "return quokka + n;" in page
        assert "quokka + n" not in toy.build(RUN + CHECK, with_solutions=False)
    assert "quokka + n" not in (toy.root / "chapters/01-toy/outputs.json").read_text()

    toy.example("a.cpp", program('std::puts("second");'))
    assert "$ ./a\nsecond" in toy.build(RUN + CHECK)


def test_an_output_that_is_not_current_is_found(toy: ToyCourse) -> None:
    stored = toy.root / "chapters/01-toy/outputs.json"
    toy.example("a.cpp", program('std::puts("first");'))
    assert "has not been committed" in toy.refusal(RUN, Mode.CHECK)

    toy.build(RUN, outputs=Mode.UPDATE)
    assert "first" in toy.build(RUN, outputs=Mode.CHECK)
    assert "no page shows it" in toy.refusal("", Mode.CHECK)

    stored.write_text(stored.read_text().replace("first", "forged"))
    assert "-forged\n    +first" in toy.refusal(RUN, Mode.CHECK)

    toy.example("a.cpp", program('std::puts("second");'))
    assert "its files have changed" in toy.refusal(RUN, Mode.CHECK)

    toy.build("", outputs=Mode.UPDATE)
    assert not stored.exists()


def test_numbers_may_vary_only_where_the_page_says_so(toy: ToyCourse) -> None:
    toy.example("a.cpp", "#include <unistd.h>\n" + program('std::printf("process %d\\n", getpid());'))
    toy.build(RUN, outputs=Mode.UPDATE)
    shutil.rmtree(toy.cache)
    assert "its output has changed" in toy.refusal(RUN, Mode.CHECK)
    assert "process " in toy.build(directive("{run} examples/a.cpp", ":varies:"), outputs=Mode.CHECK)


@pytest.mark.parametrize(
    ("text", "complaint"), [("[", "is damaged"), (json.dumps({"format": 2}), "a newer version")], ids=["cut", "newer"]
)
def test_a_file_that_cannot_be_read_is_named(toy: ToyCourse, text: str, complaint: str) -> None:
    toy.example("a.cpp", program(""))
    toy.write("chapters/01-toy/outputs.json", text)
    assert complaint in toy.refusal(RUN)


def test_a_handout_builds_its_own_site_and_runs_nothing(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    handout, site, assignment = tmp_path / "handout", tmp_path / "site", tmp_path / "week.toml"
    assignment.write_text('format = 1\ntitle = "Week"\n[exercises]\nsaxpy = 1\n')
    subprocess.run(
        [GRADER, "init", handout, "--no-solutions", "--assignment", assignment, "--course", COURSE.root], check=True
    )

    run_nothing(monkeypatch)
    assert main(["--course", str(handout), "--out", str(site)]) == 0
    assert [page.name for page in site.glob("exercises/*.html")] == ["saxpy.html"]
    assert "Your starting point" in text_of(site / "exercises/saxpy.html")
    assert "One good answer" not in text_of(site / "exercises/saxpy.html")
    assert "$ ./warpwise check hello-world" in text_of(site / "guides/students.html")
