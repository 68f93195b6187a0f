"""A seeded, synthetic sentence pool in eRisk's format, with judgments for the 21 BDI-II items."""

import random
from itertools import product
from pathlib import Path

from mindsift.tasks.synthetic.user_wording import ENDINGS, OPENINGS, SOMEBODY_ELSE

# Model-written, in the order of the items, and in the past tense so that each reads after any subject.
_EXPERIENCES = (
    ("felt miserable from morning to night", "stayed down in the dumps all weekend"),
    ("saw no future worth planning for", "stopped expecting things to get better"),
    ("counted up a long list of failures", "messed up every job and every course so far"),
    ("got no joy out of a favourite meal", "went to a concert and enjoyed none of it"),
    ("felt guilty about letting people down", "lay there eaten up by guilt"),
    ("took the bad luck as a deserved punishment", "felt sure that life was paying back old sins"),
    ("hated the person in the mirror", "could not stand being this person"),
    ("took the blame for every little mistake", "picked apart every fault for hours"),
    ("thought about not being alive", "wished to fall asleep and never wake"),
    ("cried in the car before work", "burst into tears over nothing"),
    ("paced the room, too restless to sit", "fidgeted and felt wound up all evening"),
    ("lost interest in friends and hobbies", "stopped caring about the football club"),
    ("could not decide on the simplest thing", "put off one small choice for days"),
    ("felt useless to everybody", "felt worthless next to other people"),
    ("had no energy to get off the sofa", "ran on an empty battery all day"),
    ("lay awake until five in the morning", "slept through most of the day"),
    ("snapped at the kids over nothing", "got irritated by every small noise"),
    ("had no appetite for days", "kept eating without being hungry"),
    ("could not focus on a single page", "lost the thread of every meeting"),
    ("felt too tired to do the shopping", "woke up exhausted"),
    ("lost all interest in sex", "felt no desire for intimacy"),
)
_DEEDS = ("fixed", "sold", "painted", "borrowed", "finally found", "read about", "took a photo of", "cleaned")
_THINGS = (
    "the bike",
    "an old radio",
    "a chess set",
    "the garden shed",
    "a used laptop",
    "the red canoe",
    "a tent",
)


def write_pool(folder: Path, sentences: int, seed: int = 0, wordings: int = 2) -> tuple[Path, Path]:
    """Write pool.trec and qrels.csv. Only an experience that is the writer's own is relevant.

    Each item has two `wordings`: train on one, and half of a test pool is new.
    """
    rng = random.Random(seed)
    everyday = [f"{deed} {thing}" for deed, thing in product(_DEEDS, _THINGS)]
    documents, judgments = [], ["query,q0,docid,rel\n"]
    for number in range(sentences):
        doc_id, subject = f"synthetic_{number}", "I" if rng.random() < 0.6 else rng.choice(SOMEBODY_ELSE)
        item = number // 2 % len(_EXPERIENCES)
        deed = rng.choice(_EXPERIENCES[item][:wordings] if number % 2 else everyday)
        text = f"{rng.choice(OPENINGS)}{subject} {deed}{rng.choice(ENDINGS)}"
        documents.append(
            f"<DOC>\n\t<DOCNO>{doc_id}</DOCNO>\n\t<TEXT>{text[0].upper()}{text[1:]}</TEXT>\n</DOC>\n"
        )
        if number % 2:
            judgments.append(f"{item + 1},0,{doc_id},{int(subject == 'I')}\n")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pool.trec").write_text("".join(documents))
    (folder / "qrels.csv").write_text("".join(judgments))
    return folder / "pool.trec", folder / "qrels.csv"
