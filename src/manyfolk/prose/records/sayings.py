"""How each plain field of a record is put to a reader.

A label makes a row of figures. A sentence ends in a full stop, and holds the value at `{}`, or as
a condition at `{if}`. A heading ends in a colon. A field that is missing here goes by its own name.
"""

NOUNS = {
    "species": "species", "classes": "class", "statuses": "status", "qualities": "quality",
    "terrain": "terrain", "looks": "set of disguises", "lists": "list of effects",
    "saves": "saving throw", "floors": "kind of floor", "castings": "way of casting",
}  # fmt: skip

# Messages and spellings, which tell a reader nothing about the rules.
UNSAID = (
    "id", "name", "text", "aka", "tags", "glyph", "colour", "tone", "plural", "refusal", "verb",
    "start_text", "end_text", "gain_text", "proper_name",
)  # fmt: skip

_POWER = {
    "schools": "Schools",
    "failure": "Failure, percent",
    "food": "Satiation spent",
    "time": "Tenths of a turn",
    "when": "It can be used only if {if}.",
    "effects": "What it does:",
}
_RATED = {"difficulty": "Difficulty points", "experience": "Experience points"}

SAYINGS: dict[str, dict[str, str]] = {
    "powers": _POWER,
    "spells": _POWER,
    "monsters": {
        "grows_into": "It grows into {}.",
        "habitat": "It keeps to {}, and hides there until you are within its reach.",
        "revives": "Every ten turns, the percent chance that its corpse gets up is {}.",
        "corpse_of": "It leaves the corpse of {}.",
        "divisor": "Its breaths do its hit points divided by {}.",
    },
    "elements": {
        "resisted_as": "It is resisted as {}.",
        "destroys": "In a pack, it may destroy: {}.",
        "destroys_floor": "On the floor, it destroys: {}.",
        "through_walls": "Only permanent terrain stops it.",
        "effects": "Side effects:",
        "ground": "On each square that it reaches:",
    },
    "items": {
        "ac": "AC",
        "depth": "From floor",
        "count": "Found together",
        "plus": "Enchantment",
        "tier": "Difficulty of use",
        "artifact": "There is only one, and almost nothing harms it.",
        "looks": "Until it is known, it is disguised among the {}.",
        "stacks": "",
        "recharge": "After each use it takes {} turns to recharge.",
        "spells": "It holds {}.",
        "shatters": "When thrown, it shatters:",
        "traits": "While equipped:",
    },
    "qualities": {
        "pattern": "Named",
        "depth": "From floor",
        "price_percent": "Price, percent",
        "drops": "An item that has it no longer counts as {}.",
        "obvious": "It shows before the item is known.",
        "traits": "While equipped:",
    },
    "mutations": {
        "weight": "Chance weight",
        "when": "It can be gained only if {if}.",
        "opposes": "Gaining it takes a level off {} instead.",
        "excludes": "It cannot be gained beside {}.",
        "favoured": "The percent chance that it takes the place of another draw is {}.",
        "physical": "No limit on mutations weakens it.",
    },
    "patrons": {
        "when": "A hero may join only if {if}.",
        "jealous": "Its servant can never leave.",
        "piety": "Starting piety",
        "wrath": "For a servant who leaves:",
    },
    "statuses": {
        "hidden": "The player is not shown it.",
        "unless": "It does not take hold of a creature if {if}.",
        "lasts": "It lasts only while {if}.",
        "stacking": "A second dose {}.",
        "limit": "Most turns",
        "fades": "Turns lost each turn",
        "group": "It ends any other {} status.",
        "starts": "When it starts:",
        "ends": "When it ends:",
        "expires": "If it runs its course:",
        "traits": "While it lasts:",
    },
    "gifts": {
        "weight": "Chance weight",
        "conveyed_by": "A monster conveys it if {if}.",
        "chance": "Once it is drawn, the percent chance that a corpse conveys it is {}.",
    },
    "skills": {"partners": "It trains faster while one of these is higher: {}."},
    "terrain": {
        "solid": "It stops sight and missiles.",
        "passable": "A creature can enter it only if {if}.",
        "permanent": "Nothing changes it.",
        "dangerous": "A creature avoids it if {if}.",
        "swallows": "Items that fall here are lost.",
        "stairs": "It leads {}.",
        "opens_to": "It opens into {}.",
        "closes_to": "It closes into {}.",
        "dug_to": "Tunnelling leaves {}.",
        "disguise": "Until it is found, it looks like {}.",
        "entered": "On stepping here:",
        "traits": "While standing here:",
    },
    "floors": {
        "depths": "Floors",
        "lit": "Percent lit",
        "monsters": "Groups of monsters",
        "outdoors": "It is lit by day.",
        "arrival_text": "On arrival",
        "traits": "While here:",
    },
    "lairs": {
        "depths": "Floors",
        "chance": "Percent chance",
        "count": "How many",
        "items": "Good items",
        "arrival_text": "On arrival",
    },
    "shops": {"always": "Always stocks", "sells": "Deals in", "stock": "Lots each day"},
    "attack_methods": {
        **_RATED,
        "amount": "Its amount is {}.",
        "rolls_to_hit": "Rolls to hit",
        "soaked": "Armour counts",
        "when": "It is tried only if {if}.",
        "chance": "Percent chance",
        "afar": "Out of reach, {} stands in for it.",
        "on_death": "It is made only when the monster is killed.",
        "rated_ranged": "The rating counts it as an attack from afar.",
        "effects": "To whoever is struck:",
        "after": "To the attacker, hit or miss:",
    },
    "attack_types": {
        **_RATED,
        "element": "It is resisted as {}.",
        "projected": "Breathed or otherwise projected, it is {}.",
        "damage": "Its damage is {}.",
        "one_of": "Each attack is one of these: {}.",
        "effects": "To whoever is struck:",
    },
    "castings": {
        "level": "Level needed",
        "barred": "The caster is refused if {if}.",
        "cost": "Must have",
        "price": "Then pays",
        "pays": "Paid in",
        "failure": "Failure, percent",
        "failed": "After a failure:",
    },
    "saves": {"needs": "A d20 must reach {}."},
    "lists": {"effects": "What it does:"},
    "slots": {"armour": "It counts toward the weight of armour.", "time": "Tenths of a turn"},
    "stats": {
        "fold": "Traits combine by",
        "start": "Before any trait it is {}.",
        "finish": "From the total of all traits, it becomes {}.",
        "shown": "",
    },
    "pairings": {"cls": "Class"},
}

