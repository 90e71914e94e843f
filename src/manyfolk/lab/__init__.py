"""Odds, sweeps and the bot."""
