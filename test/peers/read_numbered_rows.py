"""Print what LeRobot's loader gives for each row of a dataset recorded from the numbered rig.

    python read_numbered_rows.py DATASET_DIR {torchcodec,pyav}
"""

import json
import os
import random
import sys
import tempfile

CACHE = tempfile.TemporaryDirectory()
os.environ.update(HF_HUB_OFFLINE="1", HF_DATASETS_CACHE=CACHE.name)

from lerobot.datasets import LeRobotDataset


def number_on(picture):
    _, height, width = picture.shape
    return sum(1 << bit for bit in range(16) if picture[0, height // 4, int((bit + 0.5) * width / 16)] > 0.5)


def describe(item):
    return {
        "task": item["task"],
        "state": item["observation.state"].tolist(),
        "action": item["action"].tolist(),
        "pictures": [number_on(item[key]) for key in sorted(dataset.meta.camera_keys)],
    }


dataset = LeRobotDataset("local/numbered", root=sys.argv[1], video_backend=sys.argv[2])
shuffled = random.Random(0).sample(range(len(dataset)), len(dataset))  # training seeks, so this does too
rows = {i: describe(dataset[i]) for i in shuffled}
print(json.dumps({"robotType": dataset.meta.robot_type, "rows": [rows[i] for i in sorted(rows)]}))
