"""With this folder on PYTHONPATH, the rulebooks in it are found as if they were in solo_gm's."""

from pathlib import Path

import solo_gm.rulebooks

solo_gm.rulebooks.__path__.append(str(Path(__file__).parent))
