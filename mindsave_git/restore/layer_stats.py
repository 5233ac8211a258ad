"""`snapshots stats`: the entries and estimated tokens in each layer of memory."""

from mindsave_git.entries.kinds import RULE_KINDS, get_entry_body, get_entry_name
from mindsave_git.entries.results import LayerStats
from mindsave_git.index.keys import Partition
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.tokens import estimate_token_count

_PARTITIONS_BY_LAYER: dict[str, tuple[Partition, ...]] = {
    "L1": ("snapshot",),
    "L2": RULE_KINDS,
    "knowledge": ("note", "lesson", "task"),
    "L3": ("archive",),
}
_SAMPLE_SIZE = 500


def compute_layer_stats(stores: StoreSet) -> dict[str, LayerStats]:
    """In a large store, the token count is extrapolated from a sample. L3 includes the tool log."""
    stats_by_layer = {}
    for layer, partitions in _PARTITIONS_BY_LAYER.items():
        stats_by_layer[layer] = LayerStats(entries=0, tokens=0)
        for partition in partitions:
            sample, entry_count = _sample_partition(stores.reader, partition)
            _add_sample(stats_by_layer[layer], sample, entry_count)
    tool_calls = [event.text for event in stores.journal.list_events("tool")]
    _add_sample(stats_by_layer["L3"], tool_calls[:_SAMPLE_SIZE], len(tool_calls))
    return stats_by_layer


def _sample_partition(reader: EntryReader, partition: Partition) -> tuple[list[str], int]:
    """Return the text of some entries, and the count of all."""
    sample = [
        f"{get_entry_name(entry)}\n{get_entry_body(entry)}" for entry in reader.list_entries(partition, _SAMPLE_SIZE)
    ]
    if len(sample) < _SAMPLE_SIZE:
        return sample, len(sample)
    return sample, reader.count_entries(partition)


def _add_sample(stats: LayerStats, sample: list[str], entry_count: int) -> None:
    stats["entries"] += entry_count
    if sample:
        stats["tokens"] += sum(map(estimate_token_count, sample)) * entry_count // len(sample)
