"""Prepares a figure's SVG to be put into a page."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from .errors import SiteError

WIDEST = 640
TONES = ("a", "b", "bad", "gone")
CLASSES = {"box", "line", "arrow", "mono", "small", "bold", "muted", *TONES}
STYLING = ("fill", "stroke", "color", "style", "font-family", "font-size")
FORBIDDEN = ("style", "script", "image", "foreignObject")


def inline(text: str, alt: str, prefix: str) -> str:
    """The SVG with an accessible name and its arrowheads. `prefix` keeps its ids apart from other figures'."""
    try:
        svg = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise SiteError(f"it is not well-formed XML: {error}") from error
    for element in svg.iter():
        element.tag = element.tag.rpartition("}")[2]
        _insist_on_plain(element)
        _prefix_ids(element, prefix)
    _add_arrowheads(svg, prefix)
    svg.attrib.pop("height", None)
    svg.attrib.update({"role": "img", "aria-label": " ".join(alt.split()), "width": f"{_width(svg):g}"})
    return ElementTree.tostring(svg, encoding="unicode")


def _width(svg: Element) -> float:
    box = re.findall(r"-?\d*\.?\d+", svg.get("viewBox", ""))
    if len(box) != 4 or not 0 < float(box[2]) <= WIDEST:
        raise SiteError(f"it needs a viewBox at most {WIDEST} wide")
    return float(box[2])


def _insist_on_plain(element: Element) -> None:
    if element.tag in FORBIDDEN:
        raise SiteError(f"a figure may not have a <{element.tag}>")
    for name in STYLING:
        if element.get(name, "none") != "none":
            raise SiteError(f"<{element.tag}> sets its own {name}: use a class, so that it suits light and dark")
    if unknown := set(element.get("class", "").split()) - CLASSES:
        raise SiteError(f"there is no class {min(unknown)}; there are {', '.join(sorted(CLASSES))}")


def _prefix_ids(element: Element, prefix: str) -> None:
    for name, value in list(element.attrib.items()):
        if name == "id":
            element.set(name, f"{prefix}-{value}")
        elif name.endswith("href"):
            del element.attrib[name]
            element.set("href", value.replace("#", f"#{prefix}-"))
        else:
            element.set(name, value.replace("url(#", f"url(#{prefix}-"))


def _add_arrowheads(svg: Element, prefix: str) -> None:
    """A marker does not take its line's colour in every browser, so each tone has its own."""
    tones = set()
    for element in svg.iter():
        classes = element.get("class", "").split()
        if "arrow" in classes:
            tone = next((tone for tone in reversed(TONES) if tone in classes), "plain")
            element.set("marker-end", f"url(#{prefix}-head-{tone})")
            tones.add(tone)
    shape = {"viewBox": "0 0 10 10", "refX": "8", "refY": "5", "markerWidth": "6", "markerHeight": "6"}
    for tone in sorted(tones):
        marker = SubElement(svg, "marker", shape, id=f"{prefix}-head-{tone}", orient="auto")
        SubElement(marker, "path", {"class": f"head {tone}", "d": "M0 0.5L10 5L0 9.5z"})
