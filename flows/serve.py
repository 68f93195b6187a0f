from typing import Annotated

from typer import Option

from mindsift.flows.engine.command import Group, command
from mindsift.flows.engine.options import Home


@command(Group.WORKSPACE)
def serve(
    port: Annotated[int, Option(min=1, max=65535, help="The port, on loopback.")] = 4200,
    dumps: Annotated[str | None, Option(metavar="DIR", help="Build monthly from this folder.")] = None,
    pool: Annotated[str | None, Option(metavar="PATH", help="Rank this sentence pool weekly.")] = None,
    deployments: Annotated[str | None, Option(metavar="FILE", help="Your own copy of prefect.yaml.")] = None,
    home: Home = None,
) -> None:
    """Run a Prefect server, the deployments and a worker."""
    from mindsift.flows.engine.serving import serve_deployments

    serve_deployments(port, {"dumps": dumps, "pool": pool}, deployments, home)
