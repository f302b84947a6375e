//! Cards: the round's offer, the badges on a fortress, and the list of what both players hold.

use super::bars;
use super::session::MatchSession;
use crate::names;
use crate::screen::Ui;
use crate::words::{planning as w, play};
use kit::palette::{GOLD, INK, ROSE, SKY};
use kit::widgets::{self, BODY, HEADING, QUIET};
use kit::words::common;
use kit::{Event, Frame, GestureKind, ItemId, Key, Rect, Scroller, Style, Text, fill, sound};
use towers::{CELL_PX, Card, Command, Map, Seat};
use towers_art::{CARD_PX, FIELD};

/// The fortress. It opens the offer, or else the list.
pub const OPEN: ItemId = 120;
const FIRST_CHOICE: ItemId = 121;
/// The cursor's place after the three cards.
const LATER: usize = 3;
const ROW_HEIGHT: i32 = 46;

/// The cards that the player may still take one of.
pub fn on_offer(session: &dyn MatchSession) -> Option<[Card; 3]> {
    let game = session.game();
    game.offer().filter(|&[card, ..]| session.check(Command::TakeCard { card }).is_ok())
}

/// A window over the field. The bar beneath stays in use, and using it puts the window away.
#[derive(Default)]
pub struct Offer {
    cursor: usize,
}

#[derive(PartialEq, Eq)]
pub enum Answer {
    Undecided,
    Closed,
    /// The event is for the view beneath.
    PassedOver,
}

impl Offer {
    pub fn handle(&mut self, event: &Event, session: &mut dyn MatchSession, ui: &mut Ui) -> Answer {
        let Some(cards) = on_offer(session) else { return Answer::PassedOver };
        let place =
            |id: ItemId| Some(usize::from(id.checked_sub(FIRST_CHOICE)?)).filter(|&at| at <= LATER);
        let chosen = match *event {
            Event::Key(key @ (Key::Up | Key::Down)) => {
                self.cursor = (self.cursor + if key == Key::Up { LATER } else { 1 }) % (LATER + 1);
                ui.cx.play(sound::MOVE);
                return Answer::Undecided;
            }
            Event::Key(Key::Ok) => Some(self.cursor),
            Event::Key(Key::Digit(digit @ 1..=3)) => Some(usize::from(digit - 1)),
            Event::Activate(id, _) => place(id),
            Event::Tap(..) => Some(LATER),
            Event::Key(_) => None,
            Event::Gesture(gesture) => {
                let over = gesture.item.and_then(place);
                self.cursor = over.unwrap_or(self.cursor);
                let leaves =
                    gesture.kind == GestureKind::Press && over.is_none() && gesture.item.is_some();
                return if leaves { Answer::PassedOver } else { Answer::Undecided };
            }
            _ => return Answer::Undecided,
        };
        let Some(chosen) = chosen else { return Answer::PassedOver };
        match cards.get(chosen) {
            Some(&card) if session.order(Command::TakeCard { card }, ui) => {
                ui.tell(fill!(w::CARD_TAKEN, names::card(card)));
            }
            _ => ui.cx.play(sound::BACK),
        }
        Answer::Closed
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        let Some(cards) = on_offer(session) else { return };
        frame.description.items.iter_mut().for_each(|item| item.selected = false);
        frame.description.items.retain(|item| item.id != OPEN);
        frame.shade(FIELD);
        let inside = widgets::window(frame, Rect::new(4, FIELD.y + 14, 232, 224));
        frame.label(inside.row(0, 14), &w::TAKE_A_CARD, HEADING.centred());
        frame.paragraph(inside.row(15, 22), &w::OFFER_HINT, QUIET.centred());
        frame.announce(&fill!("{0}. {1}", w::TAKE_A_CARD, w::OFFER_HINT));
        for (index, card) in cards.into_iter().enumerate() {
            let area = inside.row(40 + index as i32 * (ROW_HEIGHT + 1), ROW_HEIGHT);
            let (name, text) = (names::card(card), names::card_text(session.game().rules(), card));
            // Under a finger no card may look chosen before it is.
            let is_lit = index == self.cursor && frame.env.source != kit::Source::Finger;
            let style = widgets::plate(frame, area, is_lit);
            draw_card(frame, area, card, &text, style);
            frame.item(FIRST_CHOICE + index as ItemId, area, &name, &text, index == self.cursor);
        }
        let later = inside.row(inside.h - bars::BUTTON, bars::BUTTON);
        widgets::button(
            frame,
            FIRST_CHOICE + LATER as ItemId,
            later,
            &w::NOT_NOW,
            self.cursor == LATER,
        );
    }
}

