"""The human check: candidates out to a spreadsheet, and verdicts back into the workspace."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from mindsift.data_contracts.claims import VERDICTS
from mindsift.data_contracts.cohort import CLAIMS
from mindsift.models.claims.careful.prose import around_mentions
from mindsift.sql import query
from mindsift.tasks.errors import InputError
from mindsift.tasks.spreadsheets import SHEET_ROWS, YES_OR_NO, write_sheet
from mindsift.tasks.summary import Summary
from mindsift.tasks.tables.reading import read_sheet
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.database import add_view, connect_published
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import CorpusFacts, Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, files_of, read_parts

HEADER = ("post", "condition", "decision", "reason", "verdict", "excerpt", "text")
_ANSWERS: dict[str, bool | None] = {**YES_OR_NO, "accepted": True, "rejected": False, "clear": None}
_BATCH_ROWS = 10_000
_EXCERPT_REACH = 150
_EXCERPT_PASSAGES = 5


def stored_verdicts(workspace: Contents, condition: str) -> list[Path]:
    """The stored VERDICTS for a condition's name. Their paths change whenever a verdict does."""
    is_reviewed = condition in workspace.manifest.of(Kind.VERDICTS)
    return files_of(workspace.recorded(Kind.VERDICTS, condition), VERDICTS) if is_reviewed else []


def export_claims(workspace: Contents, corpus: str, path: Path, accepted_only: bool = False) -> Summary:
    condition, files = _claims_of(workspace, corpus)
    decisions = read_parts(CLAIMS, files, ["accepted"])["accepted"].to_pylist()
    wanted = sum(decisions) if accepted_only else len(decisions)
    if wanted > SHEET_ROWS:
        raise InputError(f"{path}: {wanted:,} candidates will not fit in a spreadsheet; try --accepted-only")
    stored = _verdicts_by_post(workspace, condition)

    def rows(batches: Iterable[Any]) -> Iterator[tuple[str, ...]]:
        for claim in (claim for batch in batches for claim in batch.to_pylist()):
            post, text = _post(claim), claim["text"]
            decision = "accepted" if claim["accepted"] else "rejected"
            verdict = ("yes" if stored[post]["accepted"] else "no") if post in stored else ""
            yield post, condition, decision, claim["reason"], verdict, _excerpt(text), text

    with connect_published(workspace) as connection:
        add_view(connection, "claims", CLAIMS, files)
        claims = connection.sql(query("claims/to_review"), params={"accepted_only": accepted_only})
        write_sheet(path, HEADER, rows(claims.to_arrow_reader(_BATCH_ROWS)))
    note = "Put yes or no in the verdict column, then run import-verdicts. The file holds post text."
    return Summary(f"Candidates written to {path}: {wanted:,}", notes=[note])


def import_verdicts(run: Run, corpus: str, path: Path) -> Summary:
    """Add a sheet's verdicts to those stored for the corpus's condition. A blank cell changes nothing."""
    condition, files = _claims_of(run, corpus)
    answers = _read_answers(path, condition)
    verdicts = _verdicts_by_post(run, condition)
    candidates = read_parts(CLAIMS, files, ["user_id", "kind", "post_id"]).to_pylist()
    known = verdicts | {_post(claim): claim for claim in candidates}
    counts = Counter({"yes": 0, "no": 0, "clear": 0, "unknown post": 0})
    for post, accepted in answers.items():
        if post not in known:
            counts["unknown post"] += 1
        elif accepted is None:
            counts["clear"] += 1
            verdicts.pop(post, None)
        else:
            counts["yes" if accepted else "no"] += 1
            verdicts[post] = known[post] | {"condition": condition, "accepted": accepted}
    if counts["unknown post"] == len(answers):
        raise InputError(f"{path}: none of these posts is a candidate of the corpus {corpus}")
    shard = run.here(store_verdicts([verdicts[post] for post in sorted(verdicts)]))
    run.record(Kind.VERDICTS, condition, [shard], made_from=[Ref(Kind.CORPUS, corpus)])
    notes = [f"Verdicts stored for {condition}: {len(verdicts):,}. Run build-rsdd again to apply them."]
    if counts["unknown post"]:
        notes.append(f"The unknown posts are not candidates of {corpus}, so their verdicts were not stored.")
    return Summary("Verdicts", [{"verdict": name, "posts": n} for name, n in counts.items()], notes)


@stage
def store_verdicts(out: Output, verdicts: list[dict[str, Any]]) -> None:
    out.write(VERDICTS, verdicts)


def _read_answers(path: Path, condition: str) -> dict[str, bool | None]:
    answers: dict[str, bool | None] = {}
    for number, row in read_sheet(path, ("post", "verdict"), ["condition"]):
        if not (verdict := row["verdict"].lower()):
            continue
        post = row["post"].lower()
        # No cell is quoted: a shifted one may hold post text.
        if verdict not in _ANSWERS:
            raise InputError(f"{path}, row {number}: a verdict must be yes, no, clear or blank")
        if not post.startswith(("comment:", "submission:")):
            raise InputError(f"{path}, row {number}: the post cell should read like comment:abc123")
        if row["condition"].lower() not in ("", condition):
            raise InputError(f"{path}, row {number}: this verdict is not on {condition}; pass its --corpus")
        if answers.setdefault(post, _ANSWERS[verdict]) != _ANSWERS[verdict]:
            raise InputError(f"{path}, row {number}: an earlier row gives this post another verdict")
    if not answers:
        raise InputError(f"{path}: the verdict column is blank; put yes or no in it")
    return answers


def _claims_of(workspace: Contents, corpus: str) -> tuple[str, list[Path]]:
    files = files_of(workspace.recorded(Kind.CORPUS, corpus), CLAIMS)
    if not files:
        raise InputError(f"{workspace.home}: the corpus {corpus} has no candidate claims to review")
    return workspace.entry(Kind.CORPUS, corpus).know(CorpusFacts).condition, files


def _verdicts_by_post(workspace: Contents, condition: str) -> dict[str, dict[str, Any]]:
    return {
        _post(row): row for row in read_parts(VERDICTS, stored_verdicts(workspace, condition)).to_pylist()
    }


def _post(row: dict[str, Any]) -> str:
    """One cell that no spreadsheet takes for a number or a date."""
    return f"{row['kind']}:{row['post_id']}".lower()


def _excerpt(text: str) -> str:
    """The words around each mention of a diagnosis, on one line."""
    passages = around_mentions(text, _EXCERPT_REACH)[:_EXCERPT_PASSAGES]
    return " … ".join(" ".join(passage.split()) for passage in passages)
