"""Have LeRobot record 50 episodes, then time its delete of one. Starting Python and loading the set are not counted.

    python bench_lerobot_delete.py DATASET_DIR {default,h264}
"""

import json
import os
import sys
import time

os.environ.update(HF_HUB_OFFLINE="1", HF_DATASETS_CACHE=f"{sys.argv[1]}-cache")

import av
import numpy as np
from lerobot.configs.video import RGBEncoderConfig
from lerobot.datasets import LeRobotDataset
from lerobot.datasets.dataset_tools import delete_episodes

EPISODES, FRAMES, DELETED = 50, 90, 25
root, mode = sys.argv[1:]

with av.open("testsrc2=size=640x480:rate=30:duration=3", format="lavfi") as video:
    clip = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
joints = {"dtype": "float32", "shape": (6,), "names": None}
camera = {"dtype": "video", "shape": (480, 640, 3), "names": ["height", "width", "channels"]}
features = {"action": joints, "observation.state": dict(joints), "observation.images.top": camera}
encoder = {"rgb_encoder": RGBEncoderConfig(vcodec="h264", preset="ultrafast")} if mode == "h264" else {}
dataset = LeRobotDataset.create(
    "local/bench", 30, features, root=root, streaming_encoding=True, encoder_queue_maxsize=2 * FRAMES, **encoder
)
for episode in range(EPISODES):
    for frame in range(FRAMES):
        pose = np.sin(np.arange(6, dtype=np.float32) + episode + frame / 20)
        picture = clip[(frame + episode) % len(clip)]
        dataset.add_frame({"task": "Sort", "action": pose, "observation.state": pose, "observation.images.top": picture})
    dataset.save_episode()
dataset.finalize()

dataset = LeRobotDataset("local/bench", root=root)
started = time.perf_counter()
delete_episodes(dataset, [DELETED], output_dir=f"{root}-deleted", repo_id="local/deleted")
print(json.dumps({"seconds": time.perf_counter() - started, "deleted": DELETED}))
