from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Home
from mindsift.tasks.summary import Summary


@command(Group.WORKSPACE)
def list_(home: Home = None) -> Summary:
    """Show what the workspace holds, and where it came from."""
    from mindsift.tasks.access import read_workspace
    from mindsift.tasks.console import show
    from mindsift.tasks.inventory import list_contents

    return show(list_contents(read_workspace(home)))
