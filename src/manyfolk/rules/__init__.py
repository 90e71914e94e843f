"""Functions of records and a creature. Nothing here knows of maps or files."""