fn draw_card(frame: &mut Frame, area: Rect, card: Card, text: &Text, style: Style) {
    towers_art::card(frame, card, area.x + 5, area.y + (area.h - CARD_PX) / 2);
    let words = area.column(CARD_PX + 11, area.w - CARD_PX - 14);
    let title = Style::new(if style.color == INK { INK } else { GOLD }).bold();
    frame.text(words.row(5, 11), &names::card(card), title);
    frame.paragraph(words.row(18, 22), text, style);
}

pub fn fortress_area(map: &Map) -> Rect {
    let corner = towers_art::cell_area(map.fortress());
    let side = |cells: u8| i32::from(cells) * CELL_PX;
    Rect::new(corner.x, corner.y, side(Map::FORTRESS_WIDTH), side(Map::FORTRESS_HEIGHT))
}

fn held(session: &dyn MatchSession, seat: Seat) -> Vec<Card> {
    let game = session.game();
    if seat == session.seat() { game.player(seat).cards } else { game.known_cards(seat) }
        .iter()
        .collect()
}

/// Hangs a seat's cards on its fortress, where no tower can stand, or calls for one to be taken.
pub fn draw_on_fortress(frame: &mut Frame, session: &dyn MatchSession, seat: Seat) {
    let (area, cards) = (fortress_area(session.game().map()), held(session, seat));
    if on_offer(session).is_some() {
        let style = widgets::plate(frame, area.row(area.h - 17, 17), true);
        frame.text(area.row(area.h - 17, 17), &w::TAKE_A_CARD, style.centred());
        frame.item(OPEN, area, &w::TAKE_A_CARD, &Text::EMPTY, false);
    } else if !cards.is_empty() {
        let pitch = ((area.w - 11) / (cards.len() as i32 - 1).max(1)).min(12);
        let left = area.centre().x - (pitch * (cards.len() as i32 - 1) + 11) / 2;
        let mut list = Text::EMPTY;
        for (index, &card) in (0..).zip(&cards) {
            let spot = Rect::new(left + index * pitch, area.bottom() - 12, 11, 11);
            frame.rounded(spot.inset(-1, -1), INK);
            frame.sprite_centred(towers_art::card_badge(card), spot);
            list = names::and(list, names::card(card));
        }
        frame.item(OPEN, area, &w::CARDS, &list, false);
    }
}

/// The cards of both players, the player's own first.
#[derive(Default)]
pub struct CardList {
    first: usize,
}

const VISIBLE: usize = 5;

fn entries(session: &dyn MatchSession) -> Vec<(Card, bool)> {
    let own = held(session, session.seat()).into_iter().map(|card| (card, true));
    own.chain(held(session, session.seat().other()).into_iter().map(|card| (card, false))).collect()
}

impl CardList {
    /// Whether there is anything to take or to list.
    pub fn has_use(session: &dyn MatchSession) -> bool {
        on_offer(session).is_some() || !entries(session).is_empty()
    }

    pub fn scroll(&mut self, event: &Event, session: &dyn MatchSession) {
        self.first = match *event {
            Event::Key(Key::Up) => self.first.saturating_sub(1),
            Event::Key(Key::Down) => self.first + 1,
            Event::Scroll { first, .. } => first.into(),
            _ => self.first,
        }
        .min(entries(session).len().saturating_sub(VISIBLE));
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        widgets::page(frame, "cards", &w::CARDS);
        frame.announce(&Text::EMPTY);
        let (entries, list) = (entries(session), Rect::new(6, 30, 226, VISIBLE as i32 * 50));
        for (index, &(card, is_own)) in entries.iter().enumerate() {
            let (holder, color) = if is_own { (play::YOU, SKY) } else { (play::OPPONENT, ROSE) };
            let text = names::card_text(session.game().rules(), card);
            frame.describe(&fill!("{0}: {1}", &holder, names::card(card)));
            let Some(place) = index.checked_sub(self.first).filter(|&place| place < VISIBLE) else {
                frame.describe(&text);
                continue;
            };
            let area = list.row(place as i32 * 50, ROW_HEIGHT);
            widgets::plate(frame, area, false);
            draw_card(frame, area, card, &text, BODY);
            frame.text(area.row(5, 11).inset(6, 0), &holder, Style::new(color).right());
        }
        let (first, visible, rows) = (self.first as u16, VISIBLE as u16, entries.len() as u16);
        bars::scrollbar(frame, Scroller { area: list, pitch: 50, first, visible, rows });
        widgets::button(frame, 0, bars::LOWER, &common::BACK, true);
        frame.soft_keys(&common::OK, &common::BACK);
    }
}
