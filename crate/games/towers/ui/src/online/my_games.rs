//! My Games: every unfinished match, with those that need the player first.

use super::archive;
use crate::challenge::Kind;
use crate::local::Local;
use crate::names;
use crate::rivals::{self, Rivals};
use crate::screen::{Next, Shared, Ui};
use crate::store::{SavedMatch, Store};
use crate::words::rivals::RIVALS;
use crate::words::{apart as w, menus};
use kit::palette::{GOLD, INK, LIME, MIST};
use kit::widgets::{self, BODY, Choice, Menu, PAGE};
use kit::{Context, Event, Frame, ItemId, Rect, Screen, Style, Text, fill};
use towers::Seat;
use towers_protocol::{Crest, Pace, Summary, Turn};

const CARD_PITCH: i32 = 33;
const MINUTE_MILLIS: u64 = 60_000;

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Duel(u64),
    /// The solo or computer match.
    Local,
    Rivals,
    Challenge(Kind),
}

/// The most urgent first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Urgency {
    /// The live duel that was open last, whose opponent can claim it within minutes.
    Live,
    YourMove,
    CanClaim,
    Ended,
    Local,
    TheirMove,
    Invitation,
}

fn urgency(duel: &Summary, store: &Store, date: u64) -> Urgency {
    let is_live = duel.pace != Pace::AnyTime && duel.id == store.profile.last_duel;
    match duel.turn {
        Turn::Yours | Turn::Theirs if is_live => Urgency::Live,
        Turn::Yours => Urgency::YourMove,
        Turn::Theirs if duel.is_overdue(date) => Urgency::CanClaim,
        _ if duel.awaits_player(date) => Urgency::Ended,
        Turn::Theirs => Urgency::TheirMove,
        _ => Urgency::Invitation,
    }
}

fn entries(store: &Store, cx: &Context) -> Vec<Entry> {
    let rank = |duel: &Summary| (urgency(duel, store, cx.date()), duel.due.unwrap_or(u64::MAX));
    let duels = store.open_duels().map(|duel| (rank(duel), Entry::Duel(duel.id)));
    let local = store.has_local(cx).then_some(((Urgency::Local, 0), Entry::Local));
    let challenges =
        store.challenges(cx).map(|(kind, _)| ((Urgency::Local, 1), Entry::Challenge(kind)));
    let mut ranked: Vec<(_, Entry)> = Vec::new();
    for (rank, entry) in duels.chain(local).chain(challenges) {
        ranked.insert(ranked.partition_point(|(other, _)| *other <= rank), (rank, entry));
    }
    ranked.into_iter().map(|(_, entry)| entry).collect()
}

fn open(entry: Entry, ui: &mut Ui) -> Next {
    match entry {
        Entry::Duel(id) => super::resume(id, ui),
        Entry::Local => Local::resume(ui),
        Entry::Rivals => Next::open(Rivals::default()),
        Entry::Challenge(kind) => Local::resume_challenge(kind, ui),
    }
}

/// What Continue opens: the match that most needs the player.
pub fn most_urgent(ui: &mut Ui) -> Next {
    entries(ui.store, ui.cx).first().map_or(Next::Stay, |&entry| open(entry, ui))
}

#[derive(Default)]
pub struct Games {
    /// Put in order as the page opens, so that news moves no row from under a finger.
    entries: Vec<Entry>,
    local: Option<SavedMatch>,
    challenges: Vec<(Kind, SavedMatch)>,
    menu: Menu,
}

/// One row: two lines, each with a left and a right part.
#[derive(Default)]
struct Card {
    name: Text,
    crest: Option<Crest>,
    state: Text,
    detail: Text,
    time: Text,
    awaits_player: bool,
}

impl Card {
    fn of_duel(duel: &Summary, date: u64) -> Self {
        let is_invitation = duel.round == 0 && duel.seat == Seat::First;
        let state = match duel.turn {
            Turn::Unaccepted if duel.is_overdue(date) => w::EXPIRED,
            Turn::Stopped if is_invitation => w::EXPIRED,
            Turn::Unaccepted => w::NOT_ACCEPTED,
            Turn::Yours => w::YOUR_MOVE,
            Turn::Theirs if duel.is_overdue(date) => w::CAN_CLAIM,
            Turn::Theirs if duel.pace == Pace::AnyTime && duel.due.is_none() => w::UNSENT,
            Turn::Theirs => w::THEIR_MOVE,
            Turn::Over { winner: None } => w::DRAWN,
            Turn::Over { winner } if winner == Some(duel.seat) => w::WON,
            Turn::Over { .. } => w::LOST,
            Turn::Rematch => w::REMATCH_ASKED,
            Turn::Stopped => w::STOPPED,
        };
        let (name, detail) = match duel.mailbox {
            Some((code, _)) if is_invitation => (w::INVITATION, code.to_string().into()),
            _ => (archive::opponent_name(duel.rival.as_ref()), fill!(w::ROUND, duel.round.max(1))),
        };
        let time = match duel.due {
            Some(due) if due > date => fill!(w::TIME_LEFT, names::time_left(due - date)),
            Some(_) => w::TIME_UP,
            None => names::pace(duel.pace),
        };
        let crest = duel.rival.as_ref().map(|rival| rival.persona.crest);
        Self { name, crest, state, detail, time, awaits_player: duel.awaits_player(date) }
    }

