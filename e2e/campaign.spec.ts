// The campaign.
import { expect, type Phone, test } from "./support";
import { written } from "./support/storage";

/** Taps a cell of the field twice: once to see the tower there, and once to build it. */
async function buildAt(phone: Phone, column: number, row: number) {
  const [x, y] = [1 + 17 * column + 8, 23 + 17 * row + 8];
  await phone.tap(x, y);
  await phone.expectText(`Column ${column + 1}, row ${row + 1}: free`);
  await phone.tap(x, y);
  await phone.expectText("Built: Arrow Tower");
}

/** Skips the battle, unless it is over already. */
async function playWave(phone: Phone, next: string) {
  await phone.choose("Ready");
  await phone.item("Skip").or(phone.page.locator(`html[data-screen="${next}"]`)).first().dispatchEvent("click");
  await phone.expectScreen(next, 60_000);
}

test("a mission is won, and its stars are there after a restart", async ({ phone }) => {
  await phone.choose("Challenges", "Campaign");
  expect(await phone.value("3. The Back Door")).toBe("Locked");
  await phone.tapItem("1. First Watch");
  await phone.expectText("Hold out for 3 waves.");
  await phone.choose("Play");
  await phone.expectScreen("defence");
  for (const column of [4, 6, 7]) await buildAt(phone, column, 8);
  await playWave(phone, "summary");
  await phone.choose("Next Round");
  await phone.expectData("round", "2");

  await written(phone);
  await phone.reload();
  await phone.expectData("round", "2");
  await buildAt(phone, 9, 8);
  await playWave(phone, "summary");
  await phone.choose("Next Round");
  await phone.expectData("round", "3");
  await buildAt(phone, 6, 6);
  await playWave(phone, "mission-result");
  await phone.expectText("Earned: Lose no life");

  await written(phone);
  await phone.reload();
  await phone.choose("Challenges", "Campaign");
  expect(await phone.value("1. First Watch")).toBe("Stars: 2 of 3");
  expect(await phone.value("3. The Back Door")).toBe("Stars: 0 of 3");
});
