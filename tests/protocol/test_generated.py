import pytest

from tests.protocol.generated import FILES


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_generated_file_is_current(path):
    assert path.read_text() == FILES[path](), "run: make wire"
