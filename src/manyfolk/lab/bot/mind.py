"""The hero's means and the measure of each foe, worked out once and kept while they hold."""

from collections import Counter
from collections.abc import Hashable
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from manyfolk.content.effects import Effects
from manyfolk.content.words import Stat
from manyfolk.game import commands
from manyfolk.game.context import Context
from manyfolk.game.events import ItemLook
from manyfolk.game.view import View
from manyfolk.lab.bot.appraisal import backlash, burst, damage_a_turn, dooms, sparring_partner
from manyfolk.lab.foresight import Prospect, foresee, roughly
from manyfolk.rules.casting import Terms, free_slot, terms
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item
from manyfolk.rules.sheet import fold

_HOPELESS = 0.45  # a chance of success
_PECKISH = 1500  # the satiation at which food is judged
_AFAR = 4  # the distance at which a foe's ranged attacks are judged


@dataclass(eq=False)
class Means:
    """One use of a kind of item, or one power."""

    id: str
    effects: Effects
    context: Context
    reliability: float
    does: Prospect
    """Against a typical foe."""
    verb: str = ""
    terms: Terms | None = None
    spends: bool = False
    """Whether using it leaves one fewer."""


Option = tuple[Means, commands.Use | commands.Cast]


class Measure(NamedTuple):
    """Mean damage a turn between the hero and one foe."""

    dealt: float
    suffered: float
    suffered_afar: float
    backlash: float
    burst: float
    dooms: bool


def _likeness(foe: Creature) -> Hashable:
    """Not its sheet, whose identity depends on what this process has played before."""
    return foe.monster, foe.level, foe.ground, *foe.statuses, *foe.gifts


