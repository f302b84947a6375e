// Tells a browser that cannot run the game so. A script of its own, in syntax that any browser reads.
try {
  // An empty module with a reference type. Too old a browser refuses it, for that or for our content security policy.
  new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0]));
  document.createElement("dialog").close();
} catch (error) {
  console.warn(error);
  /** @type {HTMLElement} */ (document.getElementById("unsupported")).hidden = false;
}
