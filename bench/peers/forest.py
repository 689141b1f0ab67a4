"""scikit-learn's forest on the study in the given folder."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import sklearn
from sklearn.ensemble import RandomForestClassifier

folder = Path(sys.argv[1])
study = json.loads((folder / "study.json").read_text())
settings, training = study["settings"], study["training"]
values = np.fromfile(folder / "values.f32", np.float32).reshape(study["genes"], study["samples"]).T
classes = np.array(study["classOf"])
# Gene by gene in single precision is the layout that its trees read fastest.
x = np.asfortranarray(values[:training])

forest = RandomForestClassifier(
    n_estimators=settings["trees"],
    criterion=settings["criterion"].lower(),
    max_depth=settings["maxDepth"],
    min_samples_split=settings["minSamplesSplit"],
    min_samples_leaf=settings["minSamplesLeaf"],
    max_features=settings["maxFeatures"],
    bootstrap=settings["bootstrap"],
    n_jobs=1,
    random_state=1,
)
start = time.perf_counter()
forest.fit(x, classes[:training])
seconds = time.perf_counter() - start
accuracy = forest.score(values[training:], classes[training:])
print(json.dumps({"peer": f"scikit-learn {sklearn.__version__}", "seconds": seconds, "accuracy": accuracy}))
