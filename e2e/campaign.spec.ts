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

test("a mission is won, and its stars are there after a restart", async ({ phone }) => {
  await phone.choose("Challenges", "Campaign");
  expect(await phone.value("3. The Back Door")).toBe("Locked");
  await phone.tapItem("1. First Watch");
  await phone.expectText("Hold out for 3 waves.");
  await phone.choose("Play");
  await phone.expectScreen("defence");
  for (const column of [4, 6, 7]) await buildAt(phone, column, 8);
  await phone.choose("Ready", "Skip", "Next Round");
  await phone.expectData("round", "2");

  await written(phone);
  await phone.reload();
  await phone.expectData("round", "2");
  await buildAt(phone, 9, 8);
  await phone.choose("Ready", "Skip", "Next Round");
  await phone.expectData("round", "3");
  await buildAt(phone, 6, 6);
  await phone.choose("Ready", "Skip");
  await phone.expectScreen("mission-result", 30_000);
  await phone.expectText("Earned: Lose no life");

  await written(phone);
  await phone.reload();
  await phone.choose("Challenges", "Campaign");
  expect(await phone.value("1. First Watch")).toBe("Stars: 2 of 3");
  expect(await phone.value("3. The Back Door")).toBe("Stars: 0 of 3");
});
