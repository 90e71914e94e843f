"""The bot's mind: a list of wishes, best first, of which the game grants the first that it can."""

from collections.abc import Iterator

from manyfolk.dice import Stream
from manyfolk.game import commands
from manyfolk.game.commands import Command
from manyfolk.game.events import ItemLook
from manyfolk.game.grid import CELLS, DIRECTION_OF, DIRECTIONS, Cell, distance
from manyfolk.game.view import Sighting, View
from manyfolk.lab.bot import tactics, upkeep
from manyfolk.lab.bot.appraisal import is_untouchable

_FLOOR_TURNS = 2500  # after which it makes for the stairs, explored or not
_CHASE = 60  # steps after a foe that it cannot come to grips with


class Player:
    def __init__(self, view: View, stream: Stream) -> None:
        self.view, self.stream = view, stream
        self.depth, self.arrived = -1, 0
        self.visited: set[Cell] = set()
        self.chased: dict[int, int] = {}
        self.sorted_for: object = None
        self.hp = view.hero.hp

    def wishes(self) -> Iterator[Command]:
        view, hero = self.view, self.view.hero
        if self.depth != view.depth:
            self.depth, self.arrived, self.visited = view.depth, view.turn, set()
        hurt, self.hp = hero.hp < self.hp, hero.hp
        yield from upkeep.emergencies(view)
        if threats := view.threats():
            yield from self._engage(threats)
        else:
            if hurt and not hero.statuses and view.depth:
                yield from self._lash_out()
            yield from upkeep.grow(view)
            yield from upkeep.eat(view)
            yield from upkeep.mend(view)
            yield from self._tidy()
            yield from self._gather()
            yield from self._hunt()
            yield from self._press_on()
        yield from self._blunder()

    def _engage(self, foes: list[Sighting]) -> Iterator[Command]:
        view, nearest = self.view, foes[0]
        apart = distance(nearest.cell, view.hero.cell)
        self.chased[nearest.who.id] = tries = self.chased.get(nearest.who.id, 0) + (apart > 1)
        if tries > _CHASE and apart > 1:
            yield from self._walk_to_stairs()
        yield from tactics.fight(view, foes)

    def _lash_out(self) -> Iterator[Command]:
        """Something unseen is biting. Moving at it would attack it; so try each way in turn."""
        view = self.view
        if not view.foes():
            ways = [
                d
                for d in DIRECTIONS
                if (t := view.terrain(view.hero.cell + d.step)) and not t.solid
            ]
            yield from (commands.Move(way) for way in self.stream.shuffled(ways)[:1])

    def _tidy(self) -> Iterator[Command]:
        view = self.view
        state = tuple(view.pack()), view.hero.level, view.hero.hp == view.hero.max_hp, view.depth
        if state != self.sorted_for:
            self.sorted_for = state
            yield from upkeep.sort_pack(view)

    def _gather(self) -> Iterator[Command]:
        """Look over what lies about, and the shops."""
        view, hero = self.view, self.view.hero
        if hero.cell not in self.visited:
            yield from upkeep.shop(view)
            yield from self._pick_over()
            self.visited.add(hero.cell)
        wanted = [cell for cell, pile in view.piles().items() if any(map(self._tempts, pile))]
        if not view.depth and hero.gold:
            wanted += [c for c in range(CELLS) if (terrain := view.terrain(c)) and terrain.shop]
        for cell in sorted(set(wanted) - self.visited, key=lambda c: (distance(c, hero.cell), c)):
            yield commands.Travel(cell)
            self.visited.add(cell)

    def _tempts(self, item: ItemLook) -> bool:
        view = self.view
        kind = view.content.items.get(item.kind or "")
        if item.monster:
            return view.hero.hunger <= upkeep.HUNGRY or view.hero.satiation < 3500
        return kind is None or bool(kind.slot or kind.spells or kind.uses)

    def _pick_over(self) -> Iterator[Command]:
        view = self.view
        for at, item in enumerate(view.items_at(view.hero.cell)):
            kind = view.content.items.get(item.kind or "")
            if item.monster:
                ready = [v for v in view.verbs(at) if not (v.refusal or v.unwise)]
                yield from (commands.Use(at, verb.verb) for verb in ready if self._tempts(item))
            elif kind and kind.slot:
                promising = kind.artifact or item.qualities
                wearable = not view.why_not_toggle(at)
                if wearable and (promising or upkeep.is_upgrade(view, view.sheet_if_toggled(at))):
                    yield commands.PickUp(at)
            elif not view.hero.burden and (kind is None or upkeep.is_useful(view, item)):
                yield commands.PickUp(at)

    def _hunt(self) -> Iterator[Command]:
        """Sleepers are experience, and are best met while they sleep."""
        view = self.view
        for foe in view.foes()[:1]:
            if foe.creature.asleep and not is_untouchable(view.content, foe.creature):
                self.chased[foe.who.id] = tries = self.chased.get(foe.who.id, 0) + 1
                if tries < _CHASE:
                    yield commands.Fight()

    def _press_on(self) -> Iterator[Command]:
        view = self.view
        hurried = not view.depth or view.turn - self.arrived > _FLOOR_TURNS or not view.hero.hunger
        if hurried:
            yield commands.Stairs()
        yield commands.Explore()
        yield commands.Stairs()
        if view.foes():
            yield from tactics.fight(view, view.foes())
        known = [
            cell for cell in range(CELLS) if (ground := view.terrain(cell)) and not ground.solid
        ]
        yield commands.Travel(self.stream.choice(known))

    def _walk_to_stairs(self) -> Iterator[Command]:
        view, here = self.view, self.view.hero.cell
        stairs = [
            c for c in range(CELLS) if (ground := view.terrain(c)) and ground.stairs == "down"
        ]
        if here in stairs:
            yield commands.Stairs()
        for way in filter(None, map(view.route, stairs)):
            yield commands.Move(DIRECTION_OF[way[0] - here])

    def _blunder(self) -> Iterator[Command]:
        if self.stream.percent(70):
            yield commands.Move(self.stream.choice(DIRECTIONS))
        yield commands.Wait()
