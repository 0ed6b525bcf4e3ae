"""Exact cover with colours, bounds and costs; variables and constraints; Sudoku; and tilings.

>>> import dlx
>>> dlx.Problem({"A": [1, 2], "B": [2, 3], "C": [3]}).first()
['A', 'C']
"""

from . import _core, sudoku, tiling
from ._errors import ParseError, Stopped
from ._model import Assignment, Constraint, Model, Variable
from ._problem import Problem, read
from ._results import Best, Estimate, Forecast, Group, Partial, Progress, Ranking, Reason, Relaxation, Symmetry
from ._settings import Limits, ModelSettings, Settings

__version__: str = _core.version
__all__ = [
    "Assignment",
    "Best",
    "Constraint",
    "Estimate",
    "Forecast",
    "Group",
    "Limits",
    "Model",
    "ModelSettings",
    "ParseError",
    "Partial",
    "Problem",
    "Progress",
    "Ranking",
    "Reason",
    "Relaxation",
    "Settings",
    "Stopped",
    "Symmetry",
    "Variable",
    "read",
    "sudoku",
    "tiling",
]
