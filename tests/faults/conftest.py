import pytest

from tests.faults.casino import Casino


@pytest.fixture
async def casino(tmp_path, start_redis):
    """It asks for `start_redis` so that its servers stop before their Redis does."""
    scene = Casino(tmp_path / "casino")
    yield scene
    await scene.close()