# The values of a closed list that are not plain words already, by field.
WORDS = {
    ("stacking", "longest"): "counts only if it is longer",
    ("stacking", "keep"): "does nothing",
    ("pays", "mana_or_hp"): "mana, or else hit points",
    ("pays", "slot"): "a spell slot",
    ("fold", "percent"): "multiplying percents",
    ("fold", "best"): "taking the greatest",
    ("fold", "least"): "taking the least",
}

# How a record that is named leads back to those that name it, by the field that does.
BACK = {
    "resists": "Resisted by", "conveys": "Conveyed by", "powers": "A power of",
    "mutations": "Innate to", "spells": "Found in", "status": "Given by", "flags": "True of",
    "lacks": "Taken away by", "stats": "Changed by", "schools": "A school of",
    "skills": "Known from birth by", "skill": "Used with", "trains": "Trained by",
    "method": "Used by", "type": "Dealt by", "element": "Dealt by", "monster": "Summoned by",
    "grows_into": "Grows from", "leaders": "Found in", "monsters": "Found in", "slot": "Holds",
    "item": "Comes with", "always": "Sold at", "gifts": "A choice of", "into": "Made by",
    "casting": "Used by", "list": "Used by", "table": "Used by", "techniques": "Used by",
    "save": "Allowed by", "patron": "Joined at", "terrain": "Found on", "opposes": "Opposed by",
    "excludes": "Excluded by", "make": "The make of", "looks": "Disguises", "melds": "Lost by",
    "cls": "Suggested as", "species": "Suggested as", "one_of": "Drawn by", "quality": "Put on by",
}  # fmt: skip


def noun(kind: str) -> str:
    """What one record of a kind is called."""
    return NOUNS.get(kind) or kind.removesuffix("s").replace("_", " ")
