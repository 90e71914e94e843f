"""Names for what a pack mentions: records, tags and variables."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from manyfolk.content import KINDS, Content, remembered
from manyfolk.content.names import loosely
from manyfolk.content.variables import EFFECT, ITEM_FIGURES, word
from manyfolk.content.words import Stat
from manyfolk.dice import Formula
from manyfolk.dice.binding import bind
from manyfolk.dice.tree import Node
from manyfolk.prose.document import Line, Link, Piece, any_of, joined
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
# These belong to the moment rather than to a creature.
_UNOWNED = (*EFFECT, "depth", "turn", "rank", "roll", "luck", "dice", "sides", "total", "cost")
_STATES = {
    "hero": "is the hero",
    "sunlit": "stands in sunlight",
    "lit": "stands in light",
    "asleep": "is asleep",
    "ally": "is an ally",
    "peaceful": "is peaceful",
    "summoned": "is summoned",
    "holding": "is held",
}
_ELEMENT_STATES = {"resists": "resists ", "immune": "is immune to ", "vulnerable": "is weak to "}
_TAG_STATES = {
    "wearing": "has equipped ",
    "on": "is on ",
    "granted": "has the gift ",
    "carrying": "carries ",
    "is": "is ",
}
_OPPOSITES = {"is": "is not", "can": "cannot", "cannot": "can", "may": "may not"}


def spaced(name: str) -> str:
    return word(name).replace("_", " ")


@remembered
def _titles(content: Content, kind: str) -> dict[str, str]:
    alike = defaultdict(list)
    for record in content.of_kind(kind).values():
        alike[loosely(record.name)].append(record)
    titles = {}
    for twins in alike.values():
        by_pack = len({each.pack for each in twins}) == len(twins)
        for each in twins:
            name = " ".join(re.sub(r"(of )?\{monster\}", "", each.name).split()) or spaced(each.id)
            which = each.pack if by_pack else each.id
            titles[each.id] = f"{name} ({which})" if len(twins) > 1 else name
    return titles


def title(content: Content, kind: str, full_id: str) -> str:
    """A record's name, with its pack if it has a twin."""
    return _titles(content, kind)[full_id]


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
    foe_sheet: Sheet | None = None
    nouns: Mapping[str, str] = field(default_factory=dict)
    expand: int = 2
    """How many lists, tables and powers deep to spell out. Those beyond are only linked to."""

    def knowing(self, **known: Node) -> "Voice":
        return replace(self, known={**self.known, **known})

    def forgetting(self, prefix: str) -> "Voice":
        kept = {name: value for name, value in self.known.items() if not name.startswith(prefix)}
        return replace(self, known=kept)

    def calling(self, **nouns: str) -> "Voice":
        return replace(self, nouns={**self.nouns, **nouns})

    def between(self, me: str, foe: str) -> "Voice":
        return replace(self, me=me, foe=foe, foe_sheet=self.foe_sheet if foe == self.foe else None)

    def briefly(self) -> "Voice":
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
        start = self.content.stat_named["max_level"].start
        return range(1, min(200, max(1, (start and start.constant) or 50)) + 1)

    def link(self, kinds: str | Iterable[str], full_id: str, text: str = "") -> Link:
        among = [kinds] if isinstance(kinds, str) else kinds
        kind = next(each for each in among if full_id in self.content.of_kind(each))
        return Link(kind, full_id, text or title(self.content, kind, full_id))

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

    def owned(self, name: str) -> Line:
        """A variable as the subject of a sentence."""
        prefix = name.partition(".")[0]
        if prefix in ("target", "corpse", "item", "missile") or name in self.nouns:
            return self.noun(name)
        return Line("the " if name in _UNOWNED else owning(self.me), self.noun(name))

    def _patron(self, tag: str) -> Piece:
        """The patron or the sort of patron that a tag means, if it does mean one."""
        if self.named(("species", "classes"), tag):
            return None
        if any(tag in each.tagged for each in self.content.patrons.values()):
            return self.named(["patrons"], tag) or f"any {spaced(tag)}"
        return None

    def is_state(self, name: str) -> bool:
        """Whether a variable is only ever 0 or 1."""
        prefix, _, rest = name.partition(".")
        if prefix in ("target", "corpse"):
            return self.is_state(rest)
        if prefix in ("item", "missile"):
            return rest not in ITEM_FIGURES or rest in ("cursed", "blessed")
        states = ("status", "on", "is", "kin", "using", "resisted", *_ELEMENT_STATES, *_STATES)
        return prefix in states or name in self.content.flag_named

    def state(self, name: str, holds: bool = True) -> tuple[str, Line]:
        """That a variable is not 0, or that it is, as a subject and what is said of it."""
        prefix, _, rest = name.partition(".")

        def said(verb: str, *more: Piece) -> Line:
            return Line(verb if holds else opposite(verb), *more)

        if prefix in ("target", "corpse"):
            subject = self.foe if prefix == "target" else "the dead monster"
            return self.between(subject, self.foe).state(rest, holds)
        if name == "damage":
            return "", Line("damage gets through" if holds else "no damage gets through")
        if name == "resisted":
            return self.foe, said("resists it")
        if name in self.content.flag_named:
            return self.me, Line(self.flag(name, holds))
        if name in _STATES:
            return self.me, said(_STATES[name])
        if prefix in _ELEMENT_STATES:
            return self.me, said(_ELEMENT_STATES[prefix], self.tag(rest, "elements"))
        if prefix == "is" and (patron := self._patron(rest)):
            return self.me, said("serves ", patron)
        if prefix in _TAG_STATES:
            kinds = _TAG_KINDS.get(prefix, ("items",))
            return self.me, said(_TAG_STATES[prefix], self.tag(rest, *kinds))
        match prefix:
            case "status":
                return self.me, said("has the status ", self.tag(rest, "statuses"))
            case "mutation":
                return self.me, said("has ", self.tag(rest, "mutations"))
            case "kin":
                return self.me, said("is of ", spaced(rest), " kin")
            case "slot":
                return self.me, said("fills the ", self.tag(rest, "slots"), " slot")
            case "using":
                return "the act", said("counts as ", self.tag(rest, *_TAG_KINDS["using"]))
            case "item" | "missile" if self.is_state(name):
                return f"the {prefix}", said("counts as ", self.tag(rest, "items"))
        return "", Line(self.owned(name), " is not 0" if holds else " is 0")


_TAG_KINDS: dict[str, tuple[str, ...]] = {
    "is": ("species", "classes", "monsters"),
    "on": ("terrain", "floors"),
    "granted": ("gifts",),
    "using": ("attack_methods", "attack_types", "skills", "spells", "powers", "items"),
}
ANY_KIND = tuple(kind for kind in KINDS if kind not in ("stats", "flags", "lists", "looks"))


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
