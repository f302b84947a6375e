//! Lays `pair.html` over the game, and talks to it.

use gloo_events::EventListener;
use js_sys::{Object, Reflect};
use kit::Language;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Event, HtmlDialogElement, HtmlIFrameElement, MessageEvent, Window};

use super::{feed, log};
use crate::Input;
use crate::pairing_state::{Choice, PairingState};
use crate::pairing_view::{PairingView, TITLE};

const DIALOG_STYLE: &str = "box-sizing:border-box;width:100%;height:100%;max-width:none;\
    max-height:none;margin:0;border:0;overflow:hidden;background:#14101f;padding:\
    env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) \
    env(safe-area-inset-left)";
const FRAME_STYLE: &str = "display:block;width:100%;height:100%;border:0";
/// The target origin that means "the sender's own".
const SAME_ORIGIN: &str = "/";

pub struct Overlay {
    window: Window,
    document: Document,
    open: Option<Open>,
}

struct Open {
    dialog: HtmlDialogElement,
    frame: HtmlIFrameElement,
    _listeners: [EventListener; 2],
    /// Posts the latest view again, in case the page was still loading.
    on_load: Option<EventListener>,
}

impl Overlay {
    pub fn new(window: Window, document: Document) -> Self {
        Self { window, document, open: None }
    }

    pub fn show(&mut self, state: Option<PairingState>) {
        let Some(state) = state else {
            if let Some(open) = self.open.take() {
                // Closing gives the focus back, and removing turns the camera off.
                open.dialog.close();
                open.dialog.remove();
            }
            return;
        };
        if let Err(error) = self.update(&state) {
            log("The pairing page could not be shown", &error);
            feed(Input::Page(Choice::Close));
        }
    }

    fn update(&mut self, state: &PairingState) -> Result<(), JsValue> {
        let tag = self.document.document_element().and_then(|root| root.get_attribute("lang"));
        let language = tag.and_then(|tag| Language::from_tag(&tag)).unwrap_or_default();
        let open = match self.open.take() {
            Some(open) => open,
            None => self.create(TITLE.get(language))?,
        };
        let open = self.open.insert(open);
        let page = open.frame.content_window().ok_or("the frame has no window")?;
        let view = serde_wasm_bindgen::to_value(&PairingView::new(state, language))?;
        page.post_message(&view, SAME_ORIGIN)?;
        open.on_load = Some(EventListener::new(&open.frame, "load", move |_| {
            if let Err(error) = page.post_message(&view, SAME_ORIGIN).and_then(|()| page.focus()) {
                log("The pairing page did not load", &error);
            }
        }));
        Ok(())
    }

    fn create(&self, title: &str) -> Result<Open, JsValue> {
        let frame: HtmlIFrameElement = self.document.create_element("iframe")?.dyn_into()?;
        frame.set_id("pairing");
        frame.set_title(title);
        frame.set_src("pair.html");
        frame.style().set_css_text(FRAME_STYLE);
        let dialog: HtmlDialogElement = self.document.create_element("dialog")?.dyn_into()?;
        dialog.set_attribute("aria-label", title)?;
        dialog.style().set_css_text(DIALOG_STYLE);
        dialog.append_child(&frame)?;
        self.document.body().ok_or("the document has no body")?.append_child(&dialog)?;
        dialog.show_modal()?;
        let page = frame.content_window().ok_or("the frame has no window")?;
        let listeners = [
            EventListener::new(&self.window, "message", move |event| {
                if let Some(choice) = choice_from(&page, event) {
                    feed(Input::Page(choice));
                }
            }),
            // Android's Back closes a modal dialog.
            EventListener::new(&dialog, "close", |_| feed(Input::Page(Choice::Close))),
        ];
        Ok(Open { dialog, frame, _listeners: listeners, on_load: None })
    }
}

fn choice_from(page: &Window, event: &Event) -> Option<Choice> {
    let message = event.dyn_ref::<MessageEvent>()?;
    message.source().filter(|source| Object::is(source, page))?;
    let data = message.data();
    match data.as_string() {
        Some(name) => Choice::BUTTONS.into_iter().find(|choice| choice.name() == name),
        None => Reflect::get(&data, &"Entered".into()).ok()?.as_string().map(Choice::Entered),
    }
}
