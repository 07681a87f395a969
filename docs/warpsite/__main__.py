"""The command line, which scripts/site.sh passes on."""

import argparse
import os
import sys
from pathlib import Path

from .build import Options, build
from .course import REPOSITORY, Course
from .errors import SiteError
from .records import write_record
from .runner import Tools

BUILD = Path(os.environ.get("WARPWISE_BUILD", REPOSITORY / "build")).resolve()
GRADER = Path(os.environ.get("WARPWISE", BUILD / "bin" / "warpwise")).resolve()
CACHE = BUILD / "site-cache"


def absolute(text: str) -> Path:
    return Path(text).resolve()


def parse(words: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="warpwise site",
        description="Build the course's website, compiling and running every example.",
        epilog="For example: ./warpwise site --only 01-hello --out build/preview --screenshots build/pictures",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--out", type=absolute, default=BUILD / "site", metavar="DIR", help="where to put it (build/site)")
    add("--only", metavar="NN-name", help="just this chapter and its exercises; other links lead to the front page")
    add("--no-solutions", action="store_true", help="leave out the references and their debriefs")
    add(
        "--screenshots",
        type=absolute,
        metavar="DIR",
        help="also save PNG files of the --only chapter (or else the front page) and of its figures, in light and dark",
    )
    add("--record", type=absolute, metavar="FILE", help="build no site: run this example at -O2, for {recorded}")
    add("--course", type=absolute, default=REPOSITORY, metavar="DIR", help="another copy of the course")
    return parser.parse_args(words)


def execute(arguments: argparse.Namespace) -> None:
    if arguments.record:
        record = write_record(arguments.course, arguments.record, Tools(GRADER))
        print(f"{record.transcript[-1].output}Recorded on {record.processor}.")
        return
    build(Options(Course(arguments.course), arguments.out, CACHE, GRADER, arguments.only, not arguments.no_solutions))
    page = arguments.out / f"chapters/{arguments.only}/index.html"
    if not page.exists():
        page = arguments.out / "index.html"
    print(f"Open {page.as_uri()}")
    if arguments.screenshots:
        from .browser import photograph  # Playwright is installed only for those who need it

        photograph(page, arguments.screenshots)
        print(f"The screenshots are in {arguments.screenshots}")


def main(words: list[str] | None = None) -> int:
    try:
        execute(parse(words))
    except SiteError as error:
        print(f"warpwise: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
