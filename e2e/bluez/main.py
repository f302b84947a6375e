"""A stand-in for BlueZ and the air between a hub and some phones, each on a D-Bus of its own.

Prints "ready", then obeys lines on standard input: "away N" takes phone N out of range,
"back N" returns it, and "flaky N" fails its next connection, as Android's first often does.
"""

import argparse
import asyncio
import itertools
import sys

from central import Central
from dbus_fast.aio import MessageBus
from peripheral import Peripheral


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hub", required=True, metavar="BUS")
    parser.add_argument("--phone", action="append", default=[], nargs=2, metavar=("BUS", "MTU"))
    parser.add_argument("--no-adapter", action="store_true", help="the hub's machine has none")
    arguments = parser.parse_args()
    addresses = (f"AA:00:00:00:00:{number:02X}" for number in itertools.count())

    hub = Peripheral(await MessageBus(arguments.hub).connect(), next(addresses))
    if not arguments.no_adapter:
        hub.add_adapter(powered=False)
    await hub.start()
    phones: list[Central] = []
    for bus, mtu in arguments.phone:
        phone = Central(await MessageBus(bus).connect(), next(addresses), hub, int(mtu))
        phone.add_adapter(powered=True)
        await phone.start()
        phones.append(phone)
    print("ready", flush=True)

    while line := await asyncio.to_thread(sys.stdin.readline):
        match line.split():
            case ["away", number]:
                phones[int(number)].walk_away()
            case ["back", number]:
                phones[int(number)].come_back(next(addresses))
            case ["flaky", number]:
                phones[int(number)].fail_next_connect = True
            case _:
                sys.exit(f"unknown command: {line}")


if __name__ == "__main__":
    asyncio.run(main())
