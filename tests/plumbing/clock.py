"""The time of a toy server, which stands still until a test moves it."""

from datetime import UTC, datetime, timedelta


class FakeClock:
    def __init__(self, path):
        self.path = path
        self.set(datetime(2030, 3, 30, 12, tzinfo=UTC))  # Europe's clocks go forward the next night.

    def set(self, now):
        self.now = now
        (fresh := self.path.with_suffix(".new")).write_text(now.isoformat())
        fresh.replace(self.path)

    def advance(self, seconds):
        self.set(self.now + timedelta(seconds=seconds))
