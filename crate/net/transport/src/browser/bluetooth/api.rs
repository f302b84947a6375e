//! The little of Web Bluetooth that the hub needs. web-sys keeps it behind an unstable flag.

use js_sys::{DataView, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

#[derive(Serialize)]
pub struct ChooserOptions {
    pub filters: [Filter; 1],
}

#[derive(Serialize)]
pub struct Filter {
    pub services: [&'static str; 1],
}

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Bluetooth;
    #[wasm_bindgen(method, catch, js_name = getAvailability)]
    pub async fn availability(this: &Bluetooth) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = requestDevice)]
    pub async fn request_device(this: &Bluetooth, options: &JsValue) -> Result<Device, JsValue>;

    #[derive(Clone)]
    #[wasm_bindgen(extends = EventTarget)]
    pub type Device;
    #[wasm_bindgen(method, getter)]
    pub fn gatt(this: &Device) -> Server;

    pub type Server;
    #[wasm_bindgen(method, catch)]
    pub async fn connect(this: &Server) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    pub fn disconnect(this: &Server);
    #[wasm_bindgen(method, catch, js_name = getPrimaryService)]
    pub async fn service(this: &Server, uuid: &str) -> Result<Service, JsValue>;

    pub type Service;
    #[wasm_bindgen(method, catch, js_name = getCharacteristic)]
    pub async fn characteristic(this: &Service, uuid: &str) -> Result<Characteristic, JsValue>;

    #[derive(Clone)]
    #[wasm_bindgen(extends = EventTarget)]
    pub type Characteristic;
    #[wasm_bindgen(method, getter)]
    pub fn value(this: &Characteristic) -> Option<DataView>;
    #[wasm_bindgen(method, catch, js_name = readValue)]
    pub async fn read(this: &Characteristic) -> Result<DataView, JsValue>;
    #[wasm_bindgen(method, catch, js_name = writeValueWithResponse)]
    pub async fn write(this: &Characteristic, value: Uint8Array) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = startNotifications)]
    pub async fn subscribe(this: &Characteristic) -> Result<JsValue, JsValue>;
}

pub fn bytes(view: &DataView) -> Vec<u8> {
    (0..view.byte_length()).map(|index| view.get_uint8(index)).collect()
}
