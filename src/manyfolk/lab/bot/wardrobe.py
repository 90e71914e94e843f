"""What is worth wearing and carrying."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from manyfolk.content.words import Stat
from manyfolk.game import commands
from manyfolk.game.commands import Command
from manyfolk.game.events import ItemLook
from manyfolk.lab.bot.mind import Means, Mind
from manyfolk.lab.bot.tactics import GOOD_BOON
from manyfolk.rules import gear
from manyfolk.rules.items import Item

_BETTER = 1.02
_WEAPON_FIRST = 4  # how far the weapon is enchanted ahead of the rest
_SPARE_SLOTS = 5


class Wardrobe:
    def __init__(self, mind: Mind) -> None:
        self.mind, self.view, self.content, self.hero = mind, mind.view, mind.content, mind.hero
        self._judged: object = None
        self._gains: dict[object, tuple[float, str | None]] = {}
        self._present = 0.0
        self._donned: Counter[tuple[str, int]] = Counter()
        self._sorted: object = None
        self._reviewed: set[object] = set()

    def _strength(self, on: Item | None = None, off: str | None = None) -> float:
        twin = self.mind.twin()
        twin.items = [each for each in twin.items if each.letter != off]
        if on:
            twin.items.append(on)
            gear.wear(self.content, twin, on)
        return self.mind.strength(twin)

    def _as_dressed(self) -> float:
        if self._judged != (now := (self.hero.sheet, self.mind.partner)):
            self._judged, self._present = now, self._strength()
        return self._present

    def gain(self, look: ItemLook) -> tuple[float, str | None]:
        """How many times stronger it would make the hero, and the letter that should make way."""
        hero, kind = self.hero, self.content.items[look.kind or ""]
        # What is not known to be plain may turn out to be enchanted.
        plus = self.view.depth // 10 if look.plus is None else look.plus
        if (
            key := (kind.id, plus, look.qualities, hero.level // 4, *self._in_slot(kind.slot))
        ) not in self._gains:
            item = Item(kind.id, 1, plus, 0, list(look.qualities))
            self._gains[key] = self._try_on(item)
        return (0, None) if (look.blessing or 0) < 0 else self._gains[key]

    def _in_slot(self, slot: str | None) -> Iterator[object]:
        """What a verdict on something for this slot depends on most."""
        rules = self.content.rulebook.items
        hands = rules.weapon_slot, rules.shield_slot
        for each in self.hero.worn:
            if self.content.items[each.kind].slot in (hands if slot in hands else (slot,)):
                yield each.kind, each.plus, each.letter

    def _try_on(self, item: Item) -> tuple[float, str | None]:
        content, kind = self.content, self.content.items[item.kind]
        if not kind.slot or gear.why_not_wear(content, self.hero, item):
            return 0, None
        there = gear.in_slot(content, self.hero, kind.slot)
        if kind.fires:
            return 1.05 * (not there), None
        rivals = [each.letter for each in there if each.blessing >= 0]
        if 1 < content.slots[kind.slot].count == len(there):
            return max((self._strength(item, off) / self._as_dressed(), off) for off in rivals)
        return self._strength(item) / self._as_dressed(), None

    def wants(self, item: ItemLook) -> bool:
        if item.kind is None:
            return True
        hero, kind = self.hero, self.content.items[item.kind]
        if kind.spells:
            if any(each.kind == kind.id and each.letter != item.letter for each in hero.items):
                return False
            unlearnt = (self.content.spells[s] for s in kind.spells if s not in hero.spells)
            return any(hero.sheet.body.studies & spell.tagged for spell in unlearnt)
        if kind.slot:
            return self.gain(item)[0] > _BETTER or self._is_only_tool(item)
        if item.charges == 0 and not kind.recharge:
            return False
        if not kind.uses:
            return any(self.content.items[each.kind].fires in kind.tagged for each in hero.worn)
        return any(map(self._is_of_use, self.mind.uses(kind.id)))

    def _is_of_use(self, means: Means) -> bool:
        does, hero = means.does, self.hero
        return bool(
            does.damage > self.mind.measure(self.mind.partner).dealt
            or (does.food and hero.sheet[Stat.FOOD_PER_TURN])
            or (does.mana and hero.spells)
            or any((does.healing, does.leap, does.cures, does.restores, does.alters))
            or any((does.summons, does.recalls, does.improves))
            or any(self.mind.boon(each) > GOOD_BOON for each in does.statuses)
        )

    def _is_only_tool(self, item: ItemLook) -> bool:
        """Whether some use asks for such a thing to be carried, as butchering does."""
        items, read = self.content.items, self.content.variables_read
        kind = items[item.kind or ""]
        asked = {tag for tag in kind.tagged if f"carrying.{tag}" in read}
        others = (each for each in self.hero.items if each.letter != item.letter)
        return (
            bool(asked)
            and kind.weight < 200
            and not any(asked & items[o.kind].tagged for o in others)
        )

    def sort_pack(self) -> Iterator[Command]:
        """Wear what is better, try what is unknown, use up what improves, and drop the rest."""
        hero, pack = self.hero, self.view.pack()
        rested = hero.hp > 0.8 * hero.max_hp and bool(self.view.depth)
        if self._sorted == (state := (pack, hero.level, rested)):
            return
        self._sorted = state
        spare = [item for item in pack if not (item.worn or item.monster)]
        yield from self._improve(pack)
        for item in spare:
            if item.kind is None and rested:
                yield commands.Equip(item.letter)
                yield commands.Use(item.letter)
            elif item.kind and self.content.items[item.kind].slot:
                gain, rival = self.gain(item)
                # Two near equals may each look better from inside the other.
                if gain > _BETTER and self._donned[item.kind, hero.level] < 2:
                    self._donned[item.kind, hero.level] += not rival
                    yield commands.Drop(rival) if rival else commands.Equip(item.letter)
        yield from (commands.Drop(item.letter) for item in spare if not self.wants(item))
        yield from self._shed(pack)
        if hero.burden or len(pack) > self.content.rulebook.items.pack_size - _SPARE_SLOTS:
            for item in sorted((each for each in pack if not each.worn), key=self._worth_by_weight):
                yield commands.Drop(item.letter, (item.count + 1) // 2)

    def _shed(self, pack: list[ItemLook]) -> Iterator[Command]:
        """Take off what was only tried on, or has been outgrown."""
        for item in pack:
            key = item.kind, min(0, item.plus or 0), self.hero.level // 12
            if item.worn and key not in self._reviewed and not self.hero.statuses:
                self._reviewed.add(key)
                if self._strength(off=item.letter) > 1.05 * self._as_dressed():
                    yield commands.Unequip(item.letter)

    def _improve(self, pack: list[ItemLook]) -> Iterator[Command]:
        weapon = self.content.rulebook.items.weapon_slot
        worn = [each for each in pack if each.worn]
        worn.sort(key=lambda each: (each.plus or 0) - _WEAPON_FIRST * (self._slot(each) == weapon))
        targets = {
            "enchant": [each for each in worn if not self.content.items[each.kind or ""].fires]
            + [each for each in pack if each.charges is not None],
            "identify": [each for each in pack if each.kind is None],
            "uncurse": [each for each in worn if (each.blessing or 0) < 0],
        }
        for means, command in self.mind.items(pack):
            if means.does.improves and means.spends:
                yield command
            for action in sorted(means.does.alters & targets.keys()) * means.spends:
                yield from (replace(command, chosen=each.letter) for each in targets[action])

    def _slot(self, item: ItemLook) -> str | None:
        return self.content.items[item.kind or ""].slot

    def _worth_by_weight(self, item: ItemLook) -> float:
        if item.kind is None:
            return 1
        kind = self.content.items[item.kind]
        food = 0 if item.monster else kind.nutrition / 8
        return (kind.price + food) / (1 + kind.weight) / item.count
