"""Cohort rules, result views and example queries: one SELECT a file."""

from pathlib import Path

FOLDER = Path(__file__).parent


def query(name: str) -> str:
    """The text of a query, named by its path without `.sql`."""
    return (FOLDER / f"{name}.sql").read_text(encoding="utf-8")
