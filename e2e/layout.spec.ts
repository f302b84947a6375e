// The handset fits every window.
import { keyPlaces, plan } from "../www/handset/geometry.js";
import { expect, type Phone, test } from "./support";

interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

const SLACK = 0.01;
const within = (inner: Box, outer: Box) =>
  Math.min(inner.x - outer.x, inner.y - outer.y, outer.x + outer.w - inner.x - inner.w, outer.y + outer.h - inner.y - inner.h) > -SLACK;
const overlap = (a: Box, b: Box) =>
  Math.min(a.x + a.w - b.x, b.x + b.w - a.x, a.y + a.h - b.y, b.y + b.h - a.y);

/** What is wrong with a screen and its keys in an area. */
function faults(area: Box, screen: Box, keys: Record<string, Box>): string[] {
  const all = Object.entries({ screen, ...keys });
  return all.flatMap(([name, box]) => [
    ...(within(box, area) ? [] : [`${name} is outside`]),
    ...(Math.min(box.w, box.h) > 44 - SLACK ? [] : [`${name} is small`]),
    ...all.filter(([other, its]) => other < name && overlap(box, its) > SLACK).map(([other]) => `${name} covers ${other}`),
  ]);
}

async function measure({ page }: Phone) {
  return page.evaluate(() => {
    const box = (element: Element) => {
      const { x, y, width: w, height: h } = element.getBoundingClientRect();
      return { x, y, w, h };
    };
    const buttons = [...document.querySelectorAll("#keypad button:not([hidden])")];
    const { scrollWidth, scrollHeight } = document.documentElement;
    return {
      screen: box(document.querySelector("#glcanvas")!),
      keys: Object.fromEntries(buttons.map((button) => [button.ariaLabel!, box(button)])),
      scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
    };
  });
}

test("in any window from 320×568 up, every keypad has big keys that cover nothing", () => {
  const found: string[] = [];
  for (let short = 320; short <= 1400; short += short < 500 ? 7 : 61) {
    for (let long = Math.max(short, 568); long <= 2000; long += long < 1000 ? 13 : 97) {
      for (const area of [{ x: 0, y: 0, w: short, h: long }, { x: 0, y: 0, w: long, h: short }]) {
        for (const density of [1, 2, 2.625, 3]) {
          const { screen, pads } = plan(area, density);
          for (const mode of ["Joystick", "Digits", "Action"] as const) {
            const { joystick: _, ...keys } = keyPlaces(pads, mode, density === 3);
            found.push(...faults(area, screen, keys).map((fault) => `${area.w}×${area.h}@${density} ${mode}: ${fault}`));
          }
        }
      }
    }
  }
  expect(found.slice(0, 10)).toEqual([]);
});

test("the keys go below the screen or flank it as the window turns and grows", async ({ phone }) => {
  const windows = [[320, 568, 290], [568, 320, 225], [390, 844, 370], [844, 390, 280], [768, 1024, 480], [1280, 800, 480]];
  for (const [width, height, leastScreenWidth] of windows) {
    await phone.page.setViewportSize({ width, height });
    await expect(async () => {
      const { screen, keys, scrolls } = await measure(phone);
      expect(Object.keys(keys)).toHaveLength(7);
      expect(faults({ x: 0, y: 0, w: width, h: height }, screen, keys)).toEqual([]);
      expect(scrolls).toBe(false);
      expect(screen.w / screen.h).toBeCloseTo(240 / 320);
      expect(screen.w).toBeGreaterThanOrEqual(leastScreenWidth);
      if (width < height) expect(keys.Up.y).toBeGreaterThan(screen.y + screen.h);
      else expect([keys.Right.x < screen.x, keys.OK.x > screen.x + screen.w]).toEqual([true, true]);
    }).toPass();
    await phone.screenshot(`layout-${width}x${height}`);
  }
  await expect(phone.page.locator("#glcanvas")).toHaveJSProperty("width", 240);
});

test("nothing lies under a notch", async ({ newPhone, server }) => {
  const phone = await newPhone(undefined, { viewport: { width: 390, height: 844 } });
  const devtools = await phone.page.context().newCDPSession(phone.page);
  await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 59, bottom: 34 } });
  await phone.open(server.url);
  const { screen, keys } = await measure(phone);
  expect(faults({ x: 0, y: 59, w: 390, h: 844 - 59 - 34 }, screen, keys)).toEqual([]);
});
