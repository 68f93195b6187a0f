"""Answering the questionnaire for new subjects."""

from contextlib import suppress
from pathlib import Path

from mindsift.data_contracts.edeq import ANSWER_EVIDENCE, ANSWERS
from mindsift.models.edeq.scale import ITEMS
from mindsift.models.recipes import EDEQ_RECIPES, Recipe
from mindsift.tasks.edeq.answer_files import AnswerSheets, name_subjects, read_answers, write_answers
from mindsift.tasks.edeq.writings import Writings
from mindsift.tasks.encoders import encoder_source
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import refuse_to_replace
from mindsift.tasks.ranking.spec import SIMILARITY, RankerSpec
from mindsift.tasks.summary import Summary
from mindsift.tasks.trained import RANKER, ModelFolder
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

QUOTES_PER_ANSWER = 3


def check_submission_path(run: Run, out: str, overwrite: bool = False) -> Path:
    """A forgotten file name makes the shell pass the first of the writings as `--out`."""
    path = Path(out).expanduser()
    if path.is_dir() or path.suffix.lower() == ".xml":
        raise InputError(f"{out}: --out takes the name of a text file to write, not a folder or an XML file")
    if path.exists() and path.stat().st_size and not overwrite and not _was_predicted_here(run, path):
        refuse_to_replace(path, "people's own answers")
    return path


def _was_predicted_here(run: Run, path: Path) -> bool:
    """True answers have the same format, so only the content can tell."""
    with suppress(InputError):
        found = read_answers(path)
        return any(found == _sheets(run.recorded(*ref)[0]) for ref in run.manifest.refs(Kind.ANSWERS))
    return False


def _sheets(answered: Shard) -> AnswerSheets:
    sheets: AnswerSheets = {}
    for row in answered.read(ANSWERS).to_pylist():
        sheets.setdefault(row["subject"], []).append(row["answer"])
    return sheets


def ranker_of(model: ModelFolder) -> RankerSpec | None:
    if "text" not in model.recipe(EDEQ_RECIPES).uses:
        return None
    if model.encoder:
        return RankerSpec(SIMILARITY, model.questionnaire(), encoder_source(model.encoder))
    return RankerSpec.trained(RANKER, ModelFolder(model.part(RANKER)))


def predict_answers(run: Run, name: str, model: ModelFolder, writings: Writings, out: Path) -> Summary:
    """Record the answers as the run `name`, and write them to `out` in the task's submission format."""
    shard = run.here(answer_subjects(name, model, model.recipe(EDEQ_RECIPES), writings))
    sheets = {subject: list[int]() for subject in writings.counts} | _sheets(shard)
    write_answers(out, sheets)
    run.record(Kind.ANSWERS, name, [shard], keep=writings.shards, made_from=model.ref_in(run))
    notes = [f"Written to {out}"]
    if silent := [subject for subject, count in writings.counts.items() if not count]:
        notes.append(f"No text to go on, so given typical answers: {name_subjects(silent)}")
    row = {"subjects": len(sheets), "writings": sum(writings.counts.values()), "answers": shard.rows(ANSWERS)}
    return Summary(f"EDE-Q answers {name}", [row], notes)


@stage
def answer_subjects(out: Output, name: str, folder: ModelFolder, recipe: Recipe, writings: Writings) -> None:
    model = recipe.load()(**folder.arrays(), **folder.card.settings)
    answers, quotes = [], []
    for histories in writings.by_part():
        sheets = model.predict(list(histories.values())).tolist()
        for (subject, history), sheet in zip(histories.items(), sheets, strict=True):
            key = {"run": name, "subject": subject}
            answers += [
                key | {"item": item, "answer": answer} for item, answer in zip(ITEMS, sheet, strict=True)
            ]
            if hasattr(model, "quotes"):
                quotes += [key | quote._asdict() for quote in model.quotes(history, QUOTES_PER_ANSWER)]
    out.write(ANSWERS, answers)
    out.write(ANSWER_EVIDENCE, quotes)
