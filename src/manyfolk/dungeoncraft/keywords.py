"""The four databases and every keyword of each: how it reads, writes and repeats."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from manyfolk.dungeoncraft import values
from manyfolk.dungeoncraft.fields import Fields, number
from manyfolk.dungeoncraft.scales import LEVELS, SIGNED_BYTE
from manyfolk.dungeoncraft.values import Adjustment, ScoreTable

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Keyword(Generic[T]):
    name: str
    read: Callable[[Fields], T | None]
    """Gives None for a value that says nothing."""
    write: Callable[[T], str] = str
    topic: Callable[[T], object] | None = None
    """What a line settles. Of lines with one topic only one counts; with no topic, all do."""
    first_wins: bool = False
    reads_empty: bool = False
    """Otherwise an empty value says nothing."""
    several: bool = False
    """The help page allows several values on a line, which Dungeon Craft takes as one."""


def _once(value: object) -> None:
    """The topic of a keyword that a record holds once."""


def _itself(value: object) -> object:
    return value


def _text(fields: Fields) -> str:
    return fields.text


def _name(key: str, **options: Any) -> Keyword[str]:
    return Keyword(key, values.read_name, values.write_name, **options)


def _dice(key: str) -> Keyword[str]:
    return Keyword(key, values.read_dice, topic=_once)


def _yes_or_no(key: str) -> Keyword[bool]:
    write = {True: "yes", False: "no"}.__getitem__
    return Keyword(key, values.read_yes_or_no, write, _once, reads_empty=True)


def _chance_in_six(key: str) -> Keyword[int]:
    return Keyword(key, lambda fields: number(fields.text, range(8)), topic=_once)


def _idle(key: str, why: str) -> Keyword[str]:
    """A keyword that is kept, with a warning, and does nothing."""

    def read(fields: Fields) -> str:
        fields.warn(why)
        return fields.text

    return Keyword(key, read)


# In more than one database.
NAME = _name("name", topic=_once)
SPECIAL_ABILITY = Keyword("Special Ability", values.SpecialAbility.read, topic=lambda v: v.name)
REQUIREMENT = Keyword("AbilityRequirement", values.Requirement.read, topic=lambda v: v.ability)
SKILL = Keyword("Skill", values.Skill.read, topic=lambda v: v.name, first_wins=True)
RACE_SKILL = Keyword("Skill", values.Skill.read_single, topic=lambda v: v.name, first_wins=True)
BY_ABILITY = Keyword("SkillAdjAbility", partial(Adjustment.read, "ability"))
BY_BASECLASS = Keyword("SkillAdjBaseclass", partial(Adjustment.read, "baseclass"))
BY_RACE = Keyword("SkillAdjRace", partial(Adjustment.read, "race"))
BY_SCRIPT = _idle("SkillAdjScript", "Dungeon Craft stops at this keyword as not implemented")
ADJUSTMENTS = (BY_RACE, BY_BASECLASS, BY_ABILITY)

# In a baseclass.
BONUS_XP = Keyword("BonusXP", values.BonusExperience.read)
THAC0: Keyword[tuple[int, ...]] = Keyword(
    "THAC0",
    lambda fields: fields.table(len(LEVELS), SIGNED_BYTE),
    lambda table: values.joined(*table),
    _once,
)
ALLOWED_RACE = _name("Allowed Race", topic=_itself, several=True)
ALLOWED_ALIGNMENT = Keyword(
    "Allowed Alignment", values.read_alignment, topic=_itself, reads_empty=True, several=True
)
EXP_LEVEL: Keyword[int] = Keyword(
    "ExpLevel", lambda fields: number(fields.text or "0", range(10**9)), reads_empty=True
)
SPELL_ROW = Keyword("Base Spell Levels", values.SpellRow.read, topic=lambda v: (v.school, v.level))
MAX_SPELL_LEVEL = Keyword(
    "MaxSpellLevelByPrime", ScoreTable.read_for_school, topic=lambda v: v.owner
)
MAX_SPELLS = Keyword("MaxNumSpellsByPrime", ScoreTable.read_for_school, topic=lambda v: v.owner)
HIT_DICE = Keyword("HitDice", values.HitDice.read, topic=lambda v: v.level)
SPELL_BONUS_ABILITY = Keyword("SpellBonusAbility", _text, topic=_once)
BONUS_SPELLS = Keyword("BonusSpells", values.BonusSpells.read)

# In a class.
MEMBER = _name("Baseclass", topic=_itself)
LEVEL_BONUS = Keyword("HitDiceLevelBonus", ScoreTable.read_for_baseclass)
OLD_LEVEL_BONUS = Keyword("HitDiceBonus", ScoreTable.read_unowned)
HIT_DICE_FROM = Keyword("HitDiceBaseclass", _text, topic=_once)
EQUIPMENT = Keyword("Starting Equipment", values.Equipment.read)

# In a race or an ability.
MULTI_CLASS = Keyword("AllowedMultiClass", _text, topic=_itself)
ROLL = _dice("Roll")

_OBSOLETE = "this keyword is obsolete, and ignored"
_COMMON = (NAME, _idle("Key", _OBSOLETE), SPECIAL_ABILITY)


def squeezed(text: str) -> str:
    """Text without the letter case and spaces in which people differ."""
    return "".join(text.split()).casefold()


@dataclass(frozen=True, eq=False)
class Kind:
    """One of the four databases."""

    noun: str
    file_name: str
    title: str
    keywords: tuple[Keyword[Any], ...]

    @cached_property
    def by_key(self) -> dict[str, Keyword[Any]]:
        return {squeezed(keyword.name): keyword for keyword in self.keywords}


BASECLASSES = Kind(
    "baseclass",
    "baseclass.txt",
    "// BaseClass database file",
    (
        *_COMMON,
        _idle("Prime Requisite", _OBSOLETE),
        *(BONUS_XP, THAC0, REQUIREMENT, ALLOWED_RACE, ALLOWED_ALIGNMENT, EXP_LEVEL, HIT_DICE),
        *(SPELL_ROW, MAX_SPELL_LEVEL, MAX_SPELLS, SPELL_BONUS_ABILITY, BONUS_SPELLS),
        *(SKILL, *ADJUSTMENTS, BY_SCRIPT),
    ),
)
CLASSES = Kind(
    "class",
    "classes.txt",
    "// Class database file",
    (
        *_COMMON,
        *(MEMBER, LEVEL_BONUS, OLD_LEVEL_BONUS, HIT_DICE_FROM, EQUIPMENT),
        _dice("StrengthBonusDice"),
    ),
)
RACES = Kind(
    "race",
    "races.txt",
    "// Race database file",
    (
        *_COMMON,
        *map(_dice, ("weight", "height", "age", "maxage", "BaseMovement")),
        *map(_yes_or_no, ("ChangeClass", "DwarfResistance", "GnomeResistance")),
        *map(_chance_in_six, ("FindSecretDoor", "FindSecretDoorSearching")),
        *(REQUIREMENT, MULTI_CLASS, RACE_SKILL, *ADJUSTMENTS, BY_SCRIPT),
    ),
)
ABILITIES = Kind(
    "ability",
    "ability.txt",
    "// Ability database file",
    (*_COMMON, _name("Abbreviation", topic=_once), ROLL),
)
KINDS = (BASECLASSES, CLASSES, RACES, ABILITIES)
