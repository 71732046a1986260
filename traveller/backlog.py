"""Daphne buffers without limit in both directions, so one socket could take all of a process's memory."""

import logging

from daphne.ws_protocol import WebSocketProtocol

from traveller.metrics import DROPPED

logger = logging.getLogger(__name__)

MOST_UNANSWERED = 500
LARGEST_BACKLOG = 16 * 1024 * 1024


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a client that does not read, or that sends faster than it is answered. It loses nothing by reconnecting."""

    _unread: int | None = None  # Bytes sent since the client fell behind. None while it keeps up.
    _dropped = False

    def onOpen(self) -> None:
        self._sizes: list[int] = []
        self.transport.unregisterProducer()  # The HTTP channel from which the socket was upgraded.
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

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Writes at once what the system will take. Twisted would wait for the loop's next turn, behind other games."""
        transport = self.transport
        if self._dropped or not transport.connected:
            return
        if self._unread is None:
            sent = transport.writeSomeData(data)
            if isinstance(sent, int) and sent < len(data):  # If it is an error, the next read finds it too.
                transport.unregisterProducer()
                transport.registerProducer(self, False)
                self._unread = 0
                transport.write(data[sent:])
        elif self._unread > LARGEST_BACKLOG:
            self._drop("does not read")
        else:
            self._unread += len(data)
            transport.write(data)

    def _drop(self, fault: str) -> None:
        if not self._dropped:
            self._dropped = True
            DROPPED.inc()
            logger.warning("Dropped a client of %s that %s", self.path.decode(), fault)
            self.dropConnection(abort=True)

    # The transport calls these.

    def resumeProducing(self) -> None:
        """Its buffer is empty."""
        if self._unread is not None:
            self._unread = None
            self.transport.unregisterProducer()

    def stopProducing(self) -> None:
        pass
