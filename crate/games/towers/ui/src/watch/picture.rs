//! Paints the spectator's screen, and puts the feed's status into words.

use super::screen::Shown;
use super::viewing::Viewing;
use crate::play::bars::{self, BOTTOM, TOP};
use crate::words::{apart, play, replays, watch as w};
use crate::{names, rivals};
use kit::palette::{INK, LIME, MIST, NAVY, NIGHT, ROSE, WHITE};
use kit::widgets::{self, BODY, HEADING, PAGE};
use kit::words::common;
use kit::{Frame, ItemId, Rect, Style, Text, WIDTH, fill};
use towers::{Conceder, Concession, Ending, Match, Outcome, Phase, Seat};
use towers_art::{FIELD, icons};
use towers_protocol::{FeedStatus, Report};

pub const CHALLENGE: ItemId = 10;
const WINDOW_WIDTH: i32 = 216;
const WORDS: Style = BODY.centred().foreign();

/// The page that stands in for a match, and says why there is none.
pub fn draw_empty(frame: &mut Frame, viewing: &Viewing) {
    widgets::page(frame, "watching", &w::WATCHING);
    let status = viewing.spectator.status();
    let usual = if viewing.updates == 0 { w::CONNECTING } else { w::WAITING_FOR_PLAYERS };
    let text = viewing.trouble.clone().or(problem(status, viewing)).unwrap_or(usual);
    let height = frame.paragraph_height(PAGE.w - 12, &text, WORDS);
    // Below the place of a toast.
    let inside = widgets::window(frame, PAGE.row(90, height + 34));
    frame.sprite_centred(&icons::EYE, inside.row(0, 18));
    frame.paragraph(inside.row(20, height), &text, WORDS);
    frame.paragraph(
        PAGE.row(height + 134, 100),
        &apart::TAKEN,
        widgets::QUIET.shadowed().centred(),
    );
    frame.announce(&text);
    frame.soft_keys(&Text::EMPTY, &common::BACK);
    widgets::back_button(frame);
}

pub fn draw(frame: &mut Frame, shown: &Shown, viewing: &Viewing) {
    let (playback, fields) = (&shown.controls.playback, &shown.controls.fields);
    let game = &playback.game;
    frame.screen("watching", &w::WATCHING);
    frame.data("round", &game.round().into());
    fields.draw(frame, game);
    draw_bars(frame, game, viewing);
    let (status, color) = status_line(shown, viewing);
    frame.label(TOP.row(12, 9), &status, Style::new(color).centred());
    let defender = fill!(replays::DEFENDER, name(fields.shown, viewing));
    bars::banner(frame, &defender);
    let round = fill!(play::ROUND, game.round(), game.last_round());
    frame.announce(&names::and(round, defender));
    shown.controls.draw(frame, game.last_round());
    if !playback.has_ended() {
        return;
    }
    if let FeedStatus::Over(outcome) = shown.status {
        draw_result(frame, outcome, shown, viewing);
    } else if let Some(text) = viewing.trouble.clone().or(problem(shown.status, viewing)) {
        let height = frame.paragraph_height(WINDOW_WIDTH - 12, &text, WORDS);
        let inside = window(frame, height);
        frame.paragraph(inside, &text, WORDS);
        frame.announce(&text);
    }
}

/// Names and lives. Money is left out, since a player does not see the opponent's.
fn draw_bars(frame: &mut Frame, game: &Match, viewing: &Viewing) {
    frame.fill(TOP, NAVY);
    frame.fill(TOP.row(TOP.h - 1, 1), INK);
    frame.fill(BOTTOM, NIGHT);
    frame.fill(BOTTOM.row(0, 1), INK);
    for (seat, heart) in [(Seat::First, &icons::HEART), (Seat::Second, &icons::BLACK_HEART)] {
        let (area, lives) =
            (TOP.row(0, 12).column(seat as i32 * 120 + 1, 118), game.player(seat).lives);
        frame.sprite_centred(heart, area.column(0, 11));
        frame.text(area.column(12, 16), &lives.into(), BODY.bold());
        if let Some(persona) = viewing.spectator.persona(seat) {
            rivals::nameplate(frame, area.column(28, 90), persona, BODY);
        }
        frame.describe(&fill!(w::STANDING, name(seat, viewing), lives));
    }
}

