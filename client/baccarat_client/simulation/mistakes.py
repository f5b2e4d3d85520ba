"""Puts a strategy's mistake into words, with its own line number."""

import contextlib
import inspect
import io
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType

from baccarat_client.bots.strategies import Strategy, find_strategy
from baccarat_client.simulation.seat import IllegalBet, Mistake
from baccarat_protocol.errors import BaccaratError


def explain(
    name: str, strategy: Strategy, mistake: Mistake, play_again: Callable[[Strategy], object]
) -> BaccaratError:
    cause = mistake.__cause__
    assert cause is not None
    if isinstance(cause, IllegalBet):
        what = f"returned {cause}"
    else:
        what = f"raised {type(cause).__name__}: {cause}"
    account = f"on {mistake.where}, {name} {what}"
    if not (code := _code(strategy)):
        return BaccaratError(account)
    if isinstance(cause, IllegalBet):
        line = _return_line(name, code, mistake, play_again)
    else:
        line = _raise_line(code, cause)
    path = code.co_filename.removeprefix(f"{Path.cwd()}/")
    return BaccaratError(f"{path}, line {line or code.co_firstlineno}: {account}")


def _code(strategy: Strategy) -> CodeType | None:
    """The function that was written, inside any decorator, partial or object."""
    function = inspect.unwrap(getattr(strategy, "func", strategy))
    written = function if inspect.isroutine(function) else type(function).__call__
    return getattr(written, "__code__", None)


def _raise_line(code: CodeType, error: BaseException) -> int | None:
    """The innermost line in the strategy's file, rather than in a library that it called."""
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((frame.lineno for frame in frames if frame.filename == code.co_filename), None)


def _return_line(
    name: str, code: CodeType, mistake: Mistake, play_again: Callable[[Strategy], object]
) -> int | None:
    """Watching every return would halve the speed, so a fresh copy plays these hands again.

    If it does not make the same mistake, the line is not known.
    """
    returned_at = None

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal returned_at
        if event == "return" and frame.f_code == code:
            returned_at = frame.f_lineno

    if module := inspect.getmodule(code):
        sys.modules.pop(module.__name__)
    with contextlib.redirect_stdout(io.StringIO()):
        fresh = find_strategy(name)
        sys.setprofile(watch)
        try:
            play_again(fresh)
        except Mistake as again:
            if again.hand == mistake.hand:
                return returned_at
        finally:
            sys.setprofile(None)
    return None
