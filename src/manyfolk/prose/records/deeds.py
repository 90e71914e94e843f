"""What one effect does, in a line: without its conditions, and without the effects inside it."""

from manyfolk.content import effects as e
from manyfolk.content.words import ATTRIBUTES
from manyfolk.dice import Formula
from manyfolk.dice.tree import Node
from manyfolk.prose.document import Line, Piece, all_of, joined
from manyfolk.prose.records.formulas import (
    always,
    amount,
    condition,
    counted,
    figure,
    how_often,
    never,
    whenever,
)
from manyfolk.prose.records.voice import Voice

_POOLS = {
    "food": "satiation", "level": "level", "max_hp": "maximum hit points",
    "max_mana": "maximum mana", "time": "tenths of a turn", "order": "scrambled attributes",
    "attribute": "a random attribute", "attributes": "every attribute",
}  # fmt: skip
_TELEPORTS = {
    "random": "teleports up to {} squares", "aim": "teleports to a chosen square within {}",
    "source": "pulls to the source's side", "away": "pushes back by up to {}",
    "up": "sends up a floor", "down": "sends down a floor",
    "anew": "makes this floor afresh",
    "recall": "recalls between the town and the deepest floor reached",
}  # fmt: skip
_SWAYS = {
    "ally": "turns a monster into an ally", "peaceful": "makes a monster peaceful",
    "hostile": "makes a monster hostile", "asleep": "puts a monster to sleep",
}  # fmt: skip
_GENOCIDES = {
    "kind": "wipes out a named kind of monster for good",
    "glyph": "wipes out for good every monster that shares a named glyph",
    "floor": "clears this floor of a named kind of monster",
    "reverse": "brings {} of a named kind of monster",
}
_PICKS = {
    "chosen": "a chosen item", "used": "the item in use", "equipped": "a random equipped item",
    "carried": "a random carried item", "all_equipped": "every equipped item",
    "all_carried": "every carried item", "underfoot": "the items underfoot",
}  # fmt: skip
_ACTIONS = {"identify": "identifies", "bless": "blesses"}


def deed(voice: Voice, effect: e.Effect) -> Line:
    def some(formula: Formula) -> Line:
        return figure(voice, formula)

    match effect:
        case e.Damage():
            kind = effect.type and Line(voice.link("elements", effect.type), " ")
            soaked = ", less armour" * effect.soaked
            return Line("deals ", some(effect.amount), " ", kind, "damage", soaked)
        case e.Heal():
            return Line("heals ", counted(voice, effect.amount, "hit point"))
        case e.Gain() if effect.what.startswith("attribute") or effect.what in ATTRIBUTES:
            return Line("raises ", _pool(voice, effect.what), " by ", amount(voice, effect.amount))
        case e.Gain():
            return Line("gives ", some(effect.amount), " ", _pool(voice, effect.what))
        case e.Drain():
            notes = " for good" * effect.permanent + ", even if sustained" * effect.despite_sustain
            return Line("drains ", _pool(voice, effect.what), " by ", some(effect.amount), notes)
        case e.Restore():
            partly = "amount" in effect.model_fields_set and Line(", up to ", some(effect.amount))
            lost = "lost " if effect.what in ("max_hp", "experience") else None
            return Line("restores ", lost, _pool(voice, effect.what), partly or None)
        case e.Scramble():
            lasting = effect.permanent
            return Line("swaps two attributes for good" if lasting else "scrambles the attributes")
        case e.Kill():
            cause = effect.cause and f" ({effect.cause})"
            return Line("removes without a trace" if effect.vanish else "kills outright", cause)
        case e.SetStatus():
            status = voice.link("statuses", effect.status)
            return Line(status, _lasting(voice, effect.turns, ", until it is ended"))
        case e.Hold():
            status = voice.link("statuses", effect.status)
            return Line(
                "seizes the victim: ", status, _lasting(voice, effect.turns, " while adjacent")
            )
        case e.Cure():
            cured = all_of(voice.tag(tag, "statuses") for tag in effect.tags)
            if effect.turns:
                return Line("takes ", counted(voice, effect.turns, "turn"), " off ", cured)
            return Line("ends ", cured)
        case e.Mutate():
            which = effect.tag and voice.named(["mutations"], effect.tag)
            any_one = joined(("a random", effect.tag and voice.tag(effect.tag), "mutation"), " ")
            return Line("takes" if effect.remove else "gives", " a level of ", which or any_one)
        case e.Grant():
            any_one = Line("a random ", voice.tag(effect.tag), " gift")
            gift = voice.named(["gifts"], effect.tag) or any_one
            return Line("takes away " if effect.remove else "grants ", gift)
        case e.Convey():
            return Line("may grant one of the gifts that the monster conveys")
        case e.Worship() if effect.patron:
            return Line("enters the service of ", voice.link("patrons", effect.patron))
        case e.Worship():
            return Line("renounces any patron")
        case e.Teleport():
            return _filled(_TELEPORTS[effect.to], some(effect.range))
        case e.Transform():
            into = voice.link("monsters", effect.into) if effect.into else "another kind"
            return Line("turns a monster into ", into)
        case e.Sway():
            return Line(_SWAYS[effect.to])
        case e.Noise():
            return Line("wakes monsters within ", counted(voice, effect.radius, "square"))
        case e.Genocide():
            return _filled(_GENOCIDES[effect.mode], some(effect.count))
        case e.Project():
            return _projection(voice, effect)
        case e.Summon():
            return _summons(voice, effect)
        case e.AlterItem():
            return _alteration(voice, effect)
        case e.Detect():
            return _detection(voice, effect)
        case e.AlterTerrain():
            return _landscaping(voice, effect)
        case e.CreateItem():
            return _creation(voice, effect)
    return Line("nothing happens" if isinstance(effect, e.Say) else effect.do.replace("_", " "))


