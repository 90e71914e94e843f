"""Everything that a stack of packs holds, by kind and full id."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, wraps
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple, cast

from manyfolk.content.effects import EffectList, Save, Table
from manyfolk.content.fields import EMPTY, Part, Record
from manyfolk.content.folk import Class, Gift, Pairing, Skill, Species
from manyfolk.content.items import ItemKind, Looks, Quality, Shop, Slot
from manyfolk.content.magic import Casting, Power, Spell
from manyfolk.content.monsters import AttackMethod, AttackType, Element, Monster
from manyfolk.content.names import Names, loosely
from manyfolk.content.places import FloorPlan, Lair, Terrain
from manyfolk.content.rulebook import Rulebook
from manyfolk.content.traits import FlagRecord, Mutation, Patron, StatRecord, Status
from manyfolk.content.variables import SHEET_TIER, Reads, word
from manyfolk.errors import ManyfolkError, did_you_mean

R = TypeVar("R", bound=Record)
T = TypeVar("T")
Args = TypeVarTuple("Args")
_UNKNOWN = object()


class Records(Part):
    """The kinds of record. Each is a heading in a pack's files."""

    species: dict[str, Species] = EMPTY
    classes: dict[str, Class] = EMPTY
    monsters: dict[str, Monster] = EMPTY
    elements: dict[str, Element] = EMPTY
    spells: dict[str, Spell] = EMPTY
    powers: dict[str, Power] = EMPTY
    items: dict[str, ItemKind] = EMPTY
    mutations: dict[str, Mutation] = EMPTY
    patrons: dict[str, Patron] = EMPTY
    statuses: dict[str, Status] = EMPTY
    skills: dict[str, Skill] = EMPTY
    gifts: dict[str, Gift] = EMPTY
    qualities: dict[str, Quality] = EMPTY
    terrain: dict[str, Terrain] = EMPTY
    floors: dict[str, FloorPlan] = EMPTY
    lairs: dict[str, Lair] = EMPTY
    shops: dict[str, Shop] = EMPTY
    attack_methods: dict[str, AttackMethod] = EMPTY
    attack_types: dict[str, AttackType] = EMPTY
    castings: dict[str, Casting] = EMPTY
    saves: dict[str, Save] = EMPTY
    tables: dict[str, Table] = EMPTY
    lists: dict[str, EffectList] = EMPTY
    looks: dict[str, Looks] = EMPTY
    slots: dict[str, Slot] = EMPTY
    stats: dict[str, StatRecord] = EMPTY
    flags: dict[str, FlagRecord] = EMPTY
    pairings: dict[str, Pairing] = EMPTY
    rulebook: Rulebook = cast(Rulebook, None)  # each pack's records are checked on their own


KINDS = tuple(kind for kind in Records.model_fields if kind != "rulebook")
# What other games call them.
KIND_SYNONYMS = {"races": "species", "race": "species", "gods": "patrons", "god": "patrons"}


@dataclass(frozen=True)
class Pack:
    id: str
    folder: Path
    requires: tuple[str, ...]
    text: str
    bundled: bool


class Content(Records):
    """Made by `manyfolk.load`, and never changed."""

    packs: tuple[Pack, ...]
    history: dict[tuple[str, str], tuple[str, ...]]
    """For each kind and id, the pack that made it and then those that patched it."""
    variables_read: frozenset[str]
    """Every variable that some formula reads."""
    stats_fed: dict[str, frozenset[str]]
    """For each variable, and each prefix such as `item.`, the stats that it can ever change."""

    def of_kind(self, kind: str) -> Mapping[str, Record]:
        return cast(Mapping[str, Record], getattr(self, kind))

    def records(self) -> Iterator[tuple[str, Record]]:
        return ((kind, record) for kind in KINDS for record in self.of_kind(kind).values())

    def power(self, full_id: str) -> Power:
        return self.powers.get(full_id) or self.spells[full_id]

    @cached_property
    def stat_named(self) -> dict[str, StatRecord]:
        return {word(full_id): stat for full_id, stat in self.stats.items()}

    @cached_property
    def flag_named(self) -> dict[str, FlagRecord]:
        return {word(full_id): flag for full_id, flag in self.flags.items()}

    def check_on_sheet(self, name: str) -> None:
        """For a name from outside the packs, which a sheet would otherwise take to be 0."""
        try:
            self._names.check_variable(name, Reads(SHEET_TIER))
        except ValueError as error:
            raise ManyfolkError(str(error)) from None

    @cached_property
    def _names(self) -> Names:
        names = Names({}, warn=False)
        for kind, record in self.records():
            names.add(kind, record.id)
        return names

    @cached_property
    def memo(self) -> dict[Hashable, Any]:
        return {}

    def short(self, kinds: tuple[str, ...], full_id: str) -> str:
        """An id without its pack, unless it has a twin."""
        bare = full_id.partition(":")[2]
        packs = [each.id for each in self.packs]
        for kind in kinds:
            if twins := [p for p in packs if f"{p}:{bare}" in self.of_kind(kind)]:
                return bare if [f"{p}:{bare}" for p in twins] == [full_id] else full_id
        return full_id


def matches(records: Mapping[str, R], name: str) -> list[R]:
    """The records that a person may mean by a name, in the order in which they were loaded."""
    if name in records:
        return [records[name]]
    pack, _, bare = (loosely(part) for part in name.rpartition(":"))
    within = [each for each in records.values() if not pack or loosely(each.pack) == pack]
    named = [each for each in within if bare in (loosely(word(each.id)), loosely(each.name))]
    return named or [each for each in within if bare in map(loosely, each.aka)]


def find(records: Mapping[str, R], name: str, noun: str) -> R:
    """The first record that a name matches."""
    if found := matches(records, name):
        return found[0]
    spellings = records if ":" in name else [each.name for each in records.values()]
    raise ManyfolkError(f"there is no {noun} called '{name}'{did_you_mean(name, spellings)}")


def remembered(function: Callable[[Content, *Args], T]) -> Callable[[Content, *Args], T]:
    """Cache a function of content in the content itself, so that both are freed together."""

    @wraps(function)
    def recall(content: Content, /, *args: *Args) -> T:
        result: T = content.memo.get((function, args), _UNKNOWN)
        if result is _UNKNOWN:
            result = content.memo[function, args] = function(content, *args)
        return result

    return recall


def remembered_lately(
    limit: int,
) -> Callable[[Callable[[Content, *Args], T]], Callable[[Content, *Args], T]]:
    """As `remembered`, where there is no end to the arguments: only the latest are kept."""

    def decorate(function: Callable[[Content, *Args], T]) -> Callable[[Content, *Args], T]:
        @wraps(function)
        def recall(content: Content, /, *args: *Args) -> T:
            if function not in content.memo:
                content.memo[function] = lru_cache(limit)(lambda *each: function(content, *each))
            result: T = content.memo[function](*args)
            return result

        return recall

    return decorate
