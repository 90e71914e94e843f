"""The game's screens, and its line-by-line mode."""
