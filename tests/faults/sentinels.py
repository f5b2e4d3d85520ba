"""A primary, its replicas, and a Sentinel that watches them."""

import subprocess

import redis

from tests.harness.programs import free_port, program, wait_until

SERVICE = "house"
# A replica is otherwise kept waiting five seconds for its first copy.
PROMPT = ("--repl-diskless-sync-delay", "0")


def add_replica(start_redis, primary, password=None):
    options = ("--replicaof", "127.0.0.1", str(primary.port), "--masterauth", password or "")
    replica = start_redis(*PROMPT, *options, password=password)
    wait_until(
        lambda: replica.client.info("replication")["master_link_status"] == "up", "a replica"
    )
    return replica


class Sentinel:
    def __init__(self, folder, primary, replicas, password, own_password):
        self.port = free_port()
        folder.mkdir()
        settings = folder / "sentinel.conf"
        settings.write_text(
            f"bind 127.0.0.1\nport {self.port}\ndir {folder}\nlogfile sentinel.log\n"
            f"requirepass {own_password}\n"
            f"sentinel monitor {SERVICE} 127.0.0.1 {primary.port} 1\n"
            f"sentinel auth-pass {SERVICE} {password}\n"
            f"sentinel down-after-milliseconds {SERVICE} 1500\n"
            f"sentinel failover-timeout {SERVICE} 5000\n"
        )
        command = [program("redis-server", "redis-server>=7"), settings, "--sentinel"]
        self.process = subprocess.Popen(command)
        self._client = redis.Redis.from_url(f"redis://:{own_password}@127.0.0.1:{self.port}")
        wait_until(lambda: self._count_replicas() == replicas, "Sentinel to find the replicas")

    @property
    def primary_port(self):
        return self._client.sentinel_master(SERVICE)["port"]

    def order_failover(self):
        self._client.sentinel_failover(SERVICE)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._client.close()

    def _count_replicas(self):
        try:
            replicas = self._client.sentinel_slaves(SERVICE)
        except redis.ConnectionError:
            return 0
        return sum(each["master-link-status"] == "ok" for each in replicas)
