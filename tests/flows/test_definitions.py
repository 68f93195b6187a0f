"""One declaration gives the command line, the flow, the deployment and the Python method."""

import subprocess
import sys

import pytest
import yaml
from prefect.flows import load_flow_from_entrypoint

import mindsift
from mindsift.flows.engine.command import all_commands
from mindsift.flows.engine.serving import DEPLOYMENTS, with_schedules
from mindsift.tasks.errors import InputError


def test_every_flow_has_a_default_deployment():
    deployments = yaml.safe_load(with_schedules(DEPLOYMENTS, {}))["deployments"]
    flows = [
        load_flow_from_entrypoint(each["entrypoint"]) for each in deployments if each["name"] == "default"
    ]
    commands = {name: command for name, command in all_commands().items() if command.is_flow}
    assert [flow.name for flow in flows] == list(commands)
    assert all(
        list(flow.parameters.properties) == list(commands[flow.name].signature.parameters) for flow in flows
    )


def test_a_schedule_is_on_only_when_it_is_given_data(tmp_path):
    project = yaml.safe_load(with_schedules(DEPLOYMENTS, {"dumps": str(tmp_path), "pool": None}))
    scheduled = {each["name"]: each for each in project["deployments"] if "schedules" in each}
    assert {name: each["schedules"][0]["active"] for name, each in scheduled.items()} == {
        "monthly": True,
        "weekly": False,
    }
    assert scheduled["monthly"]["parameters"]["dumps"] == [str(tmp_path)]
    with pytest.raises(InputError, match="missing: no such file"):
        with_schedules(DEPLOYMENTS, {"pool": str(tmp_path / "missing")})


@pytest.mark.parametrize(
    ("script", "also_unloaded"),
    [
        ("import mindsift.flows.cli as cli; cli.execute(['train-users', '--help'])", {"numpy", "pyarrow"}),
        ("import mindsift.tasks.access, mindsift.tasks.workspace.ad_hoc, mindsift.tasks.inventory", set()),
    ],
    ids=["help", "a query"],
)
def test_nothing_heavy_is_imported(script, also_unloaded):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{script}; import sys; print(*sys.modules)"], text=True
    )
    heavy = {"prefect", "torch", "distributed", "great_expectations", "pandas", "sklearn"} | also_unloaded
    assert not heavy & set(loaded.splitlines()[-1].split())


def test_help_groups_every_command_and_the_version_is_the_packages(cli):
    shown = cli("--help").out
    assert all(f"\n  {name} " in shown for name in all_commands())
    assert shown.index("Ranking sentences:") < shown.index("rank-symptoms") < shown.index("The workspace:")
    assert cli("--version").out == f"mindsift {mindsift.__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["build-rsdd", "--since", "2015", "--since=2016"], 2, "--since: it is given more than once"),
        (["rank-symptoms", "pool", "--qrels", "a", "--qrels", "b"], 2, "--qrels: it is given more than once"),
        (["ingest", ""], 1, "DUMPS is empty"),
        (["drop-source", "a", " "], 1, "DUMPS is empty"),
        (["sql", "from posts", "--home", ""], 1, "--home is empty"),
        (["train-users", "--max-posts", "0"], 2, "--max-posts"),
    ],
)
def test_a_slip_is_refused_before_anything_is_made(cli, home, arguments, status, message):
    assert message in cli(*arguments, status=status).err
    assert not home.exists()
