"""Group items into batches of a bounded total size."""

from collections.abc import Callable, Iterable, Iterator


def split_into_batches[Item](
    items: Iterable[Item], get_size: Callable[[Item], int], size_threshold: int
) -> Iterator[list[Item]]:
    """Yield `items` in order. A batch ends with the item that raises its total size above `size_threshold`."""
    batch: list[Item] = []
    batch_size = 0
    for item in items:
        batch.append(item)
        batch_size += get_size(item)
        if batch_size > size_threshold:
            yield batch
            batch = []
            batch_size = 0
    if batch:
        yield batch
