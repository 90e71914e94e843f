"""Whether an effect could change who wins. In doubt, it could."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from manyfolk.content import Content
from manyfolk.content import effects as e
from manyfolk.content.traits import Trigger
from manyfolk.dice import Formula
from manyfolk.lab.odds.duel import Duel
from manyfolk.lab.odds.result import Inexact
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import tags_of
from manyfolk.rules.scopes import Live
from manyfolk.rules.sheet import Sheet

# What moves in the course of a fight. Everything else is as it was at the start.
MOVING = (
    "hp", "target.hp", "mana", "target.mana", "turn", "amount", "damage", "power", "rank",
)  # fmt: skip
_IDLE_POOLS = ("gold", "piety", "food")


@dataclass(slots=True)
class Scene:
    """An effect's circumstances at the start of a fight, as a scope for its formulas."""

    duel: Duel
    source: Creature
    target: Creature
    facing: Sheet | None = None
    element: str | None = None
    distance: int = 1
    moving: tuple[str, ...] = MOVING

    @property
    def content(self) -> Content:
        return self.duel.content

    def __getitem__(self, name: str) -> int:
        if name == "distance":
            return self.distance
        if name == "resisted":
            return self.target.sheet.protection(self.element or "").resists
        if name.startswith("corpse."):
            return 0
        return Live(self.source, self.duel, self.target, self.facing)[name]

    def toward(self, facing: Sheet | None, element: str | None = None) -> "Scene":
        return Scene(
            self.duel, self.source, self.target, facing, element, self.distance, self.moving
        )

    def on_itself(self) -> "Scene":
        return replace(self, target=self.source)

    def settled(self, formula: Formula) -> Formula:
        return formula.bind(self, self.moving) if formula.variables else formula

    def never(self, formula: Formula) -> bool:
        return self.settled(formula).constant == 0

    def fixed(self, formula: Formula, *keep: str) -> Formula:
        """Settled, and so far that it is the same all through the fight."""
        formula = self.settled(formula)
        if moving := [name for name in formula.variables if name not in keep]:
            raise Inexact(f"an attack depends on '{moving[0]}'")
        return formula


def live_effects(scene: Scene, effects: e.Effects) -> Iterator[e.Effect]:
    """Those that are not blocked, and that would matter if they happened."""
    for effect in effects:
        if _matters(scene, effect, set()):
            yield effect


def trigger_matters(scene: Scene, trigger: Trigger) -> bool:
    return not scene.never(trigger.when) and any(live_effects(scene, trigger.effects))


def _matters(scene: Scene, effect: e.Effect, seen: set[tuple[int, bool]]) -> bool:
    """Lists can share their parts many times over, so each is looked at once for each target."""
    if (key := (id(effect), scene.target is scene.source)) in seen:
        return False
    seen.add(key)
    if effect.on == "source":
        scene = scene.on_itself()
    elif effect.on != "target" and scene.target is scene.source:
        return not isinstance(effect, e.Say)
    if scene.never(effect.when) or scene.never(effect.chance):
        return False
    content, target = scene.content, scene.target
    match effect:
        case e.Say() | e.Noise() | e.Detect() | e.CreateItem():
            return False
        case e.All() | e.First():
            return any(_matters(scene, each, seen) for each in effect.effects)
        case e.UseList():
            return any(_matters(scene, each, seen) for each in content.lists[effect.list].effects)
        case e.DrawRow():
            rows = (row for row in content.tables[effect.table].rows if not scene.never(row.when))
            return any(_matters(scene, each, seen) for row in rows for each in row.effects)
        case e.Damage():
            return not (effect.type and target.sheet.protection(effect.type).immune)
        case e.Gain() | e.Drain():
            idle = effect.what in _IDLE_POOLS or (effect.what == "mana" and not scene.duel.power)
            return not idle and (target.is_hero or effect.what in ("level", "max_hp", "time"))
        case e.Restore():
            lost = target.best_experience - target.experience
            return bool(any(target.drained.values()) or target.rot or target.scrambled or lost)
        case e.Cure():
            held = map(content.statuses.__getitem__, target.statuses)
            return any(not status.tagged.isdisjoint(effect.tags) for status in held)
        case e.SetStatus() | e.Hold():
            return not _is_blocked(scene, effect.status)
        case e.Mutate() | e.Scramble():
            return target.is_hero
        case e.AlterItem():
            worn = [tags_of(content, item) for item in target.worn]
            touched = any(not effect.tags or not tags.isdisjoint(effect.tags) for tags in worn)
            return touched and effect.action not in ("identify", "curse", "uncurse", "bless")
    return True


def _is_blocked(scene: Scene, status_id: str) -> bool:
    status, target = scene.content.statuses[status_id], scene.target
    own = Scene(scene.duel, target, target, None, scene.element)
    return bool(own.settled(status.unless).constant or target.sheet.body.banned_by(status.tagged))
