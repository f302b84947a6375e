//! What the page does for us: the object in `www/main.js`.

use kit::transport::TransportRequest;
use wasm_bindgen::prelude::*;

/// A request to the transport, which the page holds for a while and then gives back.
#[wasm_bindgen]
pub struct HeldRequest(pub(crate) TransportRequest);

#[wasm_bindgen]
extern "C" {
    /// Milliseconds on a clock that cannot be set.
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn monotonic_now() -> f64;

    pub type Page;

    #[wasm_bindgen(method)]
    pub fn attempt(page: &Page, work: &mut dyn FnMut());
    #[wasm_bindgen(method)]
    pub fn show(page: &Page, description: JsValue, left_handed: bool);
    #[wasm_bindgen(method, js_name = requestFrame)]
    pub fn request_frame(page: &Page);
    #[wasm_bindgen(method)]
    pub fn store(page: &Page, key: &str, value: Option<&str>);
    #[wasm_bindgen(method)]
    pub fn discard(page: &Page, key: &str);
    #[wasm_bindgen(method, js_name = confirmStorage)]
    pub fn confirm_storage(page: &Page);
    #[wasm_bindgen(method)]
    pub fn vibrate(page: &Page, millis: u16);
    #[wasm_bindgen(method)]
    pub fn share(page: &Page, url: &str, text: Option<&str>);
    #[wasm_bindgen(method)]
    pub fn subscribe(page: &Page, key: Vec<u8>);
    #[wasm_bindgen(method)]
    pub fn unsubscribe(page: &Page);
    #[wasm_bindgen(method)]
    pub fn copy(page: &Page, text: &str);
    #[wasm_bindgen(method, js_name = saveFile)]
    pub fn save_file(page: &Page, name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method, js_name = openFile)]
    pub fn open_file(page: &Page, max_bytes: u32);
    #[wasm_bindgen(method, js_name = editText)]
    pub fn edit_text(page: &Page, title: &str, note: &str, text: &str, line: u32);
    #[wasm_bindgen(method, js_name = loadExtra)]
    pub fn load_extra(page: &Page, name: &str);
    #[wasm_bindgen(method, js_name = requestTransport)]
    pub fn request_transport(page: &Page, request: HeldRequest, needs_tap: bool, is_message: bool);
    #[wasm_bindgen(method)]
    pub fn post(page: &Page, id: u32, path: &str, body: Vec<u8>, timeout_millis: u32);
    #[wasm_bindgen(method)]
    pub fn cancel(page: &Page, id: u32);
    #[wasm_bindgen(method, js_name = forgetAddress)]
    pub fn forget_address(page: &Page);
    #[wasm_bindgen(method)]
    pub fn install(page: &Page);
    #[wasm_bindgen(method)]
    pub fn update(page: &Page);
    #[wasm_bindgen(method)]
    pub fn quit(page: &Page);
}
