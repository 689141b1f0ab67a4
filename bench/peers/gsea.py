"""How many terms of at most 500 genes blitzgsea reports at an FDR of 0.05, for each list of the genes' scores."""
import json
import sys

import blitzgsea
import pandas

with open(sys.argv[1]) as file:
    study = json.load(file)
sets = [genes for family in study["families"] for genes in family["sets"]]
library = {str(number): [f"g{gene}" for gene in genes] for number, genes in enumerate(sets)}


def count(scores):
    signature = pandas.DataFrame({0: [f"g{gene}" for gene in range(len(scores))], 1: scores})
    return int((blitzgsea.gsea(signature, library, min_size=10, max_size=500, processes=1, seed=1)["fdr"] < 0.05).sum())


print(json.dumps({"counts": [count(scores) for scores in study["shuffles"]]}))
