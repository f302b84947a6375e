// Getting into a game that needs no second phone.
import type { Phone } from "./phone";

export async function startSolo(phone: Phone): Promise<void> {
  await phone.choose("New Game", "Single Player", "Easy");
  await phone.expectScreen("defence");
}
