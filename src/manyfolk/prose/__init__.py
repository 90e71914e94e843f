"""Descriptions of records and sentences for events, as plain text."""
