"""The manifests, applied to a real API server. It has no nodes, so no pod runs."""

import ipaddress
import secrets
import ssl

import pytest
import trustme
import yaml

from baccarat_server.config import load_config
from tests.deploy.files import DEPLOY, fetch, output_of
from tests.harness.programs import free_port, program, wait_until


@pytest.fixture
def kubectl(launch, tmp_path, monkeypatch):
    # These Go programs spend much of their short lives collecting garbage.
    monkeypatch.setenv("GOGC", "400")
    authority, token, port = trustme.CA(), secrets.token_hex(16), free_port()
    ca, key, tokens = tmp_path / "ca.pem", tmp_path / "key.pem", tmp_path / "tokens.csv"
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(key)
    tokens.write_text(f"{token},host,1,system:masters\n")
    url, etcd, peer = (
        f"https://127.0.0.1:{port}",
        *(f"http://127.0.0.1:{free_port()}" for _ in "12"),
    )
    flags = f"""--data-dir={tmp_path}/etcd --listen-client-urls={etcd} --listen-peer-urls={peer}
        --advertise-client-urls={etcd} --initial-advertise-peer-urls={peer}
        --initial-cluster=default={peer} --unsafe-no-fsync"""
    launch("etcd", [program("etcd"), *flags.split()])
    flags = f"""--etcd-servers={etcd} --bind-address=127.0.0.1 --advertise-address=127.0.0.1
        --secure-port={port} --endpoint-reconciler-type=none --service-cluster-ip-range=10.0.0.0/24
        --tls-cert-file={key} --tls-private-key-file={key} --token-auth-file={tokens}
        --service-account-key-file={key} --service-account-signing-key-file={key}
        --service-account-issuer={url} --cert-dir={tmp_path}
        --watch-cache=false --enable-priority-and-fairness=false"""
    server = launch("api", [program("kube-apiserver", "kubernetes-server"), *flags.split()])
    tls, login = ssl.create_default_context(cafile=ca), {"Authorization": f"Bearer {token}"}

    def is_ready():
        assert server.poll() is None, (tmp_path / "api.log").read_text()
        return fetch(f"{url}/readyz", tls, login)[0] == 200

    wait_until(is_ready, "the API server", 120)
    (tmp_path / "kubeconfig").touch()
    flags = f"""--kubeconfig={tmp_path}/kubeconfig --cache-dir={tmp_path}/cache --server={url}
        --certificate-authority={ca} --token={token} --warnings-as-errors"""
    yield lambda *command: output_of(
        program("kubectl", "kubernetes-client"), *flags.split(), *command
    )
    server.kill()


def test_the_manifests_are_valid_restricted_and_fit_the_server(kubectl, serve):
    # The namespace asks for a warning about any pod that breaks the restricted standard.
    kubectl("apply", "--validate=strict", "-k", DEPLOY)
    found = {
        (each["kind"], each["metadata"]["name"]): each
        for each in yaml.safe_load_all(kubectl("kustomize", DEPLOY))
    }
    assert "Secret" not in {kind for kind, _ in found}

    server = serve((DEPLOY / "kubernetes" / "baccarat.toml").read_text())
    assert ipaddress.ip_network("10.244.0.0/16") in load_config(server.config).trusted_proxies
    pod = found["Deployment", "baccarat"]["spec"]["template"]["spec"]
    assert pod["enableServiceLinks"] is False
    # Only a pod's start waits for Redis, so that pages still load in an outage.
    probes = {"startup": "/readyz", "liveness": "/healthz", "readiness": "/healthz"}
    for probe, path in probes.items():
        assert pod["containers"][0][f"{probe}Probe"]["httpGet"]["path"] == path
        assert server.get(path)[0] == 200

    routes = found["Ingress", "baccarat"]["spec"]["rules"][0]["http"]["paths"]

    def is_public(path):
        return any(
            path == route["path"]
            or (route["pathType"] == "Prefix" and path.startswith(route["path"].rstrip("/") + "/"))
            for route in routes
        )

    odd = {"lobby": "/", "round": "/round/main/1", "tables": "/tables"}
    names = [page.stem for page in (DEPLOY.parent / "client" / "web").glob("*.html")]
    pages = [odd.get(name, f"/{name}/main") for name in names]
    for path in ("/static/icon.svg", "/join/main", "/tv", *pages):
        assert is_public(path)
        assert server.get(path)[0] == 200
    assert is_public("/ws")
    assert not is_public("/metrics")
