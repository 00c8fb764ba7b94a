"""A seat in a world, over the WebSocket: joins, keeps the view, acknowledges and reconnects."""

import contextlib
import time
from collections.abc import Iterator

from everroad.v1 import play_pb2 as play
from everroad.v1.road_pb2 import Segment
from websockets.exceptions import ConnectionClosed, InvalidMessage
from websockets.sync.client import ClientConnection, connect

from decoder import ChunkDecoder

RETRY_S = 0.5
WORTH_RESUMING = (play.END_REASON_STALLED, play.END_REASON_SHUTTING_DOWN)


class EndedError(Exception):
    """The server has ended the stream, and trying again would not help."""


class Stream:
    def __init__(self, url: str, request: play.Open) -> None:
        self.welcome = play.Welcome()
        self.status = play.CarStatus()
        self.segments: dict[int, tuple[Segment, ChunkDecoder]] = {}
        self.socket: ClientConnection | None = None
        self._closer = contextlib.ExitStack()
        self._url = url
        self._open = request
        self._sequence = 0
        self._retry_at = 0.0
        self._connect()

    def frames(self) -> Iterator[play.PlayResponse]:
        """Applies and yields those that have come, without waiting for more."""
        if not self.socket and time.monotonic() >= self._retry_at:
            self._retry_at = time.monotonic() + RETRY_S
            with contextlib.suppress(OSError, InvalidMessage):
                self._connect()
        try:
            while self.socket:
                response = self._receive(self.socket)
                if response.frame:
                    self._apply(response)
                    yield response
                else:
                    self._heed(response)
        except TimeoutError:
            pass
        except ConnectionClosed:
            self._close()

    def drive(self, controls: play.Input) -> None:
        self._sequence += 1
        controls.sequence = self._sequence
        self._send(play.PlayRequest(input=controls))

    def leave(self) -> None:
        self._send(play.PlayRequest(leave=play.Leave()))
        self._close()

    def _connect(self) -> None:
        connection = connect(self._url, compression=None, proxy=None, max_queue=None)
        self.socket = self._closer.enter_context(connection)
        self._parts = b""
        self._send(play.PlayRequest(open=self._open))

    def _close(self) -> None:
        self._closer.close()
        self.socket = None

    def _send(self, request: play.PlayRequest) -> None:
        # If it has closed, frames() finds out why.
        with contextlib.suppress(ConnectionClosed):
            if self.socket:
                self.socket.send(request.SerializeToString())

    def _receive(self, socket: ClientConnection) -> play.PlayResponse:
        while True:
            response = play.PlayResponse.FromString(socket.recv(timeout=0, decode=False))
            if not response.HasField("part"):
                return response
            self._parts += response.part.data
            if response.part.last:
                whole, self._parts = self._parts, b""
                return play.PlayResponse.FromString(whole)

    def _heed(self, notice: play.PlayResponse) -> None:
        if notice.HasField("welcome"):
            self.welcome = notice.welcome
            self._sequence = max(self._sequence, self.welcome.last_input)
            resume = self._open.resume
            if self.welcome.start != play.START_RESUMED:
                resume.tick = 0
            resume.epoch, resume.seat_token = self.welcome.epoch, self.welcome.seat_token
            resume.next_event = notice.next_event
        elif notice.HasField("ending"):
            self._close()
            if notice.ending.reason not in WORTH_RESUMING:
                raise EndedError(notice.ending.message)

    def _apply(self, frame: play.PlayResponse) -> None:
        if frame.whole_view:
            self.segments.clear()
        for segment_id in frame.left:
            del self.segments[segment_id]
        for segment in frame.entered:
            self.segments[segment.id] = segment, ChunkDecoder()
        for kept in frame.kept:
            self.segments[kept.id][0].start_m = kept.start_m
        for segment_id, data in zip(sorted(self.segments), frame.chunks, strict=True):
            self.segments[segment_id][1].apply(data)
        if frame.HasField("status"):
            self.status = frame.status

        self._open.resume.tick = frame.tick
        if frame.HasField("next_event"):
            self._open.resume.next_event = frame.next_event
        if frame.ack_now:
            self._send(play.PlayRequest(ack=frame.frame))
