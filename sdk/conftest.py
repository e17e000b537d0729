"""The fixtures of the scenarios, which the Python SDK's own tests use too."""

import pytest

from stage.adapter import COMMANDS, Adapter
from stage.proxy import Proxy
from stage.server import Server, Space


def pytest_addoption(parser):
    parser.addoption("--sdk", action="append", choices=list(COMMANDS), help="run the scenarios with this adapter only")


def pytest_generate_tests(metafunc):
    if "sdk" in metafunc.fixturenames:
        metafunc.parametrize("sdk", metafunc.config.getoption("sdk") or list(COMMANDS), indirect=True)


@pytest.fixture(scope="session")
def adapters():
    running = {}
    yield running
    for adapter in running.values():
        adapter.end()


@pytest.fixture
def sdk(request, adapters, proxy, second_proxy):
    """It asks for the proxies so as to fall silent before their ports are freed."""
    name = request.param
    if name not in adapters:
        adapters[name] = Adapter(name)
    yield adapters[name]
    if not adapters[name].let_go():
        adapters.pop(name).end()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server") / "data")
    yield server
    server.kill()


@pytest.fixture
def server(shared_server):
    """The one server, started again if the last test left it down."""
    if shared_server.port is None:
        shared_server.start()
    return shared_server


@pytest.fixture
def space(server):
    return Space(server)


@pytest.fixture
def proxy(server):
    with Proxy(server) as proxy:
        yield proxy


@pytest.fixture
def second_proxy(server):
    with Proxy(server) as proxy:
        yield proxy
