"""Daphne buffers without limit in both directions, so one socket could take all of a process's memory."""

import logging

from daphne.ws_protocol import WebSocketProtocol

from traveller.metrics import DROPPED

logger = logging.getLogger(__name__)

MOST_UNANSWERED = 500
LARGEST_BACKLOG = 16 * 1024 * 1024


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a client that does not read, or that sends faster than it is answered. It loses nothing by reconnecting."""

    _unread: int | None = None  # Bytes sent since the transport's buffer filled. None while it has room.
    _dropped = False

    def onOpen(self) -> None:
        self._sizes: list[int] = []
        self.transport.unregisterProducer()  # The HTTP channel from which the socket was upgraded.
        self.transport.registerProducer(self, True)
        super().onOpen()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self._dropped:
            return
        del self._sizes[: max(0, len(self._sizes) - self.application_queue.qsize())]
        if len(self._sizes) >= MOST_UNANSWERED or sum(self._sizes) > LARGEST_BACKLOG:
            self._drop("sends faster than it is answered")
        else:
            self._sizes.append(len(payload))
            super().onMessage(payload, isBinary)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self._unread is not None:
            if self._unread > LARGEST_BACKLOG:
                self._drop("does not read")
            self._unread += len(content)
        if not self._dropped:
            super().serverSend(content, binary)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Autobahn's own formats a coloured line for its debug log at every write, which costs more than the write."""
        self.transport.write(data)

    def _drop(self, fault: str) -> None:
        if not self._dropped:
            self._dropped = True
            DROPPED.inc()
            logger.warning("Dropped a client of %s that %s", self.path.decode(), fault)
            self.dropConnection(abort=True)

    # The transport calls these.

    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        self._unread = None

    def stopProducing(self) -> None:
        pass
