"""A real mosquitto on loopback, and its own client to listen with."""

import os
import queue
import shutil
import signal
import socket
import subprocess
import threading

import pytest

from tests.command import PATIENCE
from tests.web.hosting import eventually


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    return found or pytest.skip(f"needs {name}: apt install mosquitto mosquitto-clients openssl")


class Mosquitto:
    """It keeps its listeners' sessions on the disk, so they miss nothing when it starts again."""

    def __init__(self, folder):
        self.folder, self._processes = folder, []
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.address = f"mqtt://127.0.0.1:{self.port}"
        self._settings, self._login = ["allow_anonymous true"], []

    def require(self, user, password):
        file = self.folder / "passwords"
        subprocess.run([program("mosquitto_passwd"), "-b", "-c", file, user, password], check=True)
        self._settings[0], self._login = f"password_file {file}", [*self._login, "-u", user, "-P", password]

    def use_tls(self):
        """With a certificate that is its own CA, which is returned."""
        certificate, key = self.folder / "ca.pem", self.folder / "key.pem"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=127.0.0.1"
        names = ["-addext", "subjectAltName=IP:127.0.0.1"]
        command = [program("openssl"), *request.split(), *names, "-keyout", key, "-out", certificate]
        subprocess.run(command, check=True, capture_output=True)
        self._settings += [f"certfile {certificate}", f"keyfile {key}"]
        self._login += ["--cafile", certificate]
        self.address = self.address.replace("mqtt", "mqtts")
        return certificate

    def start(self):
        keep = [
            "persistence true",
            f"persistence_location {self.folder}/",
            "max_queued_messages 0",
            "user root",
        ]
        settings = [f"listener {self.port} 127.0.0.1", *self._settings, *keep]
        (config := self.folder / "mosquitto.conf").write_text("\n".join(settings) + "\n")
        self.process = self._run(program("mosquitto"), "-c", config, stderr=subprocess.DEVNULL)
        eventually(self._is_listening)

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def hang(self, hung=True):
        self.process.send_signal(signal.SIGSTOP if hung else signal.SIGCONT)

    def listen(self):
        """Returns a function that waits for a topic's payloads to end with a text, and gives them all."""
        subprocess.run([*self._client("#"), "-c", "-i", "test", "-E"], check=True, timeout=PATIENCE)
        client = self._run(*self._client("#"), "-c", "-i", "test", "-v", stdout=subprocess.PIPE, text=True)
        lines, heard = queue.SimpleQueue(), {}
        threading.Thread(target=lambda: [lines.put(line) for line in client.stdout], daemon=True).start()

        def until(topic, text):
            while text not in heard.get(topic, [""])[-1]:
                on, _, payload = lines.get(timeout=PATIENCE).strip().partition(" ")
                heard.setdefault(on, []).append(payload)
            return heard[topic]

        return until

    def retained(self, topic):
        command = [*self._client(topic), "-C", "1", "--retained-only"]
        return subprocess.check_output(command, text=True, timeout=PATIENCE).strip()

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()

    def _client(self, topic):
        where = ["-h", "127.0.0.1", "-p", str(self.port)]
        return [program("mosquitto_sub"), *where, *self._login, "-q", "1", "-t", topic]

    def _run(self, *command, **options):
        self._processes.append(subprocess.Popen(command, **options))
        return self._processes[-1]

    def _is_listening(self):
        with socket.socket() as line:
            return not line.connect_ex(("127.0.0.1", self.port))
