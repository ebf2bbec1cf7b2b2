"""Notebook hosts, each started as its users start it, with no settings from this machine."""

import os
import secrets
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.browser.chromium import wait_until

from . import demo

ROOT = Path(__file__).parents[2]
MARIMO = "demo.py --headless --host 127.0.0.1 --port {port} --token --token-password {token}"
JUPYTER = "--no-browser --allow-root --ip=127.0.0.1 --port={port} --IdentityProvider.token={token}"
HOSTS = {
    "jupyterlab": (
        f"jupyterlab {JUPYTER} --LabApp.extension_manager=readonly --LabApp.news_url=None"
        " --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "doc/tree/demo.ipynb?token={token}",
    ),
    "notebook": (
        f"notebook {JUPYTER}",
        "notebooks/demo.ipynb?token={token}",
    ),
    "voila": (
        "voila demo.ipynb --no-browser --Voila.ip=127.0.0.1 --port={port} --token={token}",
        "?token={token}",
    ),
    "marimo run": (f"marimo run {MARIMO}", "?access_token={token}"),
    "marimo edit": (f"marimo edit {MARIMO} --skip-update-check", "?access_token={token}"),
}


def environment(folder):
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME")
    return {
        **os.environ,
        **{name: str(folder / name.lower()) for name in names},
        "PYTHONPATH": str(ROOT),
        "MARIMO_SKIP_UPDATE_CHECK": "1",
    }


@contextmanager
def running(command, log, **options):
    """A process that writes to the file `log`, and is stopped at the end."""
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        ) as process,
    ):
        try:
            yield process
        finally:
            process.terminate()


def wait_for_log(process, log, find):
    """The first true result of ``find(text of the log)``."""

    def look():
        assert process.poll() is None, log.read_text()
        return find(log.read_text())

    return wait_until(look)


@contextmanager
def serving(host, folder):
    for name, write in {"demo.ipynb": demo.write_jupyter, "demo.py": demo.write_marimo}.items():
        if not (folder / name).exists():
            write(folder / name)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token, log = f"t{secrets.token_hex(16)}", folder / "server.log"
    arguments, path = (text.format(port=port, token=token) for text in HOSTS[host])

    def listening(_):
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    command = [sys.executable, "-m", *arguments.split()]
    with running(command, log, cwd=folder, env=environment(folder)) as process:
        wait_for_log(process, log, listening)
        yield f"http://127.0.0.1:{port}/{path}"
