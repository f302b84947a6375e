//! Opens the screen that a link names.

use crate::menus::launch::Launch;
use crate::replays::Viewer;
use crate::screen::Shared;
use crate::words::menus as w;
use kit::{Context, Extra, Stack};

pub fn open(address: String, stack: &mut Stack<Shared>, shared: &mut Shared, cx: &mut Context) {
    let Some((name, value)) = address.split_once('=') else { return };
    let invites = name.eq_ignore_ascii_case("join");
    if stack.screens().iter().any(|screen| screen.needs_player() || invites && screen.is_busy()) {
        cx.tell(w::FINISH_FIRST);
    } else if let Some(extra) = Extra::ALL.into_iter().find(|extra| extra.name() == name) {
        if stack.shows_extra() {
            stack.close_down_to(stack.screens().len() - 1, shared, cx);
        }
        stack.fetch(extra, Some(address), cx);
    } else if name.eq_ignore_ascii_case("replay") {
        let next = Viewer::read(&address, &mut shared.ui(cx));
        stack.go(next, shared, cx);
    } else if invites {
        stack.close_down_to(1, shared, cx);
        let next = Launch::Join(value.into()).ask(&mut shared.ui(cx));
        stack.go(next, shared, cx);
    } else {
        cx.refuse(w::UNKNOWN_LINK);
    }
}
