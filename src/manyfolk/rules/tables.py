"""The odds of a weighted table."""

from manyfolk.content.effects import Row, Table
from manyfolk.dice import Scope


def row_odds(table: Table, scope: Scope) -> list[tuple[Row, float]]:
    """The chance of each row that can come up. Of several draws, the latest row is kept."""
    weighted = [(row, row.weight.value(scope)) for row in table.rows if row.when.value(scope)]
    weighted = [(row, weight) for row, weight in weighted if weight > 0]
    total, draws = sum(weight for _, weight in weighted), max(1, table.best_of.value(scope))
    odds, so_far = [], 0
    for row, weight in weighted:
        odds.append((row, ((so_far + weight) / total) ** draws - (so_far / total) ** draws))
        so_far += weight
    return odds
