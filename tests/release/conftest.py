import platformdirs
import pytest

from tests.release.installed import Release


@pytest.fixture(scope="session")
def release():
    return Release(platformdirs.user_cache_path("baccarat", ensure_exists=True))
