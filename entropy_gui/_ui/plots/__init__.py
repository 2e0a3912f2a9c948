"""The pictures that can be zoomed and dragged. The only package that imports pyqtgraph."""
