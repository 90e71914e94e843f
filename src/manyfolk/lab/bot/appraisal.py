"""What things are worth, judged from their effects and from the sheet."""

from dataclasses import dataclass, field
from functools import lru_cache

from manyfolk.content import Content, remembered
from manyfolk.content import effects as e
from manyfolk.content.words import Stat
from manyfolk.dice import Formula, Overlay, Scope, Stream
from manyfolk.rules.blows import attack_type, blows
from manyfolk.rules.clock import TURN, attack_ticks
from manyfolk.rules.creature import Creature
from manyfolk.rules.damage import taken
from manyfolk.rules.needs import unfolded
from manyfolk.rules.scopes import Live
from manyfolk.rules.sheet import Sheet

_ROLLS = 12
_FAR = 8  # a teleport of this range or more is an escape


def roughly(formula: Formula, scope: Scope) -> float:
    """A formula's mean, near enough, and the same each time."""
    settled = formula.bind(scope)
    return _mean(settled) if settled.constant is None else settled.constant


@lru_cache(maxsize=8192)
def _mean(formula: Formula) -> float:
    stream = Stream(0)
    return sum(formula.roll(stream) for _ in range(_ROLLS)) / _ROLLS


@dataclass
class Uses:
    """The purposes that a list of effects can serve."""

    attacks: list[e.Project | e.Damage] = field(default_factory=list)
    heals: list[e.Heal] = field(default_factory=list)
    cures: set[str] = field(default_factory=set)
    boons: list[str] = field(default_factory=list)
    """Statuses worth having in a fight."""
    escapes: bool = False
    summons: bool = False
    feeds: bool = False
    restores: bool = False
    improves: bool = False
    """It does lasting good, so there is no reason to wait."""
    harms: bool = False

    @property
    def is_worth_keeping(self) -> bool:
        purposes = self.attacks, self.heals, self.cures, self.boons, self.escapes, self.summons
        return any(purposes) or self.feeds or self.restores or self.improves


@remembered
def uses_of(content: Content, effects: e.Effects) -> Uses:
    uses = Uses()
    for effect in unfolded(content, effects):
        own = effect.on in ("target", "source")
        match effect:
            case e.Project() if effect.shape != "touch" or not own:
                uses.attacks.append(effect)
            case e.Damage() if not own:
                uses.attacks.append(effect)
            case e.Heal():
                uses.heals.append(effect)
            case e.Cure():
                uses.cures.update(effect.tags)
            case e.SetStatus() if own and effect.turns:
                status = content.statuses[effect.status]
                if status.tone == "good" and any(each.stats for each in status.traits.values()):
                    uses.boons.append(status.id)
            case e.Teleport(to="random") if own:
                uses.escapes |= (effect.range.constant or _FAR) >= _FAR
            case e.Summon():
                uses.summons |= effect.friendly.constant != 0
            case e.Gain():
                uses.feeds |= effect.what == "food"
                uses.improves |= effect.what not in ("food", "mana", "time", "piety")
            case e.Restore():
                uses.restores = True
            case e.AlterItem():
                uses.improves |= effect.action == "uncurse" or (effect.plus is not None and own)
            case e.Damage() | e.Mutate() | e.Kill() | e.Drain(permanent=True):
                uses.harms |= own and effect.when.constant != 0
    return uses


def spell_damage(content: Content, uses: Uses, scope: Scope, foe: Sheet, apart: int) -> float:
    """The mean of the attack that is likeliest to be made."""
    best = 0.0
    for effect in uses.attacks:
        reach: float = 1 if effect.on == "adjacent" else apart
        if isinstance(effect, e.Project):
            reach = min(
                reach, roughly(effect.radius if effect.shape == "burst" else effect.range, scope)
            )
        if reach >= apart and roughly(effect.when, scope):
            amount = int(roughly(effect.amount, scope))
            best = max(best, roughly(taken(content, foe, effect.type), {"amount": amount}))
    return best


def melee_damage(content: Content, attacker: Creature, defender: Creature) -> float:
    """The mean in a turn, side by side."""
    memo = (attacker if attacker.is_hero else defender).sheet.memo
    key = melee_damage, attacker.sheet, defender.sheet
    if key not in memo:
        scope, total = Overlay(Live(attacker, target=defender), {"distance": 1}), 0.0
        for blow in blows(content, attacker.sheet, defender.sheet):
            if blow.method.reach[0] <= 1 and blow.method.delivery != "passive":
                chance = roughly(blow.tried, scope) * roughly(blow.hit, scope) / 10_000
                total += chance * sum(f.share * roughly(f.damage, scope) for f in blow.forms)
        memo[key] = total * TURN / attack_ticks(attacker.sheet) * (attacker.sheet[Stat.PACE] > 0)
    return float(memo[key])


def is_untouchable(content: Content, foe: Creature) -> bool:
    """Whether hitting it is asking for something worse than damage."""
    return any(
        content.attack_methods[attack.method].delivery == "passive"
        and attack_type(content, attack.type).damage.constant == 0
        for _, attack in foe.sheet.body.attacks
    )


def strength(content: Content, sheet: Sheet, sparring_partners: list[Sheet]) -> float:
    """One number for how well a sheet fights: damage dealt over damage taken, and its reserves."""
    if strength not in sheet.memo:
        hero = Creature(level=sheet["level"])
        hero.sheet, dealt, suffered = sheet, 0.1, 0.1
        for partner in sparring_partners:
            foe = Creature(monster="", hp=10)
            foe.sheet = partner
            dealt += melee_damage(content, hero, foe)
            suffered += melee_damage(content, foe, hero)
        guarded = sum(1 - min(1.5, each.mean) for each in sheet.body.protections.values())
        extras = 1 + 0.04 * guarded + 0.02 * len(sheet.flags) + 0.01 * sheet[Stat.LIGHT]
        spoilt = sum(tone in ("bad", "danger") for tone in sheet.body.labels.values())
        sheet.memo[strength] = dealt / suffered * sheet[Stat.MAX_HP] * extras * 0.7**spoilt
    return float(sheet.memo[strength])
