"""What entropy-gui is measured beside. `python peers.py script CSV` and `python peers.py window` run one each."""

import os
import sys


def matrix(path):
    import pandas as pd

    frame = pd.read_csv(path)
    labels = frame.pop("class").astype("category").cat.codes
    for name in frame.select_dtypes(exclude="number"):
        frame[name] = frame[name].astype("category").cat.codes
    return frame.to_numpy("float32"), labels.to_numpy()


def tree(features, labels, depth):
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0).fit(features, labels)


def script(path):
    """One stump for each feature, which is what a ranking takes."""
    features, labels = matrix(path)
    gains = [
        tree(features[:, [i]], labels, 1).tree_.compute_feature_importances(False)[0] for i in range(features.shape[1])
    ]
    print(sorted(enumerate(gains), key=lambda pair: -pair[1]))


def window():
    import pyqtgraph as pg
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication, QMainWindow

    class Plot(pg.PlotWidget):
        def paintEvent(self, event):
            super().paintEvent(event)
            QTimer.singleShot(0, lambda: os._exit(0))

    app, main = QApplication([]), QMainWindow()
    main.setCentralWidget(plot := Plot())
    plot.plot(range(10))
    main.resize(1440, 900)
    main.show()
    app.exec()


if __name__ == "__main__":
    {"script": script, "window": window}[sys.argv[1]](*sys.argv[2:])
