"""Turns formulas into MathML, which browsers draw without scripts or downloads."""

from docutils import nodes
from docutils.utils.math import MathError
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx.writers.html5 import HTML5Translator

from .directive import logger


def write_formula(writer: HTML5Translator, node: nodes.math | nodes.math_block) -> None:
    is_block = isinstance(node, nodes.math_block)
    try:
        formula = tex2mathml(node.astext(), as_block=is_block)
    except MathError as error:
        logger.error("in the formula %s: %s", node.astext(), error, location=node)
    else:
        writer.body.append(f"{writer.starttag(node, 'div', CLASS='math')}{formula}</div>" if is_block else formula)
    raise nodes.SkipNode
