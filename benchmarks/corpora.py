"""Time import-corpus and export-corpus on real users and on a generated release, and check the round trip."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import mindsift, parser_with_data, real_sentences
from mindsift.tasks.corpora.histories import LabelledUser
from mindsift.tasks.corpora.rsdd_release import RELEASE_FILES, read_release, write_release

POSTS_A_USER = 900


def generated_users(users, sentences):
    generator = random.Random(0)
    for number in range(users):
        label, split = "control" if number % 13 else "diagnosed", list(RELEASE_FILES)[number % 3]
        texts = [" ".join(generator.choices(sentences, k=2)) for _ in range(POSTS_A_USER)]
        yield LabelledUser(
            str(number), label, split, range(1_400_000_000, 1_400_000_000 + POSTS_A_USER), texts
        )


def contents(folder):
    """Each user's id, label, split and times, and their texts."""
    users = [user for split, name in RELEASE_FILES.items() for user in read_release(folder / name, split)]
    return [user[:4] for user in users], [text for user in users for text in user.texts]


def measure(name, release, scratch):
    home, exported = scratch / f"{name}-workspace", scratch / f"{name}-exported"
    importing = mindsift("import-corpus", release, "--name", name, "--home", home)
    exporting = mindsift("export-corpus", name, exported, "--home", home)
    (users, texts), (users_after, texts_after) = contents(release), contents(exported)
    changed = [after for before, after in zip(texts, texts_after, strict=True) if before != after]
    assert users == users_after and all("[user]" in text for text in changed)
    print(f"{name}: {len(users):,} users, {len(texts):,} posts, {len(changed):,} with a name masked")
    for command, cost in (("import-corpus", importing), ("export-corpus", exporting)):
        print(f"  {command} {cost.seconds:6.1f} s {cost.peak_gib:5.2f} GiB")


def main():
    parser = parser_with_data(__doc__)
    parser.add_argument("--users", type=int, default=1000)
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        measure("cssrs500", arguments.data / "cssrs500", scratch)
        write_release(
            scratch / "release", generated_users(arguments.users, real_sentences(arguments.data)), True
        )
        measure("generated", scratch / "release", scratch)


if __name__ == "__main__":
    main()
