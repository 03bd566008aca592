import subprocess
from contextlib import closing

import pytest

from tests.bridge.launcher import ROOT, BridgeProcess
from tests.browser.harness.world_server import ESBUILD
from tests.link.duel import Duel
from tests.link.node import Node

ENTRY = ROOT / "tests/link/entry.ts"


@pytest.fixture(scope="package")
def bridge(tmp_path_factory):
    with BridgeProcess(tmp_path_factory.mktemp("bridge")) as process:
        yield process
        assert "Traceback" not in process.log, process.log


@pytest.fixture(scope="package")
def bundle(tmp_path_factory):
    file = tmp_path_factory.mktemp("link") / "link.js"
    options = ["--bundle", "--global-name=link", "--log-level=warning", f"--outfile={file}"]
    subprocess.run([ESBUILD, ENTRY, *options], check=True)
    return file


@pytest.fixture
def node(bundle):
    with closing(Node(bundle)) as started:
        yield started


@pytest.fixture
def duel(node, bridge):
    with closing(Duel(node, bridge)) as world:
        yield world
