import pytest

from mindsift.models.recipes import USER_RECIPES
from mindsift.models.users.base import GRID_SIZE
from mindsift.models.users.search import grid_points
from mindsift.tasks.errors import InputError
from mindsift.tasks.users.choices import choose_hyperparameters, choose_models


def names(typed):
    return [recipe.name for recipe in choose_models(typed)]


def test_models_as_people_type_them():
    assert names(None) == ["screened", "dates-and-counts"]
    assert names(["MGL_CNN, lstm", "lstm"]) == ["mgl-cnn", "lstm", "dates-and-counts"]
    assert len(choose_models(["All"])) == 17
    with pytest.raises(InputError, match=r"no model named 'cnn'.*mgl-cnn"):
        choose_models(["lstm", "cnn"])


def test_a_setting_goes_to_the_models_that_have_it():
    fixed = choose_hyperparameters(
        choose_models(["mgl-cnn", "bow-svm"])[:2],
        ["gates=1,7", "Learning-Rate = 1e-2", "balanced=False", "cost=2"],
    )
    assert {recipe.name: settings for recipe, settings in fixed.items()} == {
        "mgl-cnn": {"gates": [1, 7], "learning_rate": 0.01},
        "bow-svm": {"balanced": False, "cost": 2.0},
    }


@pytest.mark.parametrize(
    "setting",
    [
        "hidden=8",
        "dropout=1",
        "batch_size=0",
        "batch_size=1.5",
        "gates=",
        "learning_rate=Infinity",
        "kernels",
        "dropout=0.1 dropout=0.2",
    ],
)
def test_a_bad_setting_is_refused(setting):
    with pytest.raises(InputError, match=f"--set {setting.partition('=')[0]}"):
        choose_hyperparameters([USER_RECIPES["mgl-cnn"]], setting.split())


@pytest.mark.parametrize("name", USER_RECIPES)
def test_every_model_has_the_same_budget(name):
    points = grid_points(USER_RECIPES[name].load(), {}, trials=99)
    assert len(points) == GRID_SIZE and points[0] == USER_RECIPES[name].load().defaults


def test_fixing_a_hyperparameter_does_not_repeat_trials():
    assert [
        point["dropout"] for point in grid_points(USER_RECIPES["lstm"].load(), {"learning_rate": 0.1}, 4)
    ] == [
        0,
        0.3,
    ]
