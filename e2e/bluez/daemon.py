"""What every bluetoothd has: the name org.bluez, a tree of objects, and an adapter."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from dbus_fast import DBusError, Message, MessageType, Variant
from dbus_fast.aio import MessageBus

OBJECT_MANAGER = "org.freedesktop.DBus.ObjectManager"
PROPERTIES = "org.freedesktop.DBus.Properties"
ADAPTER = "org.bluez.Adapter1"
DEVICE = "org.bluez.Device1"
SERVICE = "org.bluez.GattService1"
CHARACTERISTIC = "org.bluez.GattCharacteristic1"
DESCRIPTOR = "org.bluez.GattDescriptor1"
ADAPTER_PATH = "/org/bluez/hci0"

Properties = dict[str, Variant]
Interfaces = dict[str, Properties]
# A signature and its values, or None for an empty reply.
Reply = tuple[str, list[Any]] | None
Method = Callable[[Message], Awaitable[Reply]]


def device_path(address: str) -> str:
    return f"{ADAPTER_PATH}/dev_{address.replace(':', '_')}"


def text(value: str) -> Variant:
    return Variant("s", value)


def flag(value: bool) -> Variant:
    return Variant("b", value)


async def accept(_call: Message) -> Reply:
    """For calls that must succeed but change nothing here."""
    return None


class Daemon:
    """One machine's BlueZ. Subclasses add to `methods`, by member name."""

    def __init__(self, bus: MessageBus, address: str) -> None:
        self.bus = bus
        self.address = address
        self.objects: dict[str, Interfaces] = {"/org/bluez": {"org.bluez.AgentManager1": {}}}
        self.methods: dict[str, Method] = {
            "GetManagedObjects": self._get_managed_objects,
            "GetAll": self._get_all,
            "Get": self._get,
            "Set": self._set,
            "RegisterAgent": accept,
            "UnregisterAgent": accept,
            "RequestDefaultAgent": accept,
        }
        # The event loop holds its tasks only weakly.
        self._replies: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        self.bus.add_message_handler(self._handle)
        await self.bus.request_name("org.bluez")

    def add_adapter(self, *, powered: bool) -> None:
        adapter = {
            "Address": text(self.address),
            "Name": text("stand-in"),
            "Alias": text("stand-in"),
            "Powered": flag(powered),
            "Discovering": flag(False),
        }
        managers: Interfaces = {"org.bluez.GattManager1": {}, "org.bluez.LEAdvertisingManager1": {}}
        self.add(ADAPTER_PATH, {ADAPTER: adapter, **managers})

    def add(self, path: str, interfaces: Interfaces) -> None:
        self.objects[path] = interfaces
        self._emit("/", OBJECT_MANAGER, "InterfacesAdded", "oa{sa{sv}}", [path, interfaces])

    def remove(self, path: str) -> None:
        interfaces = list(self.objects.pop(path))
        self._emit("/", OBJECT_MANAGER, "InterfacesRemoved", "oas", [path, interfaces])

    def change(self, path: str, interface: str, **changes: Variant) -> None:
        self.properties(path, interface).update(changes)
        self._emit(path, PROPERTIES, "PropertiesChanged", "sa{sv}as", [interface, changes, []])

    def properties(self, path: str, interface: str) -> Properties:
        if interface not in self.objects.get(path, {}):
            raise DBusError("org.freedesktop.DBus.Error.UnknownObject", f"{path} {interface}")
        return self.objects[path][interface]

    def on_signal(self, signal: Message) -> None:
        """Called for each signal that the bus delivers."""

    def _emit(self, path: str, interface: str, member: str, types: str, body: list[Any]) -> None:
        self.bus.send(Message.new_signal(path, interface, member, types, body))

    def _handle(self, message: Message) -> bool:
        if message.message_type == MessageType.SIGNAL:
            self.on_signal(message)
        if message.message_type != MessageType.METHOD_CALL or message.member not in self.methods:
            return False
        task = asyncio.create_task(self._reply(message))
        self._replies.add(task)
        task.add_done_callback(self._replies.discard)
        return True

    async def _reply(self, call: Message) -> None:
        try:
            reply = await self.methods[call.member](call)
            self.bus.send(Message.new_method_return(call, *(reply or ())))
        except DBusError as error:
            self.bus.send(Message.new_error(call, error.type, error.text))

    async def _get_managed_objects(self, _call: Message) -> Reply:
        return "a{oa{sa{sv}}}", [self.objects]

    async def _get_all(self, call: Message) -> Reply:
        return "a{sv}", [self.properties(call.path, call.body[0])]

    async def _get(self, call: Message) -> Reply:
        interface, name = call.body
        value = self.properties(call.path, interface).get(name)
        if value is None:
            raise DBusError("org.freedesktop.DBus.Error.InvalidArgs", f"no property {name}")
        return "v", [value]

    async def _set(self, call: Message) -> Reply:
        interface, name, value = call.body
        self.change(call.path, interface, **{name: value})
        return None
