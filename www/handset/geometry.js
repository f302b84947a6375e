// Where the screen and each key go, in CSS pixels, for any size of window.

export const SCREEN = { w: 240, h: 320 };
/** How far the case reaches beyond the screen and keys. */
export const RIM = 28;
const KEY = 44;
const GAP = 4;
const MARGIN = 8;
/** Three keys and their gaps: the least that holds a joystick or a number pad. */
const PAD = 3 * KEY + 2 * GAP;
const SOFT = 48;
/** A pad this tall has a row for the soft keys above four rows of digits. */
const TALL_PAD = SOFT + MARGIN + 4 * KEY + 3 * GAP;
const BROW = 26;

/**
 * The keys lie in one area below the screen or in two that flank it.
 * @typedef {{ screen: Rect, pads: Rect[], body: Rect, badge?: Rect, speaker?: Rect }} Plan
 * @typedef {Record<string, Rect>} Places
 */

/** @type {(x: number, y: number, w: number, h: number) => Rect} */
const rect = (x, y, w, h) => ({ x, y, w, h });
/** @type {(area: Rect, w: number, h?: number) => Rect} */
const centred = (area, w, h = w) => rect(area.x + (area.w - w) / 2, area.y + (area.h - h) / 2, w, h);
/** @type {(area: Rect, top: number) => Rect} */
const below = (area, top) => rect(area.x, area.y + top, area.w, area.h - top);

/** Whole device pixels are crispest, and worth a little size. @param {number} scale @param {number} density */
function crisp(scale, density) {
  const whole = Math.floor(scale * density) / density;
  return whole > 0.87 * scale ? whole : scale;
}

/** @param {Rect} safe the visible viewport without its notches @param {number} density @returns {Plan} */
export function plan(safe, density) {
  // Tablets and desktops can spare the room to show the case's edge.
  const margin = Math.min(safe.w, safe.h) >= 640 ? RIM + MARGIN : MARGIN;
  const room = centred(safe, safe.w - 2 * margin, safe.h - 2 * margin);
  const stacked = Math.min(room.w / SCREEN.w, (room.h - PAD - 1.5 * MARGIN) / SCREEN.h);
  // The smallest phones give up the margin rather than rows of the picture.
  const tallest = Math.max(room.h, Math.min(safe.h, SCREEN.h));
  const flanked = Math.min((room.w - 2 * (PAD + 1.5 * MARGIN)) / SCREEN.w, tallest / SCREEN.h);
  const scale = crisp(Math.max(stacked, flanked, 0.25), density);
  const found = (stacked >= flanked ? stack : flank)(room, SCREEN.w * scale, SCREEN.h * scale);
  found.screen.x = Math.round(found.screen.x * density) / density;
  found.screen.y = Math.round(found.screen.y * density) / density;
  return found;
}

/** @param {Rect} room @param {number} w @param {number} h @returns {Plan} */
function stack(room, w, h) {
  const spare = room.h - h - PAD - 1.5 * MARGIN;
  const brow = spare > TALL_PAD - PAD + 2 * BROW ? BROW : 0;
  const gap = 1.5 * MARGIN + Math.min(spare / 16, MARGIN);
  const padHeight = Math.min(room.h - brow - h - gap, 300);
  const body = centred(room, Math.max(w, Math.min(room.w, 400)), brow + h + gap + padHeight);
  const screen = rect(body.x + (body.w - w) / 2, body.y + brow, w, h);
  const pads = [rect(body.x, screen.y + h + gap, body.w, padHeight)];
  if (!brow) return { screen, pads, body };
  const speaker = rect(screen.x + w - 70, body.y + 3, 64, 9);
  return { screen, pads, body, speaker, badge: rect(screen.x + 6, body.y, 150, 15) };
}

/** @param {Rect} room @param {number} w @param {number} h @returns {Plan} */
function flank(room, w, h) {
  const side = Math.min((room.w - w) / 2, 290);
  const gap = 1.5 * MARGIN + Math.min((side - PAD - 1.5 * MARGIN) / 4, 24);
  const body = centred(room, w + 2 * side, h);
  const { y, h: height } = centred(room, 0, Math.min(room.h, 400));
  const pads = [rect(body.x, y, side - gap, height), rect(body.x + side + w + gap, y, side - gap, height)];
  const screen = centred(room, w, h);
  if (h < height + 4 * BROW) return { screen, pads, body };
  const [badge, speaker] = pads.map((pad) => rect(pad.x, body.y + BROW, pad.w, 15));
  return { screen, pads, body, badge: centred(badge, 150, 15), speaker: centred(speaker, 96, 15) };
}

