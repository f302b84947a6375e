// Plays Mine Clearer as a careful player does: from the numbers that the mirror shows, never guessing.
import { expect } from "@playwright/test";
import type { Phone } from "./phone";

export interface Cell {
  name: string;
  row: number;
  column: number;
  /** "covered", "flag", "blank", a number and so on. */
  shows: string;
}

/** The cells that are wholly on the screen. */
export async function readField({ mirror }: Phone): Promise<Cell[]> {
  const items = await mirror
    .locator("button", { hasText: /^Row / })
    .evaluateAll((all) => all.map((one) => [one.textContent!, one.nextElementSibling!.textContent!]));
  return items.map(([name, shows]) => ({ name, shows, ...placeOf(name) }));
}

export function placeOf(name: string): { row: number; column: number } {
  const [row, column] = name.match(/\d+/g)!.map(Number);
  return { row, column };
}

export const isClosed = ({ shows }: Cell) => shows === "covered" || shows === "flag";
const touches = (a: Cell, b: Cell) => Math.max(Math.abs(a.row - b.row), Math.abs(a.column - b.column)) === 1;

/** The closed cells that are safe, and those that are mines, in every layout that fits a whole field. */
export function deduce(field: Cell[], mines: number): { safe: Cell[]; mined: Cell[] } {
  const closed = field.filter(isClosed);
  const clues = field
    .filter((cell) => !isClosed(cell))
    .map((cell) => ({ number: Number(cell.shows) || 0, around: closed.filter((near) => touches(cell, near)) }));
  const border = [...new Set(clues.flatMap(({ around }) => around))];
  const inland = closed.filter((cell) => !border.includes(cell));
  const laid = new Map<Cell, boolean>();
  const [canBeMine, canBeSafe] = [new Set<Cell>(), new Set<Cell>()];

  const holds = ({ number, around }: (typeof clues)[number]) =>
    around.filter((cell) => laid.get(cell)).length <= number && around.filter((cell) => laid.get(cell) !== false).length >= number;
  function lay(next: number, left: number): void {
    if (left < 0 || !clues.every(holds)) return;
    if (next < border.length) {
      for (const mine of [false, true]) {
        laid.set(border[next], mine);
        lay(next + 1, left - Number(mine));
      }
      laid.delete(border[next]);
    } else if (left <= inland.length) {
      for (const cell of closed) {
        if (laid.get(cell) ?? left > 0) canBeMine.add(cell);
        if (!(laid.get(cell) ?? left === inland.length)) canBeSafe.add(cell);
      }
    }
  }
  lay(0, mines);
  return { safe: closed.filter((cell) => !canBeMine.has(cell)), mined: closed.filter((cell) => !canBeSafe.has(cell)) };
}

/** Clears a beginner's field that has its first cell open, acting on one cell at a time. */
export async function clearField(phone: Phone, open: (cell: Cell) => Promise<void>): Promise<void> {
  for (;;) {
    const field = await readField(phone);
    if (field.filter(isClosed).length <= 8) break;
    const [next] = deduce(field, 8).safe;
    expect(next, `a guess is needed: ${field.map(({ shows }) => shows[0]).join("")}`).toBeDefined();
    await open(next);
  }
  await phone.expectScreen("mines-won");
}
