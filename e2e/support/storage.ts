// What a test can know of the game's database without changing it.
import type { Phone } from "./phone";

/** Resolves when all that the game has begun to write is written: a reader queues behind it. */
export const written = ({ page }: Phone) =>
  page.evaluate(
    () =>
      new Promise((done) => {
        const request = indexedDB.open("tower-battles");
        request.onsuccess = () => (request.result.transaction("values").objectStore("values").count().onsuccess = () => done(0));
      }),
  );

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
