"""The bot's will: a list of wishes, best first, of which the game grants the first that it can."""

from collections import Counter
from collections.abc import Iterator

from manyfolk.content.words import Stat
from manyfolk.dice import Stream
from manyfolk.game import commands, events
from manyfolk.game.commands import Command
from manyfolk.game.events import HERO, SOMETHING, Event, ItemLook
from manyfolk.game.grid import DIRECTIONS, Cell, distance, square
from manyfolk.game.view import Sighting, View
from manyfolk.lab.bot import shopping, upkeep
from manyfolk.lab.bot.ground import Ground
from manyfolk.lab.bot.mind import Mind
from manyfolk.lab.bot.tactics import FAR_LEAP, FLIGHTS, Fight, clear_head, heal, leap
from manyfolk.lab.bot.wardrobe import Wardrobe

_FLOOR_TURNS = 2000  # after which it makes for the stairs, explored or not
_WAITS = 6  # turns for which it lets a foe come to it
_CHASE = 25  # turns spent on a foe without wounding it further
_BERTH = 4  # how far it keeps from a sleeper that it could not beat
_STURDY = 25  # the hit points at which it risks a trapped lock
_PECKISH = 3500  # the satiation at which corpses are worth a walk


class Player:
    def __init__(self, view: View, stream: Stream) -> None:
        self.view, self.hero, self.stream = view, view.hero, stream
        self.mind = Mind(view)
        self.wardrobe = Wardrobe(self.mind)
        self.ground = Ground(view)
        self.grounds = {view.depth: self.ground}
        self.shopper: shopping.Shopper | None = None
        self.shopped_at = 0
        """The deepest floor reached at the last visit to the town."""
        self.stripped = False
        """Whether something that it wore has been taken since then."""
        self.studied: object = None
        self.futile: Counter[int] = Counter()
        self.lowest_hp: dict[int, int] = {}
        self.haunted = 0
        """For how many more commands to look for an unseen attacker."""

    def notice(self, news: list[Event]) -> None:
        self.haunted = max(0, self.haunted - 1)
        for event in news:
            if isinstance(event, events.Arrived):
                self._arrive(event)
            elif isinstance(event, events.Struck | events.Missed):
                self._sense_attacker(event)
            elif isinstance(event, events.ItemEvent) and event.action in ("stolen", "destroyed"):
                self.stripped |= event.item.worn

    def _arrive(self, arrival: events.Arrived) -> None:
        if arrival.first_time or arrival.depth not in self.grounds:
            self.grounds[arrival.depth] = Ground(self.view)
        self.grounds[arrival.depth].arrive_from(self.ground)
        self.ground = self.grounds[arrival.depth]

    def _sense_attacker(self, blow: events.Struck | events.Missed) -> None:
        """What strikes unseen is beside the hero, unless the way that it strikes says otherwise."""
        methods = self.mind.content.attack_methods
        if (blow.attacker, blow.defender) != (SOMETHING, HERO):
            return
        if isinstance(blow, events.Struck) and methods[blow.method].delivery == "ranged":
            self.ground.flee([])
        else:
            self.haunted = 2

    def wishes(self) -> Iterator[Command]:
        view, mind = self.view, self.mind
        mind.refresh()
        self.ground.survey()
        yield from upkeep.emergencies(mind)
        threats = view.threats()
        felt = [each.cell for each in threats if not each.who.kind]
        if self.view.turn - self.ground.arrived > 2 * _FLOOR_TURNS:
            self.ground.shunned.clear()
        if foes := [foe for foe in threats if self._is_worth_trying(foe)]:
            yield from self._fight(foes)
        elif felt or self.haunted or self.hero.hold:
            yield from self._grope(felt)
        elif view.turn < self.ground.pursued_until:
            yield from self._get_away()
        if not threats:
            yield from self._look_after_hero()
            yield from self._hunt()
            yield from self._gather()
            yield from self._press_on() if view.depth else self._visit_town()
        elif not (foes or felt):
            self.ground.shun(threats[0].cell)
        yield from self.ground.march()
        yield from self._blunder()

    # --- Foes ---

    def _is_worth_trying(self, foe: Sighting) -> bool:
        beside = distance(foe.cell, self.hero.cell) == 1
        return bool(foe.who.kind) and self.futile[foe.creature.id] < _CHASE * (1 + 2 * beside)

    def _fight(self, foes: list[Sighting]) -> Iterator[Command]:
        first = foes[0].creature
        for foe in (each.creature for each in foes):
            if foe.hp < self.lowest_hp.get(foe.id, foe.max_hp):
                self.lowest_hp[foe.id] = foe.hp
                self.futile[foe.id] = self.futile[first.id] = 0
        self.futile[first.id] += 1
        yield from Fight(self.mind, self.ground, foes).wishes(self.futile[first.id] < _WAITS)

    def _get_away(self) -> Iterator[Command]:
        """A short leap buys only a moment, which is better spent on anything but a rest."""
        hero, ground = self.hero, self.ground
        if ground.flights < FLIGHTS and hero.hp < 0.7 * hero.max_hp:
            yield from ground.take_stairs()
        yield from clear_head(self.mind, options := self.mind.powers() + self.mind.items())
        if hero.hp < 2 * self.mind.pain + hero.max_hp / 5 and self.mind.pain > hero.max_hp / 20:
            yield from leap(options, 1)
        if hero.hp < hero.max_hp / 2:
            yield from heal(self.mind, options, hero.max_hp / 10)
        way = ground.way_to_stairs(cell for foe in ground.pursuers for cell in square(foe, 2))
        if way and hero.hp < 0.7 * hero.max_hp:
            yield ground.step(way[0])
        yield from ground.march()

    def _hunt(self) -> Iterator[Command]:
        """Sleepers are experience, and are best met while they sleep."""
        for foe in filter(self._is_worth_trying, self.view.foes()):
            fight = Fight(self.mind, self.ground, [foe])
            is_goal = foe.creature.monster == self.mind.content.rulebook.world.goal
            if is_goal or (foe.creature.asleep and fight.is_worth_picking):
                yield from self._fight([foe])
            elif fight.cost > self.hero.hp and self.mind.measure(foe.creature).suffered:
                self.ground.looted.update(square(foe.cell, _BERTH))
                if fight.cost > self.hero.max_hp:
                    self.ground.shun(foe.cell)

    def _grope(self, felt: list[Cell]) -> Iterator[Command]:
        """Something unseen is attacking. A step at it is a blow, so try where it could be."""
        hero, squares = self.hero, self.ground.squares()
        options = self.mind.powers() + self.mind.items()
        if hero.hp < 0.25 * hero.max_hp + 2 * self.mind.pain:
            yield from self.ground.take_stairs()
            yield from leap(options, FAR_LEAP)
            yield from heal(self.mind, options, self.mind.pain)
            yield from leap(options, 1)
        if hero.hp < 0.8 * hero.max_hp:
            yield from clear_head(self.mind, options)
        ways = [way for way in DIRECTIONS if squares[hero.cell + way.step]]
        yield from map(self.ground.step, felt)
        yield commands.Move(self.stream.choice(ways or DIRECTIONS))

    # --- Peace ---

    def _look_after_hero(self) -> Iterator[Command]:
        hero = self.hero
        books = sum(bool(self.mind.content.items[each.kind].spells) for each in hero.items)
        state = hero.level, hero.raises, len(hero.spells), books
        if self.studied != state and not hero.sheet[Stat.ERRATIC]:
            self.studied = state
            yield from upkeep.grow(self.mind)
        yield from upkeep.eat(self.mind)
        yield from upkeep.mend(self.mind)
        yield from self.wardrobe.sort_pack()

    def _gather(self) -> Iterator[Command]:
        view, here, looted = self.view, self.hero.cell, self.ground.looted
        piles = {cell: pile for cell, pile in view.piles().items() if cell not in looted}
        for cell in sorted(piles, key=lambda each: (distance(each, here), each)):
            for at, item in enumerate(piles[cell]):
                if not self._tempts(item):
                    continue
                if cell != here:
                    self.ground.errands[cell] += 1
                    yield from [commands.Travel(cell)] * (self.ground.errands[cell] < _WAITS)
                elif item.monster or self._is_opened_in_place(item):
                    ready = (v.verb for v in view.verbs(at) if not (v.refusal or v.unwise))
                    yield from (commands.Use(at, verb) for verb in ready)
                elif (item.kind, cell) not in self.ground.taken:
                    self.ground.taken.add((item.kind, cell))
                    yield commands.PickUp(at)
            looted.add(cell)

    def _tempts(self, item: ItemLook) -> bool:
        if item.monster:
            return self.hero.satiation < _PECKISH or self.hero.rot > 3
        if self._is_opened_in_place(item) and self.hero.hp < _STURDY:
            return False
        return not self.hero.burden and self.wardrobe.wants(item)

    def _is_opened_in_place(self, item: ItemLook) -> bool:
        return bool(item.kind) and any(m.does.improves for m in self.mind.uses(item.kind or ""))

    def _press_on(self) -> Iterator[Command]:
        view, ground, deepest = self.view, self.ground, self.view.state.deepest
        self.shopper = None
        if (deepest > self.shopped_at + 1 or self.stripped) and shopping.is_trip_due(
            self.mind, self.stripped
        ):
            self.shopped_at, self.stripped = deepest, False
            yield from shopping.recall(self.mind)
        overdue = view.turn - ground.arrived > _FLOOR_TURNS or self.hero.hunger < 2
        if ground.shunned or ground.fades:
            return
        if not (overdue or ground.explored or ground.flights > 1):
            yield commands.Explore()
            ground.explored = not self.hero.statuses
        yield commands.Stairs()

    def _visit_town(self) -> Iterator[Command]:
        self.shopped_at = deepest = self.view.state.deepest
        if self.shopper is None:
            doors = self.ground.find(lambda kind: kind.shop)
            self.shopper = shopping.Shopper(self.mind, self.wardrobe, doors)
        yield from self.shopper.wishes()
        if self.hero.statuses and deepest > 1:
            yield from [commands.Wait()] * (min(self.hero.statuses.values()) > 0)
        if deepest > 1:
            yield from shopping.recall(self.mind)
        yield commands.Stairs()

    def _blunder(self) -> Iterator[Command]:
        """With nowhere left to go, wander and search."""
        if self.stream.percent(30):
            yield commands.Travel(self.stream.choice(self.ground.find(lambda kind: not kind.solid)))
        if self.stream.percent(40):
            yield commands.Move(self.stream.choice(DIRECTIONS))
        yield commands.Wait()
