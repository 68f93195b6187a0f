from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, flow
from mindsift.flows.engine.options import Corpus, Home, Scheduler


@flow(Group.SYMPTOMS)
def measure_symptoms(
    corpus: Corpus = "rsdd",
    questionnaire: Annotated[
        str | None, Option(metavar="Q", help="A name or a YAML file.", show_default="the ranker's, or phq-9")
    ] = None,
    ranker: Annotated[
        str, Option(metavar="NAME", help="zero-shot, a trained ranker, or its folder.")
    ] = "zero-shot",
    name: Annotated[
        str | None, Option(metavar="RUN", help="The run's name.", show_default="CORPUS-QUESTIONNAIRE")
    ] = None,
    read_all: Annotated[
        bool, Option("--read-all", help="Skip no sentence, however ordinary it looks.")
    ] = False,
    home: Home = None,
    scheduler: Scheduler = None,
) -> str:
    """Find how often each person describes each symptom."""
    from mindsift.flows.engine.runtime import conclude, step
    from mindsift.tasks.access import open_run
    from mindsift.tasks.corpora.corpus import open_corpus
    from mindsift.tasks.ranking.pool import pool_of_corpus
    from mindsift.tasks.ranking.spec import ZERO_SHOT, resolve_ranker
    from mindsift.tasks.symptoms.measure import find_symptoms, name_measurement, record_measurement
    from mindsift.tasks.symptoms.opinions import check_ranker
    from mindsift.tasks.symptoms.summary import summarise_measurement

    with open_run(home, scheduler) as run:
        opened = open_corpus(run, corpus)
        spec = resolve_ranker(run, ranker, questionnaire or ("phq-9" if ranker == ZERO_SHOT else None))
        check_ranker(spec)
        name = name_measurement(name, corpus, spec)
        pool = step(pool_of_corpus, run, opened)
        read = step(find_symptoms, run, spec, pool, read_all)
        measurement = step(record_measurement, run, name, opened, spec, pool, read)
        labels = opened.users().to_pandas().set_index("user_id")["label"]
        conclude(run, name, *summarise_measurement(name, measurement, labels))
    return name
