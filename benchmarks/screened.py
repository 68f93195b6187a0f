"""What `screened` costs on synthetic users with as many posts as RSDD's, against encoding every post."""

from dataclasses import replace

from benchmarks.measuring import measured, parser_with_data, real_sentences
from mindsift.models.encoder import load_encoder
from mindsift.models.users.base import Setup
from mindsift.models.users.screened.model import Screened
from mindsift.tasks.questionnaires import DEFAULT_QUESTIONNAIRE, load_questionnaire
from mindsift.tasks.synthetic.users import RSDD_SHAPED, generate_users, splits_in_memory

RSDD_USERS = 116_000
SAMPLED_POSTS = 3000


def main():
    options = parser_with_data(__doc__)
    options.add_argument("--groups", type=int, default=45, help="of 13 users each")
    arguments = options.parse_args()
    population = replace(RSDD_SHAPED, groups=arguments.groups, median_posts=650)
    users = list(generate_users(population, background=real_sentences(arguments.data)))
    posts = [text for user in users for text in user.texts]
    splits, examples = splits_in_memory(users), load_questionnaire(DEFAULT_QUESTIONNAIRE).examples.values()
    model = Screened(Setup(symptoms=tuple(text for texts in examples for text in texts)))
    load_encoder().encode(posts[-100:])

    with measured() as ours:
        model.fit(splits["train"], splits["validation"])
        model.score(splits["test"])
    with measured() as sample:
        load_encoder().encode(posts[:SAMPLED_POSTS])
    every_post = sample.seconds * len(posts) / SAMPLED_POSTS

    print(f"{len(users):,} synthetic users, {len(posts):,} posts")
    print(f"screened, fitted and scored: {ours.seconds:.0f} s, {ours.peak_gib:.1f} GiB")
    print(f"encoding every post, scaled from {SAMPLED_POSTS:,}: {every_post:.0f} s")
    print(f"{every_post / ours.seconds:.0f} times as fast")
    print(f"scaled to {RSDD_USERS:,} users: {ours.seconds * RSDD_USERS / len(users) / 3600:.1f} hours")


if __name__ == "__main__":
    main()
