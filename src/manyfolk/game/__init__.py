"""One running game: commands in, events out."""
