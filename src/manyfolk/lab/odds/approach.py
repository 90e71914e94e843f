"""The start of a duel between two who stand apart, followed exactly until they meet.

Each turn the foe attacks from afar or else steps closer, so the fight forks into several bouts.
Those that come to the same place at the same time are joined again.
"""

from dataclasses import replace
from typing import NamedTuple

from manyfolk.content import effects as e
from manyfolk.content.traits import Status
from manyfolk.content.words import Flag, Stat
from manyfolk.lab.odds.chances import chance_of
from manyfolk.lab.odds.hits import aftermath, hit_if_tried, tried
from manyfolk.lab.odds.race import NEGLIGIBLE, Action, Bout
from manyfolk.lab.odds.relevance import MOVING, Scene
from manyfolk.lab.odds.result import MAX_TURNS, Inexact, Work
from manyfolk.lab.odds.wounds import Hit
from manyfolk.rules.blows import Blow, blows
from manyfolk.rules.clock import TURN, attack_ticks, step_ticks
from manyfolk.rules.sheet import refold

_MAX_FORKS = 64  # in one turn
_HINDERED = (Flag.BLIND, Flag.HELD, Flag.INVISIBLE)


class _Place(NamedTuple):
    apart: int
    resting: bool
    """Whether the foe is recovering from an attack."""


_SIDE_BY_SIDE = _Place(1, False)


class _Moment(NamedTuple):
    hero_ready: int
    foe_ready: int
    place: _Place

    @property
    def order(self) -> tuple[int, int]:
        """The earliest is played first, so that every way into a moment has been joined."""
        return min(self.hero_ready, self.foe_ready), self.hero_ready + self.foe_ready


class _Fork(NamedTuple):
    """One thing that may happen on a turn."""

    chance: float
    action: Action
    to: _Place


def _is_timer(status: Status) -> bool:
    """Whether it always takes hold, and then does nothing but count down."""
    eventful = status.traits or status.starts or status.ends or status.expires or status.lasts
    return not eventful and status.fades.constant == 1 and status.unless.constant == 0


