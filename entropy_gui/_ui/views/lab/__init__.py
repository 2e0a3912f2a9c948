"""Show the entropy lab. `canvas.py` shows one of its pages, each of which is a `LabFigure` in `pages/`."""