fn status_line(shown: &Shown, viewing: &Viewing) -> (Text, kit::palette::Color) {
    let playback = &shown.controls.playback;
    let is_planning = playback.game.phase() == Phase::Planning;
    match shown.status {
        _ if !shown.is_of(viewing) => (w::REMATCH_BEGUN, LIME),
        FeedStatus::Over(_) => (w::IS_OVER, MIST),
        FeedStatus::Running if viewing.trouble.is_none() => match shown.is_following {
            true if is_planning => (fill!(w::AWAITING_BATTLE, playback.rounds()), WHITE),
            true if playback.game.round() == playback.rounds() => (w::LIVE, LIME),
            _ => (fill!(w::PLAYERS_ROUND, playback.rounds()), MIST),
        },
        _ => (w::INTERRUPTED, ROSE),
    }
}

fn window(frame: &mut Frame, height: i32) -> Rect {
    let (left, top) = ((WIDTH - WINDOW_WIDTH) / 2, FIELD.centre().y - height / 2 - 5);
    widgets::window(frame, Rect::new(left, top, WINDOW_WIDTH, height + 10))
}

fn draw_result(frame: &mut Frame, outcome: Outcome, shown: &Shown, viewing: &Viewing) {
    let winner = outcome.winner.map(|winner| fill!(replays::WINNER, name(winner, viewing)));
    let (verdict, reason) = (winner.unwrap_or(play::DRAW), reason(outcome, shown, viewing));
    let lines = frame.paragraph_height(WINDOW_WIDTH - 12, &reason, WORDS);
    // A draw has no winner to challenge. Otherwise the button keeps its place while it is away.
    let inside = window(frame, 18 + lines + if outcome.winner.is_some() { 36 } else { 0 });
    frame.label(inside.row(0, 15), &verdict, HEADING.centred().foreign());
    frame.paragraph(inside.row(17, lines), &reason, WORDS);
    let button = inside.row(inside.h - 30, 30);
    if shown.challengeable(viewing).is_some() {
        widgets::button(frame, CHALLENGE, button, &w::CHALLENGE, false);
    } else if outcome.winner.is_some() {
        frame.label(button, &w::TAKES_NO_CHALLENGE, widgets::QUIET.centred());
    }
    frame.describe(&state(shown));
    frame.announce(&fill!("{0}. {1}", verdict, reason));
}

/// The state hash of a finished match, as a replay gives it.
pub fn state(shown: &Shown) -> Text {
    let FeedStatus::Over(_) = shown.status else { return Text::EMPTY };
    fill!(replays::STATE, format!("{:016x}", shown.controls.playback.replay.hash))
}

fn reason(outcome: Outcome, shown: &Shown, viewing: &Viewing) -> Text {
    let (end, first) = (&shown.controls.playback.end, outcome.winner.unwrap_or(Seat::First));
    let through =
        |text: Text| fill!(text, end.player(first.other()).leaks, end.player(first).leaks);
    match outcome.ending {
        Ending::Conceded(how) => {
            concession(outcome.winner.map_or(Conceder::Both, |it| it.other().into()), how, viewing)
        }
        Ending::BothOut => through(play::BOTH_FELL),
        Ending::RoundLimit => through(play::ROUND_LIMIT),
        Ending::OutOfLives | Ending::Survived => {
            fill!(w::FORTRESS_FELL, name(first.other(), viewing))
        }
    }
}

fn concession(who: Conceder, how: Concession, viewing: &Viewing) -> Text {
    let Some(winner) = who.winner() else { return play::BOTH_LEFT };
    let text = if how == Concession::Resigned { w::RESIGNED } else { w::FORFEITED };
    fill!(text, name(winner.other(), viewing))
}

/// Why the feed goes no further, where that is not the match's own doing.
fn problem(status: FeedStatus, viewing: &Viewing) -> Option<Text> {
    Some(match status {
        FeedStatus::Running | FeedStatus::Over(_) => return None,
        FeedStatus::Incomplete if viewing.updates == 0 => return None,
        FeedStatus::Incomplete => w::WAITING_FOR_PLAYERS,
        FeedStatus::Reported(seat, Report::Conceded(who, how)) => {
            fill!(w::UNCONFIRMED, name(seat, viewing), concession(who, how, viewing))
        }
        FeedStatus::Reported(_, Report::Stopped) => w::STOPPED,
        FeedStatus::Reported(_, Report::TooLong) => w::TOO_LONG,
        FeedStatus::Disputed => w::DISPUTED,
        FeedStatus::Closed => w::CLOSED,
        FeedStatus::Newer => w::NEWER,
        FeedStatus::Older => w::OLDER,
        FeedStatus::Damaged => w::DAMAGED,
    })
}

fn name(seat: Seat, viewing: &Viewing) -> Text {
    let by_seat = if seat == Seat::First { replays::HOST } else { replays::GUEST };
    viewing.spectator.persona(seat).map_or(by_seat, rivals::name)
}
