"""Flows, their commands and their deployments stay in step."""

import inspect
import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest
import yaml
from prefect import Flow

import mindsift.flows
from mindsift.flows.cli import build_app
from mindsift.flows.serving import DEPLOYMENTS, with_schedules
from mindsift.tasks.errors import InputError

MODULES = {
    module.name: import_module(f"mindsift.flows.{module.name}")
    for module in pkgutil.iter_modules(mindsift.flows.__path__)
}
FLOWS = {
    name: flow for name, module in MODULES.items() if isinstance(flow := getattr(module, name, None), Flow)
}
COMMANDS = {
    command.callback.__name__: command.callback
    for group in build_app().registered_groups
    for command in group.typer_instance.registered_commands
}


def defaults(function):
    return {
        name: parameter.default
        for name, parameter in inspect.signature(function).parameters.items()
        if name != "json"
    }


@pytest.mark.parametrize("name", FLOWS)
def test_a_command_has_its_flows_name_and_parameters(name):
    assert FLOWS[name].name == name.replace("_", "-")
    assert defaults(COMMANDS[name]) == defaults(FLOWS[name].fn)


def test_every_flow_has_a_default_deployment():
    deployments = yaml.safe_load(DEPLOYMENTS.read_text())["deployments"]
    entrypoints = {deployment["entrypoint"] for deployment in deployments if deployment["name"] == "default"}
    assert entrypoints == {f"mindsift.flows.{name}.{name}" for name in FLOWS}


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


def test_the_command_line_imports_nothing_heavy():
    script = "import sys, mindsift.flows.cli as cli, mindsift.tasks.workspace.ad_hoc; "
    script += "cli.build_app(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"prefect", "torch", "distributed", "great_expectations", "pandas", "sklearn"} & set(loaded)
