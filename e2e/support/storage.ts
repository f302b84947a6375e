// What a test can know of the game's database without changing it.
import { readFileSync } from "node:fs";
import type { Phone } from "./phone";

/** The first release's `localStorage`, from the samples that the native tests open. */
export const FIRST_RELEASE = ["towers/ui/samples/v1.storage.txt", "mines/ui/samples/v1-storage.txt"]
  .flatMap((path) => readFileSync(`crate/games/${path}`, "utf8").trim().split("\n"))
  .map((line) => line.split(" "));

/** Resolves when all that the game has begun to write is written: a reader queues behind it. */
export const written = ({ page }: Phone) =>
  page.evaluate(
    () =>
      new Promise((done) => {
        const request = indexedDB.open("tower-battles");
        request.onsuccess = () => (request.result.transaction("values").objectStore("values").count().onsuccess = () => done(0));
      }),
  );

/** Leaves the page once what it shows has been saved. */
export async function leavePage(phone: Phone): Promise<void> {
  await written(phone);
  await phone.page.goto("about:blank");
}

/** What the game has written under a key. */
export const storedValue = ({ page }: Phone, key: string) =>
  page.evaluate(
    (key) =>
      new Promise<string | undefined>((done) => {
        const request = indexedDB.open("tower-battles");
        request.onsuccess = () => {
          const read = request.result.transaction("values").objectStore("values").get(key);
          read.onsuccess = () => done(read.result);
        };
      }),
    key,
  );
