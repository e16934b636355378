"""The tabs that people edit. Each module here holds one `Tab`, and nothing else has to name it."""

import pkgutil
from importlib import import_module

from sheets_sync.tabs.tab import Tab

_MODULES = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
_FOUND = {each for module in _MODULES for each in vars(module).values() if isinstance(each, Tab)}

TABS = tuple(sorted(_FOUND, key=lambda tab: tab.position))
