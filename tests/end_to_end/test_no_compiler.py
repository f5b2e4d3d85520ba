"""Everything that an install brings has a wheel, so that `pip install` needs no compiler."""

import tomllib
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

LOCKED = tomllib.loads((Path(__file__).parents[2] / "uv.lock").read_text())["package"]


def linux(machine):
    """glibc 2.28 is Debian 10's and RHEL 8's."""
    names = ["manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(5, 29))]
    return "linux", "Linux", machine, [f"{name}_{machine}" for name in names]


def macos(machine):
    return "darwin", "Darwin", machine, list(tags.mac_platforms((13, 0), machine))


def needs(package, environment, extras=()):
    optional = [each for extra in extras for each in package["optional-dependencies"][extra]]
    for wanted in (*package.get("dependencies", ()), *optional):
        if "marker" not in wanted or Marker(wanted["marker"]).evaluate(environment):
            (found,) = (
                each
                for each in LOCKED
                if each["name"] == wanted["name"]
                and wanted.get("version") in (None, each["version"])
            )
            yield found
            yield from needs(found, environment, wanted.get("extra", ()))


@pytest.mark.parametrize("minor", range(11, 15))
@pytest.mark.parametrize(
    "system",
    [linux("x86_64"), linux("aarch64"), macos("x86_64"), macos("arm64")],
    ids=lambda system: f"{system[0]}-{system[2]}",
)
def test_every_dependency_has_a_wheel(system, minor):
    platform, name, machine, platforms = system
    environment = {
        "sys_platform": platform,
        "platform_system": name,
        "platform_machine": machine,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.0",
    }
    usable = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
    }

    def has_wheel(package):
        files = (wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", ()))
        return any(usable & parse_wheel_filename(file)[3] for file in files)

    (project,) = (each for each in LOCKED if each["name"] == "baccarat-table")
    installed = {each["name"]: each for each in needs(project, environment)}
    assert "uvloop" in installed
    assert [name for name, package in installed.items() if not has_wheel(package)] == []
