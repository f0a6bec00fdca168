"""The option --all, which adds the tests that are too slow to run on every change."""


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="every edition on every judge")


def pytest_configure(config):
    config.addinivalue_line("markers", "only_with_all: left out unless --all is given")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        items[:] = [item for item in items if not item.get_closest_marker("only_with_all")]
