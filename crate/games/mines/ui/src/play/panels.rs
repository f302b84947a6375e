//! The instruments above the field (rule 1) and the buttons below it.

use kit::palette::{INK, MINT, ORANGE};
use kit::words::common;
use kit::{Frame, ItemId, Point, Rect, Sprite, Text, fill, widgets};
use mines::{Game, HELPS, Status};

use super::chart::Chart;
use super::field;
use super::view::{FIELD, View};
use crate::art::{self, Mood, icons};
use crate::shared::Shared;
use crate::words::{menus, play as w};

pub const MENU: ItemId = 0;
pub const FLAG_MODE: ItemId = 1;
pub const NEW_GAME: ItemId = 2;
pub const HELP_MODE: ItemId = 3;
pub const HELP: ItemId = 4;
pub const OVERVIEW: ItemId = 5;

const TOP: Rect = Rect::new(0, 0, FIELD.w, FIELD.y);
const BOTTOM: Rect = Rect::new(0, FIELD.bottom(), FIELD.w, 44);

pub fn draw_instruments(frame: &mut Frame, game: &Game, is_pressing: bool) {
    art::deck(frame, TOP);
    let time = format!("{:03}", game.seconds().min(99_999));
    let left = format!("{:+04}", if game.status() == Status::Won { 0 } else { game.mines_left() });
    art::gauge(frame, Rect::new(4, 4, 94, 27), &icons::CLOCK, &time, MINT);
    art::gauge(frame, Rect::new(142, 4, 94, 27), &icons::MINE, &left, ORANGE);
    frame.describe(&fill!(w::TIME, time));
    frame.describe(&fill!(w::MINES_LEFT, left));
    let mood = match game.status() {
        Status::Won => Mood::Proud,
        Status::Lost => Mood::Singed,
        _ if is_pressing => Mood::Tense,
        _ => Mood::Calm,
    };
    art::porthole(frame, Point::new(TOP.centre().x, 17), mood);
}

pub fn draw_buttons(frame: &mut Frame, shared: &Shared, view: View, in_overview: bool) {
    art::deck(frame, BOTTOM);
    let game = &shared.game;
    let slot = |left, width| BOTTOM.row(3, 39).column(left, width);
    let state = |on| if on { common::ON } else { common::OFF };

    let area = slot(2, 38);
    draw_button(frame, area, &icons::WHEEL, &common::MENU, false);
    frame.item(MENU, area, &common::MENU, &Text::EMPTY, false);

    let (area, flag_mode) = (slot(41, 44), shared.bookmark.flag_mode);
    if game.is_over() {
        draw_button(frame, area, &icons::SHIP, &w::NEW, true);
        frame.item(NEW_GAME, area, &menus::NEW_GAME, &Text::EMPTY, false);
    } else {
        draw_button(frame, area, &icons::FLAG, &w::FLAG, flag_mode);
        frame.item(FLAG_MODE, area, &w::FLAG_MODE, &state(flag_mode), false);
    }

    let (area, help_on) = (slot(86, 35), game.help_on());
    let lamp = if help_on { &icons::LAMP_LIT } else { &icons::LAMP_DARK };
    draw_button(frame, area, lamp, &state(help_on), false);
    frame.item(HELP_MODE, area, &menus::HELP_MODE, &state(help_on), false);

    let area = slot(120, 52);
    let style = widgets::plate(frame, area, false);
    frame.text(area.row(26, 11), &w::HELP, style.centred());
    for mark in 0..HELPS {
        let (x, y) = (area.x + 5 + mark as i32 * 11 / 2, area.y + 3 + mark as i32 % 2 * 10);
        art::lifebuoy(frame, Point::new(x, y), mark < game.helps_left(), help_on);
    }
    frame.item(HELP, area, &w::HELP, &fill!(w::HELPS_LEFT, game.helps_left()), false);

    let area = slot(173, 66);
    widgets::plate(frame, area, in_overview);
    let chart = Chart::new(game.size(), area.inset(3, 3));
    frame.outline(chart.area.inset(-1, -1), INK);
    chart.draw(frame, &|cell| field::face(game, cell));
    chart.draw_window(frame, view);
    frame.item(OVERVIEW, area, &w::OVERVIEW, &state(in_overview), false);
}

fn draw_button(frame: &mut Frame, area: Rect, icon: &Sprite, caption: &Text, lit: bool) {
    let style = widgets::plate(frame, area, lit);
    frame.sprite_centred(icon, area.row(3, 22));
    frame.text(area.row(26, 11), caption, style.centred());
}
