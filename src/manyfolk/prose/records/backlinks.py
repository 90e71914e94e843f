"""The sections that lead back to the records that name this one."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from manyfolk.content import KINDS
from manyfolk.content.fields import Record
from manyfolk.prose.document import (
    Facts,
    Section,
    capital,
    joined,
    section,
)
from manyfolk.prose.records.mentions import mentions
from manyfolk.prose.records.sayings import BACK
from manyfolk.prose.records.voice import Voice, spaced


def named_by(
    voice: Voice, kind: str, record: Record, but: Collection[str] = ()
) -> Iterator[Section]:
    """The records that name this one, under what they do with it."""
    if voice.brief:
        return
    groups: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
    for each in mentions(voice.content, kind, record.id):
        if each.field not in but and (each.kind, each.id) != (kind, record.id):
            groups[BACK.get(each.field, "Named by")][each.kind, each.id] = None
    for title, found in groups.items():
        yield from section(title, by_kind(voice, found))


def by_kind(voice: Voice, found: Collection[tuple[str, str]]) -> Facts:
    links = defaultdict(list)
    for link in sorted((voice.link(*each) for each in found), key=lambda it: it.text.casefold()):
        links[link.kind].append(link)
    return Facts([(capital(spaced(kind)), joined(links[kind])) for kind in KINDS if kind in links])
