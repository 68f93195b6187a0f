"""Every job once, on generated data."""

from prefect import flow

from mindsift.flows.build_rsdd import build_rsdd
from mindsift.flows.evaluate_edeq import evaluate_edeq
from mindsift.flows.predict_edeq import predict_edeq
from mindsift.flows.rank_symptoms import rank_symptoms
from mindsift.flows.runtime import step
from mindsift.flows.train_edeq import train_edeq
from mindsift.flows.train_ranker import train_ranker
from mindsift.flows.train_users import train_users
from mindsift.tasks.demo import show_highlights, write_demo_data
from mindsift.tasks.report.page import write_report
from mindsift.tasks.workspace.run import open_run


@flow(name="demo")
def demo(home: str = "demo-workspace") -> None:
    """Run every job on synthetic data, and write the report."""
    with open_run(home) as run:
        data = step(write_demo_data, run)
    home = str(run.home)
    build_rsdd([data["dumps"]], controls=3, home=home)
    rank_symptoms(
        [data["test/pool.trec"]], top=100, name="similarity", qrels=data["test/qrels.csv"], home=home
    )
    train_ranker([data["train/pool.trec"]], data["train/qrels.csv"], "tuned", epochs=2, home=home)
    rank_symptoms([data["test/pool.trec"]], "tuned", top=100, qrels=data["test/qrels.csv"], home=home)
    train_users(model=["screened", "user-cnn"], epochs=6, trials=1, home=home)
    train_edeq(data["edeq/train"], data["edeq/train_answers.txt"], "evidence", home=home)
    predict_edeq(data["edeq/test"], "evidence", data["edeq/predicted.txt"], home=home)
    evaluate_edeq(data["edeq/predicted.txt"], data["edeq/test_answers.txt"], "evidence", home=home)
    show_highlights(run.home, step(write_report, home))
