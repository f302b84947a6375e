//! What differed between the two phones, to read and to send with a bug report.

use crate::screen::{Next, Shared};
use crate::words::{online as w, play};
use kit::palette::GOLD;
use kit::widgets::{self, BODY, Choice, Menu, PAGE, QUIET, Row};
use kit::{Context, Effect, Event, Frame, Screen, Style, Text, fill};
use towers_protocol::{Difference, Duel, Figure};

const LINE: i32 = 12;
const COLUMN: i32 = 42;
const ACTIONS: [Text; 2] = [w::COPY_REPORT, w::SAVE_REPORT];

#[derive(Default)]
pub struct DesyncReport {
    menu: Menu,
}

fn duel(shared: &Shared) -> Option<&Duel> {
    Some(&shared.duels.current.as_ref()?.remote.duel)
}

fn report_text(duel: &Duel) -> Option<String> {
    Some(duel.desync()?.to_text(duel.game()?, duel.seat()))
}

impl Screen<Shared> for DesyncReport {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let row = match self.menu.handle(event, ACTIONS.len(), cx) {
            Some(Choice::Row(row)) => row,
            Some(Choice::Back) => return Next::BACK,
            _ => return Next::Stay,
        };
        if let Some(text) = duel(shared).and_then(report_text) {
            cx.request(if row == 0 {
                Effect::Copy { text }
            } else {
                Effect::SaveFile { name: "tower-battles-desync.txt".into(), bytes: text.into() }
            });
        }
        Next::Stay
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        widgets::page(frame, "desync", &w::WHAT_DIFFERED);
        let Some((duel, desync)) = duel(shared).and_then(|it| Some((it, it.desync()?))) else {
            return;
        };
        let menu_top = PAGE.h - Menu::height(ACTIONS.len());
        let inside = widgets::window(frame, PAGE.row(0, menu_top - 6));
        let note = match desync.differences.as_deref() {
            None => w::DESYNC_WAITING,
            Some([]) => w::DESYNC_HIDDEN,
            Some(_) => w::DESYNC_FIGURES,
        };
        let note = fill!(note, desync.round);
        let top = frame.paragraph_height(inside.w, &note, BODY) + 4;
        frame.paragraph(inside, &note, BODY);
        for (index, &Difference { seat, figure, here, there }) in
            (0..).zip(desync.differences.iter().flatten())
        {
            let columns = |line: i32| {
                let row = inside.row(top + line * LINE, 11);
                [
                    row.column(0, row.w - 2 * COLUMN),
                    row.column(row.w - 2 * COLUMN, COLUMN),
                    row.column(row.w - COLUMN, COLUMN),
                ]
            };
            if index == 0 {
                frame.text(columns(0)[1], &w::HERE, QUIET.right());
                frame.text(columns(0)[2], &w::THERE, QUIET.right());
            }
            let whose = if seat == duel.seat() { play::YOU } else { play::OPPONENT };
            let label = fill!("{0}: {1}", whose, name(figure));
            let [left, middle, right] = columns(index + 1);
            frame.text(left, &label, BODY);
            // A peer can send any number at all.
            frame.text(middle, &here.into(), Style::new(GOLD).right().foreign());
            frame.text(right, &there.into(), Style::new(GOLD).right().foreign());
            frame.describe(&fill!("{0}, {1} {2}, {3} {4}", label, w::HERE, here, w::THERE, there));
        }
        self.menu.draw(frame, PAGE.row(menu_top, PAGE.h - menu_top), &ACTIONS.map(Row::new));
        widgets::back_button(frame);
    }
}

fn name(figure: Figure) -> Text {
    match figure {
        Figure::Commands => w::FIGURE_COMMANDS,
        Figure::Ticks => w::FIGURE_TICKS,
        Figure::Kills => w::FIGURE_KILLS,
        Figure::Leaks => w::FIGURE_LEAKS,
        Figure::Bounty => w::FIGURE_BOUNTY,
        Figure::Lives => w::FIGURE_LIVES,
        Figure::Cash => w::FIGURE_CASH,
    }
}
