"""The levels, scores and names that Dungeon Craft knows, and the range of its figures."""

LEVELS = range(1, 41)
SCORES = range(1, 26)
SPELL_LEVELS = range(1, 10)
USUAL_SCORES = (3, 18)
WORST_THAC0 = 20
ABILITIES = ("Strength", "Intelligence", "Wisdom", "Dexterity", "Constitution", "Charisma")
ALIGNMENTS = (
    *("Lawful Good", "Neutral Good", "Chaotic Good"),
    *("Lawful Neutral", "True Neutral", "Chaotic Neutral"),
    *("Lawful Evil", "Neutral Evil", "Chaotic Evil"),
)

# The widths in which Dungeon Craft stores its figures.
BYTE = range(256)
SIGNED_BYTE = range(-128, 128)
SHORT = range(-(2**15), 2**15)
LONG = range(-(2**31), 2**31)


def entry_at(table: tuple[int, ...], place: int) -> int:
    """A table's entry for a level or a score, held within the table."""
    if place >= len(table):
        return table[-1]
    return table[place - 1] if place > 0 else table[0]