class Mind:
    def __init__(self, view: View) -> None:
        self.view, self.content, self.hero = view, view.content, view.hero
        self._age: Hashable = None
        self._state: Hashable = None
        self._uses: dict[str, list[Means]] = {}
        self._powers: list[Option] | None = None
        self._measures: dict[Hashable, Measure] = {}
        self._damage: dict[Hashable, float] = {}
        self._boons: dict[tuple[str, int], float] = {}
        self.tries: Counter[str] = Counter()
        """How often each means has been used for a status that did not come."""
        self.pain = 0.0
        """The damage of late, by the turn. It tells of what cannot be seen or foreseen."""
        self._last = self.hero.hp, view.turn
        self.refresh()

    def refresh(self) -> None:
        """Forget whatever has gone out of date. Small changes, as of a skill, can wait."""
        hero, deepest = self.hero, self.view.state.deepest
        (hp, turn), self._last = self._last, (hero.hp, self.view.turn)
        if (passed := self.view.turn - turn) or hero.hp < hp:
            self.pain = self.pain / 2 ** min(9, passed or 1) + max(0, hp - hero.hp) / 2
        if self._age != (age := (hero.level, deepest)):
            self._age, self._uses, self._damage = age, {}, {}
            self.tries.clear()
            self._needy = hero.clone()
            self._needy.satiation, self._needy.hunger = _PECKISH, 1
            self.partner = sparring_partner(self.content, max(1, deepest))
        worn = (each.kind for each in hero.worn)
        state = age, len(hero.spells), *hero.sheet.body.powers, *hero.statuses, *worn
        if self._state != state:
            self._state, self._powers, self._measures = state, None, {}

    # --- What could be used ---

    def _context(self) -> Context:
        """Things are judged by what they would do for the hero in need."""
        return self.view.effects_of(commands.Wait())[1].but(source=self._needy, target=self._needy)

    def uses(self, kind_id: str) -> list[Means]:
        """The sensible uses of a kind of item."""
        if kind_id not in self._uses:
            kind, found = self.content.items[kind_id], []
            for verb, use in kind.uses.items():
                scope = self._context().with_item(Item(kind_id), frozenset({verb}))
                banned = scope.facing and self.hero.sheet.body.banned_by(scope.facing.using)
                if banned or use.unwise.value(scope):
                    continue
                scope.power = use.power.value(scope)
                does = foresee(use.effects, scope, self.partner)
                chance = 1 - roughly(use.failure, scope) / 100
                spends = use.consumes and not kind.recharge
                if chance > _HOPELESS and not does.ruins:
                    found.append(
                        Means(kind_id, use.effects, scope, chance, does, verb, None, spends)
                    )
            self._uses[kind_id] = found
        return self._uses[kind_id]

    def power(self, offer: Terms) -> Means:
        record = offer.record
        if record.id not in self._uses:
            scope = self._context().but(facing=offer.sheet, power=offer.power)
            does = foresee(record.effects, scope, self.partner)
            self._uses[record.id] = [Means(record.id, record.effects, scope, 1, does)]
        means = self._uses[record.id][0]
        means.terms, means.reliability = offer, 1 - offer.failure / 100
        return means

    def known_powers(self) -> list[Option]:
        if self._powers is None:
            every = map(self.power, self.view.powers())
            self._powers = [(m, commands.Cast(m.id)) for m in every if not m.does.ruins]
        return self._powers

    def powers(self) -> list[Option]:
        """Those that are likely to work and can be paid for."""
        return [each for each in self.known_powers() if self._can_afford(each[0])]

    def _can_afford(self, means: Means) -> bool:
        hero, offer = self.hero, means.terms
        if not offer or means.reliability < _HOPELESS or means.does.hurts > hero.hp / 6:
            return False
        if offer.casting.pays == "slot":
            return free_slot(self.content, hero, offer) is not None
        by_blood = offer.casting.pays == "mana_or_hp" and not hero.sheet[Stat.MAX_MANA] > offer.cost
        return hero.mana >= offer.cost or (by_blood and hero.hp > 10 * offer.cost)

    def items(self, pack: list[ItemLook] | None = None) -> list[Option]:
        return [
            (means, commands.Use(item.letter, means.verb))
            for item in pack or self.view.pack()
            if item.kind and item.charges != 0 and not item.monster
            for means in self.uses(item.kind)
            if not means.does.hurts
        ]

    # --- How a fight would go ---

    def measure(self, foe: Creature) -> Measure:
        if (key := _likeness(foe)) not in self._measures:
            content, hero = self.content, self.hero
            self._measures[key] = Measure(
                damage_a_turn(content, hero, foe, 1),
                damage_a_turn(content, foe, hero, 1),
                damage_a_turn(content, foe, hero, _AFAR),
                backlash(content, foe, hero),
                burst(content, foe, hero),
                dooms(content, foe, hero),
            )
        return self._measures[key]

    def damage(self, means: Means, foe: Creature) -> float:
        """Allowing for failure."""
        if not means.does.reach:
            return 0
        if (key := (means.id, _likeness(foe))) not in self._damage:
            self._damage[key] = foresee(means.effects, means.context, foe).damage
        return self._damage[key] * means.reliability

    def twin(self) -> Creature:
        """A copy of the hero to try things on, with no statuses and only what is worn."""
        twin = copy(self.hero)
        twin.statuses, twin.items = {}, [copy(each) for each in twin.worn]
        return twin

    def strength(self, twin: Creature) -> float:
        """One number for how well the hero would fight, if changed into this copy."""
        content, foe = self.content, self.partner
        sheet = twin.sheet = fold(content, twin)
        twin.hp = twin.max_hp = sheet[Stat.MAX_HP]
        by_hand, by_spell = damage_a_turn(content, twin, foe, 1), self._firepower(twin)
        dealt = 0.1 + max(by_hand, by_spell) + 0.3 * min(by_hand, by_spell)
        # Not all harm can be dodged or soaked.
        suffered = damage_a_turn(content, foe, twin, 1) + 0.2 + foe.level / 4
        guarded = sum(1 - min(1.5, each.mean) for each in sheet.body.protections.values())
        extras = 1 + 0.08 * guarded + 0.03 * len(sheet.flags) + 0.1 * sheet[Stat.LIGHT]
        spoilt = sum(tone in ("bad", "danger") for tone in sheet.body.labels.values())
        upkeep = (40 + sheet[Stat.FOOD_PER_TURN]) * max(1, sheet[Stat.MOVEMENT_DELAY]) ** 0.5
        return float(dealt / suffered * twin.hp * extras * 0.7**spoilt / upkeep)

    def _firepower(self, twin: Creature) -> float:
        """The damage a turn of the best attack spell, scaled down if mana soon runs out."""
        attacks = [m for m, _ in self.known_powers() if m.does.damage and m.id in twin.spells]
        if not attacks:
            return 0
        best = max(attacks, key=lambda means: means.does.damage * means.reliability)
        offer = terms(self.content, twin, self.content.power(best.id))
        casts = (
            5 if offer.casting.pays == "slot" else twin.sheet[Stat.MAX_MANA] / max(1, offer.cost)
        )
        speed = twin.sheet[Stat.PACE] / max(1, self.hero.sheet[Stat.PACE])
        return best.does.damage * (1 - offer.failure / 100) * casts / (casts + 3) * speed

    def boon(self, status: str) -> float:
        """How many times stronger a status would make the hero."""
        if (key := (status, self.hero.level // 8)) not in self._boons:
            plain, blessed = self.twin(), self.twin()
            blessed.statuses = {status: 10}
            record = self.content.statuses[status]
            good = record.tone == "good" and not roughly(record.unless, self._context())
            self._boons[key] = self.strength(blessed) / self.strength(plain) if good else 0
        return self._boons[key]
