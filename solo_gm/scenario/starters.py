"""A small adventure for an author to begin from."""

import json
import re
from importlib import resources
from pathlib import Path

from solo_gm.core.errors import SoloGmError
from solo_gm.core.text import as_id, excerpt, one_line
from solo_gm.datafiles import atomic


def starter(system: str) -> str:
    return resources.files("solo_gm.scenario").joinpath(f"starter-{system}.toml").read_text("utf-8")


def write_starter(wanted: str, system: str) -> Path:
    """`wanted` is a file, or a title to name one after."""
    if wanted.lower().endswith(".toml") or re.search(r"[/\\]", wanted):
        path = Path(wanted if wanted.lower().endswith(".toml") else f"{wanted}.toml")
        name = path.name[: -len(".toml")]
    else:
        name, stem = wanted, as_id(wanted) or "-".join(re.findall(r"\w+", wanted))
        path = Path(f"{stem}.toml")
    title = one_line(name if " " in name else re.sub("[-_]", " ", name).title())
    if not any(map(str.isalnum, title)) or len(title) > 80:
        mend = 'Give a title of up to 80 letters, such as "The Lost Mine", or a file.'
        raise SoloGmError(f"{excerpt(wanted)} cannot name an adventure. {mend}")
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
