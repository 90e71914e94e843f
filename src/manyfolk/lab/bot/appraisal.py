"""How hard creatures hit each other, from the same blows that the game rolls."""

from manyfolk.content import Content, remembered
from manyfolk.content import effects as e
from manyfolk.content.words import Stat
from manyfolk.dice import Overlay
from manyfolk.lab.foresight import roughly
from manyfolk.rules.blows import attack_type, blows
from manyfolk.rules.clock import TURN, attack_ticks
from manyfolk.rules.creature import Creature
from manyfolk.rules.needs import unfolded
from manyfolk.rules.scopes import Live
from manyfolk.rules.spawning import spawn_weights, specimen


def damage_a_turn(content: Content, attacker: Creature, defender: Creature, apart: int) -> float:
    if attacker.sheet[Stat.PACE] <= 0:
        return 0
    scope, total = Overlay(Live(attacker, target=defender), {"distance": apart}), 0.0
    last, mean = None, 0.0
    for blow in blows(content, attacker.sheet, defender.sheet):
        method = blow.method
        if apart in blow.reach and method.delivery != "passive":
            if blow is not last:
                chance = roughly(blow.tried, scope) * roughly(blow.hit, scope) / 10_000
                chance *= (1 - roughly(blow.block, scope) / 100) * (not method.on_death)
                mean = chance * sum(f.share * roughly(f.damage, scope) for f in blow.forms)
            last, total = blow, total + mean
    return total * TURN / attack_ticks(attacker.sheet)


def backlash(content: Content, foe: Creature, hero: Creature) -> float:
    """The damage that each blow on a foe brings back. What is worse than damage counts as death."""
    scope, total = Overlay(Live(foe, target=hero), {"distance": 1}), 0.0
    for blow in blows(content, foe.sheet, hero.sheet):
        if blow.method.delivery == "passive" and blow.attack:
            chance = roughly(blow.tried, scope) / 100
            sinister = attack_type(content, blow.attack.type).damage.constant == 0
            dire = sinister and not damage_a_turn(content, foe, hero, 1)
            dire |= is_doom(content, blow.forms[0].type.effects)
            total += chance * (hero.max_hp if dire else roughly(blow.forms[0].damage, scope))
    return total


def burst(content: Content, foe: Creature, hero: Creature) -> float:
    """The damage that a foe does by dying."""
    last = (blow for blow in blows(content, foe.sheet, hero.sheet) if blow.method.on_death)
    return sum(roughly(blow.forms[0].damage, Live(foe, target=hero)) for blow in last)


@remembered
def is_doom(content: Content, riders: e.Effects) -> bool:
    """Whether these effects can start a count to death."""
    given = (each for each in unfolded(content, riders) if isinstance(each, e.SetStatus))
    return any(content.statuses[each.status].is_fatal for each in given)


def dooms(content: Content, foe: Creature, hero: Creature) -> bool:
    forms = (form for blow in blows(content, foe.sheet, hero.sheet) for form in blow.forms)
    return any(is_doom(content, form.type.effects) for form in forms)


@remembered
def sparring_partner(content: Content, depth: int) -> Creature:
    """A monster of this depth that only hits, and is middling at it. It is never changed."""
    kinds = [*spawn_weights(content, depth, depth * 3 // 2 + 2, None)] or content.monsters.values()
    plain = [kind for kind in kinds if kind.attacks and not any(a.type for a in kind.attacks)]
    ranked = sorted(plain or kinds, key=lambda kind: (kind.level - kind.ac, kind.id))
    partner = specimen(content, ranked[len(ranked) * 2 // 3])
    partner.hp = partner.max_hp = 5 + 8 * partner.level
    return partner
