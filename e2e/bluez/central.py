"""BlueZ as a phone's browser sees it: the hub is a device nearby, within the radio's limits."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from daemon import (
    ADAPTER,
    ADAPTER_PATH,
    CHARACTERISTIC,
    DESCRIPTOR,
    DEVICE,
    SERVICE,
    Daemon,
    Properties,
    Reply,
    accept,
    device_path,
    flag,
    text,
)
from dbus_fast import DBusError, Message, Variant
from dbus_fast.aio import MessageBus
from peripheral import Peripheral

ATT_HEADER_BYTES = 3
# Chromium will not subscribe to a characteristic that lacks this descriptor.
CLIENT_CONFIGURATION = "00002902-0000-1000-8000-00805f9b34fb"
FAILED = "org.bluez.Error.Failed"
# How long a radio link may be silent before it counts as lost.
SUPERVISION_SECONDS = 5
# How long a connection attempt waits for an advertisement.
CONNECT_SECONDS = 2


class Central(Daemon):
    def __init__(self, bus: MessageBus, address: str, hub: Peripheral, mtu: int) -> None:
        super().__init__(bus, address)
        self._hub = hub
        self._mtu = mtu
        self._device = device_path(hub.address)
        self._in_range = True
        self.fail_next_connect = False
        self._scan: asyncio.Task[None] | None = None
        self._connected_as = ""
        # From each characteristic's path here to its path in the hub's application.
        self._remote: dict[str, str] = {}
        self._busy: set[str] = set()
        hub.on_gone.append(self._hang_up)
        self.methods |= {
            "SetDiscoveryFilter": accept,
            "StartDiscovery": self._start_discovery,
            "StopDiscovery": self._stop_discovery,
            "Connect": self._connect,
            "Disconnect": self._disconnect,
            "ReadValue": self._read_value,
            "WriteValue": self._write_value,
            "StartNotify": self._start_notify,
            "StopNotify": self._stop_notify,
        }

    def walk_away(self) -> None:
        """Operations fail at once, and the device disconnects when its silence has lasted.

        Removing a characteristic during a write hangs Chromium: see docs/bluetooth.md.
        """
        self._in_range = False
        loop = asyncio.get_running_loop()
        loop.call_later(SUPERVISION_SECONDS, lambda: self._in_range or self._hang_up())

    def come_back(self, address: str) -> None:
        """Phones change their address from time to time, so this one returns under another."""
        self._in_range = True
        self.address = address

    async def _start_discovery(self, _call: Message) -> Reply:
        self.change(ADAPTER_PATH, ADAPTER, Discovering=flag(True))
        self._scan = asyncio.create_task(self._find_hub())
        return None

    async def _find_hub(self) -> None:
        advertisement = await self._hub.next_advertisement()
        if not self._in_range:
            return
        if self._device not in self.objects:
            device = {
                "Address": text(self._hub.address),
                "Name": advertisement["LocalName"],
                "Alias": advertisement["LocalName"],
                "UUIDs": advertisement["ServiceUUIDs"],
                "Adapter": Variant("o", ADAPTER_PATH),
                "Paired": flag(False),
                "Connected": flag(False),
                "ServicesResolved": flag(False),
            }
            self.add(self._device, {DEVICE: device})
        self.change(self._device, DEVICE, RSSI=Variant("n", -40))

    async def _stop_discovery(self, _call: Message) -> Reply:
        if self._scan:
            self._scan.cancel()
        self.change(ADAPTER_PATH, ADAPTER, Discovering=flag(False))
        return None

    async def _connect(self, _call: Message) -> Reply:
        aborted = DBusError(FAILED, "le-connection-abort-by-local")
        flaky, self.fail_next_connect = self.fail_next_connect, False
        if flaky or not self._in_range:
            raise aborted
        if self._remote:
            return None
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                await self._hub.next_advertisement()
        except TimeoutError:
            raise aborted from None
        if not self._remote:
            self._connected_as = self.address
            self._hub.connect(self.address)
            self.change(self._device, DEVICE, Connected=flag(True))
            self._discover_services()
            self.change(self._device, DEVICE, ServicesResolved=flag(True))
        return None

    def _discover_services(self) -> None:
        services: dict[str, str] = {}
        # Sorted, a service comes before its characteristics.
        for handle, (remote, interfaces) in enumerate(sorted(self._hub.application.items())):
            if service := interfaces.get(SERVICE):
                path = services[remote] = f"{self._device}/service{handle:04x}"
                device = Variant("o", self._device)
                mirror = {"UUID": service["UUID"], "Primary": service["Primary"], "Device": device}
                self.add(path, {SERVICE: mirror})
            elif characteristic := interfaces.get(CHARACTERISTIC):
                parent = services[characteristic["Service"].value]
                path = f"{parent}/char{handle:04x}"
                self._remote[path] = remote
                self._add_characteristic(path, parent, characteristic)

    def _add_characteristic(self, path: str, service: str, original: Properties) -> None:
        mirror = {
            "UUID": original["UUID"],
            "Flags": original["Flags"],
            "Service": Variant("o", service),
            "Value": Variant("ay", b""),
            "Notifying": flag(False),
        }
        self.add(path, {CHARACTERISTIC: mirror})
        if "notify" in original["Flags"].value:
            descriptor = {"UUID": text(CLIENT_CONFIGURATION), "Characteristic": Variant("o", path)}
            self.add(f"{path}/desc0000", {DESCRIPTOR: descriptor})

    async def _disconnect(self, _call: Message) -> Reply:
        self._hang_up()
        return None

    def _hang_up(self) -> None:
        if not self._remote:
            return
        for remote in self._remote.values():
            self._hub.unsubscribe(remote, self._notify)
        self._remote = {}
        self._hub.disconnect(self._connected_as)
        self.change(self._device, DEVICE, ServicesResolved=flag(False))
        for path in sorted(self.objects, reverse=True):
            if path.startswith(f"{self._device}/"):
                self.remove(path)
        self.change(self._device, DEVICE, Connected=flag(False))

    async def _read_value(self, call: Message) -> Reply:
        with self._operation(call) as remote:
            options = self._link_options(call.body[0])
            (value,) = await self._hub.call_characteristic(remote, "ReadValue", "a{sv}", options)
        self.change(call.path, CHARACTERISTIC, Value=Variant("ay", value))
        return "ay", [value]

    async def _write_value(self, call: Message) -> Reply:
        value, options = call.body[0], self._link_options(call.body[1])
        # Stricter than BlueZ, which would fall back to a slow long write.
        if len(value) > self._mtu - ATT_HEADER_BYTES:
            raise DBusError("org.bluez.Error.InvalidValueLength", "longer than the MTU allows")
        with self._operation(call) as remote:
            await self._hub.call_characteristic(remote, "WriteValue", "aya{sv}", value, options)
        return None

    async def _start_notify(self, call: Message) -> Reply:
        with self._operation(call) as remote:
            await self._hub.subscribe(remote, self._notify)
        self.change(call.path, CHARACTERISTIC, Notifying=flag(True))
        return None

    async def _stop_notify(self, call: Message) -> Reply:
        with self._operation(call) as remote:
            self._hub.unsubscribe(remote, self._notify)
        self.change(call.path, CHARACTERISTIC, Notifying=flag(False))
        return None

    def _notify(self, source: str, value: bytes) -> None:
        """As on a real link, what does not fit is silently cut off."""
        if not self._in_range:
            return
        path = next(path for path, remote in self._remote.items() if remote == source)
        self.change(
            path, CHARACTERISTIC, Value=Variant("ay", value[: self._mtu - ATT_HEADER_BYTES])
        )

    @contextmanager
    def _operation(self, call: Message) -> Iterator[str]:
        """Allows one operation at a time on a characteristic, and gives its path at the hub."""
        if call.path not in self._remote or not self._in_range:
            raise DBusError(FAILED, "Not connected")
        if call.path in self._busy:
            raise DBusError("org.bluez.Error.InProgress", "In Progress")
        self._busy.add(call.path)
        try:
            yield self._remote[call.path]
        finally:
            self._busy.discard(call.path)

    def _link_options(self, options: Properties) -> Properties:
        caller = Variant("o", device_path(self.address))
        return {**options, "device": caller, "mtu": Variant("q", self._mtu), "link": text("LE")}
