"""Opening a workspace: as its one writer, or as one of any number of readers."""

import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import OUT_OF_SPACE, WORKSPACE_LOCK
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.manifest import FORMAT, MANIFEST, find_home, find_workspace, load_manifest

if TYPE_CHECKING:
    from mindsift.tasks.workspace.run import Run

_OWN_FOLDERS = ("scratch", "shards", "checkpoints")


def read_workspace(home: str | Path | None) -> Contents:
    """For commands that only read. An old or moved workspace is updated, unless read-only or busy."""
    folder = find_workspace(home)
    manifest = load_manifest(folder)
    if manifest.has_moved_to(folder) or manifest.format < FORMAT or not (folder / MANIFEST).exists():
        with suppress(OSError), open_run(folder, wait=False):
            pass
        manifest = load_manifest(folder)
    return Contents(folder, manifest)


def make_private(folder: Path) -> None:
    """Create the workspace's folder if need be, and shut out all but its owner and group."""
    folder.mkdir(parents=True, exist_ok=True)
    mode = stat.S_IMODE(folder.stat().st_mode)
    if mode & stat.S_ISVTX and mode & stat.S_IWOTH:
        raise InputError(f"{folder}: everyone shares this folder; give the workspace a folder of its own")
    if mode & stat.S_IRWXO:
        with suppress(PermissionError):  # Only its owner can, and some file systems have no modes.
            folder.chmod(mode & ~stat.S_IRWXO)


@contextmanager
def open_run(
    home: str | Path | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    wait: bool = True,
) -> Iterator[Run]:
    """Take the workspace's one writer's place, waiting for any run that has it."""
    # Here, so that a query does not pay for these imports.
    from filelock import FileLock, Timeout

    from mindsift.tasks.console import notify
    from mindsift.tasks.workspace.run import Run

    folder = find_home(home)
    is_new = not load_manifest(folder).home
    # These folders get cleaned out, so they must not be someone else's.
    if is_new and not any((folder / name).exists() for name in (WORKSPACE_LOCK, MANIFEST)):
        for name in _OWN_FOLDERS:
            if (folder / name).exists():
                raise InputError(f"{folder}: this is not a workspace, and its {name}/ would be overwritten")
    make_private(folder)
    lock = FileLock(folder / WORKSPACE_LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if not wait:
            raise
        notify(f"Waiting for the run that is writing to {folder}")
        lock.acquire(poll_interval=0.5)
    run = None
    try:
        shutil.rmtree(folder / "scratch", ignore_errors=True)
        (folder / "scratch").mkdir(exist_ok=True)
        run = Run(folder, load_manifest(folder), scheduler, workers)
        if run.manifest.format < FORMAT:
            from mindsift.tasks.upgrade import upgrade_workspace

            upgrade_workspace(run)
        if not (folder / MANIFEST).exists():
            run.manifest.save(folder)
        if run.manifest.has_moved_to(folder):
            run.publish()
        yield run
    except OSError as error:
        if error.errno not in OUT_OF_SPACE:
            raise
        raise InputError(
            f"{error.filename or folder}: the disk is full; make room and run this again"
        ) from None
    finally:
        if run:
            run.cluster.close()
        lock.release()
