"""The package as a user gets it."""

import shutil
import subprocess
import sys
import venv

from stage import PATIENCE_S, ROOT
from stage.server import ADMIN_TOKEN


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=3 * PATIENCE_S, **options)


def test_the_example_runs_from_an_installed_wheel(server, tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT / "sdk/python")
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv/bin/python"
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "sdk/requirements.txt", *tmp_path.glob("*.whl"))
    assert list(tmp_path.glob("venv/lib/*/site-packages/waypost/py.typed"))

    example = shutil.copy(ROOT / "sdk/python/examples/visit.py", tmp_path)
    env = {"WAYPOST_URL": server.url, "WAYPOST_TOKEN": ADMIN_TOKEN}
    assert run(python, example, cwd=tmp_path, env=env).stdout == "In example-room: Water Lilies\n"
