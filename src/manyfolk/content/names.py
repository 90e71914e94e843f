"""Every name that the packs define, gathered before any record is checked."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import count

from pydantic_core import PydanticCustomError

from manyfolk.content.variables import (
    EFFECT_TIER,
    ITEM_FIGURES,
    LIVE_TIER,
    MONSTER_FIGURES,
    PAIR_TIER,
    SHEET_TIER,
    TIER_NAMES,
    TIERS,
    Reads,
    word,
)
from manyfolk.content.words import ATTRIBUTES, BLOW_TAGS
from manyfolk.errors import did_you_mean

# Which kind of record's ids may follow each prefix in a formula. Tags follow the others.
_PREFIX_KINDS = {
    "skill": "skills",
    "status": "statuses",
    "turns": "statuses",
    "slot": "slots",
    "mutation": "mutations",
    "resists": "elements",
    "share": "elements",
    "immune": "elements",
    "vulnerable": "elements",
}
_PREFIX_WORDS = {"base": ATTRIBUTES, "monster": MONSTER_FIGURES}

MAX_HINTS = 100


class Written(str):
    """Text that remembers its pack, so that it resolves there after another pack inherits it."""

    __slots__ = ("pack",)
    pack: str


@lru_cache(maxsize=65536)
def loosely(name: str) -> str:
    """A name without what people type differently: letter case, spaces and hyphens."""
    return re.sub(r"[\s_'-]+", "", name.casefold())


def _shortest(name: str) -> tuple[int, str]:
    return len(name), name


class Names:
    def __init__(self, sees: dict[str, list[str]], warn: bool) -> None:
        self.sees = sees  # by pack: the others whose records it may name bare
        self.warn = warn
        self.pack = ""  # whose record is being checked
        self.ids: dict[str, dict[str, str]] = defaultdict(dict)  # by kind: id or alias to id
        self.words: dict[str, set[str]] = defaultdict(set)  # by kind, as formulas spell them
        self.words["tags"].update(BLOW_TAGS)
        self._good: set[tuple[str, int]] = set()  # each variable found readable, with the tier
        self._hints = count()

    def hint(self, name: str, names: Iterable[str]) -> str:
        # Finding a near name is slow, so a pack with thousands of faults soon goes without.
        if next(self._hints) >= MAX_HINTS:
            return ""
        among = list(names)
        holding = [each for each in among if name in re.split("[-_]", each)]
        some = f"; some names that hold it: {', '.join(sorted(holding, key=_shortest)[:4])}"
        return did_you_mean(name, among) or some * bool(holding)

    @property
    def variables_read(self) -> frozenset[str]:
        return frozenset(name for name, _ in self._good)

    def add(self, kind: str, full_id: str, aliases: Iterable[str] = ()) -> None:
        pack = full_id.partition(":")[0]
        for alias in aliases:
            self.ids[kind].setdefault(alias if ":" in alias else f"{pack}:{alias}", full_id)
        self.ids[kind][full_id] = full_id
        self.words[kind].add(word(full_id))
        self.words["tags"].add(word(full_id))

    def resolve(self, kinds: tuple[str, ...], name: str, pack: str = "") -> str:
        """A bare name is looked for in its own pack, then in the packs that it requires."""
        pack = pack or getattr(name, "pack", self.pack)
        for kind in kinds:
            ids = self.ids[kind]
            if found := ids.get(name if ":" in name else f"{pack}:{name}"):
                return found
            matches = [ids[key] for other in self.sees[pack] if (key := f"{other}:{name}") in ids]
            if len(matches) > 1:
                raise ValueError(f"'{name}' could be {' or '.join(matches)}; write the full id")
            if matches:
                return matches[0]
        for owner in self.sees:
            if any(f"{owner}:{name}" in self.ids[kind] for kind in kinds):
                raise ValueError(f"'{name}' is in the pack '{owner}'; add that to 'requires'")
        every = (each for kind in kinds for each in self.ids[kind])
        spellings = every if ":" in name else (each.partition(":")[2] for each in every)
        noun = " or ".join(kinds).replace("_", " ")
        raise ValueError(f"'{name}' is not among the {noun}{self.hint(name, spellings)}")

    def word(self, kind: str, text: str) -> str:
        spelt = word(text)
        if kind == "new tags":
            if not re.fullmatch("[a-z0-9_]+", spelt):
                raise ValueError(f"the tag '{text}' must be small letters, digits and underscores")
        elif kind == "tags":
            for each in spelt.split():
                if each.startswith("vs."):
                    self.check_variable(each[3:], Reads(SHEET_TIER))
                else:
                    self._check_tag(each)
        else:
            self._require(spelt, self.words[kind], kind)
        return spelt

    def check_variable(self, name: str, reads: Reads) -> None:
        if name in reads.extra or (name, reads.tier) in self._good:
            return
        prefix, dot, rest = name.partition(".")
        if reads.tier >= PAIR_TIER and prefix == "target" and dot:
            self.check_variable(rest, Reads(LIVE_TIER))
        elif reads.tier >= EFFECT_TIER and prefix == "corpse" and dot:
            self.check_variable(rest, Reads(SHEET_TIER))
        elif prefix + dot not in self._readable(reads.tier):
            raise ValueError(self._why_unreadable(name, reads))
        elif prefix in _PREFIX_KINDS and dot:
            self._require(rest, self.words[_PREFIX_KINDS[prefix]], _PREFIX_KINDS[prefix])
        elif prefix in _PREFIX_WORDS and dot:
            self._require(rest, _PREFIX_WORDS[prefix], f"figures of '{prefix}'")
        elif dot and not (prefix in ("item", "missile", "melded") and rest in ITEM_FIGURES):
            self._check_tag(rest)
        self._good.add((name, reads.tier))

    def refuse_hyphens(self, formula: str) -> None:
        """In a formula that is at fault, an id with hyphens was probably not a subtraction."""
        for name in re.findall("[a-z0-9_]+(?:-[a-z0-9_]+)+", formula):
            if word(name) in self.words["tags"]:
                raise ValueError(f"in a formula '-' subtracts; write '{name}' as '{word(name)}'")

    def _readable(self, tier: int) -> set[str]:
        """The variables of a tier, and its prefixes with their dots."""
        built_in = {each for names in TIERS[: tier + 1] for each in names}
        declared = self.words["stats"] | self.words["flags"]
        return built_in | declared if tier >= SHEET_TIER else built_in

    def _why_unreadable(self, name: str, reads: Reads) -> str:
        prefix, dot, _ = name.partition(".")
        if prefix + dot in self._readable(EFFECT_TIER) | {"target."}:
            tier = f"it reads only the variables called '{TIER_NAMES[reads.tier]}'"
            return f"this formula may not read '{name}'; {tier} in the reference"
        offered = self._readable(reads.tier) | set(reads.extra)
        return f"there is no variable '{name}'{self.hint(name, offered)}"

    def _require(self, name: str, among: Collection[str], noun: str) -> None:
        if name not in among:
            raise ValueError(f"'{name}' is not among the {noun}{self.hint(name, among)}")

    def _check_tag(self, tag: str) -> None:
        # Only a warning: a pack may well select for things that another, absent pack would bring.
        if self.warn and tag not in self.words["tags"]:
            message = f"nothing has the tag '{tag}'{self.hint(tag, self.words['tags'])}"
            raise PydanticCustomError("warning", "{message}", {"message": message})
