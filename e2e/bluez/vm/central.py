"""A GATT client on one adapter of a real bluetoothd."""

import asyncio
from collections.abc import Callable
from typing import Any

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

ADAPTER = "org.bluez.Adapter1"
DEVICE = "org.bluez.Device1"
CHARACTERISTIC = "org.bluez.GattCharacteristic1"
TIMEOUT_SECONDS = 30


class Central:
    def __init__(self, bus: MessageBus, adapter: str) -> None:
        self._bus = bus
        self._adapter = f"/org/bluez/{adapter}"
        self._device = ""
        self._paths: dict[str, str] = {}
        self._subscribers: dict[str, Callable[[bytes], None]] = {}
        bus.add_message_handler(self._on_message)

    async def wait_for_power(self) -> None:
        await self._find(self._adapter, ADAPTER, "Powered", True)

    async def connect(self, name: str, service: str) -> None:
        wanted = {"UUIDs": Variant("as", [service]), "Transport": Variant("s", "le")}
        await self._call(self._adapter, ADAPTER, "SetDiscoveryFilter", "a{sv}", wanted)
        await self._call(self._adapter, ADAPTER, "StartDiscovery")
        self._device = await self._find(self._adapter, DEVICE, "Name", name)
        await self._call(self._adapter, ADAPTER, "StopDiscovery")
        await self._call(self._device, DEVICE, "Connect")
        await self._find(self._device, DEVICE, "ServicesResolved", True)
        self._paths = {}

    async def disconnect(self) -> None:
        await self._call(self._device, DEVICE, "Disconnect")

    async def read(self, uuid: str) -> bytes:
        (value,) = await self._call(
            await self._path(uuid), CHARACTERISTIC, "ReadValue", "a{sv}", {}
        )
        return value

    async def write(self, uuid: str, value: bytes) -> None:
        await self._call(await self._path(uuid), CHARACTERISTIC, "WriteValue", "aya{sv}", value, {})

    async def subscribe(self, uuid: str, subscriber: Callable[[bytes], None]) -> None:
        path = await self._path(uuid)
        self._subscribers[path] = subscriber
        rule = f"type='signal',member='PropertiesChanged',path='{path}'"
        bus = "org.freedesktop.DBus"
        await self._bus.call(Message(bus, "/", bus, "AddMatch", signature="s", body=[rule]))
        await self._call(path, CHARACTERISTIC, "StartNotify")

    def _on_message(self, message: Message) -> None:
        if message.path in self._subscribers and "Value" in message.body[1]:
            self._subscribers[message.path](bytes(message.body[1]["Value"].value))

    async def _path(self, uuid: str) -> str:
        if uuid not in self._paths:
            self._paths[uuid] = await self._find(self._device, CHARACTERISTIC, "UUID", uuid)
        return self._paths[uuid]

    async def _find(self, under: str, interface: str, name: str, value: object) -> str:
        """Waits for an object whose property has this value, and gives its path."""
        manager = "org.freedesktop.DBus.ObjectManager"
        for _ in range(2 * TIMEOUT_SECONDS):
            (objects,) = await self._call("/", manager, "GetManagedObjects")
            for path, interfaces in objects.items():
                found = interfaces.get(interface, {}).get(name)
                if path.startswith(under) and found is not None and found.value == value:
                    return path
            await asyncio.sleep(0.5)
        raise TimeoutError(f"{under} finds nothing whose {name} is {value}")

    async def _call(
        self, path: str, interface: str, member: str, signature: str = "", *body: object
    ) -> list[Any]:
        call = Message("org.bluez", path, interface, member, signature=signature, body=list(body))
        reply = await asyncio.wait_for(self._bus.call(call), TIMEOUT_SECONDS)
        assert reply.message_type != MessageType.ERROR, f"{member} on {path}: {reply.body}"
        return reply.body
