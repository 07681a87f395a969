"""What a chapter shows when it is right, and how the build fails when it is not."""

import pytest

from toy_course import ToyCourse, directive, program
from warpsite.__main__ import main
from warpsite.errors import SiteError
from warpsite.keeper import Mode
from warpsite.shell import Shell
from warpsite.svg import inline

GREETS = program('// @begin greet\nstd::puts("hello");\n// @end greet')
ARROWS = '<svg viewBox="0 0 99 9"><path class="arrow" d="M0 0H9"/><path class="arrow bad" d="M0 5H9"/></svg>'


def test_a_listing_shows_its_region_alone(toy: ToyCourse) -> None:
    toy.example("a.cpp", GREETS)
    page = toy.build(directive("{listing} examples/a.cpp", ":region: greet"))
    assert 'std::puts("hello");' in page
    assert "int main" not in page
    assert "@begin" not in page


def test_a_missing_region_fails_at_the_authors_line(toy: ToyCourse) -> None:
    toy.example("a.cpp", GREETS)
    said = toy.refusal(directive("{listing} examples/a.cpp", ":region: wave"))
    assert said.startswith("chapters/01-toy/index.md:3: ")
    assert "there is no region wave; the file has greet" in said
    assert not toy.out.exists()


def test_a_fence_that_markdown_rejects_fails_the_build(toy: ToyCourse) -> None:
    assert "fence is broken" in toy.refusal("```{question} What is `7 / 2`?\nThree.\n```\n")


def test_a_run_shows_its_commands_input_output_and_status(toy: ToyCourse) -> None:
    toy.example(
        "a.cpp",
        "#include <cstdio>\n"
        'int main(int, char** argv) { std::printf("<%c %s>\\ncut\\n", std::getchar(), argv[2]); return 3; }',
    )
    page = toy.build(directive("{run} examples/a.cpp", ":args: a 'b c'", r":input: x y\n", ":status: 3", ":lines: 1"))
    assert "$ g++ -std=c++20 -Wall -Wextra a.cpp -o a\n$ echo 'x y' | ./a a 'b c'\n<x b c>\n…\n$ echo $?\n3" in page


def test_failures_are_shown_with_short_paths_and_earlier_output(toy: ToyCourse) -> None:
    toy.example("faulty/aborts.cpp", program('std::puts("so far");\nstd::abort();'))
    toy.example("faulty/twice.cpp", program("int* p = new int(1); delete p;\ndelete p;"))
    toy.example("faulty/idle.cpp", program("int idle;"))
    page = toy.build(
        directive("{run} examples/faulty/aborts.cpp", ":fails: Aborted")
        + directive("{run} examples/faulty/twice.cpp", ":tool: warpwise", ":fails: invalid-free")
        + directive("{run} examples/faulty/idle.cpp", ":warns: unused variable 'idle'", ":quiet:")
    )
    assert "$ ./aborts\nso far\nAborted" in page
    assert "$ ./warpwise run twice.cpp\n\ntwice.cpp:5: " in page
    assert "\nidle.cpp:4:5: warning" in page
    assert "-o idle" not in page


@pytest.mark.parametrize(
    ("body", "options", "complaint"),
    [
        ("nonsense;", [":fails: expected a miracle"], 'fails without saying "expected a miracle"'),
        ('std::puts("oops");', [":fails: oops"], "should fail, and does not"),
        ("int idle;", [":warns: too idle"], 'no warning that says "too idle"'),
        ("return 4;", [], "status 4, not 0"),
        ("return 4;", [":status: 5"], "status 4, not 5"),
        ("int* p = new int(1); delete p; delete p;", [":tool: warpwise", ":status: 1"], "has a diagnostic"),
    ],
)
def test_a_run_must_go_as_the_chapter_says(toy: ToyCourse, body: str, options: list[str], complaint: str) -> None:
    toy.example("faulty/a.cpp", program(body))
    assert complaint in toy.refusal(directive("{run} examples/faulty/a.cpp", *options))


