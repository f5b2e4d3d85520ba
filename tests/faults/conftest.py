import pytest
import uvloop

from tests.faults.casino import Casino


@pytest.fixture
async def casino(tmp_path, start_redis):
    """It asks for `start_redis` so that its servers stop before their Redis does."""
    scene = Casino(tmp_path / "casino")
    yield scene
    await scene.close()


def pytest_asyncio_loop_factories():
    """The server's own loop, which also makes thousands of test connections cheaper."""
    return {"uvloop": uvloop.new_event_loop}
