"""A test gets a headless `window`, unless it has one of these."""

import pytest

from pilots.headless import HeadlessPilot
from pilots.real import XPilot

real_window = pytest.mark.parametrize("window", [XPilot], indirect=True)
both_windows = pytest.mark.parametrize("window", [HeadlessPilot, XPilot], indirect=True)
