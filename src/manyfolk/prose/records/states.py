"""Variables in sentences: what is so of a creature, and whose a quantity is."""

from manyfolk.content.variables import EFFECT
from manyfolk.prose.document import Line, Piece
from manyfolk.prose.records.voice import ELEMENT_STATES, STATES, Voice, opposite, owning, spaced

# These belong to the moment rather than to a creature.
_UNOWNED = (*EFFECT, "depth", "turn", "rank", "roll", "luck", "dice", "sides", "total", "cost")
_TAG_STATES = {
    "wearing": "has equipped ",
    "on": "is on ",
    "granted": "has the gift ",
    "carrying": "carries ",
    "is": "is ",
}
_TAG_KINDS: dict[str, tuple[str, ...]] = {
    "is": ("species", "classes", "monsters"),
    "on": ("terrain", "floors"),
    "granted": ("gifts",),
    "using": ("attack_methods", "attack_types", "skills", "spells", "powers", "items"),
}


def state(voice: Voice, name: str, holds: bool = True) -> tuple[str, Line]:
    """That a variable is not 0, or that it is, as a subject and what is said of it."""
    prefix, _, rest = name.partition(".")

    def said(verb: str, *more: Piece) -> Line:
        return Line(verb if holds else opposite(verb), *more)

    if prefix in ("target", "corpse"):
        subject = voice.foe if prefix == "target" else "the dead monster"
        return state(voice.between(subject, voice.foe), rest, holds)
    if name == "damage":
        return "", Line("damage gets through" if holds else "no damage gets through")
    if name == "resisted":
        return voice.foe, said("resists it")
    if name in voice.content.flag_named:
        return voice.me, Line(voice.flag(name, holds))
    if name in STATES:
        return voice.me, said(STATES[name])
    if prefix in ELEMENT_STATES:
        return voice.me, said(ELEMENT_STATES[prefix], voice.tag(rest, "elements"))
    if prefix == "is" and (patron := _patron(voice, rest)):
        return voice.me, said("serves ", patron)
    if prefix in _TAG_STATES:
        kinds = _TAG_KINDS.get(prefix, ("items",))
        return voice.me, said(_TAG_STATES[prefix], voice.tag(rest, *kinds))
    match prefix:
        case "status":
            return voice.me, said("has the status ", voice.tag(rest, "statuses"))
        case "mutation":
            return voice.me, said("has ", voice.tag(rest, "mutations"))
        case "kin":
            return voice.me, said("is of ", spaced(rest), " kin")
        case "slot":
            return voice.me, said("fills the ", voice.tag(rest, "slots"), " slot")
        case "using":
            return "the act", said("counts as ", voice.tag(rest, *_TAG_KINDS["using"]))
        case "item" | "missile" if voice.is_state(name):
            return f"the {prefix}", said("counts as ", voice.tag(rest, "items"))
    return "", Line(owned(voice, name), " is not 0" if holds else " is 0")


def _patron(voice: Voice, tag: str) -> Piece:
    """The patron or the sort of patron that a tag means, if it does mean one."""
    if voice.named(("species", "classes"), tag):
        return None
    if any(tag in each.tagged for each in voice.content.patrons.values()):
        return voice.named(["patrons"], tag) or f"any {spaced(tag)}"
    return None


def owned(voice: Voice, name: str) -> Line:
    """A variable as the subject of a sentence."""
    prefix = name.partition(".")[0]
    if prefix in ("target", "corpse", "item", "missile") or name in voice.nouns:
        return voice.noun(name)
    return Line("the " if name in _UNOWNED else owning(voice.me), voice.noun(name))