/** Lays keys out as a picture of names; a name that repeats spans its cells. @param {Rect} area @param {string[]} rows */
function grid(area, rows, mirrored = false) {
  /** @type {Places} */
  const places = {};
  const h = (area.h + GAP) / rows.length;
  rows.forEach((row, line) => {
    const names = mirrored ? row.replace(/(.*) \| (.*)/, "$2 $1").split(" ") : row.replace("| ", "").split(" ");
    const w = (area.w + GAP) / names.length;
    names.forEach((name, column) => {
      const { x, y } = places[name] ?? { x: area.x + column * w, y: area.y + line * h };
      places[name] = rect(x, y, area.x + (column + 1) * w - GAP - x, area.y + (line + 1) * h - GAP - y);
    });
  });
  return places;
}

/** @param {Rect} area @returns {Places} */
function joystick(area) {
  const base = centred(area, Math.min(area.w, area.h, 216));
  const { OK, Up, Down, Left, Right } = grid(base, [". Up .", "Left OK Right", ". Down ."]);
  return { joystick: base, OK: centred(OK, OK.w + 2 * GAP), Up, Down, Left, Right };
}

/** @param {Rect} steering @param {Rect} acting @param {boolean} leftHanded @returns {Places} */
function actionPad(steering, acting, leftHanded) {
  const arrows = centred(steering, Math.min(steering.w, 200), Math.min(steering.h, 156));
  const duck = Math.max(KEY, arrows.h / 3);
  const pair = centred(acting, Math.min(acting.w, 190), Math.min(acting.h, 164));
  const size = Math.min(pair.h, pair.w / 2);
  const [inner, outer] = leftHanded ? [pair.x + pair.w - size, pair.x] : [pair.x, pair.x + pair.w - size];
  return {
    ...grid({ ...arrows, h: arrows.h - duck - GAP }, ["Left Right"]),
    Down: below(arrows, arrows.h - duck),
    OK: rect(inner, pair.y + pair.h - size, size, size),
    Up: rect(outer, pair.y, size, size),
  };
}

/** @param {Rect} pad @param {KeypadMode} mode @param {boolean} leftHanded @returns {Places} */
function keysBelow(pad, mode, leftHanded) {
  const tall = pad.h >= TALL_PAD;
  if (mode === "Digits" && !tall) {
    return grid(pad, ["SoftLeft SoftLeft Up Down SoftRight SoftRight", "1 2 3 4 5 Erase", "6 7 8 9 0 OK"]);
  }
  // Without a row of their own, the soft keys stand beside the joystick.
  const stick = Math.min(pad.h, pad.w - 2 * 82);
  const beside = mode === "Joystick" && !tall;
  const w = Math.min(beside ? (pad.w - stick) / 2 : pad.w * 0.4, 170);
  const h = tall || beside ? SOFT : KEY;
  const soft = { SoftLeft: rect(pad.x, pad.y, w, h), SoftRight: rect(pad.x + pad.w - w, pad.y, w, h) };
  const rest = below(pad, h + (tall ? MARGIN : GAP));
  if (mode === "Joystick") return { ...soft, ...joystick(beside ? centred(pad, stick) : rest) };
  if (mode === "Digits") {
    const rows = ["1 2 3 | Up", "4 5 6 | Down", "7 8 9 | OK", "Erase 0 0 | OK"];
    return { ...soft, ...grid(centred(rest, Math.min(rest.w, 400), rest.h), rows, leftHanded) };
  }
  const { steering, acting } = grid(rest, ["steering | acting"], leftHanded);
  return { ...soft, ...actionPad(centred(steering, steering.w - GAP, steering.h), acting, leftHanded) };
}

/** @param {Rect[]} pads @param {KeypadMode} mode @param {boolean} leftHanded @returns {Places} */
function keysBeside(pads, mode, leftHanded) {
  const [SoftLeft, SoftRight] = pads.map((pad) => centred({ ...pad, h: SOFT }, Math.min(pad.w, 170), SOFT));
  const thumbs = pads.map((pad) => below(pad, SOFT + MARGIN));
  const [steering, acting] = leftHanded ? thumbs.reverse() : thumbs;
  if (mode === "Action") return { SoftLeft, SoftRight, ...actionPad(steering, acting, leftHanded) };
  if (mode === "Joystick") return { SoftLeft, SoftRight, ...joystick(steering), OK: centred(acting, Math.min(acting.w - 40, 112)) };
  const height = Math.min(steering.h, 260);
  return {
    SoftLeft,
    SoftRight,
    ...grid(centred(steering, steering.w, height), ["1 2 3", "4 5 6", "7 8 9", "Erase 0 0"]),
    ...grid(centred(acting, 104, height), ["Up", "Down", "OK", "OK"]),
  };
}

/** @param {Rect[]} pads @param {KeypadMode} mode @param {boolean} leftHanded @returns {Places} */
export function keyPlaces(pads, mode, leftHanded) {
  return pads.length === 1 ? keysBelow(pads[0], mode, leftHanded) : keysBeside(pads, mode, leftHanded);
}
