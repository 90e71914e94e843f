"""Names for what a pack mentions: records, tags and variables."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from manyfolk.content import Content, remembered
from manyfolk.content.names import loosely
from manyfolk.content.variables import ITEM_FIGURES, word
from manyfolk.content.words import Stat
from manyfolk.dice import Formula
from manyfolk.dice.binding import bind
from manyfolk.dice.tree import Node
from manyfolk.prose.document import Line, Link, any_of, joined
from manyfolk.rules.scopes import is_live
from manyfolk.rules.sheet import Sheet

_NOUNS = {
    "hp": "hit points",
    "grown_hp": "rolled hit points",
    "grown_mana": "species' mana",
    "rot": "rotted hit points",
    "hunger": "hunger band",
    "burden": "burden band",
    "armour_weight": "weight of armour",
    "power_level": "its level",
}
STATES = {
    "hero": "is the hero",
    "sunlit": "stands in sunlight",
    "lit": "stands in light",
    "asleep": "is asleep",
    "ally": "is an ally",
    "peaceful": "is peaceful",
    "summoned": "is summoned",
    "holding": "is held",
}
ELEMENT_STATES = {"resists": "resists ", "immune": "is immune to ", "vulnerable": "is weak to "}
_OPPOSITES = {"is": "is not", "can": "cannot", "cannot": "can", "may": "may not"}


def spaced(name: str) -> str:
    return word(name).replace("_", " ")


@remembered
def _links(content: Content, kind: str) -> dict[str, Link]:
    alike = defaultdict(list)
    for record in content.of_kind(kind).values():
        alike[loosely(record.name)].append(record)
    links = {}
    for twins in alike.values():
        by_pack = len({each.pack for each in twins}) == len(twins)
        for each in twins:
            name = " ".join(re.sub(r"(of )?\{monster\}", "", each.name).split()) or spaced(each.id)
            which = each.pack if by_pack else each.id
            links[each.id] = Link(kind, each.id, f"{name} ({which})" if len(twins) > 1 else name)
    return links


def title(content: Content, kind: str, full_id: str) -> str:
    """A record's name, with its pack if it has a twin."""
    return _links(content, kind)[full_id].text


@remembered
def _by_word(content: Content, kind: str) -> dict[str, str]:
    return {word(full_id): full_id for full_id in reversed(list(content.of_kind(kind)))}


