"""GOATOOLS loads an ontology and a gene2go, which must be unpacked."""

import json
import sys
import time

import goatools
from goatools.anno.genetogo_reader import Gene2GoReader
from goatools.obo_parser import GODag

start = time.perf_counter()
ontology = GODag(sys.argv[1], optional_attrs={"relationship"}, prt=None)
Gene2GoReader(sys.argv[2], taxids=[9606], godag=ontology).get_ns2assc()
print(json.dumps({"peer": f"GOATOOLS {goatools.__version__}", "seconds": time.perf_counter() - start}))
