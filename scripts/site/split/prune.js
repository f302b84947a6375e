// Takes out what a release has no use for, and the linker cannot know of.

/** @typedef {import("./references.js").Definition} Definition */

/**
 * A panic reaches the page as a trap, and nothing shows its message. Stable Rust has no option to
 * leave the messages out. `scripts/build --quick` keeps them.
 */
const PANICS =
  /4core9panicking|3std9panicking11begin_panic|\d(unwrap|expect|assert)_failed|\d(slice_index|slice_error|len_mismatch)_fail|\dpanic_(already|access_error|poisoned)|\dcapacity_overflow|7raw_vec12handle_error|\dhandle_alloc_error/;

/** The page owns input and the games draw their own widgets, so macroquad's are never called. */
const MACROQUAD =
  /macroquad\.\.Stage.*(_event|raw_mouse_motion)17h|9macroquad2ui6render.*render_command|^((raw_)?mouse_\w+|key_(down|up|press)|touch|focus|resize|file_loaded|on_(clipboard|files?)_\w+)$/;

/** Whether a function may be replaced by a trap. @param {string} name */
export const isPruned = (name) => PANICS.test(name) || MACROQUAD.test(name);

/** The path of a source file, or a `Location` in one, which only a panic reads. @param {Definition} definition */
export const isSourceLocation = (definition) => [definition, ...definition.uses].some(isSourcePath) && !definition.name;

/** @param {Definition} definition */
const isSourcePath = ({ name, bytes }) => !name && bytes.toString("latin1").endsWith(".rs\0");

/** Instructions that only push constants and locals, up to the opcode of a call. */
// eslint-disable-next-line no-control-regex -- it matches bytecode
const PUSHES_THEN_CALL = /^(?:[\x41\x20][\x80-\xff]*[\x00-\x7f])+\x10$/;

/** Whether the constant that a function names at `place` is only an argument of the call at `call`. @param {Definition} caller @param {number} place @param {number} call */
export const isArgument = ({ start, bytes }, place, call) => PUSHES_THEN_CALL.test(bytes.toString("latin1", place - 1 - start, call - start));
