"""Compare groups of people, or people along a number, on each symptom."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from mindsift.data_contracts.symptoms import GROUP_EFFECTS, SYMPTOM_ITEMS, SYMPTOM_RATES
from mindsift.models.rates import FEWEST_PEOPLE, Effect, Floats, false_discovery_rates, rate_ratio
from mindsift.tasks.corpora.people import is_negative, one_spelling
from mindsift.tasks.errors import InputError
from mindsift.tasks.summary import Summary
from mindsift.tasks.symptoms.summary import BY_DESIGN, audit, titles_of
from mindsift.tasks.tables.roles import column_key
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.database import connect_published, identifier
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import CorpusFacts, Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

PER_SD = "per SD"
_MOST_LEVELS = 20


def open_measurement(workspace: Contents, name: str) -> tuple[Shard, str, pd.DataFrame]:
    """Its shard, its corpus's name, and that corpus's `users` by user_id."""
    [shard] = workspace.recorded(Kind.MEASUREMENT, name)
    corpus = shard.read(SYMPTOM_ITEMS)["corpus"][0].as_py()
    with connect_published(workspace) as connection:
        return shard, corpus, connection.sql(f"from {identifier(corpus)}.users").df().set_index("user_id")


def compare_by(run: Run, name: str, by: str, adjust: Sequence[str]) -> tuple[Shard, list[Summary]]:
    measurement, corpus, users = open_measurement(run, name)
    by, *adjust = dict.fromkeys(_column(users, corpus, each) for each in (by, *adjust))
    people = users[[by, *adjust]].dropna().apply(_as_numbers_or_categories)
    if people[by].nunique() < 2:
        raise InputError(
            f"corpus {corpus}: everyone has the same {by}, or none; name another column with --by"
        )
    for column in people.select_dtypes(exclude="number"):
        if (levels := people[column].nunique()) > _MOST_LEVELS:
            raise InputError(
                f"corpus {corpus}: {column} is text with {levels:,} values, and a category may have "
                f"{_MOST_LEVELS}. Is a number mistyped?"
            )
    sets = users["matched_to"].fillna(users.index.to_series())[people.index].tolist()
    positive = run.entry(Kind.CORPUS, corpus).know(CorpusFacts).positive if by == "label" else None
    shard = run.here(
        estimate_effects(name, measurement, people.reset_index().to_dict("list"), by, sets, positive)
    )
    run.record(Kind.EFFECTS, f"{name}/{by}", [shard], made_from=[Ref(Kind.MEASUREMENT, name)])
    summaries = list(
        _summarise(shard.read(GROUP_EFFECTS).to_pandas(), titles_of(measurement), len(users) - len(people))
    )
    is_number = pd.api.types.is_numeric_dtype(people[by])
    groups = (
        (people[by] > people[by].median()).map({True: f"higher {by}", False: f"lower {by}"})
        if is_number
        else people[by]
    )
    return shard, [*summaries, *audit(measurement, groups)]


def _column(users: pd.DataFrame, corpus: str, wanted: str) -> str:
    for name in (f"{wanted}_given", wanted):
        if matches := [column for column in users if column_key(column) == column_key(name)]:
            return str(matches[0])
    filled = ", ".join(users.columns[users.notna().any()])
    raise InputError(f"corpus {corpus}: its users have no column {wanted}; they have {filled}")


def _as_numbers_or_categories(column: pd.Series) -> pd.Series:
    if pd.api.types.is_datetime64_any_dtype(column):
        column = column.astype("int64")
    return column.astype(float) if pd.api.types.is_numeric_dtype(column) else one_spelling(column)


@stage
def estimate_effects(
    out: Output,
    name: str,
    measurement: Shard,
    columns: dict[str, list[Any]],
    by: str,
    sets: list[str],
    positive: str | None,
) -> None:
    rates = measurement.read(SYMPTOM_RATES).to_pandas()
    events = rates.pivot(index="user_id", columns="item", values="posts_with")[rates["item"].unique()]
    people = pd.DataFrame(columns).set_index("user_id")
    words, matched = rates.groupby("user_id")["words"].first(), pd.Series(sets, people.index)
    people, rows = people[words[people.index] > 0], list[dict[str, Any]]()
    shared = {"run": name, "variable": by, "adjusted_for": ", ".join(people.columns.drop(by)) or None}
    for level, reference, variable in _contrasts(people[by], positive):
        compared = variable.index
        covariates = _covariates(people.loc[compared].drop(columns=by), variable)
        too_few = (variable.value_counts().min() if reference else len(variable) // 2) < FEWEST_PEOPLE
        exposure, numbers = words[compared].to_numpy(float), pd.factorize(matched[compared])[0]
        for item, counts in events.loc[compared].items():
            row = {
                "level": level,
                "reference": reference,
                "item": item,
                "users": len(counts),
                "users_with": int((counts > 0).sum()),
            }
            if too_few:
                outcome = {"note": "too few people"}
            else:
                outcome = _outcome(
                    rate_ratio(
                        counts.to_numpy(float),
                        exposure,
                        variable.to_numpy(),
                        covariates,
                        numbers,
                        bool(reference),
                    )
                )
            rows.append(shared | row | outcome)
    tested = [row for row in rows if "p" in row]
    for row, q in zip(tested, false_discovery_rates([row["p"] for row in tested]), strict=True):
        row["q"] = q
    out.write(GROUP_EFFECTS, rows)


def _covariates(columns: pd.DataFrame, variable: pd.Series) -> Floats:
    """Standardised, with a column for each value of a category but its first."""
    if not columns.empty:
        columns = pd.get_dummies(columns, drop_first=True, dtype=float)
    covariates: Floats = ((columns - columns.mean()) / columns.std()).dropna(axis=1).to_numpy(float)
    design = np.column_stack([np.ones(len(variable)), covariates])
    ranks = [np.linalg.matrix_rank(each) for each in (design, np.column_stack([design, variable]))]
    if len(variable) > design.shape[1] + 1 and ranks[0] == ranks[1]:
        raise InputError(
            f"--adjust: these columns say all that {variable.name} does, so nothing is left to compare"
        )
    return covariates


def _outcome(effect: Effect | None) -> dict[str, Any]:
    if not effect:
        return {"note": "too few people describe it"}
    bound = ("at least" if effect.ratio == effect.low else "at most") if effect.is_bound else None
    return effect._asdict() | {"effect": effect.ratio, "note": bound}


def _contrasts(values: pd.Series, positive: str | None) -> Iterator[tuple[str, str | None, pd.Series]]:
    """Each group against the reference: the one whose name says that it is the control, or else the
    largest.
    """
    if pd.api.types.is_numeric_dtype(values):
        yield PER_SD, None, (values - values.mean()) / values.std()
        return
    sizes = values.value_counts().sort_index()
    reference = min(sizes.index, key=lambda level: (level == positive, not is_negative(level), -sizes[level]))
    for level in sizes.index.drop(reference):
        yield level, reference, (values[values.isin([level, reference])] == level).astype(float)


def _summarise(effects: pd.DataFrame, titles: dict[str, str], left_out: int) -> Iterator[Summary]:
    for level, rows in effects.groupby("level", sort=False):
        first = rows.iloc[0]
        against = (
            f"{level} against {first['reference']}"
            if level != PER_SD
            else f"{first['variable']}, for each standard deviation"
        )
        shown = rows.assign(title=rows["item"].map(titles))[
            ["item", "title", "effect", "low", "high", "p", "q", "note"]
        ]
        shown = shown.round(dict.fromkeys(("effect", "low", "high"), 2)).astype(object)
        notes = [
            f"Rate ratios among {first['users']:,} people: 1 is no difference. q corrects p for the "
            "number of tests."
        ]
        notes += [f"{left_out:,} people lack one of the columns, and are left out."] * bool(left_out)
        notes += [BY_DESIGN] * any(title.endswith("*") for title in titles.values())
        if rows["p"].isna().all():
            notes = [
                f"Nothing can be said from so few people or events: {first['users']:,} people, "
                f"{rows['users_with'].max():,} with a symptom."
            ]
        yield Summary(f"Symptoms: {against}", shown.where(shown.notna(), None).to_dict("records"), notes)
