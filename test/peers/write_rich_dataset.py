"""Have LeRobot write a dataset with depth, pictures inside its table, a matrix, text and language columns.

    python write_rich_dataset.py DATASET_DIR
"""

import json
import os
import sys
from pathlib import Path

os.environ.update(HF_HUB_OFFLINE="1")

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from lerobot.configs.video import RGBEncoderConfig
from lerobot.datasets import LeRobotDataset

root, pictures = Path(sys.argv[1]), ["height", "width", "channels"]
features = {
    "observation.state": {"dtype": "float32", "shape": (2,), "names": ["a", "b"]},
    "observation.touch": {"dtype": "float32", "shape": (2, 3), "names": None},
    "remark": {"dtype": "string", "shape": (1,), "names": None},
    "observation.images.top": {"dtype": "image", "shape": (64, 96, 3), "names": pictures},
    "observation.images.top_depth": {"dtype": "video", "shape": (64, 96, 1), "names": pictures, "info": {"is_depth_map": True}},
}
dataset = LeRobotDataset.create("local/rich", 10, features, root=root, rgb_encoder=RGBEncoderConfig(vcodec="h264"))
random = np.random.default_rng(0)
for episode in range(2):
    for frame in range(7):
        dataset.add_frame({
            "task": f"Step {frame // 4}",
            "observation.state": random.random(2, np.float32),
            "observation.touch": random.random((2, 3), np.float32),
            "remark": f"frame {frame}",
            "observation.images.top": random.integers(0, 256, (64, 96, 3), np.uint8),
            "observation.images.top_depth": random.integers(300, 3000, (64, 96, 1), np.uint16),
        })
    dataset.save_episode(parallel_encoding=False)
dataset.finalize()

# As LeRobot's annotator does, once the dataset is written.
line = {"role": "assistant", "content": "Reach", "style": "subtask", "timestamp": 0.25, "camera": None, "tool_calls": None}
for path in root.glob("data/*/*.parquet"):
    table = pq.read_table(path)
    column = pa.array([[line]] * len(table))
    pq.write_table(table.append_column("language_persistent", column).replace_schema_metadata(), path, compression="zstd")
info = json.loads((root / "meta/info.json").read_text())
info["features"]["language_persistent"] = {"dtype": "language", "shape": [1], "names": None}
(root / "meta/info.json").write_text(json.dumps(info))
print('{"written": true}')
