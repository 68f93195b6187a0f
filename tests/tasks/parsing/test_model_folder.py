import hashlib
import json
import shutil
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
import stanza
from stanza.resources.common import DEFAULT_RESOURCES_VERSION

from mindsift.models import parser
from mindsift.tasks.errors import InputError
from mindsift.tasks.parsing.model_folder import find_english_model


@pytest.fixture
def mirror(stanza_dir, tmp_path, monkeypatch):
    """A folder served on loopback, from which Stanza downloads the tiny model as its official one."""
    folder = shutil.copytree(stanza_dir, tmp_path / "mirror")
    (folder / "en" / "lemma").mkdir()
    (folder / "en" / "lemma" / "identity.pt").touch()
    resources = json.loads((folder / "resources.json").read_text())
    for processor, package in resources["en"]["packages"]["default"].items():
        content = (folder / "en" / processor / f"{package}.pt").read_bytes()
        resources["en"][processor][package]["md5"] = hashlib.md5(content).hexdigest()
    (folder / f"resources_{DEFAULT_RESOURCES_VERSION}.json").write_text(json.dumps(resources))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        download = partial(stanza.download, resources_url=address, model_url=address + "/{lang}/{filename}")
        monkeypatch.setattr(stanza, "download", download)
        monkeypatch.setattr(parser, "DEFAULT_MODEL_DIR", str(tmp_path / "cache"))
        yield folder
        server.shutdown()


def test_the_official_model_is_downloaded_once(mirror):
    model = find_english_model(None)
    shutil.rmtree(mirror)
    assert find_english_model(None) == model
    assert parser.Parser(model.parent).parse(["We like the dog."])["heads"].to_pylist() == [[2, 0, 4, 2, 2]]


def test_a_failed_download_says_what_to_do(mirror):
    shutil.rmtree(mirror / "en" / "depparse")
    with pytest.raises(InputError, match=r"(?s)cannot download Stanza's English model.*--stanza-dir"):
        find_english_model(None)
