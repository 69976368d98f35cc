"""What shortcuts run: `typein-gui`, without needing to know where its script lies."""

import sys

from typein._cli.main import gui

sys.exit(gui())
