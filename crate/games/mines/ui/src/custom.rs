//! The measurements of a custom field (rule 9).

use kit::widgets::{self, Choice, Menu, PAGE, QUIET, Row};
use kit::{Context, Event, Frame, Rect, fill};
use mines::{Custom, Mode};

use crate::action::Action;
use crate::art::{self, Face};
use crate::play::Chart;
use crate::shared::Shared;
use crate::words::menus as w;
use crate::{Next, Screen, wording};

const ROWS: usize = 4;
const START: usize = ROWS - 1;

#[derive(Default)]
pub struct CustomField {
    menu: Menu,
}

impl Screen<Shared> for CustomField {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let custom = &mut shared.settings.custom;
        match self.menu.handle(event, ROWS, cx) {
            Some(Choice::Row(START)) => {
                return Action::Start(Mode::Custom(*custom)).perform(shared, cx);
            }
            Some(Choice::Adjust(row @ ..START, change)) => {
                let (value, range) = match row {
                    0 => (&mut custom.width, Custom::SIDES),
                    1 => (&mut custom.height, Custom::SIDES),
                    _ => (&mut custom.percent, Custom::PERCENTS),
                };
                *value =
                    value.saturating_add_signed(change as i8).clamp(*range.start(), *range.end());
                shared.save_settings(cx);
            }
            Some(Choice::Back) => return Next::BACK,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        art::page(frame, "mines-custom", &w::CUSTOM);
        let custom = shared.settings.custom;
        let rows = [
            Row::adjustable(w::WIDTH, custom.width.into()),
            Row::adjustable(w::HEIGHT, custom.height.into()),
            Row::adjustable(w::MINES, fill!(w::PERCENT, custom.percent)),
            Row::new(w::START),
        ];
        let preview = widgets::window(frame, PAGE.row(2, 180));
        draw_sample(frame, preview.row(2, 150), custom);
        frame.label(
            preview.row(157, 12),
            &wording::measures(Mode::Custom(custom)),
            QUIET.centred(),
        );
        let area = PAGE.row(188, Menu::height(ROWS));
        art::backing(frame, area);
        self.menu.draw(frame, area, &rows);
        widgets::back_button(frame);
    }
}

/// Gives an idea of the shape and the density. The real mines are laid later.
fn draw_sample(frame: &mut Frame, room: Rect, custom: Custom) {
    Chart::new(Mode::Custom(custom).size(), room).draw(frame, &|cell| {
        let chance = art::noise(cell.x.into(), cell.y.into()) % 100;
        if chance < custom.percent.into() { Face::Mine } else { Face::Sea }
    });
}
