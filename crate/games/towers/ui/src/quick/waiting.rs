//! The wait for an opponent, and what can be played meanwhile.

use super::Search;
use crate::menus::Menus;
use crate::online::connecting::draw_parade;
use crate::screen::{Next, Shared};
use crate::words::{menus, quick as w};
use kit::transport::{QueueEnd, Trouble};
use kit::widgets::{self, BODY, Choice, HEADING, Menu, PAGE, QUIET, Row};
use kit::words::common;
use kit::{Context, Event, Extra, Frame, Screen, Text, fill};
use towers_art::ATTACKER_PX;

#[derive(Clone, Copy)]
enum Action {
    Computer,
    Extra(Extra),
    SearchAgain,
    Leave,
}

#[derive(Default)]
pub struct WaitingScreen {
    menu: Menu,
}

fn actions(search: Search) -> Vec<(Text, Action)> {
    match search {
        Search::Ended(_) => {
            vec![(w::SEARCH_AGAIN, Action::SearchAgain), (common::CANCEL, Action::Leave)]
        }
        _ => vec![
            (menus::VERSUS_COMPUTER, Action::Computer),
            (menus::MINES, Action::Extra(Extra::Mines)),
            (menus::BOTS, Action::Extra(Extra::Bots)),
            (common::CANCEL, Action::Leave),
        ],
    }
}

/// A heading and a few lines.
fn news(search: Search) -> (Text, Text) {
    match search {
        Search::Waiting(..=1) => (w::SEARCHING, w::ONLY_YOU),
        Search::Waiting(count) => (w::SEARCHING, fill!(w::WAITING_COUNT, count)),
        Search::Retrying(Trouble::ServerBusy) => (w::NOT_IN_QUEUE, w::BUSY),
        Search::Retrying(_) => (w::NOT_IN_QUEUE, w::NO_SERVER),
        Search::Ended(QueueEnd::NotConfirmed) => (w::NOT_IN_QUEUE, w::NOT_CONFIRMED),
        Search::Ended(QueueEnd::SwitchedOff) => (w::NOT_IN_QUEUE, w::SWITCHED_OFF),
        Search::Ended(QueueEnd::Replaced) => (w::NOT_IN_QUEUE, w::REPLACED),
        Search::Ended(QueueEnd::Version) => (w::NOT_IN_QUEUE, w::VERSION),
        _ => (w::SEARCHING, w::ENTERING),
    }
}

impl Screen<Shared> for WaitingScreen {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let actions = actions(shared.duels.search);
        if matches!((event, shared.duels.search), (Event::Shown, Search::Ended(_))) {
            self.menu = Menu::default();
        }
        let action = match self.menu.handle(event, actions.len(), cx) {
            // The player has declined an offer, or gone on to a duel.
            _ if matches!(shared.duels.search, Search::Off) => return Next::BACK,
            Some(Choice::Row(row)) => actions[row].1,
            Some(Choice::Back) => Action::Leave,
            _ => return Next::Stay,
        };
        match action {
            Action::Computer => return Next::open(Menus::computer()),
            Action::Extra(extra) => return Next::Fetch(extra),
            Action::SearchAgain => super::enter(&mut shared.ui(cx)),
            Action::Leave => {
                super::leave(&mut shared.ui(cx));
                return Next::BACK;
            }
        }
        Next::Stay
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        let search = shared.duels.search;
        widgets::page(frame, "quick-match", &w::QUICK_MATCH);
        let (heading, text) = news(search);
        let inside = widgets::window(frame, PAGE.row(4, ATTACKER_PX + 82));
        if matches!(search, Search::Entering | Search::Waiting(_)) {
            draw_parade(frame, inside);
        }
        frame.label(inside.row(ATTACKER_PX + 8, 15), &heading, HEADING.centred());
        frame.paragraph(inside.row(ATTACKER_PX + 28, 44), &text, BODY.centred());
        frame.announce(&text);

        let rows: Vec<_> = actions(search).into_iter().map(|(label, _)| Row::new(label)).collect();
        let height = Menu::height(rows.len());
        if !matches!(search, Search::Ended(_)) {
            let note = PAGE.row(PAGE.h - height - 42, 36);
            frame.paragraph(note, &w::MEANWHILE, QUIET.shadowed().centred());
        }
        self.menu.draw(frame, PAGE.row(PAGE.h - height, height), &rows);
        frame.soft_keys(&common::SELECT, &common::CANCEL);
        // Keeps the screen on, since a sleeping phone loses its place.
        frame.description.playing = true;
    }
}
