"""Time to train on 74 synthetic users and answer for 18, against RELAI's method on the stock libraries."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measuring import measured, mindsift, parser_with_data, real_sentences
from mindsift.models.edeq.scale import global_scores, nearest_answers, subscale_scores
from mindsift.models.recipes import DEFAULT_ENCODER
from mindsift.tasks.corpora.erisk_xml import read_subjects
from mindsift.tasks.edeq.answer_files import read_answers
from mindsift.tasks.synthetic.edeq import Population, write_collection


def plain_script(folder):
    """BERTopic with every default, a random forest and three regressions, in one process."""
    from bertopic import BERTopic
    from sklearn.ensemble import RandomForestRegressor
    from sklearn.neural_network import MLPRegressor

    model = BERTopic(embedding_model=DEFAULT_ENCODER)
    shares = []
    for split, assign in (("train", model.fit_transform), ("test", model.transform)):
        subjects = read_subjects(sorted((folder / split).iterdir()))
        topics = np.array(assign([writing.text for subject in subjects for writing in subject.writings])[0])
        by_subject = np.split(topics + 1, np.cumsum([len(subject.writings) for subject in subjects])[:-1])
        shares += [np.bincount(own, minlength=len(model.topic_sizes_) + 1) / len(own) for own in by_subject]
    answers = np.array(list(read_answers(folder / "train_answers.txt").values()))
    known = len(answers)
    forest = RandomForestRegressor().fit(shares[:known], global_scores(answers))
    features = np.array(shares)[:, np.argsort(-forest.feature_importances_)[:16]]
    for target in (global_scores(answers), subscale_scores(answers), answers):
        predicted = MLPRegressor().fit(features[:known], target).predict(features)
        features = np.column_stack([features, predicted])
    return nearest_answers(predicted[known:])


def ours(folder, recipe):
    """Both commands, in an empty workspace."""
    home = ("--home", folder / f"workspace-{recipe}")
    answers = ("--answers", folder / "train_answers.txt")
    return (
        mindsift("train-edeq", folder / "train", *answers, "--name", "timed", "--recipe", recipe, *home),
        mindsift("predict-edeq", folder / "test", "--model", "timed", "--out", folder / "out.txt", *home),
    )


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--writings", type=int, default=300, help="for each user")
    parser.add_argument("--recipes", nargs="+", default=["evidence", "relai-0"])
    parser.add_argument("--no-peer", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder, population = Path(scratch), Population(writings=options.writings)
        write_collection(folder, population, seed=0, background=real_sentences(options.data))
        if not options.no_peer:
            with measured() as peer, ProcessPoolExecutor(1, get_context("spawn")) as process:
                process.submit(plain_script, folder).result()
            print(f"plain script: {peer.seconds:.0f} s, {peer.peak_gib:.1f} GiB", flush=True)
        for recipe in options.recipes:
            train, predict = ours(folder, recipe)
            ratio = "" if options.no_peer else f", {peer.seconds / (train.seconds + predict.seconds):.1f}x"
            print(
                f"{recipe}: {train.seconds:.0f} s + {predict.seconds:.0f} s, {train.peak_gib:.1f} GiB{ratio}"
            )


if __name__ == "__main__":
    main()
