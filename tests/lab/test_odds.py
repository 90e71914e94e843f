"""The odds of real match-ups, beside the real game."""

import gzip
from itertools import islice

import pytest
from arena import Arena
from lab.agreement import errors, random_duel

from manyfolk import Build, ManyfolkError, load, odds
from manyfolk.lab.odds import finished, odds_now, work_out
from manyfolk.lab.odds.duel import typical_duel
from manyfolk.lab.sweeps import exact_odds


def assert_agrees(duel, exact):
    assert exact and 0.02 < exact.win < 0.98
    off = errors(duel, exact, fights=160)
    assert all(abs(each) < 4 for each in off.values()), off


@pytest.mark.parametrize("seed", range(4))
def test_exact_and_sampled_odds_agree(content, seed):
    assert_agrees(*random_duel(content, seed))


def closest(content, monster, pair=("human", "warrior"), levels=(1, 2, 3, 5), **how):
    """The level at which the fight is most even, whatever the balance of the day."""
    duels = [typical_duel(content, Build(*pair, n), monster, **how) for n in levels]
    return min(((d, exact_odds(d)) for d in duels), key=lambda pair: abs(pair[1].win - 0.5))


def test_a_breath_that_weakens_is_exact(modded):
    assert_agrees(*closest(modded, "puffer"))


def test_a_breather_that_is_charged_from_afar_is_exact(content):
    duel, exact = closest(content, "red dragon", levels=range(10, 20))
    assert_agrees(duel, exact)
    beside = odds(content, Build("human", "warrior", duel.hero.level), "red dragon", apart=1)
    assert exact.win < beside.win  # it never breathes on a foe one step away


def test_a_breather_that_is_worn_down_from_afar_is_exact(content):
    assert_agrees(
        *closest(content, "blue dragon", ("human", "mage"), (14, 16, 18), using="magic dart")
    )


def test_a_foe_with_room_to_run_is_sampled(content):
    assert exact_odds(typical_duel(content, Build("human", "warrior"), "jackal", apart=4)) is None


def test_a_passive_attack_is_exact(content):
    assert_agrees(*closest(content, "blue jelly"))


@pytest.mark.parametrize("level", [1, 10, 30])
def test_most_of_the_bestiary_is_exact(content, level):
    hero = Build("human", "warrior", level)
    ids = [each.id for each in content.monsters.values() if each.pack == "nethack"]
    assert sum(bool(exact_odds(typical_duel(content, hero, each))) for each in ids) >= 200


@pytest.mark.parametrize(
    "monster",
    [
        "cockatrice", "floating eye", "soldier ant", "wraith", "owlbear", "purple worm",
        "green dragon", "gas spore", "yellow light", "green slime", "master lich", "water nymph",
        "mind flayer", "Medusa", "black pudding", "rust monster",
    ],
)  # fmt: skip
def test_what_does_more_than_damage_is_never_exact(content, monster):
    assert exact_odds(typical_duel(content, Build("human", "warrior", 10), monster)) is None


def test_a_rider_that_is_blocked_leaves_the_odds_exact(content):
    assert odds(content, Build("mummy", "warrior", 5), "soldier ant").method == "exact"


def test_a_cockatrice_is_worse_than_its_bite(modded):
    hero = Build("human", "monk", 4, gear=())
    result = finished(work_out(typical_duel(modded, hero, "cockatrice"), fights=60))
    assert result.method == "sampled" and "petrification" in result.why
    low, high = result.interval
    assert low <= result.win <= high < odds(modded, hero, "biter").win


@pytest.mark.parametrize("monster", ["jackal", "soldier ant", "water nymph"])
def test_odds_now_leaves_the_game_as_it_was(tmp_path, monster):
    arena = Arena(level=3, gear="typical")
    foe = arena.spawn(monster)
    foe.asleep = True

    def saved():
        arena.game.save(tmp_path / "save")
        return gzip.decompress((tmp_path / "save").read_bytes())

    before = saved()
    assert len([*islice(odds_now(arena.game, foe.id), 200)]) > 5
    assert saved() == before


def test_odds_now_is_for_the_hero_as_they_stood_when_asked():
    arena = Arena(level=3, gear="typical")
    foe = arena.spawn("hill orc")
    whole = odds_now(arena.game, foe.id)
    arena.hero.hp = 2
    assert finished(odds_now(arena.game, foe.id)).win < finished(whole).win
    with pytest.raises(ManyfolkError, match="no such monster"):
        odds_now(arena.game, foe.id + 1)


def test_odds_now_leaves_the_hero_inside_a_breather_that_has_engulfed_it():
    arena = Arena(level=20, gear="typical")
    foe = arena.spawn("gravity vortex", hp=1)
    arena.afflict("engulfed", 20)
    arena.hero.held_by, arena.hero.hold = foe.id, "core:engulfed"
    assert finished(odds_now(arena.game, foe.id)).turns < 2


def test_lists_that_share_their_parts_are_looked_through_once(tmp_path):
    def uses(number, times):
        return ", ".join([f'{{ do = "list", list = "l{number}" }}'] * times)

    lines = ['[lists.l0]\neffects = [{ do = "say", text = "Boo." }]']
    lines += [f"[lists.l{n}]\neffects = [{uses(n - 1, 12)}]" for n in range(1, 8)]
    lines += [f'[attack_methods."core:bite"]\neffects = [{uses(7, 1)}]']
    (tmp_path / "pack.toml").write_text('id = "wide"\nformat = 1\nrequires = ["nethack"]\n')
    (tmp_path / "lists.toml").write_text("\n".join(lines))
    assert odds(load(tmp_path), Build("human", "warrior"), "jackal").method == "exact"
