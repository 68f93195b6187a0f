"""Gather the published results and fill in the page."""

from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import jinja2

from mindsift.sql import query
from mindsift.tasks.console import format_cell
from mindsift.tasks.dumps.months import doubts
from mindsift.tasks.files import refuse_to_replace, replacing
from mindsift.tasks.report import charts
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.database import Connection, connect_published, identifier
from mindsift.tasks.workspace.manifest import Kind

Rows = list[dict[str, Any]]


def write_report(workspace: Contents, with_text: bool = False, overwrite: bool = False) -> Path:
    home, manifest, path = workspace.home, workspace.manifest, workspace.home / "report.html"
    if path.exists() and not overwrite and b"<title>mindsift" not in path.read_bytes():
        refuse_to_replace(path, "a page of your own")
    with connect_published(workspace) as connection:
        losses = _rows(connection, query("report/losses"))
        test_scores = _by("corpus", _rows(connection, query("report/test_scores")))
        effects = _by("comparison", _rows(connection, query("report/effects")))
        results = {
            "findings": {name: _findings(rows) for name, rows in effects.items()},
            "symptoms": _by("run", _rows(connection, query("report/symptoms"))),
            "courses": {
                run: charts.course(rows)
                for run, rows in _by("run", _rows(connection, query("report/course"))).items()
            },
            "checks": _rows(connection, "from symptom_checks where item = 'all'"),
            "corpora": {name: _corpus(connection, name) for name in sorted(manifest.of(Kind.CORPUS))},
            "user_models": _rows(connection, query("report/user_models")),
            "loss_curves": charts.loss_curves(losses) if losses else None,
            "precision_recall": {
                name: charts.precision_recall_curves(runs) for name, runs in test_scores.items()
            },
            "ranking_runs": _rows(connection, "from ranking_runs order by run"),
            "ranking_metrics": _by("run", _rows(connection, query("examples/ranking_metrics"))),
            "top_sentences": _by(
                "run", _rows(connection, query("examples/top_sentences")) if with_text else []
            ),
            "edeq_errors": _rows(connection, query("report/edeq_errors")),
            "doubts": doubts(_rows(connection, "from month_checks")),
            "contract_checks": _rows(connection, "from contract_checks"),
            "drops": _rows(connection, query("examples/drops_by_reason")),
            "runs": _rows(connection, query("report/runs")),
        }
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["cell"] = format_cell
    page = environment.get_template("report.html").render(
        results, workspace=home.name, synthetic=manifest.synthetic, written_at=datetime.now(UTC)
    )
    with replacing(path) as temporary:
        temporary.write_text(page, encoding="utf-8")
    return path


def _findings(rows: Rows) -> dict[str, Any]:
    tested = [row for row in rows if row["q"] is not None]
    firm = sorted((row for row in tested if row["q"] < 0.05), key=itemgetter("q"))
    return {
        "firm": firm,
        "forest": charts.forest(rows) if tested else None,
        "by_design": any(row["symptom"].endswith("*") for row in rows),
        "rows": [
            {
                "symptom": row["symptom"],
                "rate_ratio": {"value": row["effect"], "low": row["low"], "high": row["high"]},
                "q": row["q"],
                "people_with_it": row["users_with"],
                "note": row["note"],
            }
            for row in tested
        ],
    }


def _corpus(connection: Connection, name: str) -> dict[str, Any]:
    schema = identifier(name)
    distances = connection.sql(f"select distance from {schema}.users where distance is not null").fetchall()
    return {
        "funnel": _rows(connection, f"select step, users, posts from {schema}.funnel order by position"),
        "distances": charts.distance_histogram([distance for (distance,) in distances])
        if distances
        else None,
        "control_counts": _rows(connection, f"from {schema}.control_counts"),
        "split_sizes": _rows(connection, f"from {schema}.split_sizes"),
        "medians": _rows(
            connection,
            f"select label, round(posts) as posts, round(span_days) as span_days from {schema}.class_balance "
            "where quantile = 0.5 order by label desc",
        ),
    }


def _rows(connection: Connection, select: str) -> Rows:
    rows: Rows = connection.sql(select).to_arrow_table().to_pylist()
    return rows


def _by(column: str, rows: Iterable[dict[str, Any]]) -> dict[str, Rows]:
    return {value: list(group) for value, group in groupby(rows, itemgetter(column))}
