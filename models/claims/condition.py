"""A condition, as a detector is told of it."""

from dataclasses import dataclass, field

from mindsift.models.recipes import Recipe

# "Diagnosed" as people shorten and misspell it.
DIAGNOSIS_TERMS = (
    *("*diagnos*", "*diagnoz*", "*diagons*", "*dianos*", "*dignos*", "*daignos*", "*diognos*", "*diangos*"),
    *("*diagos*", "*diagnoi*", "*diganos*", "*diagnso*", "dx", "dxd", "dxed"),
)


@dataclass(frozen=True)
class Condition:
    """One condition under one set of claim rules. See `terms` for how a term is written."""

    name: str
    names: tuple[str, ...]
    """What a claim may call the condition."""
    lookalikes: tuple[str, ...]
    """Phrases that hold one of the names and mean something else."""
    subreddits: tuple[str, ...]
    """The mental-health subreddits, in lower case."""
    terms_pattern: str
    """An RE2 expression that finds a mental-health term in text as it was posted."""
    detector: Recipe
    diagnosis_terms: tuple[str, ...]
    """A candidate claim holds one of these."""
    patterns: tuple[tuple[str, ...], ...] = ()
    """For `published`: RSDD's positive and negative patterns, with their placeholders filled in."""
    symptoms: tuple[str, ...] = field(default=(), compare=False)
    """Sentences that someone with the condition might write. No detector reads them."""
