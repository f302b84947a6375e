// Pairing through an invitation or a room of `stb serve`.
import { execFileSync } from "node:child_process";
import { dataFolder, type Phone, SITE, STB } from "./support";
import { accept, hostGame, setRules, winMatch } from "./support/match";
import { expect, expectLink, PairingPage, test } from "./support/pairing";
import { Program, skipUnless } from "./support/program";

const codeOf = (invite: string) => invite.split("#join=")[1];

async function enterCode(phone: Phone, code: string): Promise<void> {
  await phone.item("Code").fill(code);
  await phone.press("Left soft key");
}

test("an invite made on localhost leads to the LAN, where a match works over plain HTTP @full", async ({
  startServer,
  newPhone,
}) => {
  skipUnless(process.env.STB_NETWORK === "namespace", "a network namespace to listen in");
  const { port } = await startServer([], "0.0.0.0");
  const host = await newPhone(`http://localhost:${port}/`);
  await setRules(host);
  const invite = await hostGame(host);
  expect(invite).toMatch(`http://10.99.0.2:${port}/#join=`);

  const guest = await newPhone(invite.split("#")[0]);
  await guest.choose("New Game", "Join Game");
  await expect(guest.item("Scan QR")).toHaveCount(0);
  await guest.screenshot("join-http");
  await guest.choose("Swap Codes");
  const page = new PairingPage(guest);
  await page.button("Scan with camera").tap();
  await expect(page.notice).toContainText("The camera needs HTTPS");
  await page.button("Back").tap();

  await guest.page.goto(invite);
  await accept(host, guest);
  await expectLink("webrtc", host, guest);
  await winMatch(guest, host);
});

test("an invite carries --public-url, and Copy Link copies it @full", async ({ startServer, newPhone }) => {
  const server = await startServer(["--public-url", "https://towers.example/play"]);
  const host = await newPhone(server.url, { permissions: ["clipboard-read", "clipboard-write"] });
  const invite = await hostGame(host);
  expect(invite).toMatch(/^https:\/\/towers\.example\/play\/#join=\w{10}$/);
  await host.pick("Copy Link");
  await expect(host.announcement).toHaveText("Link copied");
  expect(await host.clipboard()).toBe(invite);
});

test("phones pair over the server's own HTTPS @full", async ({ startServer, newPhone, launch }, info) => {
  const [certificate, key] = [info.outputPath("certificate.pem"), info.outputPath("key.pem")];
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...request, "-out", certificate, "-keyout", key], { stdio: "ignore" });
  const { port } = await startServer(["--tls-cert", certificate, "--tls-key", key]);
  const browser = await launch("--ignore-certificate-errors");
  const host = await newPhone(`https://localhost:${port}/`, { browser });
  await accept(host, await newPhone(await hostGame(host), { browser }));
});

test("the server's fullest log holds no code and no secret @full", async ({ newPhone }) => {
  const flags = "--json --log debug --listen 127.0.0.1:0 --turn turn:127.0.0.1:9 --turn-secret hush-hush".split(" ");
  const server = new Program(STB, ["serve", "--site", SITE, "--data", dataFolder(), ...flags]);
  try {
    const [url] = await server.waitFor(/http:[^"]+/);
    const host = await newPhone(url);
    const invite = await hostGame(host);
    await accept(host, await newPhone(invite));
    await (await newPhone(invite)).expectScreen("watching");
    await (await newPhone(`${url}#join=222222`)).expectText("No game has that code");
    await server.waitFor(/refused/);
    expect(server.output).not.toContain(codeOf(invite));
    expect(server.output).not.toContain("hush-hush");
  } finally {
    await server.kill();
  }
});

test("Join Game scans the lobby's QR code @full", async ({ phone: host, newPhone, server, camera }) => {
  await hostGame(host);
  await host.expectData("qr", "drawn");
  await camera.pointAt(host);
  const guest = await newPhone(server.url, camera.options);
  await guest.choose("New Game", "Join Game");
  await guest.tapItem("Scan QR");
  await accept(host, guest);
});

test("a browser with no WebRTC plays through the relay", async ({ phone: host, newPhone }) => {
  await setRules(host);
  const guest = await newPhone();
  // Chromium has no switch for this. Privacy extensions do the same, and Debian's WebKit has none.
  await guest.page.addInitScript("delete window.RTCPeerConnection");
  await guest.open(await hostGame(host));
  await accept(host, guest);
  await expectLink("relay", host, guest);
  await winMatch(host, guest);
});

test.describe("on a server that keeps no mail", () => {
  test.use({ keepsMail: false });

  test("a code is taken as people type it, and a wrong, full or ended room is explained", async ({
    phone: host,
    newPhone,
    server,
  }) => {
    const invite = await hostGame(host);
    const code = codeOf(invite);
    await host.expectText(`Code ${code}`);
    await host.screenshot("lobby");

    const guest = await newPhone(server.url);
    await guest.choose("New Game", "Join Game");
    await guest.screenshot("join");
    await enterCode(guest, "abc");
    await guest.expectText("A code is six or ten letters and digits");
    await enterCode(guest, `${code.startsWith("2") ? 3 : 2}${code.slice(1)}`);
    await guest.expectText("No game has that code");
    await guest.screenshot("join-wrong");
    await enterCode(guest, ` ${code.slice(0, 3).toLowerCase()} ${code.slice(3)} `);
    await guest.expectScreen("invite");
    await guest.expectText("Link: direct (WebRTC)");
    await guest.screenshot("invite");

    const latecomer = await newPhone(invite);
    await latecomer.expectText("Somebody has joined with that code");
    await guest.choose("Decline");
    await host.expectText("The guest declined");
    // The host may hear of it before the server does.
    await expect(async () => {
      if ((await latecomer.data("screen")) === "join") await latecomer.choose("Join");
      await latecomer.expectScreen("invite", 2000);
    }).toPass();

    await host.press("Right soft key");
    await latecomer.expectText(/The host withdrew the invitation|That invitation has expired/);
    await guest.page.goto(invite);
    await guest.expectText("That invitation has expired");
    await enterCode(guest, await hostGame(host));
    await accept(host, guest);
    await expectLink("webrtc", host, guest);
  });

  test("a guest waits for a host who is away, until the room expires @full", async ({ startServer, newPhone }) => {
    const server = await startServer(["--room-lifetime", "15", "--idle-timeout", "15"]);
    const [host, guest] = [await newPhone(server.url), await newPhone(server.url)];
    const invite = await hostGame(host);
    await host.page.close();
    await guest.page.goto(invite);
    await guest.expectScreen("joining");
    await guest.screenshot("joining");
    await guest.expectText("That invitation has expired");
    await guest.expectScreen("join");
  });
});
