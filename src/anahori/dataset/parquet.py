"""Rows to the bytes of a Parquet file, and back."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from .rows import MazeColumns, Rows
from .settings import Settings

_NOTE_KEY = b"anahori"
_PAIR = pa.list_(pa.int32(), 2)
_COLUMNS = {
    "id": pa.int64(),
    "seed": pa.int64(),
    "height": pa.int32(),
    "width": pa.int32(),
    "floor": pa.binary(),
    "start": _PAIR,
    "goal": _PAIR,
    "path": pa.list_(_PAIR),
    "steps": pa.int32(),
    "difficulty": pa.float64(),
}


def encode(batches: Iterable[Rows], settings: Settings) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(
        pa.Table.from_batches([_record_batch(rows, settings) for rows in batches]),
        sink,
        compression="zstd",
        use_dictionary=["height", "width", "steps", "path.list.element.list.element"],
        write_statistics=["id", "steps", "difficulty"],
    )
    data: bytes = sink.getvalue().to_pybytes()
    return data


def decode(data: bytes, kept: range) -> Rows:
    """The `kept` rows of a file."""
    columns = _read(data, kept)
    return Rows(
        ids=_numbers(columns["id"]),
        **_maze_columns(columns)._asdict(),
        paths=_numbers(columns["path"].flatten().flatten()).reshape(-1, 2),
        steps=_numbers(columns["steps"]),
        difficulty=_numbers(columns["difficulty"]),
        text=_byte_rows(columns["text"]) if "text" in columns else None,
    )


def decode_mazes(data: bytes, kept: range) -> MazeColumns:
    return _maze_columns(_read(data, kept, ["seed", "floor", "start", "goal"]))


def encode_note(note: bytes, settings: Settings) -> bytes:
    """A file with a shard's columns and no rows, which holds `note` in its metadata."""
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(sink, _schema(settings)) as writer:
        writer.add_key_value_metadata({_NOTE_KEY: note})
    data: bytes = sink.getvalue().to_pybytes()
    return data


def decode_note(data: bytes) -> bytes:
    file = pq.ParquetFile(pa.BufferReader(data), thrift_string_size_limit=max(1, len(data)))
    note: bytes = file.metadata.metadata[_NOTE_KEY]
    return note


def _schema(settings: Settings) -> Any:
    return pa.schema(_COLUMNS | ({"text": pa.string()} if settings.text else {}))


def _record_batch(rows: Rows, settings: Settings) -> Any:
    floors = _with_end_bit(rows.packed_floors, settings.height * settings.width)
    path_offsets = np.concatenate(([0], np.cumsum(rows.steps + 1))).astype(np.int32)
    columns = [
        _number_column(rows.ids),
        _number_column(rows.seeds),
        _number_column(np.full(len(rows.ids), settings.height, np.int32)),
        _number_column(np.full(len(rows.ids), settings.width, np.int32)),
        _string_column(pa.binary(), floors),
        _pair_column(rows.starts),
        _pair_column(rows.goals),
        pa.ListArray.from_arrays(_number_column(path_offsets), _pair_column(rows.paths)),
        _number_column(rows.steps),
        _number_column(rows.difficulty),
    ]
    if rows.text is not None:
        columns.append(_string_column(pa.string(), rows.text))
    return pa.RecordBatch.from_arrays(columns, schema=_schema(settings))


def _with_end_bit(packed: NDArray[np.uint8], tiles: int) -> NDArray[np.uint8]:
    """Set the bit after the last tile. NumPy's strings drop the zero bytes that end a value."""
    marked = np.zeros((len(packed), tiles // 8 + 1), np.uint8)
    marked[:, : packed.shape[1]] = packed
    marked[:, -1] |= 128 >> tiles % 8
    return marked


def _number_column(numbers: NDArray[Any]) -> Any:
    """Like `pyarrow.array`, which would spend half a second on importing pandas."""
    kind, buffer = pa.from_numpy_dtype(numbers.dtype), pa.py_buffer(numbers.ravel())
    return pa.Array.from_buffers(kind, numbers.size, [None, buffer])


def _pair_column(positions: NDArray[np.int32]) -> Any:
    return pa.FixedSizeListArray.from_arrays(_number_column(positions), 2)


def _string_column(kind: Any, rows: NDArray[np.uint8]) -> Any:
    offsets = np.arange(len(rows) + 1, dtype=np.int32) * rows.shape[1]
    return pa.Array.from_buffers(kind, len(rows), [None, pa.py_buffer(offsets), pa.py_buffer(rows)])


def _read(data: bytes, kept: range, names: list[str] | None = None) -> dict[str, Any]:
    table = pq.ParquetFile(pa.BufferReader(data)).read(names)
    if len(kept) < len(table):
        table = table.take(_number_column(np.arange(kept.start, kept.stop, kept.step)))
    return {name: table[name].combine_chunks() for name in table.column_names}


def _maze_columns(columns: dict[str, Any]) -> MazeColumns:
    return MazeColumns(
        seeds=_numbers(columns["seed"]),
        packed_floors=_byte_rows(columns["floor"]),
        starts=_numbers(columns["start"].flatten()).reshape(-1, 2),
        goals=_numbers(columns["goal"].flatten()).reshape(-1, 2),
    )


def _numbers(column: Any) -> NDArray[Any]:
    return np.from_dlpack(column)


def _byte_rows(column: Any) -> NDArray[np.uint8]:
    """The values of a column of strings that are all of one length."""
    _, offsets, content = column.buffers()
    bounds = np.frombuffer(offsets, np.int32, len(column) + 1, 4 * column.offset)
    return np.frombuffer(content, np.uint8)[bounds[0] : bounds[-1]].reshape(len(column), -1)
