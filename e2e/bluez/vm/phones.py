"""Two centrals take seats at the real hub one after the other, and pass messages through it.

It shares no code with the hub, and runs in the guest of scripts/test-radio. There one
bluetoothd has four emulated controllers: the hub's, one for each phone, and a decoy's.
"""

import asyncio
import subprocess

from central import TIMEOUT_SECONDS, Central
from dbus_fast import BusType
from dbus_fast.aio import MessageBus

SERVICE, SEAT, UP, *DOWN = (f"7b0e000{n}-5c1d-4f6a-9b3e-2d8a41c7e5f0" for n in range(1, 6))
FIRST, LAST, INDEX = 0x80, 0x40, 0x3F
PING, LEAVE, PEER_LEFT, PEER_AWAY, PEER_JOINED = b"\x02", b"\x03", b"\x03", b"\x04", b"\x05"


def relay(payload: bytes) -> bytes:
    assert 0x80 <= len(payload) < 0x4000, "the length must take two bytes of LEB128"
    return bytes([1, len(payload) & 0x7F | 0x80, len(payload) >> 7]) + payload


def start_hub(adapter: str, name: str) -> subprocess.Popen[bytes]:
    """Closes the hub's output once it is ready, which must not stop it."""
    command = ["/stb-hub", "--adapter", adapter, "--name", name]
    hub = subprocess.Popen(command, stdout=subprocess.PIPE)
    assert hub.stdout and b"is ready" in hub.stdout.readline(), f"{name} did not start"
    hub.stdout.close()
    return hub


class Phone:
    def __init__(self, bus: MessageBus, adapter: str) -> None:
        self.client = Central(bus, adapter)
        self.adapter = adapter
        self._inbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._partial = b""

    async def take_seat(self) -> int:
        await self.client.connect("Hub", SERVICE)
        await self.client.write(SEAT, self.adapter.encode().ljust(16))
        version, seat, self._frame_size = await self.client.read(SEAT)
        assert version == 1
        await self.client.subscribe(DOWN[seat], self._on_frame)
        await self.send(PING)
        print(f"{self.adapter} has seat {seat}, with frames of {self._frame_size} bytes")
        return seat

    async def send(self, message: bytes) -> None:
        size = self._frame_size - 1
        for index, start in enumerate(range(0, len(message), size)):
            flags = FIRST * (start == 0) | LAST * (start + size >= len(message))
            frame = bytes([flags | index & INDEX]) + message[start : start + size]
            await self.client.write(UP, frame)

    async def expect(self, message: bytes) -> None:
        """Skips news of presence, which a slow guest may cause at any time."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while (received := await self._inbox.get()) != message:
                assert received in (PING, PEER_AWAY, PEER_JOINED), f"got {len(received)} bytes"

    def _on_frame(self, frame: bytes) -> None:
        self._partial = (b"" if frame[0] & FIRST else self._partial) + frame[1:]
        if frame[0] & LAST:
            self._inbox.put_nowait(self._partial)


async def seat_and_exchange(one: Phone, other: Phone) -> None:
    assert [await one.take_seat(), await other.take_seat()] == [0, 1]
    await one.send(PING)
    await asyncio.gather(one.expect(PEER_JOINED), other.expect(PEER_JOINED))
    for sender, receiver in (one, other), (other, one):
        message = relay(sender.adapter.encode() + bytes(range(256)) * 8)
        await sender.send(message)
        await receiver.expect(message)
        print(f"{len(message)} bytes passed from {sender.adapter} to {receiver.adapter}")


async def main() -> None:
    bus = await MessageBus(bus_type=BusType.SYSTEM).connect()
    for number in range(4):
        await Central(bus, f"hci{number}").wait_for_power()
    # btvirt tells a peripheral the central's connection handle, so two centrals' first connections
    # would look like one. The second phone spends its first handle elsewhere.
    start_hub("hci3", "Decoy")
    await Central(bus, "hci2").connect("Decoy", SERVICE)

    hub = start_hub("hci0", "Hub")
    first, second = Phone(bus, "hci1"), Phone(bus, "hci2")
    await seat_and_exchange(first, second)
    print("Both disconnect, and come back as devices that BlueZ knows")
    for phone in second, first:
        await phone.client.disconnect()
    await seat_and_exchange(first, second)

    await second.send(LEAVE)
    await first.expect(PEER_LEFT)
    assert hub.poll() is None, "the hub has ended"


if __name__ == "__main__":
    asyncio.run(main())
