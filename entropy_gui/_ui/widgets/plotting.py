"""Import pyqtgraph so that it draws with PySide6. Other modules import it from here.

Left to itself it prefers PyQt6 whenever that is loaded, as it is in a script that has used matplotlib.
"""

import os

__all__ = ["pg"]

_before = os.environ.get("PYQTGRAPH_QT_LIB")
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
try:
    import pyqtgraph as pg
finally:  # the processes that the script starts later should not inherit the choice
    if _before is None:
        del os.environ["PYQTGRAPH_QT_LIB"]
    else:
        os.environ["PYQTGRAPH_QT_LIB"] = _before
