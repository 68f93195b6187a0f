from pathlib import Path
from typing import Annotated

from typer import Argument

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Json, Qrels
from mindsift.tasks.summary import Summary


@command(Group.RANKING)
def evaluate_run(
    run_file: Annotated[str, Argument(help="A TREC run file.")], qrels: Qrels, json: Json = False
) -> Summary:
    """Measure a run file, as trec_eval does."""
    from mindsift.tasks.console import show
    from mindsift.tasks.ranking.evaluation import evaluate, read_judgments_of, summarise_metrics
    from mindsift.tasks.ranking.run_files import read_run

    ranking = read_run(Path(run_file).expanduser())
    judgments = read_judgments_of(Path(qrels).expanduser(), ranking["item"].unique(), run_file)
    metrics, notes = evaluate(ranking, judgments)
    return show(summarise_metrics(metrics, notes), metrics.iloc[-1].to_dict() if json else None)
