"""The types of field that records are made of. Each checks itself against the loaded names."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import CoreSchema, core_schema

from manyfolk.content.names import Names
from manyfolk.content.shares import Share
from manyfolk.content.sizes import FEW, check_growth
from manyfolk.content.variables import (
    EFFECT_TIER,
    FACT_TIER,
    LIVE_TIER,
    PAIR_TIER,
    SHEET_TIER,
    Reads,
    word,
)
from manyfolk.dice import Formula
from manyfolk.errors import did_you_mean

_TURNS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")  # of writing direction
_TEXT = core_schema.str_schema()
_TEXT_OR_NUMBER = core_schema.union_schema([_TEXT, core_schema.int_schema()])


def _checked(
    check: Callable[[Any, Names], Any], written_as: CoreSchema, write: Callable[[Any, Any], Any]
) -> CoreSchema:
    return core_schema.with_info_plain_validator_function(
        lambda value, info: check(value, info.context),
        json_schema_input_schema=written_as,
        serialization=core_schema.plain_serializer_function_ser_schema(
            lambda value, info: write(value, info.context), info_arg=True
        ),
    )


def _text(value: object, wanted: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f"expected {wanted} in quotes")
    return value


@dataclass(frozen=True)
class Refers:
    """An id of one of these kinds, kept as a full id. The first kind that has the name wins."""

    kinds: tuple[str, ...]

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        return _checked(
            lambda value, names: names.resolve(self.kinds, _text(value, "a name")),
            _TEXT,
            lambda value, content: content.short(self.kinds, value) if content else value,
        )


@dataclass(frozen=True)
class Word:
    """A stat, a flag or a tag. Formulas read these bare, so they belong to no one pack."""

    kind: Literal["stats", "flags", "tags", "new tags"]

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        return _checked(
            lambda value, names: names.word(self.kind, _text(value, "a word")),
            _TEXT,
            lambda value, _: value,
        )


class Holds(Reads):
    """A formula, and what it may read."""

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        return _checked(self._check, _TEXT_OR_NUMBER, lambda value, _: str(value))

    def _check(self, value: object, names: Names) -> Formula:
        if isinstance(value, float):
            raise ValueError("formulas use whole numbers only")
        text = str(int(value)) if isinstance(value, int) else _text(value, "a formula")
        formula = Formula.parse(text)
        if not self.dice and formula.has_dice:
            raise ValueError("this formula may not hold dice: it is worked out, never rolled")
        try:
            for name in formula.variables:
                names.check_variable(name, self)
        except ValueError:
            names.refuse_hyphens(text)
            raise
        check_growth(formula)
        return formula


@dataclass(frozen=True)
class _ShareOr:
    words: tuple[str, ...] = ()

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        return _checked(self._check, _TEXT, lambda value, _: str(value))

    def _check(self, value: object, _: Names) -> Share | str:
        if value in self.words:
            return str(value)
        if (
            isinstance(value, str)
            and not {*"%."} & {*value}
            and not (self.words and value.isalpha())
        ):
            return Share.parse(value)
        words = "".join(f'"{each}", ' for each in self.words) + ("or " if self.words else "")
        hint = did_you_mean(str(value), self.words)
        raise ValueError(f'expected {words}what gets through as a fraction, such as "1/2"{hint}')


def _printable(text: str) -> str:
    text = " ".join(text.split())
    for each in "" if text.isprintable() else text:
        if unicodedata.category(each) == "Cc" or unicodedata.bidirectional(each) in _TURNS:
            raise ValueError(f"text may not hold control characters, and has U+{ord(each):04X}")
    return text


def _said(text: str) -> str:
    if not text:
        raise ValueError("it may not be empty")
    return text


def _glyph(text: str) -> str:
    if len(text) != 1 or not text.isprintable():
        raise ValueError("a glyph is one printable character")
    return str(text)


def _verb(text: str) -> str:
    if not re.fullmatch("[a-z][a-z_]*", text):
        raise ValueError("a verb is one word in small letters")
    return str(text)


Text = Annotated[str, Field(max_length=2000), AfterValidator(_printable)]
Glyph = Annotated[str, AfterValidator(_glyph)]
Verb = Annotated[str, AfterValidator(_verb)]
Number = Annotated[int, Field(strict=True, ge=-(10**9), le=10**9)]
Count = Annotated[int, Field(strict=True, ge=0, le=10**9)]
Positive = Annotated[int, Field(strict=True, ge=1, le=10**9)]

Fraction = Annotated[Share, _ShareOr()]
Resistance = Annotated[Share | str, _ShareOr(("resistant", "immune", "vulnerable"))]

Condition = Annotated[Formula, Holds(FACT_TIER)]
SheetFormula = Annotated[Formula, Holds(SHEET_TIER)]
SheetRoll = Annotated[Formula, Holds(SHEET_TIER, dice=True)]
LiveFormula = Annotated[Formula, Holds(LIVE_TIER)]
LiveRoll = Annotated[Formula, Holds(LIVE_TIER, dice=True)]
PairFormula = Annotated[Formula, Holds(PAIR_TIER)]
EffectFormula = Annotated[Formula, Holds(EFFECT_TIER)]
Roll = Annotated[Formula, Holds(EFFECT_TIER, dice=True)]
DepthRoll = Annotated[Formula, Holds(dice=True, extra=("depth",))]
Several = Annotated[Roll, FEW]
SeveralByDepth = Annotated[DepthRoll, FEW]

StatName = Annotated[str, Word("stats")]
FlagName = Annotated[str, Word("flags")]
Tag = Annotated[str, Word("tags")]
NewTag = Annotated[str, Word("new tags")]

AttackTypeId = Annotated[str, Refers(("attack_types", "elements"))]
CastingId = Annotated[str, Refers(("castings",))]
ClassId = Annotated[str, Refers(("classes",))]
ElementId = Annotated[str, Refers(("elements",))]
GiftId = Annotated[str, Refers(("gifts",))]
ItemId = Annotated[str, Refers(("items",))]
ListId = Annotated[str, Refers(("lists",))]
LooksId = Annotated[str, Refers(("looks",))]
MethodId = Annotated[str, Refers(("attack_methods",))]
MonsterId = Annotated[str, Refers(("monsters",))]
MutationId = Annotated[str, Refers(("mutations",))]
PatronId = Annotated[str, Refers(("patrons",))]
PowerId = Annotated[str, Refers(("powers", "spells"))]
QualityId = Annotated[str, Refers(("qualities",))]
SaveId = Annotated[str, Refers(("saves",))]
ShopId = Annotated[str, Refers(("shops",))]
SkillId = Annotated[str, Refers(("skills",))]
SlotId = Annotated[str, Refers(("slots",))]
SpeciesId = Annotated[str, Refers(("species",))]
SpellId = Annotated[str, Refers(("spells",))]
StatusId = Annotated[str, Refers(("statuses",))]
TableId = Annotated[str, Refers(("tables",))]
TerrainId = Annotated[str, Refers(("terrain",))]

ZERO, ONE, HUNDRED = Formula(0), Formula(1), Formula(100)
EMPTY: Any = Field(default_factory=dict)


class Part(BaseModel):
    """A frozen piece of a pack. It is equal only to itself, so it is a cheap cache key."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    __eq__ = object.__eq__

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        # Set here because pydantic replaces one that is declared in the class.
        cls.__hash__ = object.__hash__  # type: ignore[method-assign]

    def __deepcopy__(self, memo: object = None) -> "Any":
        return self


class Record(Part):
    """A part with an id, which other records can name, extend and patch."""

    id: str
    """`pack:name`. The loader sets it from the table's heading."""
    name: Annotated[Text, AfterValidator(_said)]
    """As the player sees it. By default, the id with spaces for hyphens."""
    text: Text = ""
    """A sentence or two for the player."""
    aka: tuple[Text, ...] = ()
    """Other names that find this record, such as the id that it had in older saves."""
    tags: tuple[NewTag, ...] = ()
    """Words for bans, bonuses and formulas to select by. Its id and its parents' ids count too."""

    @property
    def pack(self) -> str:
        return self.id.partition(":")[0]

    @cached_property
    def tagged(self) -> frozenset[str]:
        return frozenset((*self.tags, word(self.id)))
