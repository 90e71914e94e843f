"""Dungeon Craft's text databases: read, check, evaluate, write and convert."""
