"""Convert a v2.1 dataset to v3.0 in place, offline, with LeRobot's own converter.

    python convert_v21.py DATASET_DIR
"""

import os
import sys
import tempfile

CACHE = tempfile.TemporaryDirectory()
os.environ.update(HF_HUB_OFFLINE="1", HF_DATASETS_CACHE=CACHE.name)

from lerobot.scripts.convert_dataset_v21_to_v30 import convert_dataset

convert_dataset("local/converted", root=sys.argv[1], push_to_hub=False)
print('{"converted": true}')