    fn of_local(saved: &SavedMatch) -> Self {
        let detail = fill!(w::ROUND, saved.rounds + u32::from(!saved.in_summary));
        Self { name: menus::OWN_GAME, detail, ..Self::default() }
    }

    fn draw(&self, frame: &mut Frame, id: ItemId, place: Option<Rect>, selected: bool) {
        let value = fill!("{0} {1} {2}", &self.state, &self.detail, &self.time);
        frame.item(id, place.unwrap_or_default(), &self.name, &value, selected);
        let Some(area) = place else { return };
        let plain = widgets::plate(frame, area, selected);
        let tint = |color| Style::new(if selected { INK } else { color });
        let state = if self.awaits_player { tint(LIME).bold() } else { tint(GOLD) };
        let inside = area.inset(6, 3);
        let (upper, lower) = (inside.row(0, 12), inside.row(13, 12));
        let taken = frame.text_width(&self.state, state) + 4;
        let title = upper.column(0, upper.w - taken);
        match &self.crest {
            Some(crest) => rivals::caption(frame, title, crest, &self.name, plain.bold()),
            None => frame.text(title, &self.name, plain.bold().foreign()),
        }
        frame.text(upper, &self.state, state.right());
        frame.text(lower, &self.detail, tint(MIST));
        frame.text(lower, &self.time, tint(MIST).right());
    }
}

fn draw_rivals(frame: &mut Frame, id: ItemId, place: Option<Rect>, selected: bool) {
    frame.item(id, place.unwrap_or_default(), &RIVALS, &Text::EMPTY, selected);
    if let Some(area) = place {
        let style = widgets::plate(frame, area, selected);
        frame.text(area, &RIVALS, style.bold().centred());
    }
}

impl Games {
    fn card(&self, entry: Entry, store: &Store, date: u64) -> Option<Card> {
        match entry {
            Entry::Duel(id) => store.duel(id).map(|duel| Card::of_duel(duel, date)),
            Entry::Local => self.local.as_ref().map(Card::of_local),
            Entry::Rivals => None,
            Entry::Challenge(kind) => {
                let (_, saved) = self.challenges.iter().find(|(other, _)| *other == kind)?;
                Some(Card { name: kind.name(), ..Card::of_local(saved) })
            }
        }
    }
}

impl Screen<Shared> for Games {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        if *event == Event::Shown {
            (self.entries, self.local) = (entries(&shared.store, cx), shared.store.saved_local(cx));
            self.entries.push(Entry::Rivals);
            self.challenges = shared.store.challenges(cx).collect();
        }
        let next = match self.menu.handle(event, self.entries.len(), cx) {
            Some(Choice::Row(row)) => open(self.entries[row], &mut shared.ui(cx)),
            Some(Choice::Back) => Next::BACK,
            _ => Next::Stay,
        };
        // Opening one may have shown it to be damaged.
        self.entries.retain(|&entry| match entry {
            Entry::Duel(id) => shared.store.duel(id).is_some(),
            Entry::Local => shared.store.has_local(cx),
            Entry::Rivals | Entry::Challenge(_) => true,
        });
        next
    }

    fn draw(&self, Shared { store, .. }: &Shared, frame: &mut Frame) {
        widgets::page(frame, "my-games", &w::MY_GAMES);
        let date = frame.env.date();
        let draw_card = &mut |frame: &mut Frame, row: usize, place, selected| {
            if self.entries[row] == Entry::Rivals {
                return draw_rivals(frame, row as ItemId, place, selected);
            }
            let card = self.card(self.entries[row], store, date).unwrap_or_default();
            card.draw(frame, row as ItemId, place, selected);
        };
        self.menu.draw_with(frame, PAGE, self.entries.len(), CARD_PITCH, draw_card);
        if self.entries == [Entry::Rivals] {
            frame.paragraph(PAGE.row(100, 40), &w::NO_GAMES, BODY.shadowed().centred());
        }
        if store.open_duels().any(|duel| duel.due.is_some()) {
            frame.wake_at((frame.now() / MINUTE_MILLIS + 1) * MINUTE_MILLIS);
        }
        widgets::back_button(frame);
    }
}
