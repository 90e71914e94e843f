"""A sentence for each event."""

from manyfolk.content import Content
from manyfolk.game import events as ev
from manyfolk.game.events import HERO, Who
from manyfolk.prose.grammar import (
    a,
    a_cause,
    a_monster,
    bare_name,
    capitalised,
    death,
    fill,
    item_name,
    the,
)

_STOPPED = {
    "explored": "You have explored all that you can reach.",
    "partly_explored": "A foe bars the way.",
    "rested": "You feel rested.",
    "cannot_heal": "You have rested, but your wounds will not heal by themselves.",
    "tired": "You pause.",
}
_HAPPENED = {
    "spotted": "You see {a}.",
    "woke": "{who} wakes up.",
    "saved": "{who} shrug[s] off its effect.",
    "teleported": "{who} [are suddenly elsewhere|blinks away].",
    "pushed": "{who} [are|is] thrown back.",
    "appeared": "{a} appears.",
    "vanished": "{who} vanishes.",
    "swapped": "You change places with {who}.",
    "grew": "{who} looks more seasoned.",
    "ally": "{who} takes your side.",
    "peaceful": "{who} calms down.",
    "hostile": "{who} turns on you!",
    "asleep": "{who} falls asleep.",
    "scrambled": "Your body and mind are shuffled!",
    "memorised": "You memorise a spell.",
}
_ITEMS = {
    "seen": "You see here {item}.",
    "picked_up": "You now have {item}{letter}.",
    "dropped": "You drop {item}.",
    "equipped": "You equip {item}{letter}.",
    "removed": "You put away {item}{letter}.",
    "bought": "You buy {item} for {gold} gold.",
    "sold": "You sell {item} for {gold} gold.",
    "made": "You get {item}{letter}.",
    "identified": "You recognise {item}{letter}.",
    "improved": "Your {bare} gleam{s} for a moment.",
    "damaged": "Your {bare} {is} the worse for it.",
    "cursed": "A black aura settles on your {bare}.",
    "uncursed": "A curse lifts from your {bare}.",
    "destroyed": "{item} {is} destroyed!",
    "stolen": "You are robbed of {item}!",
    "aged": "Your {bare} {is} going off.",
    "perished": "Your {bare} {is} past keeping, and gone.",
    "recharged": "Your {bare} {is} ready again.",
    "sank": "{item} sink{s} out of reach.",
}
_OUTSIDE_THE_PACK = {"picked_up": "You pick up {item}.", "made": "{item} {is} at your feet."}
_TERRAIN = {
    "opened": "You open the {thing}.",
    "cleared": "You clear away the {name}.",
    "closed": "You shut the {thing}.",
    "found": "You find {a}.",
    "entered": "There is {a} here.",
}
_POOLS = {
    "hp": ("{who} regain[s] {n} hit point{s}.", ""),
    "mana": ("You regain {n} mana.", "You lose {n} mana."),
    "gold": ("{who} gain[s] {n} gold.", "{who} lose[s] {n} gold."),
    "piety": ("Your patron thinks better of you.", "Your patron thinks less of you."),
    "experience": ("You gain {n} experience.", "You lose {n} experience."),
    "max_hp": ("Your body is {n} hit point{s} sounder.", "You waste away by {n} hit point{s}."),
    "max_mana": ("Your mana deepens by {n}.", "You give up {n} mana for good."),
}
_ACQUIRED = {
    "mutations": ("You mutate: {name}.", "A mutation fades: {name}."),
    "gifts": ("You gain a gift: {name}.", "You lose a gift: {name}."),
    "powers": ("You have a new power: {name}.", ""),
    "spells": ("You learn {name}.", ""),
    "patrons": ("You now serve {name}.", "You abandon {name}."),
}
_MOTIONS = {
    "bolt": "flies",
    "beam": "lances out",
    "ball": "bursts",
    "burst": "spreads",
    "cone": "fans out",
}
_DETECTED = {"monsters": "creature", "health": "creature", "items": "item"}
_ALIGNMENTS = {1: "Lawful", 0: "Neutral", -1: "Chaotic"}
_BAD_FOR_HERO = ("damaged", "cursed", "destroyed")


