import json
import sys
import time

import pandas

start = time.perf_counter()
table = pandas.read_csv(sys.argv[1], sep="\t", index_col=0)
seconds = time.perf_counter() - start
print(json.dumps({"seconds": seconds, "version": pandas.__version__, "shape": table.shape, "lastRow": table.iloc[-1].tolist()}))
