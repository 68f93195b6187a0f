"""Every command that ends by itself, on small synthetic inputs and on ten times as much."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks import generated_pool
from benchmarks.measuring import mindsift, parser_with_data, real_sentences, without_terms
from mindsift.tasks.synthetic import dumps, edeq, pool, users

SEED = 41  # Used nowhere else.
WITHOUT_WORKSPACE = ("--help", "evaluate-run", "describe-judgments", "import-judgments")


def fill_in(sheet, column, copy):
    rows = pd.read_csv(sheet, dtype=str)
    rows.assign(**{column: ["yes" if row % 3 else "no" for row in rows.index]}).to_csv(copy, index=False)
    return copy


def cohort_commands(folder, scale, sentences):
    community = dumps.Community(500_000 * scale, 2_500 * scale, subreddits=2_000, diagnosed_share=0.01)
    months = dumps.write_dumps(folder / "dumps", community, SEED, without_terms(sentences))
    yield "ingest", *months
    yield ("build-rsdd",)
    yield "export-claims", folder / "claims.csv"
    yield "import-verdicts", fill_in(folder / "claims.csv", "verdict", folder / "verdicts.csv")
    yield "sql", "select subreddit, count(*) from posts group by all order by 2 desc limit 10"
    yield "forget", "Synthetic_7"
    yield "drop-source", months[0]


def user_commands(folder, scale, sentences, stanza):
    population = users.Population(groups=6 * scale)
    release = users.write_release(folder / "release", population, seed=SEED, background=sentences)
    corpus = ("--corpus", "release")
    yield "import-corpus", release, "--name", "release"
    yield "export-corpus", "release", folder / "exported"
    yield "parse-posts", *corpus, "--stanza-dir", stanza, "--max-posts", 5
    yield "train-users", *corpus
    yield "score-users", *corpus, "--run", "release-screened"


def ranking_commands(folder, scale, sentences):
    judged, qrels = pool.write_pool(folder / "judged", 400 * scale, SEED)
    files = generated_pool.write_pool(folder / "pool", sentences, 5_000 * scale, SEED)
    yield "describe-judgments", qrels
    yield "train-ranker", judged, "--qrels", qrels, "--name", "tuned"
    options = "--ranker", "similarity", "--top", 100 * scale
    yield "rank-symptoms", judged, *files, *options, "--out", folder / "first.run"
    shutil.copy(folder / "first.run", folder / "second.run")
    yield "evaluate-run", folder / "first.run", "--qrels", qrels
    yield "compare-runs", folder / "first.run", folder / "second.run", "--qrels", qrels
    yield "export-sentences", "similarity-bdi-ii", "--depth", 100 * scale, "--out", folder / "sheet.csv"
    sheets = [fill_in(folder / "sheet.csv", "relevant", folder / f"judge{n}.csv") for n in range(3)]
    yield "import-judgments", *sheets, "--out", folder / "judgments"


def edeq_commands(folder, scale, sentences):
    edeq.write_collection(folder, edeq.Population(writings=20 * scale), seed=SEED, background=sentences)
    training = (folder / "train", "--answers", folder / "train_answers.txt")
    yield "train-edeq", *training, "--name", "edeq"
    yield "predict-edeq", folder / "test", "--model", "edeq", "--out", folder / "answers.txt"
    yield "evaluate-edeq", folder / "answers.txt", "--answers", folder / "test_answers.txt"
    yield "compare-edeq", *training, "--recipe", "evidence", "--recipe", "average"


def every_command(folder, scale, data):
    sentences = real_sentences(data)
    yield ("--help",)
    yield from cohort_commands(folder, scale, sentences)
    yield from user_commands(folder, scale, sentences, data / "stanza")
    yield from ranking_commands(folder, scale, sentences)
    yield from edeq_commands(folder, scale, sentences)
    yield ("report",)


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--scales", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--keep", type=Path, help="a folder to leave the inputs and workspaces in")
    options = parser.parse_args()
    for scale in options.scales:
        with TemporaryDirectory() as scratch:
            folder = (options.keep or Path(scratch)) / f"scale-{scale}"
            for command, *arguments in every_command(folder, scale, options.data):
                home = [] if command in WITHOUT_WORKSPACE else ["--home", folder / "workspace"]
                cost = mindsift(command, *arguments, *home)
                print(f"x{scale:<3} {command:20} {cost.seconds:6.1f} s {cost.peak_gib:5.1f} GiB", flush=True)


if __name__ == "__main__":
    main()
