"""The course's own site, read as files."""

import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from real_site import COURSE, PAGES, text_of
from warpsite.__main__ import GRADER, main
from warpsite.build import HARNESS


class Links(HTMLParser):
    def __init__(self, page: Path) -> None:
        super().__init__()
        self.targets: set[str] = set()
        self.ids = {""}
        self.feed(page.read_text())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.targets.update(value for name, value in attrs if value and name in ("href", "src", "action"))
        self.ids.update(value for name, value in attrs if value and name == "id")


def test_every_chapter_and_exercise_has_a_page(site: Path) -> None:
    assert {f"{each.page}.html" for each in COURSE.exercises()} <= set(PAGES)
    for chapter in COURSE.chapters():
        assert f'href="{chapter.page}.html"' in (site / "index.html").read_text().partition("<article")[2]


def test_the_harness_reference_leaves_out_no_header(site: Path) -> None:
    page = text_of(site / "reference/harness.html")
    for pattern in HARNESS:
        assert [path.name for path in COURSE.root.glob(pattern) if f": {path.name}¶" not in page] == []
    assert "void expect_close(" in page


def test_every_link_and_anchor_leads_somewhere(site: Path) -> None:
    pages = {site / name: Links(site / name) for name in PAGES}
    broken = []
    for page, links in pages.items():
        for url in map(urlsplit, links.targets):
            if url.scheme in ("http", "https", "mailto", "data"):
                continue
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            exists = target.is_file() and target.is_relative_to(site)
            if not exists or (target in pages and unquote(url.fragment) not in pages[target].ids):
                broken.append(f"{page.relative_to(site)}: {url.geturl()}")
    assert not broken


def test_no_page_names_a_folder_of_this_machine(site: Path) -> None:
    folders = "|".join(re.escape(f"{folder}/") for folder in (COURSE.root, GRADER.parent.parent))
    pattern = re.compile(rf"(?<![\w.])(?:{folders})|/warpsite-\w+|\.cache/warpwise/\w|\x1b")
    assert [(name, found) for name in PAGES for found in pattern.findall((site / name).read_text())] == []


def letters(text: str) -> str:
    return re.sub(r"[^a-zA-Z0-9]", "", text)


def test_no_solutions_drops_every_reference_and_debrief(site: Path, tmp_path: Path) -> None:
    assert main(["--no-solutions", "--out", str(tmp_path)]) == 0
    assert not (tmp_path / "_sources").exists() or not any((tmp_path / "_sources").iterdir())
    everything = letters("".join(text_of(tmp_path / name) for name in PAGES))
    for exercise in COURSE.exercises():
        debrief = (exercise.solution_folder / "debrief.md").read_text()
        passage = max(re.findall(r"[a-zA-Z][a-zA-Z ,.\n]+", debrief), key=len)
        starter = exercise.sources("starter")
        answers = [
            text for name, text in exercise.sources("reference").items() if letters(text) != letters(starter[name])
        ]
        with_solution = letters(text_of(site / f"{exercise.page}.html"))
        for secret in map(letters, [passage, *answers]):
            is_shown, has_leaked = secret in with_solution, secret in everything
            assert (is_shown, has_leaked) == (True, False), exercise.id
