"""A priority queue that keeps states of equal priority in one bucket, and a heap of the buckets.

On a grid, a few priorities are shared by most of the frontier. So the heap stays tiny, and most
pushes and pops touch only a linked list. A hash table finds a priority's bucket. Where two
priorities collide, the state goes into the heap alone, so any costs are handled exactly.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import helper, kernel, with_capacity
from ..search import binary_heap
from ..search.binary_heap import Heap

_SLOT_BITS = 10
_SLOTS = 1 << _SLOT_BITS
_UNUSED = -1.0
_SIZE, _USED, _FREE = range(3)


class BucketHeap(NamedTuple):
    heap: Heap
    """It holds slots, and states plus `_SLOTS`."""
    priorities: NDArray[np.float64]
    """For each slot, the priority of its bucket."""
    heads: NDArray[np.int32]
    entries: NDArray[np.int64]
    """Each is (the next entry << 32) | state. Entry 0 ends a list, and stays 0."""
    counts: NDArray[np.int64]
    """The size of the heap, the entries ever used, and the first of those that are free again."""


@kernel
def new_queue() -> BucketHeap:
    priorities, heads = np.full(_SLOTS, _UNUSED), np.zeros(_SLOTS, np.int32)
    heap, counts = binary_heap.new_heap(_SLOTS), np.zeros(3, np.int64)
    return BucketHeap(heap, priorities, heads, np.zeros(_SLOTS, np.int64), counts)


@kernel
def with_room(queue: BucketHeap, more: int) -> BucketHeap:
    heap = binary_heap.with_room(queue.heap, queue.counts[_SIZE] + more)
    entries = with_capacity(queue.entries, queue.counts[_USED] + more)
    return BucketHeap(heap, queue.priorities, queue.heads, entries, queue.counts)


@helper
def has_room(queue: BucketHeap, more: int) -> bool:
    has_entries: bool = queue.counts[_USED] + more < len(queue.entries)
    return has_entries and binary_heap.has_room(queue.heap, queue.counts[_SIZE] + more)


@helper
def push(queue: BucketHeap, priority: float, state: int) -> None:
    heap, priorities, heads, entries, counts = queue
    bits = np.float64(priority).view(np.uint64)
    mixed = (bits ^ bits >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15)
    slot = unsigned(mixed >> np.uint64(64 - _SLOT_BITS))
    if priorities[slot] != priority:
        is_taken = priorities[slot] != _UNUSED
        item = state + _SLOTS if is_taken else signed(slot)
        counts[_SIZE] = binary_heap.push(heap, counts[_SIZE], priority, 0, item)
        if is_taken:
            return
        priorities[slot] = priority
    free = counts[_FREE]
    counts[_USED] += free == 0
    entry, counts[_FREE] = free or counts[_USED], entries[unsigned(free)] >> 32
    entries[unsigned(entry)], heads[slot] = signed(heads[slot]) << 32 | state, entry


@helper
def pop_some(queue: BucketHeap, batch: NDArray[np.int64]) -> int:
    """Move states of the least priority into `batch`, the latest first, and count them."""
    heap, priorities, heads, entries, counts = queue
    while counts[_SIZE]:
        item = binary_heap.first(heap)
        if item < _SLOTS and heads[unsigned(item)]:
            entry, free, count = signed(heads[unsigned(item)]), counts[_FREE], 0
            while entry and count < len(batch):
                content = signed(entries[unsigned(entry)])
                batch[unsigned(count)], entries[unsigned(entry)] = content & 0xFFFFFFFF, free << 32
                entry, free, count = content >> 32, entry, count + 1
            heads[unsigned(item)], counts[_FREE] = entry, free
            return count
        counts[_SIZE] = binary_heap.pop(heap, counts[_SIZE])[1]
        if item >= _SLOTS:
            batch[0] = item - _SLOTS
            return 1
        priorities[unsigned(item)] = _UNUSED
    return 0
