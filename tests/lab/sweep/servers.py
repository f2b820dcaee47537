"""The servers that the providers talk to. Each listens on 127.0.0.1 only, and yields the provider's environment."""

import secrets
import socket
import ssl
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

import install

Environment = dict[str, str]
Server = Callable[[Path], AbstractContextManager[Environment]]


@contextmanager
def running(command: list[str], home: Path, environment: Environment) -> Iterator[Path]:
    """Runs a program with nothing of the user's environment, and yields its log."""
    log = home / f"{Path(command[0]).name}.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=home,
            env={"HOME": str(home), **environment},
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
        )
        try:
            yield log
        finally:
            process.kill()
            process.wait()


def wait_for(what: str, probe: Callable[[], str]) -> str:
    """The first answer that is not empty."""
    deadline = time.monotonic() + 180
    while time.monotonic() < deadline:
        try:
            if answer := probe():
                return answer
        except OSError:
            pass
        time.sleep(0.2)
    raise SystemExit(f"{what} did not start. Its log is under .tools/lab/sweep.")


@contextmanager
def moto(home: Path) -> Iterator[Environment]:
    python = install.python_package("moto", "moto[server]==5.2.7") / "bin/python"
    command = [str(python), str(install.ROOT / "tests/lab/mock.py")]
    with running(command, home, {"AWS_EC2_METADATA_DISABLED": "true"}) as log:
        port = wait_for("moto", lambda: next(filter(str.isdigit, log.read_text().splitlines()), ""))
        endpoint = f"http://127.0.0.1:{port}"
        # Some APIs put a prefix before the endpoint's host. As the proxy, the mock gets those requests too.
        yield {"AWS_ENDPOINT_URL": endpoint, "HTTP_PROXY": endpoint, "HTTPS_PROXY": endpoint}


@contextmanager
def kubernetes(home: Path) -> Iterator[Environment]:
    """etcd and the API server. No controller runs, so nothing is scheduled and no image is pulled."""
    etcd = install.conda_package("etcd", "3.4.16") / "bin/etcd"
    api_server = install.conda_package("kubernetes-server", "1.34.3") / "bin/kube-apiserver"
    clients, peers, port = f"http://127.0.0.1:{_free_port()}", f"http://127.0.0.1:{_free_port()}", _free_port()
    host, token, certificate = f"https://127.0.0.1:{port}", secrets.token_hex(16), home / "certs/apiserver.crt"
    (home / "tokens.csv").write_text(f"{token},lab,lab,system:masters\n")
    subprocess.run(["openssl", "genrsa", "-out", "sa.key", "2048"], cwd=home, check=True, capture_output=True)
    etcd_options = f"""--data-dir etcd --listen-client-urls {clients} --advertise-client-urls {clients}
        --listen-peer-urls {peers} --initial-advertise-peer-urls {peers} --initial-cluster default={peers}"""
    # The webhook plugins are off, so that no object can make the server call out.
    api_options = f"""--etcd-servers={clients} --bind-address=127.0.0.1 --advertise-address=127.0.0.1
        --secure-port={port} --endpoint-reconciler-type=none --cert-dir=certs --token-auth-file=tokens.csv
        --authorization-mode=RBAC --anonymous-auth=false --profiling=false --service-account-key-file=sa.key
        --service-account-signing-key-file=sa.key --service-account-issuer={host}
        --service-cluster-ip-range=10.96.0.0/20
        --disable-admission-plugins=ServiceAccount,MutatingAdmissionWebhook,ValidatingAdmissionWebhook"""
    with ExitStack() as stack:
        stack.enter_context(running([str(etcd), *etcd_options.split()], home, {}))
        stack.enter_context(running([str(api_server), *api_options.split()], home, {}))
        wait_for("kube-apiserver", lambda: _get(f"{host}/readyz", token, certificate))
        yield {"KUBE_HOST": host, "KUBE_TOKEN": token, "KUBE_CLUSTER_CA_CERT_DATA": certificate.read_text()}


@contextmanager
def vault(home: Path) -> Iterator[Environment]:
    program = install.conda_package("vault", "1.21.4") / "bin/vault"
    address, token = f"127.0.0.1:{_free_port()}", secrets.token_hex(16)
    command = [str(program), "server", "-dev", "-dev-no-store-token", f"-dev-listen-address={address}"]
    with running(command, home, {"VAULT_DEV_ROOT_TOKEN_ID": token, "DBUS_SESSION_BUS_ADDRESS": "/dev/null"}):
        wait_for("vault", lambda: _get(f"http://{address}/v1/sys/mounts/secret", token, None))
        yield {"VAULT_ADDR": f"http://{address}", "VAULT_TOKEN": token}


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _get(url: str, token: str, certificate: Path | None) -> str:
    https = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=certificate))
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), https)
    with opener.open(urllib.request.Request(url, headers={"Authorization": f"Bearer {token}"}), timeout=5) as answer:
        return str(answer.read().decode())
