//! Opens the screen that a link names, whether it was tapped or pasted.

use crate::daily;
use crate::maps::Preview;
use crate::online::{self, Duels};
use crate::replays::Viewer;
use crate::screen::Shared;
use crate::words::menus as w;
use codec::url;
use kit::{Context, Effect, Event, Extra, Next, Stack};
use signal::{Code, CodeError};
use towers::Map;
use towers::challenge::Link;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Invitation,
    Replay,
    /// A score in a Daily or against a fortress.
    Score,
    Map,
    Extra(Extra),
}

fn kind_of(text: &str, has_name: fn(&str, &str) -> bool) -> Option<Kind> {
    let own = [("join", Kind::Invitation), ("replay", Kind::Replay), ("map", Kind::Map)];
    let extras = Extra::ALL.map(|extra| (extra.name(), Kind::Extra(extra)));
    let scores = Link::NAMES.map(|name| (name, Kind::Score));
    own.into_iter()
        .chain(scores)
        .chain(extras)
        .find(|(name, _)| has_name(text, name))
        .map(|(_, kind)| kind)
}

/// Whether a pasted text has a link into the game. An installed app on an iPhone is never given a
/// link that was tapped elsewhere, so pasting must open every kind.
pub fn has_link(text: &str) -> bool {
    // A map's text may name a link in a comment.
    kind_of(text, url::mentions).is_some() && !Map::is_file(text)
}

/// A link that came when it would have interrupted a match.
pub struct Deferred {
    address: String,
    kind: Kind,
}

impl Deferred {
    /// Back in the main menu, or while the opponent is the one who is awaited.
    pub fn is_due(&self, stack: &Stack<Shared>, duels: &Duels) -> bool {
        stack.screens().len() == 1
            || self.kind != Kind::Invitation && duels.is_busy() && !duels.needs_player()
    }

    pub fn open(self, stack: &mut Stack<Shared>, shared: &mut Shared, cx: &mut Context) {
        follow(self.address, self.kind, stack, shared, cx);
    }
}

/// Opens a link, or returns it to be opened later.
pub fn open(
    address: String,
    stack: &mut Stack<Shared>,
    shared: &mut Shared,
    cx: &mut Context,
) -> Option<Deferred> {
    stack.drop_link();
    let Some(kind) = kind_of(&address, url::mentions) else {
        refuse_unknown(&address, cx);
        cx.request(Effect::ForgetAddress);
        return None;
    };
    let is_open = |shared: &mut Shared, cx: &mut Context| {
        address.parse().is_ok_and(|code| online::is_current(code, &shared.ui(cx)))
    };
    let why = match kind {
        Kind::Invitation => {
            (shared.duels.is_busy() && !is_open(shared, cx)).then_some(w::LINK_AFTER_MATCH)
        }
        _ => shared.duels.needs_player().then_some(w::LINK_AFTER_TURN),
    };
    let Some(why) = why else {
        follow(address, kind, stack, shared, cx);
        return None;
    };
    cx.tell(why);
    Some(Deferred { address, kind })
}

fn refuse_unknown(address: &str, cx: &mut Context) {
    let fragment = address.rsplit('#').next().unwrap_or_default();
    if fragment.contains('=') {
        // Some apps put their tracking parameters there.
        if !fragment.contains("utm_") {
            cx.refuse(w::UNKNOWN_LINK);
        }
    } else if kind_of(fragment, url::is_cut_in_name).is_some() {
        cx.refuse(w::LINK_CUT);
    }
}

fn follow(
    address: String,
    kind: Kind,
    stack: &mut Stack<Shared>,
    shared: &mut Shared,
    cx: &mut Context,
) {
    match kind {
        Kind::Extra(extra) => {
            if stack.shows_extra() {
                stack.close_down_to(stack.screens().len() - 1, shared, cx);
            }
            stack.open_extra_link(extra, address, cx);
        }
        Kind::Replay | Kind::Score | Kind::Map => {
            let next = match kind {
                Kind::Score => daily::open_link(&address, &mut shared.ui(cx)),
                Kind::Map => Preview::read(&address, cx),
                _ => Viewer::read(&address, &mut shared.ui(cx)),
            };
            if matches!(next, Next::Open(_)) && stack.shows_extra() {
                // A game against the clock pauses under the replay.
                stack.handle(&Event::Hidden, shared, cx);
            }
            stack.open_link(next, shared, cx);
        }
        Kind::Invitation => {
            let next = match address.parse::<Code>() {
                Ok(code) => {
                    stack.close_down_to(1, shared, cx);
                    online::follow_link(code, &mut shared.ui(cx))
                }
                Err(error) => {
                    cx.refuse(match error {
                        CodeError::CutShort => w::LINK_CUT,
                        CodeError::Several => w::LINK_SEVERAL,
                        _ => w::LINK_DAMAGED,
                    });
                    Next::Stay
                }
            };
            if shared.duels.holds_address() && matches!(next, Next::Jump(_)) {
                stack.open_link(next, shared, cx);
            } else {
                stack.open_saving_link(next, shared, cx);
            }
        }
    }
}
