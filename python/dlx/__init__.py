"""Exact cover with colours, bounds and costs; Sudoku; and tilings.

>>> import dlx
>>> dlx.Problem({"A": [1, 2], "B": [2, 3], "C": [3]}).first()
['A', 'C']
"""

from . import _core, sudoku, tiling
from ._errors import ParseError, Stopped
from ._problem import Problem, read
from ._results import Best, Estimate, Forecast, Group, Partial, Progress, Reason, Symmetry
from ._settings import Limits, Settings

__version__: str = _core.version
__all__ = [
    "Best",
    "Estimate",
    "Forecast",
    "Group",
    "Limits",
    "ParseError",
    "Partial",
    "Problem",
    "Progress",
    "Reason",
    "Settings",
    "Stopped",
    "Symmetry",
    "read",
    "sudoku",
    "tiling",
]
