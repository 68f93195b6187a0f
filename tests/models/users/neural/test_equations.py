import numpy as np
import pyarrow as pa
import pytest
import torch

from mindsift.models.descent import Descent
from mindsift.models.encoder import load_encoder
from mindsift.models.recipes import USER_RECIPES
from mindsift.models.users.base import Setup, UserBatch, users_in_memory
from mindsift.models.users.neural.training import Driver
from mindsift.models.users.neural.vocabulary import FIRST_WORD
from mindsift.models.users.reading import Reading
from tests.gpus import a_gpu
from tests.models.users.neural import literal
from tests.models.users.neural.literal import cifg, gru, lstm, recurrent

CAP = 9
# Words a post, by user: empty and one-word posts, posts around each kernel's width and past the cap,
# a user with one post, one with none, and one with more than user-cnn's window of 15.
SHAPES = [[0, 1, 2, 3, 4, 5, 6, 7, 12], [1], [], [2, 1] * 8 + [8], [0], [9, 9]]
EQUATIONS = {
    "sgl-cnn": (literal.gated_cnn, literal.gated_cnn),
    "mgl-cnn": (literal.gated_cnn, literal.gated_cnn),
    "user-cnn": (literal.plain_cnn, literal.strided_cnn),
    "lstm": (recurrent(lstm),) * 2,
    "bi-lstm": (recurrent(lstm, both_ways=True),) * 2,
    "cifg-lstm": (recurrent(cifg),) * 2,
    "gru-attention": (recurrent(gru, attend=True),) * 2,
    "lstm-attention": (recurrent(lstm, attend=True),) * 2,
    "bi-lstm-attention": (recurrent(lstm, both_ways=True, attend=True),) * 2,
    "tree-lstm": (literal.child_sum_tree, recurrent(lstm)),
    "bert-lstm": (None, recurrent(lstm)),
}


def random_post(random, length):
    """Sentences of up to five words, each a random tree."""
    sentences = []
    for start in range(0, length, 5):
        order = random.permutation(min(5, length - start))
        heads = [0] * len(order)
        for placed, word in enumerate(order[1:], 1):
            heads[word] = int(random.choice(order[:placed])) + 1
        sentences.append(
            {"words": random.choice(["a", "dog", "ran", "far"], len(order)).tolist(), "heads": heads}
        )
    return sentences


def words_of(post):
    return [word for sentence in post for word in sentence["words"]]


def as_users(people):
    posts = [post for person in people for post in person]
    texts = pa.table({"text": pa.array([" ".join(words_of(post)) for post in posts], pa.string())})
    schema = pa.schema({"post": pa.int64(), "words": pa.list_(pa.string()), "heads": pa.list_(pa.int16())})
    trees = [{"post": row, **sentence} for row, post in enumerate(posts) for sentence in post]
    batch = UserBatch(
        np.array([len(person) for person in people]), texts, pa.Table.from_pylist(trees, schema)
    )
    return users_in_memory(batch, np.arange(len(people)) % 2 == 0)


@pytest.fixture(scope="module")
def people():
    random = np.random.default_rng(0)
    return [[random_post(random, length) for length in shape] for shape in SHAPES]


def untrained(name, people, **hyperparameters):
    model = USER_RECIPES[name].load()(Setup(Reading(max_tokens=CAP)), hyperparameters)
    model.input.fit(as_users(people))
    model.start()
    # Weights this large put the nonlinearities to work, and both sides of each LeakyReLU.
    for label, parameter in model.network.named_parameters():
        if "embedding" in label:
            parameter.detach().mul_(10)
        elif "bias" in label:
            parameter.detach().normal_(0, 0.3)
    return model


def literal_post(model, equation, post):
    words = words_of(post)[:CAP]
    if equation is None:
        return torch.tensor(load_encoder().encode([" ".join(words)])[0]).half().float()
    level, known = model.network.post_level, model.input.vocabulary.words
    xs = [level.embedding.weight[FIRST_WORD + known.index(word)] for word in words] or [torch.zeros(50)]
    if equation is not literal.child_sum_tree:
        return equation(level.level, xs)
    heads = [5 * at + head - 1 if head else None for at, each in enumerate(post) for head in each["heads"]]
    return equation(
        level, xs, [head if head is None or head < CAP else None for head in heads[:CAP]] or [None]
    )


