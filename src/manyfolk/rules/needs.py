"""What a list of effects needs from the player, so that a command can be complete."""

from collections.abc import Iterator
from dataclasses import dataclass

from manyfolk.content import Content, remembered
from manyfolk.content import effects as e

MAX_EFFECTS = 20_000  # in one action or turn, since lists can call each other many times over
AIMED_SHAPES = ("bolt", "beam", "ball", "cone")


@dataclass(frozen=True)
class Needs:
    aim: bool
    item: bool
    monster: bool


def unfolded(content: Content, effects: e.Effects, riders: bool = False) -> Iterator[e.Effect]:
    """Each effect once, through groups, lists and tables; with `riders`, those in others too."""
    waiting, seen = [*reversed(effects)], set[e.Effect]()
    while waiting:
        if (effect := waiting.pop()) in seen:
            continue
        seen.add(effect)
        yield effect
        if isinstance(effect, e.UseList):
            waiting += reversed(content.lists[effect.list].effects)
        elif isinstance(effect, e.DrawRow):
            rows = content.tables[effect.table].rows
            waiting += reversed([each for row in rows for each in row.effects])
        elif riders or isinstance(effect, e.All | e.First):
            waiting += reversed(vars(effect).get("effects", ()))


def is_aimed(effect: e.Effect) -> bool:
    return (
        effect.on == "aimed"
        or (isinstance(effect, e.Project) and effect.shape in AIMED_SHAPES and not effect.around)
        or (isinstance(effect, e.Teleport) and effect.to == "aim")
    )


@remembered
def needs(content: Content, effects: e.Effects) -> Needs:
    every = list(unfolded(content, effects))
    return Needs(
        aim=any(map(is_aimed, every)),
        item=any(isinstance(each, e.AlterItem) and each.pick == "chosen" for each in every),
        monster=any(isinstance(each, e.Genocide) for each in every),
    )