def _projection(voice: Voice, effect: e.Project) -> Line:
    kind = voice.link("elements", effect.type) if effect.type else None
    shape = {"sight": "a wave over all in sight", "touch": "a direct strike"}.get(effect.shape)
    harmless = effect.type and voice.content.elements[effect.type].taken.constant == 0
    size = figure(voice, effect.amount)
    size = Line("strength ", size) if harmless else Line(size, " damage")
    round_ = effect.shape in ("ball", "burst")
    return joined((
        Line(shape or f"a {effect.shape}", kind and Line(" of ", kind)),
        None if never(voice, effect.amount) else size,
        Line("radius ", figure(voice, effect.radius)) if round_ else None,
        Line("range ", figure(voice, effect.range)) if "range" in effect.model_fields_set else None,
        None if never(voice, effect.beam) else Line("a beam ", how_often(voice, effect.beam)),
        Line("accuracy ", figure(voice, effect.accuracy)) if effect.accuracy else None,
        "in each of the eight directions" * effect.around,
        None if never(voice, effect.scatter)
        else Line("up to ", counted(voice, effect.scatter, "square"), " astray"),
    ))  # fmt: skip


def _summons(voice: Voice, effect: e.Summon) -> Line:
    count = figure(voice, effect.count)
    if effect.monster:
        who = Line(count, " ", voice.link("monsters", effect.monster))
    elif effect.twin:
        who = Line(count, " more of its kind")
    else:
        who = Line(counted(voice, effect.count, "monster"), _where(voice, effect.among))
    side = Line("allied ", whenever(voice, effect.friendly) or "with the source")
    return joined((
        Line("summons ", who, _lasting(voice, effect.turns)),
        "hostile" if never(voice, effect.friendly) else side,
        None if never(voice, effect.deeper)
        else Line("from ", counted(voice, effect.deeper, "floor"), " deeper"),
        "each from a corpse in sight" * effect.from_corpse,
    ))  # fmt: skip


def _detection(voice: Voice, effect: e.Detect) -> Line:
    squares = counted(voice, effect.radius, "square")
    if effect.what == "forget":
        return Line("wipes the map beyond ", squares, _share(voice, effect.share))
    what = "the health of monsters" if effect.what == "health" else effect.what
    only = voice.tags(effect.tags, "terrain", "items")
    return Line(
        "detects ", what, only and Line(" (", only, ")"), _where(voice, effect.among),
        " within ", squares, _share(voice, effect.share),
    )  # fmt: skip


def _landscaping(voice: Voice, effect: e.AlterTerrain) -> Line:
    what = voice.tags(effect.tags, "terrain") or "the ground"
    into = effect.into and Line("turns ", what, " into ", voice.link("terrain", effect.into))
    light = None if effect.light is None else Line("lights " if effect.light else "darkens ", what)
    near = not never(voice, effect.radius)
    reach = Line(" within ", counted(voice, effect.radius, "square")) if near else None
    return Line(all_of((into, light)), reach, _share(voice, effect.share))


def _alteration(voice: Voice, effect: e.AlterItem) -> Line:
    added = all_of((
        Line(figure(voice, effect.plus), " enchantment") if effect.plus else None,
        counted(voice, effect.charges, "charge") if effect.charges else None,
    ))  # fmt: skip
    changes = all_of((
        effect.action and _ACTIONS.get(effect.action, f"{effect.action}s"),
        added and Line("adds ", added, " to"),
        effect.quality and Line("puts ", voice.link("qualities", effect.quality), " on"),
    ))  # fmt: skip
    only = voice.tags(effect.tags, "items")
    harmed = not never(voice, effect.artifacts)
    return Line(
        changes or "picks", " ", _PICKS[effect.pick], only and Line(" (", only, ")"),
        _where(voice, effect.among),
        Line("; artifacts too, ", how_often(voice, effect.artifacts)) if harmed else None,
    )  # fmt: skip


def _creation(voice: Voice, effect: e.CreateItem) -> Line:
    only = voice.tags(effect.tags, "items")
    what = Line(counted(voice, effect.count, "random item"), only and Line(" (", only, ")"))
    if effect.item:
        what = Line(figure(voice, effect.count), " ", voice.link("items", effect.item))
    words: dict[Node, str] = {0: "", 1: "good", 2: "excellent"}
    return joined((
        Line("makes ", what),
        words.get(voice.node(effect.luck), Line("luck ", figure(voice, effect.luck))),
        Line("enchanted to ", figure(voice, effect.plus)) if effect.plus else None,
        effect.quality and voice.link("qualities", effect.quality),
        Line("already ", counted(voice, effect.age, "turn"), " old") if effect.age else None,
        "into the pack" * effect.carried,
    ))  # fmt: skip


def _lasting(voice: Voice, turns: Formula | None, otherwise: str = "") -> Line:
    return Line(" for ", counted(voice, turns, "turn")) if turns else Line(otherwise)


def _pool(voice: Voice, what: str) -> Piece:
    return voice.stat(what) if what in ATTRIBUTES else _POOLS.get(what, what)


def _filled(template: str, value: Piece) -> Line:
    before, gap, after = template.partition("{}")
    return Line(before, value if gap else None, after)


def _where(voice: Voice, among: Formula, subject: str = "it") -> Line:
    if always(voice, among):
        return Line()
    me = "the source" if voice.me == subject else voice.me
    return Line(" (only if ", condition(voice.between(me, subject), among), ")")


def _share(voice: Voice, share: Formula) -> Line:
    return (
        Line() if voice.node(share) == 100 else Line(", on ", figure(voice, share), "% of squares")
    )
