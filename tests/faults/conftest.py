import pytest

pytest.register_assert_rewrite(
    "tests.faults.books",
    "tests.faults.casino",
    "tests.faults.cuts",
    "tests.faults.mishaps",
    "tests.faults.real_hands",
)

from tests.faults.casino import Casino  # noqa: E402


@pytest.fixture
async def casino(tmp_path, start_redis):
    """It asks for `start_redis` so that its servers stop before their Redis does."""
    scene = Casino(tmp_path / "casino")
    yield scene
    await scene.close()