@pytest.mark.parametrize(
    ("name", "chapter", "complaint"),
    [
        ("a.cpp", "", "without warnings"),
        ("a.h", "", "without warnings"),
        ("a.cpp", directive("{run} examples/a.cpp"), "without warnings"),
        ("faulty/a.cpp", "", "checked by nothing"),
    ],
    ids=["unmentioned", "header", "run", "faulty"],
)
def test_no_example_goes_unchecked(toy: ToyCourse, name: str, chapter: str, complaint: str) -> None:
    toy.example(name, program("int idle;"))
    assert complaint in toy.refusal(chapter, Mode.CHECK)


def test_a_run_is_repeated_only_when_something_that_it_reads_changes(toy: ToyCourse) -> None:
    tally = toy.root / "tally"
    toy.example("word.h", '#define WORD "first"\n')
    toy.example("a.cpp", '#include "word.h"\n' + program(f'std::fputs("x", std::fopen("{tally}", "a")); puts(WORD);'))
    chapter = directive("{run} examples/a.cpp")
    toy.build(chapter)
    toy.example("unrelated.cpp", GREETS)
    assert "first" in toy.build(chapter, with_solutions=False)
    assert tally.read_text() == "x"
    toy.example("word.h", '#define WORD "second"\n')
    assert "second" in toy.build(chapter)


def test_a_command_that_never_ends_is_stopped(toy: ToyCourse) -> None:
    with pytest.raises(SiteError, match="did not finish"):
        Shell(toy.root, seconds=0.1).run("sleep", ["sleep", "infinity"])


def test_a_record_is_shown_until_its_example_changes(toy: ToyCourse) -> None:
    source = toy.example("a.cpp", GREETS)
    chapter = directive("{recorded} examples/a.cpp")
    assert "has not been recorded" in toy.refusal(chapter)
    assert main(["--course", str(toy.root), "--record", str(source)]) == 0
    assert "-O2 a.cpp -o a\n$ ./a\nhelloRecorded on " in toy.build(chapter)
    toy.example("a.cpp", GREETS.replace("hello", "goodbye"))
    assert "has changed since it was recorded" in toy.refusal(chapter)


def test_a_check_shows_the_verdict_and_holds_the_answer_to_its_name(toy: ToyCourse) -> None:
    page = toy.build(directive("{check} twice", ":answer: starter"))
    assert "✗ three is doubled" in page
    assert "Your file: exercises/01-toy/twice/twice.cpp" in page
    toy.write("solutions/01-toy/twice/wrong/right.cpp", "int twice(int n) { return 2 * n; }\n")
    assert "this answer should fail" in toy.refusal(directive("{check} twice", ":answer: wrong/right.cpp"))


def test_a_check_follows_an_edit_as_it_changes(toy: ToyCourse) -> None:
    chapter = directive("{check} twice", ":answer: wrong/off.edit")
    for extra in (100, 200):
        toy.write("solutions/01-toy/twice/wrong/off.edit", f"@@\n-return quokka + n;\n+return quokka + {extra};\n")
        assert str(extra + 3) in toy.build(chapter)

    toy.write("solutions/01-toy/twice/wrong/off.edit", "@@\n-return 0;\n")
    assert "off.edit:2: " in toy.refusal(chapter)


def test_a_figure_is_named_and_each_arrow_has_a_head_of_its_tone() -> None:
    svg = inline(ARROWS, "Two arrows", "f")
    assert 'role="img" aria-label="Two arrows"' in svg
    assert 'class="arrow bad" d="M0 5H9" marker-end="url(#f-head-bad)"' in svg
    assert 'id="f-head-bad" orient="auto"><path class="head bad"' in svg


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("99", "641", "at most 640"),
        ('class="arrow"', 'stroke="red"', "its own stroke"),
        ("arrow bad", "arrow red", "no class red"),
        ("</svg>", "<style/></svg>", "<style>"),
        ("</svg>", "", "not well-formed"),
    ],
)
def test_a_figure_must_keep_to_the_sites_styles(old: str, new: str, complaint: str) -> None:
    with pytest.raises(SiteError, match=complaint):
        inline(ARROWS.replace(old, new), "Two arrows", "f")


def test_formulas_become_mathml_or_fail_the_build(toy: ToyCourse) -> None:
    toy.build("Inline $x^2$, and\n\n$$\n\\frac{a}{b}\n$$\n")
    assert "<msup>" in toy.page.read_text()
    assert "<mfrac>" in toy.page.read_text()
    assert "in the formula" in toy.refusal(r"$\nosuchthing$")
