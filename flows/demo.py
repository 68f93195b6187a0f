from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, flow


@flow(Group.WORKSPACE)
def demo(
    home: Annotated[str, Option(metavar="DIR", help="The demo's workspace.")] = "demo-workspace",
) -> None:
    """Run every job on synthetic data, and write the report."""
    from mindsift.flows.api.workspace import Workspace
    from mindsift.flows.engine.runtime import step
    from mindsift.tasks.access import open_run, read_workspace
    from mindsift.tasks.demo import show_highlights, write_demo_data
    from mindsift.tasks.report.page import write_report

    with open_run(home) as run:
        data = step(write_demo_data, run)
    study, pool, qrels = Workspace(run.home), data / "test/pool.trec", data / "test/qrels.csv"
    study.build_rsdd(data / "dumps", min_posts=8, controls=3)
    study.compare_groups(study.measure_symptoms("rsdd"))
    study.rank_symptoms(pool, top=100, name="zero-shot", qrels=qrels)
    tuned = study.train_ranker(data / "train/pool.trec", data / "train/qrels.csv", "tuned", epochs=2)
    study.rank_symptoms(pool, tuned, top=100, qrels=qrels)
    study.train_users(model=["screened", "user-cnn"], epochs=4, trials=1, hyperparameter="sentences=6")
    model = study.train_edeq(data / "edeq/train", data / "edeq/train_answers.txt", "evidence")
    study.predict_edeq(data / "edeq/test", model, data / "edeq/predicted.txt")
    study.evaluate_edeq(data / "edeq/predicted.txt", data / "edeq/test_answers.txt", name=model)
    show_highlights(run.home, step(write_report, read_workspace(run.home)))
