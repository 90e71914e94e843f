"""Formulas, distributions and random streams."""
