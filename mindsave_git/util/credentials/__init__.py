"""The credential detectors that `util.redact` imports on demand."""
