import uvloop


def pytest_asyncio_loop_factories():
    """The server's own loop, which also makes thousands of test connections cheaper."""
    return {"uvloop": uvloop.new_event_loop}
