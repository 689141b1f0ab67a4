"""Fisher's test of every term by GOATOOLS, timed after it has loaded and propagated the annotations."""

import json
import math
import sys
import time
from collections import defaultdict

import goatools
from goatools.go_enrichment import GOEnrichmentStudy
from goatools.obo_parser import GODag
from scipy.stats import hypergeom

with open(sys.argv[1]) as file:
    given = json.load(file)
ontology = GODag(sys.argv[2], optional_attrs={"relationship"}, prt=None)

annotations = defaultdict(lambda: defaultdict(set))
for gene, indexes in enumerate(given["termsOfGene"]):
    for term in (given["terms"][index] for index in indexes):
        annotations[term["aspect"]][gene].add(term["accession"])
studies = [
    GOEnrichmentStudy(list(own), dict(own), ontology, relationships={"part_of"}, log=None)
    for own in annotations.values()
]
selected = set(range(int(given["selectedShare"] * len(given["termsOfGene"]))))

start = time.process_time()
records = [record for study in studies for record in study.get_pval_uncorr(selected, log=None)]
seconds = time.process_time() - start

# GOATOOLS's test is two-sided, so the one-sided p of its counts is taken afterwards.
tests = {}
for record in records:
    (hits, drawn), (annotated, universe) = record.ratio_in_study, record.ratio_in_pop
    tests[record.GO] = [annotated, hits, hypergeom.logsf(hits - 1, universe, annotated, drawn) / math.log(10)]
print(json.dumps({"peer": f"GOATOOLS {goatools.__version__}, Fisher only", "seconds": seconds, "tests": tests}))
