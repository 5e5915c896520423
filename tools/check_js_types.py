"""Type-check the JavaScript, except the files that biome.json lists as older than the checks.

TypeScript reports on every file that a checked one imports, so its report is filtered here.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

includes = json.loads(Path("biome.json").read_text("utf-8"))["files"]["includes"]
excepted = tuple(f"{pattern[1:]}(" for pattern in includes if pattern.startswith("!"))

command = ["node", "node_modules/typescript/bin/tsc", "--pretty", "false"]
result = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8")
# A problem is a line that begins "path(line,column)", and any indented lines after it.
problems = re.findall(r"^\S.*\n(?:\s.*\n)*", result.stdout, re.MULTILINE)
reported = [problem for problem in problems if not problem.startswith(excepted)]
print(*reported, sep="", end="")
sys.exit(1 if reported or (result.returncode and not problems) else 0)
