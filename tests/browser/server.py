"""A real Jupyter server on loopback, which shares no settings or files with this machine's."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
import urllib.request

from labkit.handout.launch import jupyter_environment

PATIENCE = 180  # seconds; only a failure waits this long

PRIVATE_FOLDERS = [
    "IPYTHONDIR",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
]


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """JupyterLab, or the Jupyter that `command` starts. `root` is the folder that it shows."""

    def __init__(self, home, command=None):
        self.home = home
        self.root = home / "root"
        self.root.mkdir(parents=True, exist_ok=True)
        self.token = secrets.token_hex(16)
        self._configure()
        private = {name: str(home / name) for name in PRIVATE_FOLDERS}
        with (home / "server.log").open("wb") as log:
            self.process = subprocess.Popen(
                command or [sys.executable, "-m", "jupyterlab"],
                cwd=self.root,
                env=(dict(os.environ) if command else jupyter_environment()) | private,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self.url = self._wait_for_url()
        except BaseException:
            self.stop()
            raise

    @property
    def log(self):
        return (self.home / "server.log").read_text(encoding="utf-8", errors="replace")

    def api(self, path, method="GET"):
        request = urllib.request.Request(
            f"{self.url}/api/{path}",
            method=method,
            headers={"Authorization": f"token {self.token}"},
        )
        no_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with no_proxy.open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    def end_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", method="DELETE")

    def use_theme(self, theme):
        self._set("apputils-extension/themes", {"theme": theme})

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def _set(self, plugin, settings):
        folder = self.home / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab"
        write_json(folder / f"{plugin}.jupyterlab-settings", settings)

    def _configure(self):
        folder = self.home / "JUPYTER_CONFIG_DIR"
        unwanted = ["formgrader", "assignment_list", "course_list", "validate_assignment"]
        extensions = {f"nbgrader.server_extensions.{name}": False for name in unwanted}
        server = {
            "ip": "127.0.0.1",
            "port": free_port(),
            "allow_root": True,
            "open_browser": False,
            "jpserver_extensions": extensions | {"jupyter_lsp": False},
        }
        app = {"expose_app_in_browser": True, "open_browser": False}
        write_json(
            folder / "jupyter_server_config.json",
            {
                "ServerApp": server,
                "IdentityProvider": {"token": self.token},
                "LabApp": app,
                "JupyterNotebookApp": app,
            },
        )
        # The tests need nbgrader, but a student's page does not have it.
        disabled = {"@jupyter/nbgrader": True}
        write_json(folder / "labconfig" / "page_config.json", {"disabledExtensions": disabled})
        self._set("notebook-extension/tracker", {"windowingMode": "none"})
        self._set("docmanager-extension/plugin", {"autosave": False})

    def _wait_for_url(self):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and self.process.poll() is None:
            for path in (self.home / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json"):
                if (text := path.read_text(encoding="utf-8")).endswith("}"):
                    return json.loads(text)["url"].rstrip("/")
            time.sleep(0.1)
        raise RuntimeError(f"Jupyter did not start:\n{self.log}")
