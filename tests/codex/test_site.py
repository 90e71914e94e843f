import posixpath
import re

import pytest

from manyfolk.codex.site import write_site

MARK = '<meta name="generator" content="manyfolk codex">'


@pytest.fixture(scope="module")
def site(content, tmp_path_factory):
    """Written over an earlier codex, to which someone has added a page."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "monsters").mkdir()
    (folder / "index.html").write_text(MARK)
    (folder / "monsters/gone.beast.html").write_text(MARK)
    (folder / "monsters/notes.html").write_text("mine")
    write_site(content, folder)
    files = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_text("utf-8") for each in files}


def addresses(name, text):
    found = set(re.findall('(?:href|src)="([^"#]+)"', text))
    return {posixpath.normpath(posixpath.join(posixpath.dirname(name), each)) for each in found}


def text_of(page):
    return " ".join(re.sub("<[^>]*>", " ", page).split())


# One test, so that the site is written once however the tests are shared out.
def test_the_site(site, content):
    leads = {name: addresses(name, text) for name, text in site.items()}
    records = {f"{kind}/{it.id.replace(':', '.')}.html" for kind, it in content.records()}

    assert records <= site.keys()
    assert set().union(*leads.values()) <= site.keys(), "a link is broken, or leaves the folder"
    one_way = [(a, b) for a in records for b in leads[a] & records if a not in leads[b]]
    assert one_way == []
    assert all(f'"{name}"' in site["names.js"] for name in sorted(records)[::50])

    for name, text in site.items():
        assert (
            not any(each in text for each in ("<script>alert", "<img", "\x1b"))
            or name == "names.js"
        )
    hostile = site["monsters/chimney.con.html"]
    assert "&lt;script&gt;alert(1)" in hostile and "{{ 7 * 7 }} [bold]loud" in hostile
    assert "&lt;b&gt;" in site["index.html"]

    assert "monsters/gone.beast.html" not in site and site["monsters/notes.html"] == "mine"

    assert "changed by" in site["monsters/nethack.jackal.html"]
    assert "sweep 100 100" in text_of(site["compare/aptitudes.html"])
    assert re.search(r"sweep( [0-9*]+)* 150 cinder", text_of(site["compare/experience-cost.html"]))
    assert "<polyline" in site["species/chimney.sweep.html"]
    combat = re.sub("<[^>]*>", "", site["mechanics/combat.html"])
    assert str(content.rulebook.combat.soak) in combat


def test_a_folder_of_other_files_is_left_alone(run, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    ran = run("codex", tmp_path)
    assert ran.status and "holds other files" in ran.err
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]


def test_an_id_cannot_name_a_path(run, tmp_path):
    (tmp_path / "pack.toml").write_text('id = "mod"\nformat = 1\n')
    (tmp_path / "a.toml").write_text('[elements."../../out"]\n')
    ran = run("codex", tmp_path / "site", "--pack", tmp_path)
    assert ran.status and "a.toml:1" in ran.err
    assert not (tmp_path / "site").exists()
