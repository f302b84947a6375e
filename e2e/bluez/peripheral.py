"""BlueZ as the hub sees it: it takes a GATT application and an advertisement.

As on a real controller, a connection stops the advertising, until a disconnection or until an
advertisement is registered again.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from daemon import (
    ADAPTER,
    ADAPTER_PATH,
    CHARACTERISTIC,
    DEVICE,
    OBJECT_MANAGER,
    PROPERTIES,
    Daemon,
    Interfaces,
    Properties,
    Reply,
    accept,
    device_path,
    flag,
    text,
)
from dbus_fast import DBusError, Message, MessageType
from dbus_fast.aio import MessageBus

BUS = "org.freedesktop.DBus"
Listener = Callable[[str, bytes], None]


class Peripheral(Daemon):
    def __init__(self, bus: MessageBus, address: str) -> None:
        super().__init__(bus, address)
        self.application: dict[str, Interfaces] = {}
        self._advertisements: dict[str, Properties] = {}
        self._advertising = asyncio.Event()
        # Called when the hub's process ends, which takes every connection down.
        self.on_gone: list[Callable[[], None]] = []
        self._owner = ""
        self._listeners: dict[str, set[Listener]] = {}
        self.methods |= {
            "RegisterApplication": self._register_application,
            "RegisterAdvertisement": self._register_advertisement,
            "UnregisterApplication": accept,
            "UnregisterAdvertisement": self._unregister_advertisement,
        }

    async def start(self) -> None:
        await self._call(BUS, "/org/freedesktop/DBus", BUS, "AddMatch", "s", "type='signal'")
        await super().start()

    async def next_advertisement(self) -> Properties:
        while not self._advertising.is_set():
            await self._advertising.wait()
        return next(iter(self._advertisements.values()))

    def connect(self, address: str) -> None:
        self._advertising.clear()
        path = device_path(address)
        if path not in self.objects:
            self.add(path, {DEVICE: {"Address": text(address), "Connected": flag(False)}})
        self.change(path, DEVICE, Connected=flag(True))

    def disconnect(self, address: str) -> None:
        self.change(device_path(address), DEVICE, Connected=flag(False))
        if self._advertisements:
            self._advertising.set()

    async def call_characteristic(
        self, path: str, member: str, signature: str = "", *body: object
    ) -> list[Any]:
        return await self._call(self._owner, path, CHARACTERISTIC, member, signature, *body)

    async def subscribe(self, path: str, listener: Listener) -> None:
        listeners = self._listeners.setdefault(path, set())
        is_first = not listeners
        listeners.add(listener)
        if is_first:
            await self.call_characteristic(path, "StartNotify")

    def unsubscribe(self, path: str, listener: Listener) -> None:
        listeners = self._listeners.get(path, set())
        if listeners == {listener}:
            self.bus.send(Message(self._owner, path, CHARACTERISTIC, "StopNotify"))
        listeners.discard(listener)

    def on_signal(self, signal: Message) -> None:
        if signal.member == "NameOwnerChanged" and signal.body[0] == self._owner:
            self.application, self._advertisements, self._listeners = {}, {}, {}
            self._advertising.clear()
            for callback in self.on_gone:
                callback()
        elif signal.member == "PropertiesChanged" and "Value" in signal.body[1]:
            for listener in self._listeners.get(signal.path, ()):
                listener(signal.path, signal.body[1]["Value"].value)

    async def _register_application(self, call: Message) -> Reply:
        self._owner = call.sender
        root = call.body[0]
        (self.application,) = await self._call(
            call.sender, root, OBJECT_MANAGER, "GetManagedObjects"
        )
        return None

    async def _register_advertisement(self, call: Message) -> Reply:
        if not self.properties(ADAPTER_PATH, ADAPTER)["Powered"].value:
            raise DBusError("org.bluez.Error.Failed", "the adapter is off")
        (self._advertisements[call.body[0]],) = await self._call(
            call.sender, call.body[0], PROPERTIES, "GetAll", "s", "org.bluez.LEAdvertisement1"
        )
        self._advertising.set()
        return None

    async def _unregister_advertisement(self, call: Message) -> Reply:
        self._advertisements.pop(call.body[0], None)
        if not self._advertisements:
            self._advertising.clear()
        return None

    async def _call(
        self, owner: str, path: str, interface: str, member: str, signature: str = "", *body: object
    ) -> list[Any]:
        call = Message(owner, path, interface, member, signature=signature, body=list(body))
        reply = await self.bus.call(call)
        if reply.message_type == MessageType.ERROR:
            raise DBusError(reply.error_name, f"{member} failed")
        return reply.body
