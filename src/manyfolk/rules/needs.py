"""What a list of effects needs from the player, so that a command can be complete."""

from collections.abc import Iterator
from dataclasses import dataclass

from manyfolk.content import Content, remembered
from manyfolk.content import effects as e

AIMED_SHAPES = ("bolt", "beam", "ball", "cone")


@dataclass(frozen=True)
class Needs:
    aim: bool
    item: bool
    monster: bool


def unfolded(content: Content, effects: e.Effects, riders: bool = False) -> Iterator[e.Effect]:
    """Every effect, through groups, lists and tables; with `riders`, those nested in others too."""
    for effect in effects:
        yield effect
        if isinstance(effect, e.UseList):
            yield from unfolded(content, content.lists[effect.list].effects, riders)
        elif isinstance(effect, e.DrawRow):
            for row in content.tables[effect.table].rows:
                yield from unfolded(content, row.effects, riders)
        elif riders or isinstance(effect, e.All | e.First):
            yield from unfolded(content, vars(effect).get("effects", ()), riders)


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
