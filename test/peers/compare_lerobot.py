"""Print the keys for which LeRobot's loader gives different values in two datasets, on any row.

    python compare_lerobot.py FIRST_DIR SECOND_DIR
"""

import json
import os
import sys
import tempfile

CACHE = tempfile.TemporaryDirectory()
os.environ.update(HF_HUB_OFFLINE="1", HF_DATASETS_CACHE=CACHE.name)

import numpy as np
from lerobot.datasets import LeRobotDataset

first, second = (LeRobotDataset("local/compared", root=root) for root in sys.argv[1:])
differing = set()
for i in range(len(first)):
    a, b = first[i], second[i]
    differing |= {key for key in a if key not in b or not np.array_equal(a[key], b[key])}
print(json.dumps({"rows": [len(first), len(second)], "differing": sorted(differing)}))