class Approach:
    def __init__(self, on_hero: Scene, melee: Action) -> None:
        self.duel, self.scene, self.melee = on_hero.duel, on_hero, melee
        self.shoots = bool(self.duel.shoots or self.duel.power)
        self.resting: Scene | None = None
        """The foe with the status that its attacks from afar may leave it, if there is one."""
        self.rest = MAX_TURNS * TURN
        """The fewest ticks that the status lasts."""
        self.turns: dict[_Place, list[_Fork]] = {}

    @property
    def couples(self) -> bool:
        forks = (fork for forks in self.turns.values() for fork in forks)
        return any(hit.couples for fork in forks for hit in fork.action.hits)

    def prepare(self) -> Work[None]:
        """Work out the foe's turn at each distance."""
        self._check_movement()
        if not self.shoots and self.duel.foe.hp == self.duel.foe.max_hp:
            # Nothing can wound it until they meet.
            self.scene = replace(self.scene, moving=tuple(name for name in MOVING if name != "hp"))
        for resting in (False, True):
            if scene := self.resting if resting else self.scene:
                for apart in range(2, self.duel.apart + 1):
                    place, there = _Place(apart, resting), replace(scene, moving=self.scene.moving)
                    self.turns[place] = yield from self._turn(replace(there, distance=apart), place)

    def _check_movement(self) -> None:
        duel, foe = self.duel, self.duel.foe
        if foe.sheet[Stat.FLEES_BELOW] > 0:
            raise Inexact("once it has come forward, it has room to run")
        hidden = duel.apart > duel.content.rulebook.world.sight
        for each in (duel.hero, foe):
            halting = each.sheet[Stat.ERRATIC] or each.sheet[Stat.PACE] <= 0 or each.ground
            if hidden or halting or not each.sheet.flags.isdisjoint(_HINDERED):
                raise Inexact("they start apart, and may not come straight at each other")

    def _turn(self, scene: Scene, place: _Place) -> Work[list[_Fork]]:
        sheet = scene.source.sheet
        ways: list[tuple[float, tuple[Hit, ...], bool]] = [(1, (), place.resting)]
        for blow in blows(scene.content, sheet, scene.target.sheet):
            if blow.method.delivery == "passive" or not (chance := tried(scene, blow)):
                continue
            hit, tires = (yield from hit_if_tried(scene, blow, 1)), self._tires(scene, blow)
            outcomes = (
                (1 - chance, (), False),
                (chance * (1 - tires), (hit,), False),
                (chance * tires, (hit,), True),
            )
            ways = [
                (so_far * share, hits + more, resting or tired)
                for so_far, hits, resting in ways
                for share, more, tired in outcomes
                if share
            ]
            if len(ways) > _MAX_FORKS:
                raise Inexact("it has too many ways to attack from afar")
        return [
            _Fork(chance, Action(attack_ticks(sheet), hits), _Place(place.apart, resting))
            if hits
            else _Fork(chance, Action(step_ticks(sheet)), _Place(place.apart - 1, resting))
            for chance, hits, resting in ways
        ]

    def _tires(self, scene: Scene, blow: Blow) -> float:
        """The chance that a blow leaves its maker with a mere timer."""
        own = scene.toward(blow.sheet).on_itself()
        match [*aftermath(scene, blow)]:
            case []:
                return 0
            case [e.SetStatus(on="target" | "source", save=None) as effect] if effect.turns:
                status, foe = scene.content.statuses[effect.status], self.duel.foe.clone()
                sole = not self.resting or status.id in self.resting.source.statuses
                if sole and _is_timer(status) and own.fixed(effect.when).constant:
                    least = min(status.limit, own.fixed(effect.turns).distribution().min)
                    self.rest = min(self.rest, (least - 1) * TURN)
                    foe.statuses[status.id] = least
                    refold(scene.content, foe)
                    self.resting = Scene(self.duel, foe, self.duel.hero)
                    return chance_of(own.fixed(effect.chance))
        raise Inexact(f"its {blow.method.name} cannot be used every turn")

    def play(self, whole: Bout) -> Work[list[Bout]]:
        """Gives the bouts in which the two stand side by side."""
        bouts = {_Moment(0, 0, _Place(self.duel.apart, False)): whole}
        rested_at: dict[_Moment, int] = {}
        while parted := [moment for moment in bouts if moment.place.apart > 1]:
            # A hero who shoots has done the same harm in every bout, so any of them can be joined.
            moment = min(bouts if self.shoots else parted, key=lambda each: each.order)
            bout, now = bouts.pop(moment), min(moment[:2])
            rested = rested_at.get(moment, now + self.rest)
            if now >= MAX_TURNS * TURN or (moment.place.resting and now >= rested):
                raise Inexact("it may attack from afar for a long time")
            for chance, action, place in self._forks(bout, moment.place):
                part = bout.part(chance)
                yield from part.play(action)
                yield
                there = place if place.apart > 1 else _SIDE_BY_SIDE
                after = _Moment(part.ready[0], part.ready[1], there)
                if place.resting:
                    rested_at[after] = min(rested, rested_at.get(after, rested))
                if after in bouts:
                    bouts[after].absorb(part)
                elif part.chance > NEGLIGIBLE:
                    bouts[after] = part
        return [*bouts.values()]

    def _forks(self, bout: Bout, place: _Place) -> list[_Fork]:
        if place.apart == 1:
            return [_Fork(1, next(bout.actions[bout.side]), place)]
        if bout.side:
            return self.turns[place]
        if not self.shoots:
            stride = Action(step_ticks(self.duel.hero.sheet))
            return [_Fork(1, stride, place._replace(apart=place.apart - 1))]
        if (action := next(bout.actions[0])) is self.melee:
            raise Inexact("the hero may run out of shots before they meet")
        return [_Fork(1, action, place)]
