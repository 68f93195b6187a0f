"""How study.tar.xz was written, from synthetic data: run this with the checkout of 6c64ce4 on PYTHONPATH."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from mindsift.tasks.synthetic.edeq import Population, write_collection
from mindsift.tasks.synthetic.users import PLANTED, write_release
from tests.ranker_fixtures import TRAINING_TIMES, write_task
from tests.reddit import comment, history, write_dump
from tests.tiny_stanza import train_tiny_stanza

STUDY = Path("/tmp/study")
COMMANDS = [
    "ingest dumps",
    "forget leaver",
    "build-rsdd --min-posts 3",
    "import-verdicts verdicts.csv",
    "build-rsdd --min-posts 3 --parse --stanza-dir stanza",
    "import-corpus release --name planted",
    "train-users --corpus planted --model bow-mnb user-cnn --epochs 1 --trials 1 --set embedding=4",
    "train-ranker task/pool.csv --qrels task/qrels.csv --questionnaire task/tiny.yaml"
    " --recipe tfidf --name words",
    "rank-symptoms task/pool.csv --ranker words --top 5 --name ranked",
    "train-edeq edeq/train --answers edeq/train_answers.txt --name filler",
    "predict-edeq edeq/test --model filler --out predicted.txt",
    "evaluate-edeq predicted.txt --answers edeq/test_answers.txt --name filler",
]


def write_inputs(study):
    mention = "We like [Hiddenname](/u/Hiddenname) and u/Some\\-Tailname today."
    rows = [*history("ill", range(3), body=mention, claim_on=9), *history("well", range(3))]
    rows += [*history("reviewed", range(3), claim_on=9), *history("leaver", range(3))]
    write_dump(study / "dumps/RC.zst", [*rows, comment("notice", "[ Removed by Reddit ]")])
    write_dump(study / "dumps/Ownername.jsonl", [*history("Ownername", range(2)), rows[0]])
    write_release(study / "release", replace(PLANTED, groups=6))
    write_task(study / "task", TRAINING_TIMES[:2])
    write_collection(study / "edeq", Population(6, 2, writings=2, sign_share=0.5), seed=0)
    (study / "stanza").mkdir()
    train_tiny_stanza(study / "stanza")
    (study / "verdicts.csv").write_text("post,verdict\ncomment:reviewedclaim,no\n")


if __name__ == "__main__":
    write_inputs(STUDY)
    for command in COMMANDS:
        main = "from mindsift.flows.cli import main; main()"
        subprocess.run([sys.executable, "-c", main, *command.split()], cwd=STUDY, check=True)
    kept = ["workspace", "task/pool.csv", "edeq/test", "predicted.txt"]
    subprocess.run(["tar", "--create", "--xz", "--file", "study.tar.xz", *kept], cwd=STUDY, check=True)