def describe(content: Content, event: ev.Event) -> str:
    """Plain text, without markup."""
    return (
        _fighting(content, event)
        or _changes(content, event)
        or _things(content, event)
        or _narration(content, event)
    )


def tone(content: Content, event: ev.Event) -> str:
    """How the news is for the hero: `plain`, `good`, `bad`, `danger`, or `faint` for little."""
    match event:
        case ev.Said() | ev.Became():
            return event.tone
        case ev.Struck(defender=who) | ev.Hurt(who) if who == HERO:
            return "bad"
        case ev.StatusChanged(who, status, True) if who == HERO:
            return content.statuses[status].tone
        case ev.LevelChanged(gained=good) | ev.Acquired(gained=good):
            return "good" if good else "bad"
        case ev.Changed(who, _, amount) if who == HERO:
            return "good" if amount > 0 else "bad"
        case ev.Died(who):
            return "bad" if who.ally else "good"
        case ev.SkillRose() | ev.VariantShown():
            return "good"
        case ev.ItemEvent("stolen"):
            return "danger"
        case ev.ItemEvent(action) if action in _BAD_FOR_HERO:
            return "bad"
        case ev.GameOver(outcome):
            return "good" if outcome == "won" else "danger"
        case ev.Missed() | ev.Refused() | ev.Projected():
            return "faint"
    return "plain"


def _fighting(content: Content, event: ev.Event) -> str:
    match event:
        case ev.Struck():
            return _blow(content, event)
        case ev.Missed(attacker, defender, blocked):
            template = "{b} block[s] {a}." if blocked else "{a} miss[es] {b}."
            return fill(content, template, a=attacker, b=defender)
        case ev.Hurt(who, damage, element, resisted):
            word = "from" if damage else "by"
            cause = f" {word} {content.elements[element].name}" if element else ""
            template = (
                f"{{who}} take[s] {damage} damage{{cause}}."
                if damage
                else "{who} [are|is] unharmed{cause}."
            )
            text = fill(content, template, who=who, cause=cause)
            return text[:-1] + ", resisted." if resisted and damage else text
        case ev.Projected(_, element, _, shape):
            of = f" of {content.elements[element].name}" if element else ""
            return f"A {shape}{of} {_MOTIONS[shape]}." if of or shape != "bolt" else "It flies."
        case ev.Died(who, killer, experience):
            template = "You kill {who}" if killer == HERO else "{who} dies"
            return fill(content, template, who=who) + (f" (+{experience})." if experience else ".")
    return ""


def _blow(content: Content, event: ev.Struck) -> str:
    verb = content.attack_methods[event.method].verb
    template = f"{{a}} {'stab[s]' if event.stab else verb} {{b}}"
    names: dict[str, Who | str] = {"a": event.attacker, "b": event.defender}
    if event.missile:
        template, names["what"] = "{a's} {what} hits {b}", bare_name(content, event.missile)
    elif event.technique:
        template, names["what"] = "{a's} {what} hits {b}", event.technique
    ending = {None: ".", 0: " but do[es] no harm."}.get(event.damage, f" for {event.damage}.")
    if event.damage and event.element:
        ending = f" for {event.damage} ({{element}})."
        names["element"] = content.elements[event.element].name
    if "what" in names:
        ending = ending.replace("do[es]", "does")
    return (
        fill(content, template, **names)
        + fill(content, "{a}|" + ending, **names).rpartition("|")[2]
    )


