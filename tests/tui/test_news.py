"""Events read as English."""

import pytest

import manyfolk
from manyfolk.game import events as ev
from manyfolk.game.events import HERO, SOMETHING, Who
from manyfolk.prose.grammar import item_name
from manyfolk.prose.news import news

OGRE, JACKAL = Who(1, "nethack:ogre"), Who(2, "nethack:jackal")
FIRE = "angband:fire"


def spotted(who):
    return ev.Happened(who, "spotted")


def blast(source):
    return ev.Projected(source, FIRE, (), "ball")


def hit(damage, method="weapon", by=HERO, **more):
    return ev.Struck(by, OGRE if by == HERO else HERO, f"core:{method}", damage, **more)


@pytest.mark.parametrize(
    ("events", "told"),
    [
        ([hit(3), hit(4), ev.Missed(HERO, OGRE), hit(5)], "You hit the ogre 3 times for 12."),
        ([hit(3), ev.Missed(HERO, OGRE)], "You hit the ogre for 3."),
        ([ev.Missed(OGRE, HERO)] * 2, "The ogre misses you twice."),
        ([hit(1, "bite", OGRE), hit(2, "claw", OGRE)], "The ogre bites and claws you for 3."),
        ([hit(0, "claw", OGRE)] * 2, "The ogre claws you twice to no effect."),
        (
            [hit(5, technique="knee"), hit(6, technique="elbow")],
            "You hit the ogre twice for 11 (knee and elbow).",
        ),
        (
            [hit(5), ev.Hurt(OGRE, 2, FIRE), hit(6), ev.Hurt(OGRE, 1, FIRE)],
            "You hit the ogre twice for 14 (3 from fire).",
        ),
        ([hit(5), ev.Hurt(OGRE, 0, FIRE, True)], "You hit the ogre for 5 (none from fire)."),
        ([hit(9, "passive", OGRE, element=FIRE)], "The ogre punishes you for 9 (fire)."),
        ([spotted(Who(3, "depths:hour-hound"))], "You see an hour hound."),
        ([hit(1), hit(2, by=OGRE)], "You hit the ogre for 1. The ogre hits you for 2."),
        ([hit(1, by=SOMETHING)] * 2, "Something hits you for 1. Something hits you for 1."),
        ([ev.Projected(HERO, None, ())], ""),
        ([hit(None, "touch", OGRE)] * 2, "The ogre touches you."),
        ([ev.Hurt(HERO, 1, None)] * 15, "You take 15 damage."),
        ([*map(spotted, (OGRE, JACKAL, JACKAL))], "You see an ogre and a jackal (x2)."),
        ([blast(HERO), ev.Hurt(OGRE, 7, FIRE)], "A ball of fire hits the ogre for 7."),
        (
            [blast(HERO), ev.Hurt(OGRE, 0, FIRE)],
            "A ball of fire bursts. The ogre is unharmed by fire.",
        ),
        (
            [blast(OGRE), ev.Hurt(JACKAL, 9, FIRE), ev.Hurt(HERO, 3, FIRE, resisted=True)],
            "A ball of fire hits you for 3, resisted.",
        ),
        ([ev.GameOver("retired", ""), spotted(OGRE)], "You give up the quest."),
        ([ev.TerrainEvent("opened", "core:closed-door", 0)], "You open the door."),
        ([ev.TerrainEvent("closed", "core:open-door", 0)], "You shut the door."),
        ([ev.GameOver("died", "ogre")], "You die. Killed by an ogre."),
        ([ev.GameOver("died", "poisoned")], "You die. Succumbed while poisoned."),
        ([ev.GameOver("died", "Vampire")], "You die. Undone by being a Vampire."),
        ([ev.GameOver("won", "Serpent of Chaos")], "You have slain the Serpent of Chaos, and won!"),
    ],
)
def test_news(events, told):
    assert " ".join(text for text, _ in news(manyfolk.load(), events)) == told


def test_a_quality_goes_inside_a_pair():
    boots = ev.ItemLook(
        "core:boots", "", "[", "gray", 1, 1, 0, ("core:elven",), None, None, "a", False
    )
    assert item_name(manyfolk.load(), boots) == "a +1 pair of elven boots"
