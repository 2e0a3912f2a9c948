"""What entropy-gui is measured beside. `python peers.py script CSV` and `python peers.py window` run one each."""

import os
import sys


def matrix(path):
    import pandas as pd

    frame = pd.read_csv(path)
    target, weights = frame.pop("target"), frame.pop("weight").to_numpy() if "weight" in frame else None
    labels = target if target.dtype == float else target.astype("category").cat.codes
    for name in frame.select_dtypes(exclude="number"):
        frame[name] = frame[name].astype("category").cat.codes
    return frame.to_numpy("float32"), labels.to_numpy(), weights


def tree(features, labels, weights, depth):
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    if labels.dtype == float:
        return DecisionTreeRegressor(max_depth=depth, random_state=0).fit(features, labels, weights)
    return DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0).fit(features, labels, weights)


def cross_validated_lightgbm_tree(features, labels, weights):
    """Grow one tree of depth 8 for each of five folds, and one on all rows. The columns are binned only once."""
    import lightgbm

    settings = {"max_depth": 8, "num_leaves": 256, "learning_rate": 1, "verbose": -1, "objective": "regression"}
    if labels.dtype != float:
        classes = int(labels.max()) + 1
        settings |= {"objective": "binary"} if classes == 2 else {"objective": "multiclass", "num_class": classes}
    rows = lightgbm.Dataset(features, labels, weight=weights, params=settings, free_raw_data=False)
    lightgbm.cv(settings, rows, num_boost_round=1, nfold=5, stratified=False)
    return lightgbm.train(settings, rows, num_boost_round=1)


def script(path):
    """The quickest way to the best feature: one stump over all of them."""
    print(tree(*matrix(path), 1).tree_.feature[0])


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
