import type { Phone } from "./phone";

/** Fingers that stay down, which Playwright's taps cannot do. */
export async function fingers({ page }: Phone) {
  const devtools = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel") => (...points: { x: number; y: number }[]) =>
    devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  return { put: touch("touchStart"), move: touch("touchMove"), lift: touch("touchEnd"), cancel: touch("touchCancel") };
}
