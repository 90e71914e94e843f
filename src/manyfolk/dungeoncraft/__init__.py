"""Dungeon Craft's text databases: read, check, evaluate, write and convert.

Reading goes from the small to the large: `fields` make `values`, `keywords` give each value its
key, `settings` reads a line and `reader` a whole `database`; `sources` and `design` find the files.
`writer` goes back to text.

Evaluating rests on `skills` and `baseclass`. A `career` is a class with its baseclasses, a
`character` is one at some level, and `report` gives their figures. `check` and `convert` use both.
"""
