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
