"""What a view needs from the kernel that it runs in, if that is ipykernel. Elsewhere, each does nothing."""

from __future__ import annotations

import asyncio
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


def shell() -> Any:
    """The running IPython shell, if it has a kernel."""
    running = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return running if hasattr(getattr(running, "kernel", None), "get_parent") else None


def request() -> dict[str, Any]:
    """The message that the kernel is handling: a cell to run, say, or a slider's move."""
    return dict(running.kernel.get_parent()) if (running := shell()) else {}


def cell_id() -> str | None:
    """The ID of the cell that is running, in hosts that send it, as JupyterLab does."""
    return request().get("metadata", {}).get("cellId")  # type: ignore[no-any-return]


def unattended() -> bool:
    """Whether a program such as nbconvert is running the notebook, so that no browser will see a widget."""
    return (
        request().get("content", {}).get("allow_stdin") is False
        and cell_id() is None
        # Voila runs cells as nbconvert does, and then hands the kernel to a browser.
        and "VOILA_PREHEAT" not in os.environ
    )


@contextmanager
def poll_comm(comm_id: str, receive: Callable[[Any, Any], None]) -> Iterator[Callable[[], object]]:
    """Yield a function that shows `receive` the custom messages for a widget that have just arrived.

    A kernel reads no messages while a cell runs, so a cell that waits for the browser has to look for itself.
    Every message is still passed on, in order, for the kernel to handle when the cell ends.
    """
    stream = _own_stream()
    if stream is None:
        yield lambda: None
        return
    session, handle = shell().kernel.session, stream._recv_callback

    def receive_frames(frames: list[Any]) -> None:
        if inspect.isawaitable(handling := handle(frames)):
            stream.io_loop.add_future(asyncio.ensure_future(handling), lambda task: task.result())
        # Without the content, the session does not record the signature, and so accepts the message again.
        message = session.deserialize(
            session.feed_identities(frames, copy=False)[1], content=False, copy=False
        )
        if message["msg_type"] == "comm_msg":
            content = session.unpack(message["content"])
            if content["comm_id"] == comm_id and content["data"].get("method") == "custom":
                receive(content["data"]["content"], message["buffers"])

    stream.on_recv(receive_frames, copy=False)
    try:
        yield stream.flush
    finally:
        stream.on_recv(handle, copy=False)


def _own_stream() -> Any:
    """The stream of requests that this thread is keeping the kernel from reading, if any."""
    try:
        kernel = shell().kernel
        stream = kernel.shell_stream
        if thread := getattr(kernel, "shell_channel_thread", None):
            subshell = request().get("header", {}).get("subshell_id")
            stream = thread.manager.get_shell_channel_to_subshell_pair(subshell).to_stream
        return (
            stream
            if stream._recv_callback and stream.io_loop.asyncio_loop is asyncio.get_running_loop()
            else None
        )
    except (AttributeError, RuntimeError):
        return None
