"""Print the median seconds of a `Memory` call in the working directory: api_worker.py METHOD ARGUMENTS_JSON ROUNDS

It runs as a child process, so that it has the store's environment and no caches from other measurements.
"""

import json
import sys
import time

from mindsave_git import Memory
from timing import expand_placeholder, measure_median


def measure_api_call(method_name: str, arguments_json: str, round_count: int) -> float:
    method = getattr(Memory(), method_name)

    def time_call() -> float:
        arguments = json.loads(expand_placeholder(arguments_json))
        start_time = time.perf_counter()
        method(**arguments)
        return time.perf_counter() - start_time

    return measure_median(time_call, round_count)


if __name__ == "__main__":
    print(measure_api_call(sys.argv[1], sys.argv[2], int(sys.argv[3])))
