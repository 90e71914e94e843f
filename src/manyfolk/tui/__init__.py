"""Everything that a player touches.

A sitting is one dialogue: a generator that yields questions and is sent their answers. The
full-screen game and the line-by-line one are two ways of answering them, so neither lacks a thing.
"""
