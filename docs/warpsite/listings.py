"""{listing} and {diagram}, which put a chapter's files into its page."""

from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.statemachine import StringList
from sphinx.directives.code import CodeBlock
from sphinx.util.typing import OptionSpec

from . import svg
from .course import read
from .directive import CourseDirective
from .errors import SiteError
from .markers import region

LANGUAGES = {
    **dict.fromkeys((".cpp", ".cc", ".h", ".hpp"), "cpp"),
    **dict.fromkeys((".cu", ".cuh"), "cuda"),
    ".c": "c",
    ".sh": "sh",
    "Makefile": "make",
    "CMakeLists.txt": "cmake",
}


def language_of(name: str) -> str:
    return LANGUAGES.get(name) or LANGUAGES.get(Path(name).suffix, "text")


class Listing(CourseDirective, CodeBlock):
    has_content = False
    required_arguments = 1
    optional_arguments = 0
    option_spec: ClassVar[OptionSpec] = {**CodeBlock.option_spec, "region": directives.unchanged_required}

    def build(self) -> list[nodes.Node]:
        path = self.file(self.arguments[0])
        text = region(read(path), self.options.get("region"))
        if not text:
            raise SiteError("there is nothing in it")
        self.options.setdefault("caption", f"`{self.arguments[0].removeprefix('examples/')}`")
        self.content = StringList(text.splitlines())
        self.arguments = [language_of(path.name)]
        return CodeBlock.run(self)


class Diagram(CourseDirective):
    has_content = True
    required_arguments = 1
    option_spec: ClassVar[OptionSpec] = {"alt": directives.unchanged_required}

    def build(self) -> list[nodes.Node]:
        if "alt" not in self.options:
            raise SiteError("it needs an :alt:")
        prefix = f"diagram-{self.env.new_serialno('diagram')}"
        picture = svg.inline(read(self.file(self.arguments[0])), self.options["alt"], prefix)
        figure = nodes.figure("", nodes.raw("", picture, format="html"), classes=["diagram"])
        content = self.parse_content_to_nodes()
        if content:
            figure += nodes.caption("", "", *content[0].children)
        if content[1:]:
            figure += nodes.legend("", *content[1:])
        return [figure]
