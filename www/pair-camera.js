// Reads QR codes from the camera. Safari and Firefox have no BarcodeDetector, so every browser
// uses jsQR, which is fetched only when the camera is first needed.

const DECODER = "jsQR.js";
const LOOK_EVERY_MS = 120;
/** Pictures are shrunk to this, since decoding takes longer the more pixels there are. */
const LONGEST_SIDE = 960;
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

  #picture() {
    const { videoWidth, videoHeight } = this.#video;
    const pen = this.#canvas.getContext("2d", { willReadFrequently: true });
    if (!pen || videoWidth === 0) return undefined;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(videoWidth, videoHeight));
    const width = (this.#canvas.width = Math.round(videoWidth * scale));
    const height = (this.#canvas.height = Math.round(videoHeight * scale));
    pen.drawImage(this.#video, 0, 0, width, height);
    return pen.getImageData(0, 0, width, height);
  }
}
