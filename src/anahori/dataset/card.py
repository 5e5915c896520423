"""The dataset card: a README.md as the Hugging Face Hub shows it."""

import json
from dataclasses import asdict

from .. import __version__
from .layout import hub_names, prefixes
from .settings import Settings

_COLUMNS = """\
| column | content |
|---|---|
| `id` | The row's number, from 0, across all splits |
| `seed` | With the settings below, it makes the maze again |
| `height`, `width` | In tiles |
| `floor` | One bit a tile, row by row, 1 for floor |
| `start`, `goal` | Row and column |
| `path` | A shortest route, with both ends |
| `steps` | The length of that route |
| `difficulty` | The expected steps of a walker who does not know the way |
"""
_TEXT_COLUMN = "| `text` | The maze in lines of `#` `.` `S` `G` |\n"


def card_text(settings: Settings) -> str:
    names = hub_names(settings.split) or {"": "train"}
    # JSON is valid YAML, and its quotes keep a name such as 1 or no as text.
    files = "".join(
        f"  - {json.dumps({'split': names[split], 'path': f'{prefix}*.parquet'})}\n"
        for split, prefix in prefixes(settings).items()
    )
    counts = "".join(
        f"| `{names[split]}` | {n:,} |\n" for split, n in settings.split_counts().items()
    )
    fields = ",\n".join(
        f'  "{key}": {json.dumps(value)}' for key, value in asdict(settings).items()
    )
    title = (
        f"{settings.count:,} {settings.method} mazes of {settings.height}×{settings.width} tiles"
    )
    return f"""\
---
pretty_name: "{title}"
tags: [maze, pathfinding, synthetic]
configs:
- config_name: default
  data_files:
{files}---

# {title}

Solved mazes, with no layout twice, made by Anahori {__version__}.

| split | rows |
|---|---|
{counts}
{_COLUMNS}{_TEXT_COLUMN if settings.text else ""}
To unpack a row's floor:

```python
bits = numpy.unpackbits(numpy.frombuffer(row["floor"], numpy.uint8))
floor = bits[: row["height"] * row["width"]].reshape(row["height"], row["width"])
```

## Settings

```json
{{
{fields}
}}
```
"""
