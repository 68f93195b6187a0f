# Written by `make generated`, from the commands in flows/.
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Literal

from pandas import DataFrame

type _Text = str | PathLike[str]
type _Table = _Text | DataFrame
type _Names = list[str]

class Methods:
    home: Path
    def build_rsdd(
        self,
        dumps: _Table | Iterable[_Table] | None = None,
        name: _Text = "rsdd",
        min_posts: int = 100,
        controls: int = 12,
        since: _Text | None = None,
        until: _Text | None = None,
        claims: Literal["careful", "published"] = "careful",
        condition: _Text = "depression",
        match_period: bool = False,
        before_diagnosis: int | None = None,
        parse: bool = False,
        stanza_dir: _Text | None = None,
        settle: int = 0,
        scheduler: _Text | None = None,
    ) -> None: ...
    def check_symptoms(self, run: _Text, file: _Table) -> DataFrame: ...
    def compare_edeq(
        self,
        writings: _Text | Iterable[_Text],
        answers: _Table,
        name: _Text | None = None,
        recipe: _Text | Iterable[_Text] | None = None,
        stages: _Text | None = None,
        shared_layers: int | None = None,
        folds: int = 5,
        repeats: int = 3,
        shuffle: bool = False,
        ranker: _Text = "similarity",
        questionnaire: _Text | None = None,
        encoder: _Text | None = None,
        seed: int = 0,
        scheduler: _Text | None = None,
    ) -> str: ...
    def compare_groups(
        self, run: _Text, by: _Text = "label", adjust: _Text | Iterable[_Text] | None = None
    ) -> DataFrame: ...
    def compare_runs(self, first: _Text, second: _Text, qrels: _Table, json: bool = False) -> DataFrame: ...
    def demo(
        self,
    ) -> None: ...
    def describe_judgments(self, files: _Text | Iterable[_Text]) -> DataFrame: ...
    def drop_source(self, dumps: _Table | Iterable[_Table], yes: bool = False) -> None: ...
    def evaluate_edeq(
        self, file: _Table, answers: _Table, json: bool = False, name: _Text | None = None
    ) -> DataFrame: ...
    def evaluate_run(self, run_file: _Text, qrels: _Table, json: bool = False) -> DataFrame: ...
    def export_claims(
        self, file: _Table, corpus: _Text = "rsdd", accepted_only: bool = False, overwrite: bool = False
    ) -> None: ...
    def export_corpus(self, name: _Text, folder: _Text, overwrite: bool = False) -> None: ...
    def export_sentences(
        self,
        runs: _Text | Iterable[_Text],
        out: _Text,
        depth: int = 50,
        skip: _Text | None = None,
        overwrite: bool = False,
    ) -> None: ...
    def export_symptoms(self, run: _Text, out: _Text, size: int = 20, overwrite: bool = False) -> None: ...
    def forget(self, names: _Text | Iterable[_Text], corpus: _Text | None = None) -> None: ...
    def import_corpus(
        self,
        path: _Table,
        name: _Text,
        drop_terms: bool = False,
        claims: Literal["careful", "published"] = "careful",
        condition: _Text = "depression",
        column: _Text | Iterable[_Text] | None = None,
        users: _Table | None = None,
        positive: _Text | None = None,
        keep: _Text | Iterable[_Text] | None = None,
        overwrite: bool = False,
        scheduler: _Text | None = None,
    ) -> None: ...
    def import_judgments(
        self, sheets: _Table | Iterable[_Table], out: _Text, overwrite: bool = False
    ) -> DataFrame: ...
    def import_verdicts(self, file: _Table, corpus: _Text = "rsdd") -> None: ...
    def ingest(
        self,
        dumps: _Table | Iterable[_Table],
        settle: int = 0,
        column: _Text | Iterable[_Text] | None = None,
        scheduler: _Text | None = None,
    ) -> None: ...
    def list(
        self,
    ) -> DataFrame: ...
    def measure_symptoms(
        self,
        corpus: _Text = "rsdd",
        questionnaire: _Text | None = None,
        ranker: _Text = "zero-shot",
        name: _Text | None = None,
        read_all: bool = False,
        scheduler: _Text | None = None,
    ) -> str: ...
    def parse_posts(
        self,
        corpus: _Text = "rsdd",
        stanza_dir: _Text | None = None,
        everything: bool = False,
        max_posts: int = 1500,
        max_tokens: int = 100,
        take: Literal["earliest", "latest", "random"] = "random",
        post_seed: int = 0,
        scheduler: _Text | None = None,
    ) -> None: ...
    def predict_edeq(
        self,
        writings: _Text | Iterable[_Text],
        model: _Text,
        out: _Text,
        name: _Text | None = None,
        overwrite: bool = False,
        scheduler: _Text | None = None,
    ) -> str: ...
    def rank_symptoms(
        self,
        pool: _Table | Iterable[_Table] | None = None,
        ranker: _Text = "zero-shot",
        questionnaire: _Text | None = None,
        encoder: _Text | None = None,
        top: int = 1000,
        screen: bool = False,
        store_embeddings: bool = False,
        name: _Text | None = None,
        qrels: _Table | None = None,
        out: _Text | None = None,
        corpus: _Text | None = None,
        column: _Text | Iterable[_Text] | None = None,
        overwrite: bool = False,
        scheduler: _Text | None = None,
    ) -> str: ...
    def remove(self, kind: _Text, name: _Text, yes: bool = False) -> None: ...
    def report(self, with_text: bool = False, overwrite: bool = False) -> Path: ...
    def score_users(
        self, corpus: _Text, run: _Text, stanza_dir: _Text | None = None, scheduler: _Text | None = None
    ) -> str: ...
    def serve(
        self,
        port: int = 4200,
        dumps: _Table | None = None,
        pool: _Table | None = None,
        deployments: _Text | None = None,
    ) -> None: ...
    def train_edeq(
        self,
        writings: _Text | Iterable[_Text],
        answers: _Table,
        name: _Text,
        recipe: _Text | None = None,
        stages: _Text | None = None,
        shared_layers: int | None = None,
        ranker: _Text = "similarity",
        questionnaire: _Text | None = None,
        encoder: _Text | None = None,
        seed: int = 0,
        scheduler: _Text | None = None,
    ) -> str: ...
    def train_ranker(
        self,
        pool: _Table | Iterable[_Table],
        qrels: _Table,
        name: _Text,
        questionnaire: _Text = "bdi-ii",
        recipe: _Text = "tuned",
        encoder: _Text | Iterable[_Text] | None = None,
        hidden_layers: int | Iterable[int] | None = None,
        negative_share: float | Iterable[float] | None = None,
        epochs: int | None = None,
        validation: float | None = None,
        seed: int = 0,
        column: _Text | Iterable[_Text] | None = None,
        scheduler: _Text | None = None,
    ) -> str: ...
    def train_users(
        self,
        corpus: _Text = "rsdd",
        model: _Text | Iterable[_Text] | None = None,
        name: _Text | None = None,
        epochs: int = 40,
        seed: int = 0,
        trials: int = 4,
        hyperparameter: _Text | Iterable[_Text] | None = None,
        max_posts: int = 1500,
        max_tokens: int = 100,
        take: Literal["earliest", "latest", "random"] = "random",
        post_seed: int = 0,
        encoder: _Text | None = None,
        liwc: _Text | None = None,
        emotion_lexicon: _Text | None = None,
        stanza_dir: _Text | None = None,
        scheduler: _Text | None = None,
    ) -> _Names: ...
