"""`python -m benchmarks [NAME...]`: the figures of the manual. Exits 1 on a missed target."""

import os
import platform
import subprocess
import sys
from pathlib import Path

NAMES = (
    "commands",
    "rivals",
    "growth",
    "pictures",
    "effects",
    "writing",
    "refusals",
    "preview",
    "nesting",
    "engraving",
    "playing",
    "mutation",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"there is no benchmark {', '.join(sorted(unknown))}; choose from {', '.join(NAMES)}")
print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
missed = []
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}\n", flush=True)
    # Each has a process of its own, so that none warms a cache for the next.
    code = f"import sys; from benchmarks.{name} import main; sys.exit(main())"
    if subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parent.parent).returncode:
        missed.append(name)
sys.exit(f"\nTargets were missed in: {', '.join(missed)}" if missed else 0)
