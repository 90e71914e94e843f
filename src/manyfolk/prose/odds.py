"""The odds of a fight, in words."""

from manyfolk.lab.odds import Odds
from manyfolk.prose.document import capital


def percent(chance: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    if 1e-9 < chance < 0.0005:
        return "under 0.1%"
    if 1e-9 < 1 - chance < 0.0005:
        return "over 99.9%"
    return f"{100 * chance:.1f}%".replace(".0%", "%")


def brief(odds: Odds) -> str:
    """For a table. A tilde marks a sample."""
    return "~" * (odds.method == "sampled") + f"{odds.win:.1%}"


def summary(odds: Odds, way: str = "") -> list[str]:
    """The first line can stand alone. `way` is how the hero fights, such as `by hand`."""
    how = "exact"
    if odds.interval:
        low, high = (f"{100 * each:.0f}" for each in odds.interval)
        how = f"{low} to {high}%, from {odds.fights:,} fights"
    lines = [f"Chance to win{f' {way}' * bool(way)}: {percent(odds.win)} ({how})."]
    if odds.undecided >= 0.005:
        lines.append(f"Neither side wins {percent(odds.undecided)} of the time.")
    if odds.win + odds.lose > 1e-9:
        cost = f", and a win costs {max(0, odds.hp_lost):.0f} of {odds.hero_hp} hit points"
        lines.append(f"It takes about {odds.turns:.1f} turns{cost * (odds.win > 1e-9)}.")
    return lines + [f"Sampled, because {odds.why}."] * bool(odds.why)


def compared(by_way: dict[str, Odds], named: bool) -> list[str]:
    """The surest way to fight, or of those the cheapest, in full; and the others in brief."""

    def rank(way: str) -> tuple[float, ...]:
        odds = by_way[way]
        return -round(odds.win, 3), round(odds.hp_lost), odds.turns

    best, *others = sorted(by_way, key=rank)
    first, *rest = summary(by_way[best], best * named)
    also = (f"{capital(way)}: {percent(by_way[way].win)}." for way in others)
    return [" ".join((first, *also)), *rest]
