"""The sidebar. Furo would work it out again for each page, which takes as long as all the rest of the build."""

import re
from functools import cache
from typing import Any

from docutils import nodes
from furo.navigation import get_navigation_tree  # type: ignore[import-untyped]
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment.adapters.toctree import global_toctree_for_doc

PAGE_LINK = '<a class="reference internal" href="'


@cache
def from_the_top(builder: StandaloneHTMLBuilder) -> str:
    """As the search page has it: with links from the site's top folder, and no page marked as the current one."""
    tree = global_toctree_for_doc(
        builder.env, "search", builder, collapse=False, includehidden=True, maxdepth=-1, titles_only=True
    )
    html: str = get_navigation_tree(builder.render_partial(tree)["fragment"])
    return html.replace('role="heading"', 'role="heading" aria-level="2"')  # ARIA requires a level


def seen_from(page: str, sidebar: str) -> str:
    """Marks the page and its chapter, and opens that chapter. Each item is a line, and there are two levels."""
    lines = sidebar.split("\n")
    own = next((i for i, line in enumerate(lines) if f'{PAGE_LINK}{page}.html"' in line), None)
    if own is not None:
        chapter = next(i for i in range(own, -1, -1) if "toctree-l1" in lines[i])
        for i in {own, chapter}:
            marks = "current current-page" if i == own else "current"
            lines[i] = re.sub(r'<li class="[^"]*', rf"\g<0> {marks}", lines[i], count=1)
            lines[i] = lines[i].replace('class="toctree-checkbox"', 'checked="" class="toctree-checkbox"')
        lines[own] = lines[own].replace(f'{page}.html"', f'{page}.html" aria-current="page"', 1)
    return "\n".join(lines).replace(PAGE_LINK, PAGE_LINK + "../" * page.count("/"))


def withhold_toctree(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _doctree: nodes.document | None
) -> None:
    """Without it, Furo makes no sidebar."""
    del context["toctree"]


def add_sidebar(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: nodes.document | None
) -> None:
    context["furo_navigation_tree"] = seen_from(page, from_the_top(app.builder))
