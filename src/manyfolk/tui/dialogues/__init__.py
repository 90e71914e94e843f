"""What the game asks a player, by topic, whichever way it is shown."""
