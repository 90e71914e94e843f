"""A roguelike whose rules are data, and which can tell you the odds."""
