"""What the hero knows. The screens and the bot read the game only through this."""

from collections.abc import Iterator
from dataclasses import dataclass

from manyfolk.content import effects as e
from manyfolk.content.items import ItemKind, Shop
from manyfolk.content.places import Terrain
from manyfolk.content.words import Flag
from manyfolk.dice import Formula, Overlay
from manyfolk.game import commands, routes
from manyfolk.game.actions import aiming, fighting, journeys, magic, pack, trade, using
from manyfolk.game.areas import area, is_clear_shot, path
from manyfolk.game.context import Context
from manyfolk.game.events import ItemLook, Who
from manyfolk.game.grid import Cell, distance
from manyfolk.game.projections import MAX_REACH
from manyfolk.game.site import can_cross, is_safe
from manyfolk.game.travel import is_day
from manyfolk.game.world import World
from manyfolk.rules import casting, gear
from manyfolk.rules.blows import Blow, facing_missile, missile_blow
from manyfolk.rules.creature import Creature
from manyfolk.rules.growth import raise_attribute
from manyfolk.rules.items import Item
from manyfolk.rules.missiles import launcher_and_missiles
from manyfolk.rules.needs import is_aimed, needs, unfolded
from manyfolk.rules.scopes import Live
from manyfolk.rules.sheet import Sheet, fold


@dataclass(frozen=True)
class Sighting:
    who: Who
    cell: Cell
    creature: Creature
    """To be read, never changed. If `who` gives another kind, or none, it alone may be shown."""
    in_sight: bool
    """Otherwise it is only sensed."""


@dataclass(frozen=True)
class Needs:
    """What a command should be given before it is performed."""

    aim: bool = False
    """Without one, it goes at the nearest foe or, for a teleport, at random."""
    chosen: tuple[str, ...] | None = None
    """The letters of the items that may be chosen, if one must be."""
    monster: bool = False


@dataclass(frozen=True)
class Verb:
    verb: str
    refusal: str | None
    unwise: bool
    effects: e.Effects
    """Empty while the item is unknown."""
    is_meal: bool = False


@dataclass(frozen=True)
class Ware:
    item: ItemLook
    price: int
    endless: bool


