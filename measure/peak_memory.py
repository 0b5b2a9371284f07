"""Runs Python with the given arguments, and prints its seconds and peak megabytes.

It is a small process of its own because a child starts with the peak memory of whoever forked it.
"""

import json
import resource
import subprocess
import sys
import time

began = time.perf_counter()
code = subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL).returncode
print(json.dumps([time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024]))
sys.exit(code)
