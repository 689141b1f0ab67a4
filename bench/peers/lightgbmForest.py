"""LightGBM's forest mode on two threads, with the fewest rounds that come within 0.01 of a given accuracy."""

import json
import sys
import time

import lightgbm
import numpy as np
import pandas

counts = pandas.read_csv(sys.argv[1], sep="\t", index_col=0).to_numpy(np.float32).T
sheet = pandas.read_csv(sys.argv[2], sep="\t")
values = np.log2(counts / counts.sum(axis=1, keepdims=True) * 1e6 + 1)
classes = sheet["class"].astype("category").cat.codes.to_numpy()
is_tested = sheet["sample"].isin(json.loads(sys.argv[3])).to_numpy()
settings = {
    "boosting": "rf",
    "objective": "multiclass",
    "num_class": len(set(classes)),
    "bagging_freq": 1,
    "bagging_fraction": 0.632,
    "feature_fraction_bynode": 0.113,
    "min_data_in_leaf": 4,
    "max_bin": 63,
    "num_threads": 2,
    "verbose": -1,
    "seed": 1,
}
for rounds in [2, 5, 10, 20, 50]:
    start = time.perf_counter()
    forest = lightgbm.train(settings, lightgbm.Dataset(values[~is_tested], classes[~is_tested]), rounds)
    accuracy = np.mean(forest.predict(values[is_tested]).argmax(axis=1) == classes[is_tested])
    seconds = time.perf_counter() - start
    if accuracy >= float(sys.argv[4]) - 0.01:
        break
print(json.dumps({"peer": f"LightGBM {lightgbm.__version__}, {rounds} rounds", "seconds": seconds, "accuracy": accuracy}))
