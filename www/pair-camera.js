// Reads QR codes from the camera. Safari and Firefox have no BarcodeDetector, so every browser
// uses jsQR, which is fetched only when the camera is first needed.

const DECODER = "jsQR.js";
const LOOK_EVERY_MS = 120;
/** Enough for a code that fills a third of the picture, and quick on an old phone. */
const LONGEST_SIDE = 720;
const OPTIONS = /** @type {const} */ ({ inversionAttempts: "dontInvert" });

/** @returns {Promise<typeof import("jsqr").default>} */
async function loadDecoder() {
  if (!("jsQR" in window)) {
    await new Promise((onload, onerror) => {
      const script = document.createElement("script");
      document.head.append(Object.assign(script, { src: DECODER, onload, onerror }));
    });
  }
  return Reflect.get(window, "jsQR");
}

export class Camera {
  #video;
  #reading = new AbortController();
  #canvas = document.createElement("canvas");

  /** @param {HTMLVideoElement} video Shows the player what the camera sees. */
  constructor(video) {
    this.#video = video;
  }

  /**
   * Reports each new code in view until `stop`. Rejects if the camera cannot be used.
   * @param {(text: string) => void} onCode
   */
  async read(onCode) {
    const { signal } = (this.#reading = new AbortController());
    const stream = await navigator.mediaDevices.getUserMedia({
      video: { facingMode: "environment", width: { ideal: 1280 } },
    });
    try {
      const decode = await loadDecoder();
      this.#video.srcObject = stream;
      this.#video.hidden = false;
      await this.#video.play();
      let last = "";
      while (!signal.aborted && stream.active) {
        const picture = this.#picture();
        const text = picture && decode(picture.data, picture.width, picture.height, OPTIONS)?.data;
        if (text && text !== last) onCode((last = text));
        await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
      }
    } finally {
      for (const track of stream.getTracks()) track.stop();
      this.#video.hidden = true;
    }
  }

  stop() {
    this.#reading.abort();
  }

  /** The square in the middle, which is what the player sees. */
  #picture() {
    const { videoWidth, videoHeight } = this.#video;
    const side = Math.min(videoWidth, videoHeight);
    const size = Math.min(side, LONGEST_SIDE);
    const pen = this.#canvas.getContext("2d", { willReadFrequently: true });
    if (!pen || side === 0) return undefined;
    this.#canvas.width = this.#canvas.height = size;
    const [left, top] = [(videoWidth - side) / 2, (videoHeight - side) / 2];
    pen.drawImage(this.#video, left, top, side, side, 0, 0, size, size);
    return pen.getImageData(0, 0, size, size);
  }
}
