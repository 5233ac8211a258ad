"""Projections of entries, findings and other result dicts, for exact comparison."""


def get_field_values(results, field_name):
    """Return the value of `field_name` in each of `results`, in order."""
    return [result[field_name] for result in results]
