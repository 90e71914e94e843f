"""Writing a small pack for a test."""

from textwrap import dedent

REQUIRES = ("nethack", "zangband")


def write_pack(folder, text, *, name="my-mod", requires=REQUIRES):
    folder = folder / name
    folder.mkdir(exist_ok=True)
    needs = ", ".join(f'"{each}"' for each in requires)
    (folder / "pack.toml").write_text(f'id = "{name}"\nformat = 1\nrequires = [{needs}]\n')
    (folder / "things.toml").write_text(dedent(text), encoding="utf-8")
    return folder
