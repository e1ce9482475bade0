"""Print a take's header and messages, as the MCAP project's Python reader gives them.

    python read_mcap.py TAKE.mcap
"""

import json
import sys
from collections import defaultdict

from mcap.reader import make_reader

messages = defaultdict(list)
with open(sys.argv[1], "rb") as file:
    reader = make_reader(file, validate_crcs=True)
    indexed = reader.get_summary() is not None
    for schema, channel, message in reader.iter_messages():
        assert json.loads(schema.data)["type"] == "object"
        messages[channel.topic].append(json.loads(message.data))
    [header] = [json.loads(record.metadata["json"]) for record in reader.iter_metadata()]
print(json.dumps({"indexed": indexed, "header": header, "messages": messages}))
