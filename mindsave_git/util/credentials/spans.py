"""The result type of the detectors, and its replacement in a text."""


class SecretSpan:
    """The offsets of a secret, and the `kind` that the redaction notice shows."""

    def __init__(self, start: int, end: int, kind: str) -> None:
        self.start = start
        self.end = end
        self.kind = kind


def replace_spans(text: str, spans: list[SecretSpan], marker: str) -> tuple[str, list[str]]:
    """Return `text` with one `marker` for each group of overlapping `spans`, and the kind of each group."""
    segments = []
    kinds: list[str] = []
    offset = 0
    for span in sorted(spans, key=lambda span: span.start):
        if span.start >= offset:
            segments.append(text[offset : span.start])
            kinds.append(span.kind)
        offset = max(offset, span.end)
    segments.append(text[offset:])
    return marker.join(segments), kinds
