"""The exact model of a duel: each side's whole actions, or the reason why there is none."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, repeat

from manyfolk.content.words import Flag, Stat
from manyfolk.dice import FormulaError
from manyfolk.lab.odds.approach import Approach
from manyfolk.lab.odds.chances import all_of, or_nothing
from manyfolk.lab.odds.duel import Duel
from manyfolk.lab.odds.hits import hit_if_tried, hit_of, tried
from manyfolk.lab.odds.race import Action, Bout, Fighter
from manyfolk.lab.odds.relevance import Scene, trigger_matters
from manyfolk.lab.odds.result import MAX_TURNS, Inexact, Odds, Work
from manyfolk.lab.odds.spells import casting_actions
from manyfolk.lab.odds.wounds import Hit, check_states
from manyfolk.rules.blows import CLOSE, Blow, blows, concerns, facing_missile, missile_blow
from manyfolk.rules.clock import TURN, attack_ticks, ticks
from manyfolk.rules.creature import FOREVER
from manyfolk.rules.gathering import EVERYONE
from manyfolk.rules.missiles import launcher_and_missiles

_IN_A_FIGHT = ("turn", "attacked", "was_hit", "hurt", "dying")


def solve(duel: Duel) -> Work[Odds]:
    """Raises `Inexact` if anything but damage could decide the fight."""
    hero, foe = duel.hero, duel.foe
    on_foe, on_hero = Scene(duel, hero, foe), Scene(duel, foe, hero)
    try:
        _check_creature(on_foe)
        _check_creature(on_hero)
        yield
        attack = yield from _foe_action(on_hero)
        melee = yield from _melee(on_foe, on_hero)
        actions = yield from _hero_actions(on_foe, melee)
        approach = Approach(on_hero, melee)
        if duel.apart > 1:
            yield from approach.prepare()
            yield from _check_approach(approach, on_foe, attack, melee)
    except FormulaError as error:
        raise Inexact(str(error)) from None
    coupled = any(hit.couples for hit in attack.hits + melee.hits) or approach.couples
    check_states(hero.max_hp * foe.max_hp if coupled else hero.max_hp + foe.max_hp)
    yield
    first = Fighter(hero.hp, hero.max_hp, actions, hero.sheet[Stat.HP_REGEN])
    second = Fighter(foe.hp, foe.max_hp, repeat(attack), foe.sheet[Stat.HP_REGEN])
    whole = Bout(first, second, coupled, duel.turn)
    for bout in (yield from approach.play(whole)):
        yield from bout.play()
    return Odds(*whole.verdict(), hero.hp, foe.hp, "exact")


def _hero_actions(scene: Scene, melee: Action) -> Work[Iterator[Action]]:
    if scene.duel.power:
        return casting_actions(scene, scene.duel.power, melee)
    shots = (yield from _shots(scene)) if scene.duel.shoots else []
    return chain(shots, repeat(melee))


def _check_approach(approach: Approach, on_foe: Scene, attack: Action, melee: Action) -> Work[None]:
    """The hero's attack must be the same from any distance, and the foe's however they met."""
    near = next((yield from _hero_actions(on_foe, melee)))
    for distance in range(2, on_foe.duel.apart + 1):
        far = next((yield from _hero_actions(replace(on_foe, distance=distance), melee)))
        if not _are_alike(near, far):
            raise Inexact("the hero's attack depends on how far apart they are")
    if approach.resting and not _are_alike(attack, (yield from _foe_action(approach.resting))):
        raise Inexact("it fights differently while it recovers")


def _are_alike(one: Action, other: Action) -> bool:
    def plain(action: Action) -> object:
        return action.ticks, [hit.damage.tolist() for hit in action.hits]

    return plain(one) == plain(other)


def _check_creature(scene: Scene) -> None:
    creature = scene.source
    for status, left in creature.statuses.items():
        if left != FOREVER:
            raise Inexact(f"a status will wear off ({scene.content.statuses[status].name})")
    if not creature.sheet.flags.isdisjoint((Flag.HELPLESS, Flag.AFRAID, Flag.CONFUSED)):
        raise Inexact("one side is in no state to fight")
    if creature.vanishes is not None:
        raise Inexact("it will vanish")
    for moment in _IN_A_FIGHT:
        for source, trigger in creature.sheet.body.triggers.get(moment, ()):
            own = scene if moment in ("attacked", "was_hit") else scene.on_itself()
            concerned = scene.duel.shoots or concerns(trigger, creature.sheet.using)
            if (moment != "attacked" or concerned) and trigger_matters(own, trigger):
                why = f" ({source.name})" * (source not in EVERYONE)
                raise Inexact(f"something more than blows may happen{why}")


def _listed(scene: Scene, passive: bool) -> list[Blow]:
    every = blows(scene.content, scene.source.sheet, scene.target.sheet)
    return [blow for blow in every if (blow.method.delivery == "passive") == passive]


def _hits(scene: Scene, listed: list[Blow], answers: tuple[Hit, ...] = ()) -> Work[tuple[Hit, ...]]:
    """Blows that draw no answer and do not weaken are dealt as one."""
    answer = answers[0].damage if answers and len(answers[0].damage) > 1 else None
    known: dict[int, Hit | None] = {}
    for blow in listed:
        yield
        if id(blow) not in known:  # a weapon's strikes are all one blow
            is_close = blow.method.delivery in CLOSE and blow.method.shape == "touch"
            known[id(blow)] = yield from hit_of(scene, blow, answer if is_close else None)
    hits = tuple(filter(None, (known[id(blow)] for blow in listed)))
    if len(hits) < 2 or any(hit.couples for hit in hits):
        return hits
    return (Hit(all_of(hit.damage for hit in hits)),)


def _foe_action(scene: Scene) -> Work[Action]:
    sheet, listed = scene.source.sheet, _listed(scene, passive=False)
    if sheet[Stat.PACE] <= 0:
        for blow in (each for each in listed if each.method.on_death):
            tried(scene, blow)
        return Action(MAX_TURNS * TURN)
    hits = yield from _hits(scene, listed)
    if astray := max(0, min(100, sheet[Stat.ERRATIC])) / 100:
        if any(hit.couples for hit in hits):
            raise Inexact("it moves erratically")
        hits = tuple(Hit(or_nothing(1 - astray, hit.damage)) for hit in hits)
    # A turn in which it makes no blow takes the ordinary time.
    hurried = attack_ticks(sheet) != ticks(sheet, 10)
    if hurried and (astray or all(tried(scene, blow) < 1 for blow in listed)):
        raise Inexact("its turns differ in length")
    return Action(attack_ticks(sheet), hits)


def _melee(scene: Scene, on_hero: Scene) -> Work[Action]:
    if not scene.never(scene.content.rulebook.combat.stab_chance):
        raise Inexact("the hero may stab it")
    answers = yield from _hits(on_hero, _listed(on_hero, passive=True))
    if any(each.couples for each in answers):
        raise Inexact("its answer to a blow weakens as it does")
    yield
    if any(tried(scene, blow) for blow in _listed(scene, passive=True)):
        raise Inexact("the hero answers blows")
    hits = yield from _hits(scene, _listed(scene, passive=False), answers)
    return Action(attack_ticks(scene.source.sheet), hits)


def _shots(scene: Scene) -> Work[list[Action]]:
    """Everything for the launcher, and then everything that can be thrown."""
    content, hero = scene.content, scene.source.clone()
    actions: list[Action] = []
    if hero.burden:
        raise Inexact("the hero's load lightens with each shot")
    while True:
        launcher, stacks = launcher_and_missiles(content, hero)
        if not stacks:
            return actions
        hero.items.remove(stack := stacks[0])
        if content.items[stack.kind].shatters:
            raise Inexact("the missile shatters")
        facing = facing_missile(content, hero.sheet, stack, launcher)
        if scene.distance > max(1, content.rulebook.combat.throw_range.value(facing)):
            raise Inexact("the missile may fall short")
        blow = missile_blow(content, facing, scene.target.sheet, stack)
        hits = ((yield from hit_if_tried(scene, blow, 1)),)
        actions += [Action(attack_ticks(facing), hits)] * min(stack.count, 10 * MAX_TURNS)