@dataclass(frozen=True)
class Voice:
    """What a formula's two creatures are called, and whatever is already known of them."""

    content: Content
    me: str = "it"
    foe: str = "the target"
    known: Mapping[str, Node] = field(default_factory=dict)
    """Variables whose values are put in before a formula is worded."""
    foe_sheet: Sheet | None = None
    nouns: Mapping[str, str] = field(default_factory=dict)
    """Variables that go by other words here."""
    expand: int = 2
    """How many lists, tables and powers deep to spell out. Those beyond are only linked to."""
    brief: bool = False
    """For a thing at hand in a game, whose listed price and whereabouts do not matter."""

    def knowing(self, **known: Node) -> "Voice":
        return replace(self, known={**self.known, **known})

    def forgetting(self, prefix: str) -> "Voice":
        kept = {name: value for name, value in self.known.items() if not name.startswith(prefix)}
        return replace(self, known=kept)

    def calling(self, **nouns: str) -> "Voice":
        return replace(self, nouns={**self.nouns, **nouns})

    def between(self, me: str, foe: str) -> "Voice":
        return replace(self, me=me, foe=foe, foe_sheet=self.foe_sheet if foe == self.foe else None)

    def deeper(self) -> "Voice":
        """For what lies one list, table or power further in."""
        return replace(self, expand=max(0, self.expand - 1))

    def node(self, formula: Formula) -> Node:
        """A formula without what is already known."""
        return bind(formula.node, self._look_up)

    def _look_up(self, name: str) -> Node:
        if self.foe_sheet and name.startswith("target.") and not is_live(name):
            return self.foe_sheet[name.removeprefix("target.")]
        return self.known.get(name, name)

    @property
    def levels(self) -> range:
        """Those that a hero usually passes through."""
        start = self.content.stat_named["max_level"].start
        return range(1, min(200, max(1, (start and start.constant) or 50)) + 1)

    def link(self, kinds: str | Iterable[str], full_id: str, text: str = "") -> Link:
        """To the record with this id, in the first of the kinds that has one."""
        for kind in (kinds,) if isinstance(kinds, str) else kinds:
            if link := _links(self.content, kind).get(full_id):
                return Link(kind, full_id, text) if text else link
        raise KeyError(full_id)

    def links(self, kinds: str | Iterable[str], ids: Iterable[str]) -> list[Link]:
        return [self.link(kinds, each) for each in ids]

    def named(self, kinds: Iterable[str], name: str, text: str = "") -> Link | None:
        """The record that a formula or a tag means by a word."""
        for kind in kinds:
            if full_id := _by_word(self.content, kind).get(name):
                return self.link(kind, full_id, text)
        return None

    def tag(self, tag: str, *kinds: str) -> Line:
        """A tag, as a link where it is the id of one record of the kinds given."""
        return joined((self.named(kinds, each) or spaced(each) for each in tag.split()), " ")

    def tags(self, tags: Iterable[str], *kinds: str) -> Line:
        return any_of(self.tag(each, *kinds) for each in tags)

    def stat(self, name: str) -> Link:
        stat = self.content.stat_named[name]
        return self.link("stats", stat.id, stat.name.removesuffix(", percent"))

    def flag(self, name: str, holds: bool = True) -> Link:
        flag = self.content.flag_named[name]
        return self.link("flags", flag.id, flag.name if holds else opposite(flag.name))

    def noun(self, name: str) -> Line:
        """A variable as a quantity."""
        prefix, dot, rest = name.partition(".")
        if name in self.nouns:
            return Line(self.nouns[name])
        if not dot:
            if name not in self.content.stat_named:
                return Line(_NOUNS.get(name) or spaced(name))
            stat = self.content.stat_named[name]
            if name in (Stat.MAX_HP, Stat.MAX_MANA):
                return Line("maximum ", self.stat(name))
            # As a quantity, a stat's percent must not be taken for the stat itself.
            scaled = stat.name.endswith(", percent") and stat.fold == "percent"
            return Line(self.stat(name), " percent" * scaled)
        match prefix:
            case "target":
                return Line(owning(self.foe), self.noun(rest))
            case "corpse" | "item" | "missile":
                figure = self.noun(rest) if prefix == "corpse" else spaced(rest)
                return Line(f"the {prefix}'s ", figure)
            case "melded":
                return Line("the melded gear's ", spaced(rest))
            case "share":
                return Line("percent of ", self.tag(rest, "elements"), " let through")
            case "base":
                return Line("natural ", self.stat(rest))
            case "monster":
                return Line("listed ", rest.upper() if len(rest) == 2 else rest)
            case "skill":
                return self.tag(rest, "skills")
            case "mutation":
                return Line("level of ", self.tag(rest, "mutations"))
            case "turns":
                return Line("turns of ", self.tag(rest, "statuses"), " left")
            case "slot":
                return Line("items in the ", self.tag(rest, "slots"), " slot")
        things = "gift" if prefix == "granted" else "item"
        return Line("number of ", spaced(rest).removesuffix(f" {things}"), f" {things}s")

    def is_state(self, name: str) -> bool:
        """Whether a variable is only ever 0 or 1."""
        prefix, _, rest = name.partition(".")
        if prefix in ("target", "corpse"):
            return self.is_state(rest)
        if prefix in ("item", "missile"):
            return rest not in ITEM_FIGURES or rest in ("cursed", "blessed")
        states = ("status", "on", "is", "kin", "using", "resisted", *ELEMENT_STATES, *STATES)
        return prefix in states or name in self.content.flag_named


def owning(subject: str) -> str:
    return "its " if subject == "it" else f"{subject}'s "


def opposite(predicate: str) -> str:
    """`flies` becomes `does not fly`."""
    for negative, positive in (("is not ", "is "), ("has no ", "has "), ("never ", "")):
        if predicate.startswith(negative):
            return positive + predicate.removeprefix(negative)
    verb, gap, rest = predicate.partition(" ")
    if verb in _OPPOSITES:
        return _OPPOSITES[verb] + gap + rest
    if verb == "does":
        return (
            f"does {rest.removeprefix('not ')}" if rest.startswith("not ") else f"does not {rest}"
        )
    if verb == "has":
        return f"has not {rest}" if rest.startswith("equipped") else f"does not have {rest}"
    stem = re.sub(r"(?<=ss|sh|ch|go)es$|s$", "", re.sub(r"(?<=..)ies$", "y", verb))
    return f"does not {stem}{gap}{rest}"
