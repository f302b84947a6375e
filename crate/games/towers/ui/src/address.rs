//! Opens the screen that a link names, whether it was tapped or pasted.

use crate::menus::launch::Launch;
use crate::replays::Viewer;
use crate::screen::Shared;
use crate::words::menus as w;
use codec::url;
use kit::{Context, Extra, Stack};
use signal::{CodeError, RoomCode};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Invitation,
    Replay,
    Extra(Extra),
}

fn kind_of(text: &str, has_name: fn(&str, &str) -> bool) -> Option<Kind> {
    let own = [("join", Kind::Invitation), ("replay", Kind::Replay)];
    let extras = Extra::ALL.map(|extra| (extra.name(), Kind::Extra(extra)));
    own.into_iter().chain(extras).find(|(name, _)| has_name(text, name)).map(|(_, kind)| kind)
}

/// Whether a pasted text has a link into the game. An installed app on an iPhone is never given a
/// link that was tapped elsewhere, so pasting must open every kind.
pub fn has_link(text: &str) -> bool {
    kind_of(text, url::mentions).is_some()
}

pub fn open(address: String, stack: &mut Stack<Shared>, shared: &mut Shared, cx: &mut Context) {
    let Some(kind) = kind_of(&address, url::mentions) else {
        let fragment = address.rsplit('#').next().unwrap_or_default();
        if fragment.contains('=') {
            // Some apps put their tracking parameters there.
            if !fragment.contains("utm_") {
                cx.refuse(w::UNKNOWN_LINK);
            }
        } else if kind_of(fragment, url::is_cut_in_name).is_some() {
            cx.refuse(w::LINK_CUT);
        }
        return;
    };
    let invites = kind == Kind::Invitation;
    if stack.screens().iter().any(|screen| screen.needs_player() || invites && screen.is_busy()) {
        return cx.tell(w::FINISH_FIRST);
    }
    let next = match kind {
        Kind::Extra(extra) => {
            if stack.shows_extra() {
                stack.close_down_to(stack.screens().len() - 1, shared, cx);
            }
            return stack.fetch(extra, Some(address), cx);
        }
        Kind::Replay => Viewer::read(&address, &mut shared.ui(cx)),
        Kind::Invitation => {
            let code = match address.parse::<RoomCode>() {
                Ok(code) => code.to_string(),
                Err(CodeError::CutShort) => return cx.refuse(w::LINK_CUT),
                Err(_) => return cx.refuse(w::LINK_DAMAGED),
            };
            stack.close_down_to(1, shared, cx);
            Launch::Join(code).ask(&mut shared.ui(cx))
        }
    };
    stack.go(next, shared, cx);
}
