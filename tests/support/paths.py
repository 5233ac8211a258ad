"""Locations in the source tree."""

from pathlib import Path

PROJECT_ROOT = Path(__file__).parents[2]
FIXTURE_DIRECTORY = PROJECT_ROOT / "tests" / "fixtures"
EXAMPLE_DOCUMENT = PROJECT_ROOT / "examples" / "snapshot.yaml"
