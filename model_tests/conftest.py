"""Unlike tests/, these download real models by name."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import httpx2
import pytest

# The first start installs the server.
START_SECONDS = 420

os.environ |= {"ANEKA_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1", "HF_UPDATE_DOWNLOAD_COUNTS": "0"}
for name in ("ANEKA_SOURCES", "OPENAI_API_KEY", "OPENAI_BASE_URL"):
    os.environ.pop(name, None)


@pytest.fixture(scope="session")
def small_server(data, tmp_path_factory):
    """The base URL of llama.cpp, serving SmolLM2-135M-Instruct under any name."""
    script = data.parent / "tools" / "serve-small-model"
    if not script.is_file():
        pytest.skip(f"Needs {script}, which starts a real server.")
    port = _free_port()
    log = tmp_path_factory.mktemp("server") / "log.txt"
    with log.open("wb") as output:
        server = subprocess.Popen(["bash", script, str(port)], stdout=output, stderr=output, start_new_session=True)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _is_ready(port):
            if server.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"The server did not start:\n{log.read_text(errors='replace')[-2000:]}")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)  # The group, since it may still be installing.
        server.wait()


def _is_ready(port):
    try:
        return httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    except httpx2.TransportError:
        return False


def _free_port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


@pytest.fixture
def on_two_processes():
    """Runs `aneka train` under accelerate, and gives its JSON."""

    def run(*arguments):
        launch = f"--multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 --main_process_port {_free_port()}"
        command = [sys.executable, "-m", "accelerate.commands.launch", *launch.split(), "-m", "aneka", "train"]
        loopback = {"GLOO_SOCKET_IFNAME": socket.if_indextoname(1), "CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1"}
        done = subprocess.run(
            [*command, *arguments, "--json"], env=os.environ | loopback, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
