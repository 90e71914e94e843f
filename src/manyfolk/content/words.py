"""The closed lists: every word that both the packs and the engine must know."""

from typing import Literal, get_args

Attribute = Literal["str", "int", "wis", "dex", "con", "cha"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)

Size = Literal["tiny", "little", "small", "medium", "large", "huge", "gigantic"]
SIZES: dict[str, int] = {size: at - 3 for at, size in enumerate(get_args(Size))}

Colour = Literal[
    "black", "red", "green", "brown", "blue", "magenta", "cyan", "gray", "orange",
    "bright_red", "bright_green", "yellow", "bright_blue", "bright_magenta", "bright_cyan", "white",
]  # fmt: skip


# These two are not enums, whose members are ten times slower to reach on Python 3.11.
class Stat:
    """The stats that the engine reads. `core` defines them, and many that only formulas read."""

    MAX_HP = "max_hp"
    MAX_MANA = "max_mana"
    MAX_LEVEL = "max_level"
    EXPERIENCE_GAIN = "experience_gain"
    HP_REGEN = "hp_regen"
    MANA_REGEN = "mana_regen"
    FOOD_PER_TURN = "food_per_turn"
    MIN_SATIATION = "min_satiation"
    MAX_SATIATION = "max_satiation"
    PACE = "pace"
    MOVEMENT_DELAY = "movement_delay"
    STAIR_DELAY = "stair_delay"
    STRIKES = "strikes"
    ATTACK_TIME = "attack_time"
    TWO_HANDED = "two_handed"
    LIGHT = "light"
    INFRAVISION = "infravision"
    CAPACITY = "capacity"
    MUTATION_CAP = "mutation_cap"
    SPELLS_KNOWN = "spells_known"
    ERRATIC = "erratic"
    FLEES_BELOW = "flees_below"
    SUSTAIN_CHANCE = "sustain_chance"
    BIRTH_TURN = "birth_turn"


class Flag:
    """The flags that the engine reads. Packs declare any others that their formulas want."""

    HELPLESS = "helpless"
    HELD = "held"
    AFRAID = "afraid"
    CONFUSED = "confused"
    BLIND = "blind"
    HALLUCINATING = "hallucinating"
    INVISIBLE = "invisible"
    SEES_INVISIBLE = "sees_invisible"
    TELEPATHY = "telepathy"
    MINDLESS = "mindless"
    INFRAVISIBLE = "infravisible"
    HIDES = "hides"
    TUNNELS = "tunnels"
    NO_HANDS = "no_hands"
    UNIQUE = "unique"
    GENOCIDABLE = "genocidable"
    CHOOSES_SPELLS = "chooses_spells"
    TELEPORT_CONTROL = "teleport_control"
    SUSTAIN_STR = "sustain_str"
    SUSTAIN_INT = "sustain_int"
    SUSTAIN_WIS = "sustain_wis"
    SUSTAIN_DEX = "sustain_dex"
    SUSTAIN_CON = "sustain_con"
    SUSTAIN_CHA = "sustain_cha"


def words_of(names: type[Stat | Flag]) -> dict[str, str]:
    """Each word by its name in Python."""
    return {name: word for name, word in vars(names).items() if name.isupper()}


SUSTAINS = {attribute: words_of(Flag)[f"SUSTAIN_{attribute.upper()}"] for attribute in ATTRIBUTES}

Moment = Literal[
    "birth", "turn", "level_gained", "arrived", "attacked", "hit", "was_hit", "hurt",
    "killed", "dying", "used", "studied", "picked_up", "destroyed",
]  # fmt: skip

MOMENTS: dict[Moment, str] = {
    "birth": "The game begins, or the monster appears.",
    "turn": "A turn of game time passes.",
    "level_gained": "A level is reached for the first time.",
    "arrived": "The hero comes to another floor.",
    "attacked": "Once an attack, hit or miss. Its tags are the weapon's, and `stab` for a stab.",
    "hit": "A blow of the owner's lands on `target` for `damage`. Its tags are the blow's.",
    "was_hit": "A blow from `target` lands on the owner for `damage`.",
    "hurt": "The owner loses `damage` hit points, to anything, and lives.",
    "killed": "The owner kills `target`.",
    "dying": "The owner is out of hit points. Healing now saves it.",
    "used": "An item, power, spell or piece of terrain is used. Its tags, and the verb, apply.",
    "picked_up": "An item is picked up. Effects find it as the one `used`.",
    "studied": "A spell is learnt.",
    "destroyed": "The owner's doing alters terrain. The tags are the old terrain's.",
}

Activity = Literal[
    "fight", "unarmed", "throw", "dodge", "soak", "block", "sneak", "stab", "search"
]  # fmt: skip

# The tags that the engine gives to a blow, beside those of the weapon, method and type.
BLOW_TAGS = (
    "melee", "unarmed", "armed", "auxiliary", "shot", "thrown", "stab", "spell", "throw", "swap"
)  # fmt: skip
