"""A small adventure for an author to begin from."""

import json
import re
from pathlib import Path

from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import as_id, excerpt, one_line
from solo_gm.datafiles import atomic
from solo_gm.rulebooks.data import own_folder
from solo_gm.rulebooks.registry import ABOUT
from solo_gm.scenario.reader import built_in_scenarios


def starter(system: str) -> str:
    """The text of the rulebook's starter.toml, or of its first adventure if it has none."""
    file = own_folder(system) / "starter.toml"
    if file.is_file():
        return file.read_text("utf-8")
    return built_in_scenarios()[ABOUT[system].first_adventure]


def write_starter(wanted: str, system: str) -> Path:
    """Write the starter adventure to a new file. `wanted` is the file's name, or a title."""
    if wanted.lower().endswith(".toml") or re.search(r"[/\\]", wanted):
        path = Path(wanted if wanted.lower().endswith(".toml") else f"{wanted}.toml")
        name = path.name[: -len(".toml")]
    else:
        name, stem = wanted, as_id(wanted) or "-".join(re.findall(r"\w+", wanted))
        path = Path(f"{stem}.toml")
    title = one_line(name if " " in name else re.sub("[-_]", " ", name).title())
    if not any(map(str.isalnum, title)) or len(title) > 80:
        fix = 'Give a title of up to 80 letters, such as "The Lost Mine", or a file.'
        raise SoloGmError(f"{excerpt(wanted)} cannot name an adventure. {fix}")
    text = starter(system)
    for key, value in (("id", as_id(name) or "my-adventure"), ("title", title)):
        line = re.search(rf'(?m)^{key} = ".*?"', text)
        assert line
        text = text.replace(line[0], f"{key} = {json.dumps(value, ensure_ascii=False)}", 1)
    try:
        atomic.write(path, text, overwrite=False)
    except FileExistsError:
        raise SoloGmError(f"{path} is there already. Choose another name.") from None
    return path
