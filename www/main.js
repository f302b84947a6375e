// Starts the game, and gives it the page: the object whose methods crate/web/src/page.rs calls.
import { wasm } from "site";
import init, * as game from "web";
import { interceptBack } from "./handset/back.js";
import { guardDialogs } from "./handset/dialog-taps.js";
import { openWebGl, requestFrame, startDisplay } from "./handset/display.js";
import { listenToGamepads } from "./handset/gamepad.js";
import { listenToKeyboard } from "./handset/keyboard.js";
import { listenToKeypad, showKeypad } from "./handset/keypad.js";
import { releaseAll } from "./handset/keys.js";
import { followViewport } from "./handset/layout.js";
import { listenToMirror, showMirror } from "./handset/mirror.js";
import { listenToTouches } from "./handset/touch.js";
import { followAddress, forgetAddress } from "./platform/address.js";
import { install, isInstalled, quit, startApp, update } from "./platform/app.js";
import { editText, followScreen } from "./platform/editor.js";
import { copy, openFile, saveFile, share } from "./platform/exchange.js";
import { loadExtra, loadTransport, requestTransport } from "./platform/on-demand.js";
import { catchCrashes, showNotice } from "./platform/notice.js";
import { attempt, fetchPart, linkRest, whole } from "./platform/parts.js";
import { cancel, findServer, post } from "./platform/server.js";
import { afterWrites, discard, gameValues, readStorage, reportStorage, startStorage, store } from "./platform/storage.js";
import { claimStorage, hasYielded, watchForSuccessor } from "./platform/tab.js";
import { stayAwake } from "./platform/wake.js";
import { followPush, showMoves, subscribe, unsubscribe } from "./platform/your-move.js";
import { element } from "./dom.js";

const page = {
  /** @param {Description} description @param {boolean} leftHanded */
  show(description, leftHanded) {
    showMirror(description);
    followScreen(description.screen);
    showKeypad(description, leftHanded);
    interceptBack(description.soft_keys[1] !== "" || description.playing);
    stayAwake(description.playing);
    showMoves();
    // Early, because Bluetooth can only be asked for during a tap, with no time to fetch.
    if (description.screen !== "main") void whole.then(loadTransport);
  },
  attempt,
  requestFrame,
  store,
  discard,
  confirmStorage: () => afterWrites(reportStorage),
  /** @param {number} millis */
  vibrate: (millis) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(millis),
  share,
  copy,
  saveFile,
  openFile,
  editText,
  loadExtra,
  forgetAddress,
  requestTransport,
  post,
  cancel,
  subscribe,
  unsubscribe,
  install,
  update: () => afterWrites(update),
  quit: () => afterWrites(quit),
};

/** The slow steps that need no game, done while it downloads. */
function prepare() {
  element("#handset").hidden = false;
  followViewport();
  return openWebGl();
}

/** `false` if what is stored needs the rest of the module. */
function startGame() {
  const address = location.origin + location.pathname;
  return game.start(page, [...navigator.languages], address, isSecureContext, "bluetooth" in navigator, gameValues(), isInstalled());
}

/** @param {Exports} exports @param {WebGL2RenderingContext | null} gl */
function connect(exports, gl) {
  startDisplay(exports, gl);
  reportStorage();
  watchForSuccessor();
  guardDialogs();
  startApp();
  followAddress();
  for (const listen of [listenToKeypad, listenToKeyboard, listenToGamepads, listenToTouches, listenToMirror]) listen();
  document.addEventListener("visibilitychange", () => {
    releaseAll();
    game.visible(!document.hidden);
  });
}

async function launch() {
  const download = init({ module_or_path: wasm });
  // Beside the download, so that an invitation then takes one round trip.
  void findServer();
  const isInvited = location.hash.startsWith("#join=");
  if (isInvited) void fetchPart("early");
  claimStorage();
  const reading = readStorage(download);
  const gl = prepare();
  const [exports] = await Promise.all([download, reading]);
  startStorage();
  const { early, rest } = linkRest(exports);
  catchCrashes();
  // A link waits for the code of its screen, or the main menu would flash by first.
  if (location.hash) await (isInvited ? early : rest);
  if (!startGame()) await rest.then(startGame);
  connect(exports, gl);
  await rest;
  followPush();
}

if (hasYielded()) {
  showNotice("elsewhere");
} else if (element("#unsupported").hidden) {
  launch().catch((error) => {
    // A trap is the game's own fault, and gets another notice.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    showNotice("unloadable");
  });
}