def _changes(content: Content, event: ev.Event) -> str:
    match event:
        case ev.StatusChanged(who, status_id, on):
            status = content.statuses[status_id]
            usual = (
                "{target} [are|is] now: {name}." if on else "{target} [are|is] no longer: {name}."
            )
            template = (status.start_text if on else status.end_text) or usual
            return fill(content, template, target=who, source=who, name=status.name)
        case ev.Became(label):
            return f"You are now {label[:1].lower()}{label[1:]}."
        case ev.Changed(who, what, amount):
            name = content.stat_named[what].name if what not in _POOLS else ""
            up, down = _POOLS.get(what, ("Your {name} rises by {n}.", "Your {name} falls by {n}."))
            n, s = str(abs(amount)), "s" * (abs(amount) != 1)
            return fill(content, up if amount > 0 else down, who=who, n=n, s=s, name=name)
        case ev.LevelChanged(level, gained):
            return f"You reach level {level}!" if gained else f"You fall to level {level}."
        case ev.SkillRose(skill, level):
            return f"Your {content.skills[skill].name} skill rises to {level}."
        case ev.Acquired(kind, full_id, gained):
            record = content.power(full_id) if kind == "powers" else content.of_kind(kind)[full_id]
            own = vars(record).get("gain_text") if gained else None
            return fill(content, own or _ACQUIRED[kind][not gained], target=HERO, name=record.name)
        case ev.VariantShown(species, variant):
            return f"Your true nature shows: {content.species[species].variants[variant].name}."
        case ev.Transformed(who, into):
            new = a_monster(content, into)
            alike = who.kind and a_monster(content, who.kind) == new
            template = "{who} changes shape." if alike else "{who} turns into {new}."
            return fill(content, template, who=who, new=new)
    return ""


def _things(content: Content, event: ev.Event) -> str:
    match event:
        case ev.ItemEvent(action, item, gold):
            many = item.count > 1
            words = {
                "item": item_name(content, item),
                "bare": bare_name(content, item),
                "letter": f" ({item.letter})" if item.letter else "",
                "is": "are" if many else "is",
                "s": "" if many else "s",
                "gold": str(gold),
            }
            unpacked = None if item.letter else _OUTSIDE_THE_PACK.get(action)
            return fill(content, unpacked or _ITEMS[action], **words)
        case ev.Used(verb, item, terrain, failed):
            thing = item_name(content, item) if item else content.terrain[terrain or ""].name
            doing = verb.replace("_", " ") + (f" {thing}" if item else f" at the {thing}")
            return f"You try to {doing}, but nothing comes of it." if failed else f"You {doing}."
        case ev.TerrainEvent():
            return _terrain(content, event)
        case ev.Invoked(power, failed):
            name = content.power(power).name
            doing = f"cast {name}" if power in content.spells else f"use your power: {name}"
            return f"You fail to {doing}." if failed else f"You {doing}."
        case ev.Detected(what, count):
            if what in _DETECTED:
                return f"You sense {count or 'no'} {_DETECTED[what]}{'s' * (count != 1)}."
            return "You sense your surroundings." if count else "You sense nothing of the kind."
    return ""


def _terrain(content: Content, event: ev.TerrainEvent) -> str:
    """What opens and shuts is called by the words that its two states share."""
    terrain = content.terrain[event.terrain]
    other = content.terrain[terrain.opens_to or terrain.closes_to or terrain.id].name.split()
    thing = " ".join(word for word in terrain.name.split() if word in other)
    template = _TERRAIN["cleared" if event.action == "opened" and not thing else event.action]
    name = terrain.name
    return fill(content, template, name=name, thing=thing or name, a=a(name))


def _narration(content: Content, event: ev.Event) -> str:
    match event:
        case ev.Refused(why):
            return why
        case ev.Stopped(why):
            return _STOPPED[why]
        case ev.Said(text, _, source, target, item):
            thing = bare_name(content, item) if item else "it"
            return fill(content, text, source=source, target=target, item=thing)
        case ev.Happened(who, what):
            some = a_monster(content, who.kind) if who.kind else the(content, who)
            return fill(content, _HAPPENED[what], who=who, a=some)
        case ev.WipedOut(monster):
            return f"Never again will there be {a_monster(content, monster)}."
        case ev.Arrived(depth, plan, alignment, first_time):
            floor = content.floors[plan]
            where = f"Floor {depth}: {floor.name}." if depth else capitalised(f"{floor.name}.")
            drawn = "" if alignment is None else f"{_ALIGNMENTS[alignment]} creatures gather here."
            return " ".join(filter(None, (where, floor.arrival_text * first_time, drawn)))
        case ev.Daybreak(day):
            return "The sun rises." if day else "Night falls."
        case ev.GameOver(outcome, cause):
            return {
                "won": f"You have slain {a_cause(content, cause)}, and won!",
                "died": capitalised(f"You die. {death(content, cause)}."),
                "retired": "You give up the quest.",
            }[outcome]
    raise TypeError(f"no sentence for {event!r}")