class View:
    def __init__(self, world: World) -> None:
        self._world = world
        self.content = world.content
        self.hero = world.hero
        """To be read, never changed. Show its items through `pack`."""
        self.state = world.state
        """For `start`, `outcome`, `cause`, `deepest`, `kills`, `pickup` and `wiped_out`."""

    # --- When and where ---

    @property
    def depth(self) -> int:
        return self._world.depth

    @property
    def turn(self) -> int:
        """Since the game began."""
        return self._world.turn - self.state.born

    @property
    def is_day(self) -> bool:
        return is_day(self._world)

    @property
    def plan(self) -> str:
        return self._world.floor.plan

    @property
    def alignment(self) -> int | None:
        return self._world.floor.alignment

    @property
    def score(self) -> int:
        extra = {"deepest": self.state.deepest, "won": int(self.state.outcome == "won")}
        scope = Overlay(Live(self.hero, self._world), extra)
        return self.content.rulebook.world.score.value(scope)

    # --- The map ---

    @property
    def visible(self) -> frozenset[Cell]:
        return self._world.visible

    @property
    def memory(self) -> tuple[bytes, list[Terrain | None]]:
        """The whole remembered map at once: a code for each square, and what each code means."""
        return bytes(self._world.floor.known), [None, *self._world.site.kinds[1:]]

    def terrain(self, cell: Cell) -> Terrain | None:
        code = self._world.floor.known[cell]
        return self._world.site.kinds[code] if code else None

    def piles(self) -> dict[Cell, list[ItemLook]]:
        return {cell: pile for cell in self._world.floor.items if (pile := self.items_at(cell))}

    def items_at(self, cell: Cell) -> list[ItemLook]:
        world, underfoot = self._world, cell == self.hero.cell
        return [world.look_of(it) for it in world.floor.items.get(cell, ()) if it.seen or underfoot]

    def can_enter(self, cell: Cell) -> bool:
        """As far as the hero knows, and counting a door that would have to be opened."""
        terrain = self.terrain(cell)
        return bool(terrain and (terrain.opens_to or can_cross(self.hero.sheet, terrain)))

    def would_founder(self, sheet: Sheet) -> Terrain | None:
        """The terrain underfoot, if it is safe now and would not be with this sheet."""
        terrain = self._world.site.terrain(self.hero.cell)
        return (
            terrain if is_safe(self.hero.sheet, terrain) and not is_safe(sheet, terrain) else None
        )

    def danger_at(self, cell: Cell) -> Terrain | None:
        """The terrain, if the hero could step onto it and knows that it would do harm."""
        terrain, sheet = self.terrain(cell), self.hero.sheet
        return (
            terrain
            if terrain and can_cross(sheet, terrain) and not is_safe(sheet, terrain)
            else None
        )

    def monsters(self) -> list[Sighting]:
        """Nearest first."""
        world, here = self._world, self.hero.cell
        seen = sorted(
            filter(world.locates, world.floor.monsters), key=lambda m: distance(here, m.cell)
        )
        return [self._sighting(each) for each in seen]

    def foes(self) -> list[Sighting]:
        """The hostile monsters in line of sight, nearest first."""
        return [self._sighting(each) for each in self._world.foes_in_sight()]

    def threats(self) -> list[Sighting]:
        """The foes that would stop the hero exploring, travelling or resting."""
        return [self._sighting(each) for each in routes.threats(self._world)]

    def quarry(self) -> Sighting | None:
        """The foe that `Fight` would go for."""
        return next(map(self._sighting, journeys.quarry(self._world)), None)

    def _sighting(self, monster: Creature) -> Sighting:
        world = self._world
        in_sight = monster.cell in world.site.sight(self.hero.cell)
        return Sighting(world.who(monster), monster.cell, monster, in_sight)

    def route(self, to: Cell) -> list[Cell] | None:
        return routes.route(self._world, to.__eq__)

    def is_clear_shot(self, aim: Cell, reach: int = MAX_REACH) -> bool:
        """As far as the hero can tell."""
        world = self._world
        return is_clear_shot(world, self.hero.cell, aim, reach, blocks=world.sees)

    @property
    def needs_rest(self) -> bool:
        return journeys.needs_rest(self._world)

    def sheet_if_raised(self, attribute: str) -> Sheet:
        twin = self.hero.clone()
        raise_attribute(twin, attribute)
        return fold(self.content, twin)

    # --- Items ---

    def pack(self) -> list[ItemLook]:
        """Once the game is over, nothing in it is a secret."""
        items = sorted(self.hero.items, key=lambda item: item.letter.swapcase())
        return [self._world.look_of(item, known=bool(self.state.outcome)) for item in items]

    @property
    def load(self) -> int:
        return gear.load(self.content, self.hero)

    def known_kinds(self) -> dict[str, str]:
        """The disguise of each kind that the hero has seen through."""
        return {kind: self.state.disguises[kind] for kind in self.state.known_kinds}

    def could_be(self, item: ItemLook) -> list[ItemKind]:
        """Its kind or, until that is known, every kind that is disguised in the same way."""
        kinds, looks = self.content.items, self.content.looks
        if item.kind:
            return [kinds[item.kind]]
        return [k for k in kinds.values() if k.looks and item.disguise in looks[k.looks].names]

    def verbs(self, item: str | int | None) -> list[Verb]:
        """What can be done with an item, or with the terrain underfoot."""
        world = self._world
        found = None if item is None else aiming.at_hand(world, item)
        known = found is None or world.knows(found.kind)
        return [
            Verb(
                each.verb,
                each.refusal,
                known and each.unwise,
                each.use.effects if known else (),
                each.is_meal,
            )
            for each in using.options(world, found)
        ]

    def next_shot(self) -> ItemLook | None:
        """What `Fire` would send."""
        missiles = launcher_and_missiles(self.content, self.hero)[1]
        return self._world.look_of(missiles[0]) if missiles else None

    def blow_of(self, command: commands.Throw | commands.Fire, foe: Creature) -> Blow:
        """What a missile would do."""
        missile, launcher = fighting.missile_and_launcher(self._world, command)
        missile = self._world.seeming(missile)
        facing = facing_missile(self.content, self.hero.sheet, missile, launcher)
        return missile_blow(self.content, facing, foe.sheet, missile)

    def why_not_toggle(self, item: str | int) -> str | None:
        """Why an item cannot be put on or, if it is on, taken off."""
        found = aiming.at_hand(self._world, item)
        check = gear.why_not_remove if found.worn else gear.why_not_wear
        return check(self.content, self.hero, found if found.worn else self._world.seeming(found))

    def sheet_if_toggled(self, item: str | int, instead: str | None = None) -> Sheet | None:
        """The sheet with an item taken off or put on, by what the hero knows of it."""
        found = aiming.at_hand(self._world, item)
        if not (self.content.items[found.kind].slot and self._world.knows(found.kind)):
            return None
        return gear.sheet_if_toggled(
            self.content, self.hero, found, self._world.seeming(found), instead
        )

    # --- Shops ---

    @property
    def shop(self) -> Shop | None:
        return trade.shop_here(self._world)

    def wares(self) -> list[Ware]:
        world, shop = self._world, self.shop
        return [
            Ware(
                world.look_of(item, True),
                trade.buy_price(world, item),
                trade.is_endless(shop, item),
            )
            for shop in filter(None, [shop])
            for item in self.state.stock.get(shop.id, ())
        ]

    def most_to_buy(self, place: int) -> int:
        """How many of a ware can be had at once, and paid for."""
        ware = self.wares()[place]
        endless = ware.endless and self.content.items[ware.item.kind or ""].stacks
        stock = trade.MAX_PURCHASE if endless else min(trade.MAX_PURCHASE, ware.item.count)
        return min(stock, self.hero.gold // max(1, ware.price))

    def offer(self, letter: str) -> int | None:
        """What this shop would pay for one."""
        item, shop = aiming.carried(self._world, letter), self.shop
        return trade.sell_price(self._world, shop, item) if shop else None

    def why_not_wear(self, place: int) -> str | None:
        """Why a ware that is meant to be worn would be of no use to the hero."""
        item = self._sample(place)
        return gear.why_not_wear(self.content, self.hero, item) if item else None

    def why_not_buy(self, place: int) -> str | None:
        """Why the hero would have no use for a ware."""
        ware = self.state.stock[self.shop.id][place] if self.shop else None
        useless = ware and pack.is_of_no_use(self._world, ware)
        return self.why_not_wear(place) or ("It is of no use to such as you." if useless else None)

    def sheet_if_bought(self, place: int) -> Sheet | None:
        item = self._sample(place)
        if item is None or self.why_not_wear(place):
            return None
        return gear.sheet_if_toggled(self.content, self.hero, item, item)

    def _sample(self, place: int) -> Item | None:
        """One of a ware, if it is meant to be worn."""
        item = self.state.stock[self.shop.id][place] if self.shop else None
        return item.part(1) if item and self.content.items[item.kind].slot else None

    # --- Magic and aiming ---

    def powers(self) -> list[casting.Terms]:
        return casting.known_powers(self.content, self.hero, self._world)

    def book_spells(self) -> list[tuple[casting.Terms, str | None]]:
        """The spells in the hero's books not yet learnt, each with why it cannot be now."""
        content, hero = self.content, self.hero
        return [
            (casting.terms(content, hero, spell), casting.why_not_learn(content, hero, spell))
            for spell in casting.book_spells(content, hero)
            if spell.id not in hero.spells and casting.is_studied(hero, spell)
        ]

    @property
    def can_study(self) -> bool:
        content, hero = self.content, self.hero
        spells = casting.book_spells(content, hero)
        return not all(casting.why_not_learn(content, hero, spell) for spell in spells)

    def scope_of(self, terms: casting.Terms) -> Context:
        """What the formulas of a spell or power read."""
        return magic.context_of(self._world, terms)

    def effects_of(self, command: commands.Command) -> tuple[e.Effects, Context]:
        """The known effects of a `Use` or a `Cast`, and the scope of their formulas."""
        world = self._world
        if isinstance(command, commands.Cast):
            terms = magic.terms_of(world, command.power)
            return terms.record.effects, self.scope_of(terms)
        if isinstance(command, commands.Use):
            item = None if command.item is None else aiming.at_hand(world, command.item)
            option = using.choose(world, item, command.verb)
            context = option.context.but(power=option.use.power.value(option.context))
            return option.use.effects if not item or world.knows(item.kind) else (), context
        return (), Context(world, self.hero)

    def needs(self, command: commands.Command) -> Needs:
        if isinstance(command, commands.Throw | commands.Fire):
            return Needs(aim=True)
        effects, context = self.effects_of(command)
        if context.item and not self._world.knows(context.item.kind):
            kinds = self.could_be(self._world.look_of(context.item))
            uses = (
                use for kind in kinds for use in kind.uses.values() if kind.charges or kind.recharge
            )
            return Needs(aim=any(needs(self.content, use.effects).aim for use in uses))
        wanted = needs(self.content, effects)
        steers = Flag.TELEPORT_CONTROL in self.hero.sheet.flags and any(
            isinstance(each, e.Teleport) and each.to == "random" for each in effects
        )
        fitting = (it for it in self.hero.items if aiming.could_suit(context, effects, it))
        chosen = tuple(item.letter for item in fitting) if wanted.item else None
        return Needs(wanted.aim or steers, chosen, wanted.monster)

    def preview(self, command: commands.Command, aim: Cell) -> set[Cell]:
        """The known squares that a command may reach, if it is aimed there."""
        world = self._world
        if isinstance(command, commands.Throw | commands.Fire):
            cells = set(path(world, self.hero.cell, aim, distance(self.hero.cell, aim) * 3 // 2))
        else:
            cells = set(self._covered(*self.effects_of(command), aim))
        seen = {each.cell for each in self.monsters()}
        return {cell for cell in cells if world.floor.known[cell] or cell in seen} or {aim}

    def _covered(self, effects: e.Effects, context: Context, aim: Cell) -> Iterator[Cell]:
        def most(formula: Formula) -> int:
            return min(MAX_REACH, formula.distribution(context).max)

        for effect in unfolded(self.content, effects):
            if isinstance(effect, e.Project) and is_aimed(effect) and most(effect.when):
                reach, radius = most(effect.range), most(effect.radius)
                covered = area(self._world, effect.shape, self.hero.cell, aim, reach, radius)
                yield from (cell for cell, _ in covered)
