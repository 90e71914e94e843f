"""What to do with foes in view."""

from collections.abc import Iterator
from dataclasses import replace

from manyfolk.content.words import Flag, Stat
from manyfolk.game import commands
from manyfolk.game.commands import Command
from manyfolk.game.grid import DIRECTION_OF, distance
from manyfolk.game.view import Sighting
from manyfolk.lab.bot.ground import Ground
from manyfolk.lab.bot.mind import Means, Mind, Option
from manyfolk.rules.clock import step_ticks
from manyfolk.rules.creature import Creature

# What a fight is expected to cost, as a share of the hit points left.
_TRIFLING, _SERIOUS, _HARD = 0.06, 0.25, 0.55
_MARGIN = 2.5  # turns of mean damage that the hero keeps in hand
_CROWD = 5  # foes beyond these are not reckoned with
FLIGHTS = 4  # from one floor
_MUDDLED = frozenset((Flag.CONFUSED, Flag.BLIND, Flag.AFRAID))
FAR_LEAP = 20
GOOD_BOON = 1.12


class Fight:
    """One turn's reckoning."""

    def __init__(self, mind: Mind, ground: Ground, foes: list[Sighting]) -> None:
        self.mind, self.ground, self.view, self.hero = mind, ground, mind.view, mind.hero
        self.foes = [each.creature for each in foes[:_CROWD]]
        self.powers = mind.powers()
        self.cost = self.incoming = turns = 0.0
        for foe in self.foes:
            measure = mind.measure(foe)
            best = self._best_damage(foe)
            turns += (own := 0.5 + foe.hp / max(0.1, best))
            if best == measure.dealt:
                self.cost += measure.backlash * self.hero.sheet[Stat.STRIKES] * own * 0.7
            self.cost += (measure.suffered + measure.dooms * self.hero.hp / 4) * turns
            self.cost += measure.suffered_afar * (self._apart(foe) - 1) / 2
            near = self._apart(foe) <= 2
            self.incoming += max(measure.suffered * near, measure.suffered_afar)
        surprise = max(0, mind.pain - 1.3 * self.incoming)
        self.incoming, self.cost = self.incoming + surprise, self.cost + surprise * (turns + 2)
        self.risk = self.cost / self.hero.hp

    def _apart(self, foe: Creature) -> int:
        return distance(foe.cell, self.hero.cell)

    def _by_hand(self, foe: Creature) -> float:
        measure, sheet = self.mind.measure(foe), self.hero.sheet
        punished = 2 * (measure.backlash * sheet[Stat.STRIKES] + measure.burst) > self.hero.hp
        return 0 if punished or Flag.AFRAID in sheet.flags else measure.dealt

    def _best_damage(self, foe: Creature) -> float:
        best = by_hand = self._by_hand(foe)
        for means, _ in self.powers:
            if (damage := self.mind.damage(means, foe)) > best:
                lasts = min(1, damage * self._casts(means) / foe.hp)
                best = max(best, lasts * damage + (1 - lasts) * by_hand)
        return best

    def _casts(self, means: Means) -> float:
        """How many more times it could be used, roughly."""
        offer = means.terms
        if offer is None or offer.casting.pays == "slot":
            return 3
        return max(1, self.hero.mana / max(0.5, offer.cost))

    @property
    def is_worth_picking(self) -> bool:
        foe = self.foes[0]
        measure = self.mind.measure(foe)
        tainted = measure.dooms or (measure.suffered == 0 and not self._by_hand(foe))
        return self.risk < _HARD and self._best_damage(foe) > foe.hp / 20 and not tainted

    def wishes(self, may_wait: bool) -> Iterator[Command]:
        hero = self.hero
        margin = (_MARGIN + (self.risk > 1)) * self.incoming + 0.12 * hero.max_hp
        desperate = hero.hp < min(0.7 * hero.max_hp, margin)
        options = self.powers + (self.mind.items() if desperate or self.risk > _HARD else [])
        outmatched = (
            self.risk > 0.6 if desperate else self.risk > 1.3 and not self._is_last_battle()
        )
        flees = outmatched and self.ground.flights < FLIGHTS
        if desperate and self._is_last_battle():
            yield from heal(self.mind, options, 1.2 * self.incoming)
        if flees:
            yield from self.ground.take_stairs()
        if self.risk > _SERIOUS and hero.hp > 1.5 * self.incoming:
            yield from clear_head(self.mind, options)
        if desperate:
            yield from self._survive(options)
        if flees:
            yield from self._run()
        if self.risk > _SERIOUS:
            yield from self._prepare(options)
        yield from self._shoot(options)
        if self._is_better_left() and not self.foes[0].asleep:
            self.ground.shun(self.foes[0].cell)
            yield from self.ground.march(insist=False)
        if may_wait and self._apart(self.foes[0]) > 1:
            yield from self._take_position()
        yield from self._close_in()

    def _is_last_battle(self) -> bool:
        return any(foe.monster == self.mind.content.rulebook.world.goal for foe in self.foes)

    def _run(self) -> Iterator[Command]:
        """Make for the stairs, if that would cost less than staying."""
        hero, ground = self.hero, self.ground
        if hero.sheet[Stat.ERRATIC] or hero.hold:
            return
        way = ground.way_to_stairs(each.cell for each in self.view.foes())
        if way and Flag.HELD not in hero.sheet.flags:
            toll = sum(self._toll(foe, len(way)) for foe in self.foes)
            ahead = any(distance(foe.cell, way[-1]) < len(way) - 1 for foe in self.foes)
            if toll < 0.4 * hero.hp and not ahead:
                yield ground.step(way[0])

    def _toll(self, foe: Creature, steps: int) -> float:
        """The damage that a foe would do to a hero who ran so far."""
        measure = self.mind.measure(foe)
        haste = 1 - step_ticks(foe.sheet) / step_ticks(self.hero.sheet)
        gained = max(0, steps * haste - self._apart(foe) + 1.5)
        return gained * measure.suffered + min(steps, 10) * measure.suffered_afar * 0.7

    def _survive(self, options: list[Option]) -> Iterator[Command]:
        hero = self.hero
        if self.risk < 0.3 and hero.hp > 1.5 * self.incoming:
            return
        best = max((_healing(means) for means, _ in options), default=0)
        if self.cost > hero.hp + 3 * best:
            yield from self._escape(options, FAR_LEAP)
        yield from heal(self.mind, options, 1.2 * self.incoming)
        if self.risk > 0.6:
            yield from self._escape(options, 1 if self._apart(self.foes[0]) == 1 else FAR_LEAP)
            yield from heal(self.mind, options, 0.8 * self.incoming)

    def _escape(self, options: list[Option], how_far: int) -> Iterator[Command]:
        yield from leap(options, FAR_LEAP)
        for command in leap(options, how_far):
            self.ground.flee([foe.cell for foe in self.foes])
            yield command

    def _prepare(self, options: list[Option]) -> Iterator[Command]:
        hero, statuses = self.hero, self.mind.content.statuses
        boosted = sum(statuses[key].tone == "good" for key in hero.statuses)
        room = boosted < 1 + 2 * (self.risk > _HARD) + 3 * self._is_last_battle()
        drained = hero.mana < hero.sheet[Stat.MAX_MANA] / 6 and hero.spells
        for means, command in options:
            does = means.does
            if not hero.statuses.keys().isdisjoint(does.statuses):
                self.mind.tries[means.id] = 0
            elif room and self.mind.tries[means.id] < 3 and any(map(self._helps, does.statuses)):
                self.mind.tries[means.id] += 1
                yield command
            if does.summons and sum(each.creature.ally for each in self.view.monsters()) < 2:
                yield command
            if does.mana and means.spends and drained:
                yield command

    def _helps(self, status: str) -> bool:
        hangover = self.mind.content.statuses[status].expires
        return self.mind.boon(status) > GOOD_BOON and (self.risk > _HARD or not hangover)

    def _shoot(self, options: list[Option]) -> Iterator[Command]:
        attacks = [each for each in options if each[0].does.reach]
        if not attacks and not self.view.next_shot():
            return
        foe = next((each for each in self.foes if self.view.is_clear_shot(each.cell)), None)
        if foe is None:
            return
        apart, by_hand = self._apart(foe), self._by_hand(foe)
        thrift = 0.3 if self.risk > _HARD else 3
        scored = []
        for means, command in attacks:
            damage = min(self.mind.damage(means, foe), foe.hp * means.reliability)
            to_beat = min(by_hand, foe.hp) * (1.2 if apart == 1 else 0.5)
            if apart <= means.does.reach and damage > to_beat:
                scored.append((damage / (1 + thrift / self._casts(means) + means.spends), command))
        if self.mind.measure(foe).suffered * foe.hp >= _TRIFLING * self.hero.hp * by_hand:
            for _, command in sorted(scored, key=lambda pair: -pair[0]):
                yield replace(command, aim=foe.cell)
            if 1 < apart <= 6 or not by_hand:
                yield commands.Fire(foe.cell)

    def _is_better_left(self) -> bool:
        """A foe that is slow, or keeps to the depths, can be walked away from."""
        foe, hero, statuses = self.foes[0], self.hero, self.mind.content.statuses
        measure, home = self.mind.measure(foe), self.view.terrain(foe.cell)
        warned = measure.dooms and any(statuses[key].tone == "danger" for key in hero.statuses)
        lurks = bool(home and home.passable)
        outpaced = step_ticks(foe.sheet) > 1.2 * step_ticks(hero.sheet) or lurks
        threat = warned or not self._by_hand(foe) or self.risk > (_SERIOUS if lurks else 1)
        dying = foe.hp < 1.5 * self._best_damage(foe)
        return outpaced and threat and not dying and not hero.hold and not self._is_last_battle()

    def _take_position(self) -> Iterator[Command]:
        """Meet a crowd in a corridor, and let a foe take the last step."""
        first = self.foes[0]
        if first.asleep or self.risk < _TRIFLING:
            return
        if len(self.foes) > 1 and self.risk > _SERIOUS:
            way = self.ground.way_to_nook([foe.cell for foe in self.foes])
            if way is not None:
                yield self.ground.step(way[0]) if way else commands.Wait()
        measure = self.mind.measure(first)
        if self._apart(first) == 2 and measure.suffered_afar < measure.suffered / 2:
            yield commands.Wait()

    def _close_in(self) -> Iterator[Command]:
        def urgency(foe: Creature) -> float:
            return (self.mind.measure(foe).suffered + 0.1) * self._by_hand(foe) / foe.hp

        beside = [foe for foe in self.foes if self._apart(foe) == 1]
        if beside:
            yield commands.Attack(DIRECTION_OF[max(beside, key=urgency).cell - self.hero.cell])
        elif way := self.view.route(self.foes[0].cell):
            yield self.ground.step(way[0])
        else:
            yield commands.Fight()


