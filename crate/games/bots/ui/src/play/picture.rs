//! The play screen: a status bar, the level, and a line of advice.

use bots::{Outcome, PLAYER_ARMOUR, Weapon};
use kit::palette::{GOLD, INK, LIME, RED, SLATE, WHITE};
use kit::widgets::{self, BODY, HEADING};
use kit::{Frame, Keypad, Look, Point, Rect, SCREEN, Style, Text, fill};

use super::{Play, Source};
use crate::art::{self, Pose, Theme, View};
use crate::words::play;
use crate::{records, wording};

pub const HEAD: Rect = Rect::new(0, 0, 240, 23);
/// Fifteen blocks by seventeen.
pub const FIELD: Rect = Rect::new(0, 23, 240, 272);
pub const FOOT: Rect = Rect::new(0, 295, 240, 25);

pub fn draw(game: &Play, frame: &mut Frame) {
    let lost = game.world.outcome() == Some(Outcome::Lost);
    let name = match game.run_until {
        _ if lost => "bots-lost",
        Some(_) => "bots-play",
        None => "bots-ready",
    };
    frame.screen(name, &game.title());
    let trial = game.source == Source::Trial;
    frame.soft_keys(&play::RESTART, &if trial { play::EDIT } else { play::PAUSE });
    frame.description.keypad = Keypad::Action;
    frame.description.playing = game.ended_at.is_none();
    if game.is_moving() {
        frame.animate();
    }
    if game.is_moving() && !frame.env.platform.reduced_motion {
        frame.description.shake = game.effects.shake();
    }

    let clock = if game.world.ticks() == 0 { art::idle_clock(frame) } else { game.world.ticks() };
    frame.clip(FIELD);
    level(game, frame, clock);
    frame.clip(SCREEN);
    status(game, frame);
    advice(game, frame);
    if game.paused {
        return;
    }
    if lost {
        prompt(frame, &play::LOST, Style { color: RED, ..HEADING }, &play::TRY_AGAIN);
    } else if game.run_until.is_none() && game.world.ticks() == 0 {
        prompt(frame, &game.title(), HEADING.foreign(), &play::READY);
    } else if game.run_until.is_none() {
        strip(frame, &play::GO_ON);
    }
}

fn level(game: &Play, frame: &mut Frame, clock: u32) {
    let (world, player) = (&game.world, game.world.player());
    let view = View::new(FIELD, world.map(), Point::new(player.x, player.y));
    art::room(frame, view, world, &Theme::of(&game.level), clock);
    for (index, bot) in world.bots().iter().enumerate() {
        let tint = game.effects.is_flashing(index).then_some(WHITE);
        let pose = Pose { tint, ..Pose::of(bot, world.map()) };
        art::bot(frame, view.place(bot.x, bot.y()), pose, clock);
    }
    let at = view.place(player.x, player.y);
    match (world.outcome(), game.ticks_since_end()) {
        (None, _) => art::player(frame, at, player, clock, (player.grace % 10 > 6).then_some(RED)),
        (Some(Outcome::Won), Some(..10)) => art::player(frame, at, player, 0, Some(WHITE)),
        _ => {}
    }
    for bullet in world.bullets() {
        art::bullet(frame, view.place(bullet.x, bullet.y), bullet.ammo, bullet.facing, clock);
    }
    game.effects.draw(frame, view);
}

fn status(game: &Play, frame: &mut Frame) {
    let (world, player) = (&game.world, game.world.player());
    widgets::bar(frame, HEAD);
    for heart in 0..PLAYER_ARMOUR {
        let look = if heart < player.armour { Look::PLAIN } else { Look::tinted(INK) };
        frame.sprite_as(&art::HEART, 4 + 13 * i32::from(heart), 4, Look { scale: 2, ..look });
    }
    frame.rounded(Rect::new(78, 3, 38, 16), SLATE);
    let indent = if player.weapon == Weapon::RocketLauncher { 0 } else { -3 };
    art::weapon(frame, Point::new(82 + indent, 8), player.weapon);
    frame.text(Rect::new(98, 3, 16, 16), &fill!("×{0}", player.weapon.ammo().hits()), BODY);
    frame.sprite(&art::BOT_HEAD, 128, 7);
    let (count, color) =
        if world.exit_is_open() { ("✓".into(), LIME) } else { (world.bots_left().into(), WHITE) };
    frame.text(Rect::new(141, 0, 24, 22), &count, Style::new(color).bold());
    let time = records::time(game.ended_at.unwrap_or(world.ticks()));
    frame.text(Rect::new(166, 0, 69, 22), &time, Style::new(GOLD).bold().right());

    let state = fill!(play::STATE, player.armour, world.bots_left());
    frame.describe(&state);
    frame.announce(&state);
}

fn advice(game: &Play, frame: &mut Frame) {
    widgets::bar(frame, FOOT.inset(0, -1).moved(0, 1));
    let (text, style) = match game.source {
        _ if game.world.exit_is_open() => (play::EXIT_OPEN, Style::new(LIME)),
        Source::Campaign(index) => (wording::level_hint(index), BODY),
        _ => (play::GOAL, BODY),
    };
    let area = FOOT.inset(3, 0);
    let height = frame.paragraph_height(area.w, &text, style).min(22);
    frame.paragraph(area.row((FOOT.h - height) / 2 + 1, height), &text, style.centred());
}

/// Takes the status bar's place, which leaves the whole level in view to be studied.
fn prompt(frame: &mut Frame, title: &Text, style: Style, detail: &Text) {
    widgets::bar(frame, HEAD);
    frame.text(HEAD.row(0, 22).inset(4, 0), title, style.centred());
    strip(frame, detail);
    frame.announce(&fill!("{0}. {1}", title, detail));
}

/// Lies over the top row, which is seldom anything but ceiling.
fn strip(frame: &mut Frame, text: &Text) {
    let width = frame.text_width(text, BODY) + 14;
    let area = Rect::new((FIELD.w - width) / 2, FIELD.y - 2, width, 17);
    let style = widgets::plate(frame, area, true);
    frame.label(area, text, style.centred());
    frame.announce(text);
}
