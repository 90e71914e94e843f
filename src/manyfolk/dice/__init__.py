"""Formulas, distributions and random streams."""

from manyfolk.dice.formula import Formula
from manyfolk.dice.roller import Overlay
from manyfolk.dice.stream import Stream
from manyfolk.dice.tree import FormulaError, Scope

__all__ = ["Formula", "FormulaError", "Overlay", "Scope", "Stream"]