def clear_head(mind: Mind, options: list[Option]) -> Iterator[Command]:
    """A hero who cannot walk straight, or see, can neither fight nor read."""
    for status in map(mind.content.statuses.__getitem__, mind.hero.statuses):
        if any(_MUDDLED.intersection(trait.flags) for trait in status.traits.values()):
            cures = [each for each in options if each[0].does.cures & status.tagged]
            yield from (c for _, c in sorted(cures, key=lambda each: each[0].does.healing))


def heal(mind: Mind, options: list[Option], at_least: float) -> Iterator[Command]:
    """The cure that gives most, and of those that give enough, the least wasteful."""
    missing = mind.hero.max_hp - mind.hero.hp
    cures = [each for each in options if _healing(each[0]) > at_least and not each[0].does.reach]
    cures.sort(key=lambda each: (-min(missing, _healing(each[0])), each[0].does.healing))
    yield from (replace(command, aim=mind.hero.cell) for _, command in cures)


def leap(options: list[Option], at_least: float) -> Iterator[Command]:
    leaps = [each for each in options if each[0].does.leap >= at_least]
    leaps.sort(key=lambda each: (each[0].does.leap < FAR_LEAP, -each[0].reliability))
    yield from (command for _, command in leaps)


def _healing(means: Means) -> float:
    return means.does.healing * means.reliability
