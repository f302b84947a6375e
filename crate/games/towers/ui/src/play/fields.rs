//! Both fields of a battle at once: one at full size and the other as a miniature, with a signal
//! when either fortress is hit. Live battles, Show My Attack and replays all use it.

use super::bars::{self, Slot};
use crate::words::battle as w;
use kit::palette::{GOLD, INK, LIME, RED, STEEL, WHITE};
use kit::widgets::BODY;
use kit::{Context, Frame, ItemId, Rect, Style, Text, WIDTH, fill};
use towers::{Event, Match, Report, Seat};
use towers_art::{BattleView, FIELD, MINIATURE_PX, sounds};

/// The bottom bar's right end.
pub const MINIATURE: Rect = bars::BOTTOM.column(WIDTH - MINIATURE_PX - 2, MINIATURE_PX + 2);
/// Where a row of buttons goes. On the smallest phones a thumb needs 30 pixels.
pub const BUTTONS: Rect = bars::BOTTOM.row(bars::BOTTOM.h - 31, 31);
const SIGNAL_MILLIS: u64 = 600;

pub struct Fields {
    /// The seat whose fortress is painted as the player's own.
    own: Seat,
    pub shown: Seat,
    /// These three by [`Seat::index`].
    views: [BattleView; 2],
    leaks: [u32; 2],
    signal_until: [u64; 2],
}

impl Fields {
    pub fn new(game: &Match, own: Seat, shown: Seat) -> Self {
        let view = |seat| if seat == own { BattleView::default() } else { BattleView::enemys() };
        let leaks = Seat::ALL.map(|seat| game.player(seat).leaks);
        Self { own, shown, views: Seat::ALL.map(view), leaks, signal_until: [0; 2] }
    }

    pub fn swap(&mut self) {
        self.shown = self.shown.other();
    }

    pub fn shows_own(&self) -> bool {
        self.shown == self.own
    }

    /// Takes what has happened on each field since the last frame. Of the miniature's, only a hit
    /// on the fortress is heard.
    pub fn absorb(&mut self, events: &[Vec<Event>; 2], game: &Match, cx: &mut Context) {
        for seat in Seat::ALL {
            let (index, leaks) = (seat.index(), game.player(seat).leaks);
            self.views[index].absorb(&events[index], cx.now());
            if seat == self.shown {
                self.views[index].sounds(&events[index], game.field(seat), cx);
            }
            if leaks > std::mem::replace(&mut self.leaks[index], leaks) {
                let is_fresh = cx.now() + SIGNAL_MILLIS / 2 >= self.signal_until[index];
                self.signal_until[index] = cx.now() + SIGNAL_MILLIS;
                if is_fresh && seat != self.shown && seat == self.own {
                    cx.play(sounds::ALARM);
                    cx.vibrate(60);
                } else if is_fresh && seat != self.shown {
                    cx.play(sounds::CHEER);
                }
            }
        }
    }

    pub fn draw(&self, frame: &mut Frame, game: &Match) {
        self.views[self.shown.index()].draw(frame, game, self.shown);
        self.signal(frame, game, self.shown, FIELD);
    }

    /// The other field, as a button that swaps the two.
    pub fn draw_miniature(&self, frame: &mut Frame, game: &Match, id: ItemId, selected: bool) {
        let seat = self.shown.other();
        let field = game.field(seat);
        let facts = fill!(w::OTHER_FIELD, field.attackers_left(), field.tally().leaks);
        draw_border(frame, MINIATURE, selected);
        towers_art::miniature(frame, field, seat != self.own, MINIATURE.x + 1, MINIATURE.y + 2);
        frame.item(id, MINIATURE, &w::SWAP, &facts, selected);
        if field.tally().leaks > 0 {
            let color = if seat == self.own { RED } else { LIME };
            let lost = fill!("–{0}♥", field.tally().leaks);
            frame.text(
                MINIATURE.row(3, 11).inset(4, 0),
                &lost,
                Style::new(color).bold().shadowed().centred(),
            );
        }
        self.signal(frame, game, seat, MINIATURE);
    }

    /// A frame round a field whose fortress has just been hit.
    fn signal(&self, frame: &mut Frame, game: &Match, seat: Seat, area: Rect) {
        let until = self.signal_until[seat.index()];
        if frame.now() < until {
            let (color, news) =
                if seat == self.own { (RED, w::OWN_HIT) } else { (LIME, w::THEIR_HIT) };
            for (inset, color) in (0..).zip([color, color, WHITE]) {
                frame.outline(area.inset(inset, inset), color);
            }
            frame.announce(&fill!(news, game.player(seat).lives));
            frame.wake_at(until);
        }
    }
}

/// The border of a miniature, whose picture goes 1 pixel in and 2 down.
pub fn draw_border(frame: &mut Frame, area: Rect, selected: bool) {
    frame.fill(area, INK);
    frame.outline(area.row(1, area.h - 1), if selected { GOLD } else { STEEL });
}

/// Buttons side by side from the left edge, with their places as ids.
pub fn draw_buttons(frame: &mut Frame, slots: &[Slot], cursor: usize) {
    let mut left = 0;
    for (index, slot) in slots.iter().enumerate() {
        slot.draw(frame, index as ItemId, BUTTONS.column(left, slot.width), index == cursor);
        left += slot.width;
    }
}

/// One of the three lines above the buttons. A duel's end at the miniature.
pub fn line(game: &Match, number: i32) -> Rect {
    let width = if game.wave().is_some() { WIDTH } else { MINIATURE.x };
    bars::BOTTOM.row(1 + 9 * number, 9).column(3, width - 6)
}

/// The first two lines: how a seat's field stands in `round`, which may have been settled.
pub fn draw_tally(frame: &mut Frame, game: &Match, seat: Seat, round: u32) {
    let (field, tally) = (game.field(seat), game.field(seat).tally());
    let (left, counts) = match game.history().get(round as usize - 1) {
        Some(reports) => (0, settled_tally(&reports[seat.index()])),
        None => (field.attackers_left(), tally_text(tally.kills, tally.falls, tally.leaks)),
    };
    frame.label(line(game, 0), &fill!(w::ATTACKERS_LEFT, left), Style::new(GOLD));
    frame.label(line(game, 1), &counts, BODY);
}

pub fn settled_tally(report: &Report) -> Text {
    tally_text(report.kills, report.falls, report.leaks)
}

/// Every screen counts in these words. Those that fell into a crack are not kills.
pub fn tally_text(kills: u32, falls: u32, leaks: u32) -> Text {
    if falls == 0 {
        fill!(w::TALLY, kills, leaks)
    } else {
        fill!(w::TALLY_WITH_FALLS, kills, falls, leaks)
    }
}