def literal_logits(model, name, person):
    of_post, of_user = EQUATIONS[name]
    posts = [literal_post(model, of_post, post) for post in person]
    nothing = torch.zeros(384) if of_post is None else literal_post(model, of_post, [])
    return model.network.head(of_user(model.network.user_level, posts or [nothing]))


def test_every_neural_model_has_its_equations_here():
    assert set(EQUATIONS) == {name for name, each in USER_RECIPES.items() if ".neural." in each.target}


@pytest.mark.parametrize(
    ("name", "hyperparameters"),
    [*((name, {}) for name in EQUATIONS), ("mgl-cnn", {"widths": [1, 3], "gates": [2, 8]})],
)
def test_logits_and_gradients_follow_the_equations(name, hyperparameters, people):
    model = untrained(name, people, **hyperparameters)
    batch = model.input.store(as_users(people)).batch(np.arange(len(people)), torch.device("cpu"))
    ours = model.network(batch)
    expected = torch.stack([literal_logits(model, name, person) for person in people])

    assert expected.std(0).min() > 1e-3
    torch.testing.assert_close(ours, expected, atol=1e-5, rtol=1e-4)
    weights = list(model.network.parameters())
    gradients = [torch.autograd.grad(logits.square().sum(), weights) for logits in (ours, expected)]
    torch.testing.assert_close(*gradients, atol=1e-5, rtol=1e-3)


@pytest.mark.parametrize("name", EQUATIONS)
def test_a_score_does_not_depend_on_who_shares_the_batch(name, people):
    model = untrained(name, people, dropout=0.5)
    together = model.score(as_users(people))
    alone = [model.score(as_users([person]))[0] for person in people]
    np.testing.assert_allclose(alone, together, atol=1e-6)
    np.testing.assert_allclose(model.score(as_users(people[::-1]))[::-1], together, atol=1e-6)


@pytest.mark.parametrize("name", ["mgl-cnn", "bi-lstm-attention", "tree-lstm"])
def test_a_score_does_not_depend_on_room_left_under_the_caps(name, people, tmp_path):
    model, short = untrained(name, people), people[1:]
    model.save(tmp_path)
    roomy = USER_RECIPES[name].load()(Setup(Reading(max_tokens=5000, max_posts=5000)))
    roomy.load(tmp_path)
    np.testing.assert_array_equal(roomy.score(as_users(short)), model.score(as_users(short)))


@pytest.mark.parametrize(("name", "gates"), [("sgl-cnn", [3]), ("mgl-cnn", [1, 3, 5])])
def test_the_gated_models_have_the_published_shape(name, gates, people):
    network = untrained(name, people).network
    for level, inputs in [(network.post_level.level, 50), (network.user_level, 150 * len(gates))]:
        assert [each.weight.shape for each in level.kernels] == [(30, inputs, s) for s in range(2, 7)]
        assert [each.weight.shape for each in level.gates] == [(150, 1, h) for h in gates]


@pytest.mark.parametrize("name", EQUATIONS)
def test_a_gpu_agrees_with_the_cpu(name, people):
    model, users = untrained(name, people), as_users(people)

    def odds_and_gradient(device):
        driver = Driver(model.network.to(device), cpu_rows=1000)
        store, frozen = model.input.store(users), Descent(model.network.parameters(), 0)
        driver.step(store, users.labels, np.arange(len(users)), frozen)
        gradient = torch.cat([weight.grad.flatten().cpu() for weight in model.network.parameters()])
        return driver.log_odds(store), gradient

    cpu_odds, cpu_gradient = odds_and_gradient("cpu")
    with a_gpu():
        gpu_odds, gpu_gradient = odds_and_gradient("cuda")
    np.testing.assert_allclose(gpu_odds, cpu_odds, atol=2e-3)
    assert torch.cosine_similarity(gpu_gradient, cpu_gradient, dim=0) > 0.99
