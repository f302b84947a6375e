//! The windows of a challenge's page: its briefing or the last try's result, over the scores.

use super::prepare::Prepared;
use super::tries::Tries;
use super::{date_name, try_name};
use crate::words::{daily as w, play};
use crate::{challenge, names};
use kit::palette::{GOLD, INK, LIME, NAVY, ORANGE, ROSE, SKY, WHITE};
use kit::widgets::{self, BODY, HEADING, QUIET};
use kit::words::common;
use kit::{Frame, Rect, Style, Text, fill};
use towers::challenge::{Attempt, LIFE_POINTS, Score, Subject, Theme};
use towers::{Heading, Match, Mode, Row, Seat, Tower, TowerKind};
use towers_art::{ATTACKER_PX, MINIATURE_PX, icons};

const UPPER: Rect = Rect::new(2, 24, 236, 178);
const LOWER: Rect = Rect::new(2, 203, 236, 85);
const LINE: i32 = 12;

pub fn draw_preparing(frame: &mut Frame, title: &Text, note: &Text) {
    widgets::page(frame, "preparing", title);
    let inside = widgets::window(frame, UPPER);
    frame.label(inside, note, QUIET.centred());
    frame.soft_keys(&Text::EMPTY, &common::BACK);
    widgets::back_button(frame);
    frame.animate();
}

fn theme_name(theme: Theme) -> Text {
    match theme {
        Theme::Skirmish => w::SKIRMISH,
        Theme::Raid => w::RAID,
        Theme::Workshop => w::WORKSHOP,
        Theme::Ruse => w::RUSE,
        Theme::Curse => w::CURSE,
        Theme::Citadel => w::CITADEL,
        Theme::Giants => w::GIANTS,
    }
}

pub fn draw_briefing(frame: &mut Frame, tries: &Tries, game: &Match) {
    let inside = widgets::window(frame, UPPER);
    let is_attack = game.setup().mode == Mode::Duel;
    let towers = game.field(if is_attack { Seat::Second } else { Seat::First }).towers();
    towers_art::defence_plan(frame, game.map(), towers, is_attack, inside.x, inside.y);
    let (heading, detail) = match &tries.subject {
        &Subject::Daily(date) => (theme_name(Theme::of(date)), date_name(date)),
        Subject::Fortress(fortress) => (
            if tries.is_own { w::YOUR_FORTRESS } else { w::THEIR_FORTRESS },
            fill!(w::ROUND_STRENGTH, fortress.round),
        ),
    };
    let beside = inside.column(MINIATURE_PX + 5, inside.w - MINIATURE_PX - 5);
    frame.label(beside.row(0, 10), &heading, HEADING);
    frame.label(beside.row(11, 10), &detail, QUIET);
    frame.paragraph(beside.row(23, 24), &challenge::goal(game), BODY);
    let (me, income) = (game.player(Seat::First), game.settings().round_income);
    let purse = match income {
        _ if is_attack => fill!(w::BUDGET, names::money(me.purse.cash)),
        _ => fill!(w::PURSE, names::money(me.purse.cash), names::money(income), me.lives),
    };
    frame.label(beside.row(46, 10), &purse, Style::new(GOLD));

    draw_choices(frame, inside.row(58, ATTACKER_PX), game, is_attack);
    if is_attack {
        draw_defence(frame, inside.row(82, 34), towers);
    } else {
        draw_waves(frame, inside.row(82, 34), game);
    }
    let mut top = 119;
    for seat in Seat::ALL {
        for text in card_lines(game, seat) {
            let area = inside.row(top, inside.h - top);
            top += frame.paragraph(
                area,
                &text,
                Style::new(if seat == Seat::First { LIME } else { ROSE }),
            );
        }
    }
    let scoring = fill!(w::SCORING, LIFE_POINTS);
    let height = frame.paragraph_height(inside.w, &scoring, QUIET);
    if top + height <= inside.h {
        frame.paragraph(inside.row(inside.h - height, height), &scoring, QUIET);
    } else {
        frame.describe(&scoring);
    }
}

/// The races or the towers that can be bought.
fn draw_choices(frame: &mut Frame, area: Rect, game: &Match, is_attack: bool) {
    let (mut x, mut list) = (area.x, Text::EMPTY);
    for race in game.open_races(Seat::First).filter(|_| is_attack) {
        let level = game.player(Seat::First).race_level(race);
        towers_art::attacker(frame, race, level, Heading::DOWN, 0, x, area.y);
        (x, list) = (x + ATTACKER_PX + 3, names::and(list, names::race(race)));
    }
    for kind in TowerKind::ALL.into_iter().filter(|&it| game.may_build(Seat::First, it)) {
        towers_art::tower(frame, kind, 1, Heading::UP, x, area.y + 2);
        (x, list) = (x + ATTACKER_PX - 2, names::and(list, names::tower(kind)));
    }
    let rest = Rect { x: x + 2, w: area.right() - x - 2, ..area };
    if frame.text_width(&list, BODY) <= rest.w {
        frame.text(rest, &list, BODY);
    }
    frame.describe(&fill!(w::CHOICES, list));
}

/// How many towers of each kind it has.
fn draw_defence(frame: &mut Frame, area: Rect, towers: &[Tower]) {
    frame.rounded(area, NAVY);
    let (mut spot, mut list) =
        (area.column(2, (area.w - 8) / TowerKind::COUNT as i32), Text::EMPTY);
    for kind in TowerKind::ALL {
        let levels = || towers.iter().filter(|tower| tower.kind == kind).map(|tower| tower.level);
        let Some(level) = levels().max() else { continue };
        towers_art::tower(frame, kind, level, Heading::UP, spot.centre().x - 8, spot.y + 4);
        frame.text(spot.row(23, 10), &levels().count().into(), BODY.centred());
        list = names::and(list, fill!("{0} {1}", levels().count(), names::tower(kind)));
        spot = spot.moved(spot.w, 0);
    }
    frame.describe(&fill!(w::DEFENCE, list));
}

fn draw_waves(frame: &mut Frame, area: Rect, game: &Match) {
    let waves = game.setup().scenario.iter().flat_map(|scenario| &scenario.waves);
    let width = area.w / game.last_round() as i32;
    for (index, wave) in (0..).zip(waves) {
        let place = area.column(index * width, width - 1);
        frame.rounded(place, NAVY);
        let left = (place.w - wave.len() as i32 * ATTACKER_PX) / 2;
        for (nth, row) in (0..).zip(wave) {
            let spot = place.column(left + nth * ATTACKER_PX, ATTACKER_PX);
            towers_art::attacker(frame, row.race, row.level, Heading::DOWN, 0, spot.x, spot.y + 2);
            if row.boss {
                towers_art::crown(frame, spot.x, spot.y + 6);
            }
            frame.text(spot.row(23, 10), &row.count.into(), BODY.centred());
        }
        frame.describe(&wave_line(index as u32 + 1, wave));
    }
}

pub fn wave_line(number: u32, wave: &[Row]) -> Text {
    let list = wave.iter().fold(Text::EMPTY, |list, row| {
        let name = names::race(row.race);
        let name = if row.boss { fill!(w::BOSS, name) } else { name };
        names::and(list, fill!("{0} {1}", row.count, name))
    });
    fill!(w::WAVE, number, list)
}

fn points(score: Score) -> Text {
    if score.won { score.points.into() } else { fill!(w::LOST_WITH, score.points) }
}

pub fn draw_scores(frame: &mut Frame, tries: &Tries, prepared: &Prepared, streak: u32) {
    let inside = widgets::window(frame, LOWER);
    let mut top = 0;
    let mut line = |name: Text, value: Text, color| {
        let area = inside.row(top, LINE);
        frame.text(area, &name, Style::new(color));
        frame.text(area, &value, Style::new(color).bold().right());
        frame.describe(&fill!("{0}: {1}", name, value));
        top += LINE;
    };
    if let Some(solution) = &prepared.solution {
        line(w::PAR, Score::of(solution).points.into(), GOLD);
    }
    if let Some(Attempt { score, number, .. }) = tries.friend {
        line(fill!(w::FRIEND_SAYS, try_name(number)), points(score), SKY);
    }
    match (&tries.best, tries.first) {
        (Some(best), first) => {
            line(
                fill!("{0} ({1})", w::YOUR_BEST, try_name(best.number)),
                points(best.score),
                WHITE,
            );
            if let Some(first) = first.filter(|_| best.number > 1) {
                line(w::YOUR_FIRST, points(first), WHITE);
            }
        }
        (None, Some(_)) => line(w::YOUR_FIRST, w::GIVEN_UP, WHITE),
        (None, None) if tries.count > 0 => line(w::YOUR_FIRST, w::UNDER_WAY, WHITE),
        (None, None) => line(w::YOUR_FIRST, w::STILL_TO_COME, WHITE),
    }
    if prepared.solution.is_some() {
        line(w::STREAK, streak.into(), ORANGE);
    }
    let note = match tries.best {
        _ if tries.friend.is_some() => w::CHECKED,
        None if tries.is_own => w::ATTACK_FIRST,
        _ => return,
    };
    let height = frame.paragraph_height(inside.w, &note, QUIET);
    frame.paragraph(inside.row(inside.h - height + 1, height), &note, QUIET);
}

/// The try that has just ended.
pub struct LastTry {
    pub score: Score,
    number: u32,
    is_new_best: bool,
    /// How the score came about.
    account: Text,
}

impl LastTry {
    pub fn new(game: &Match, number: u32, is_new_best: bool) -> Self {
        let (score, lives) = (Score::of(game), Score::lives(game));
        let cash = names::money(game.player(Seat::First).purse.cash);
        let (score, account) = match (score.won, game.setup().mode) {
            _ if Attempt::of(game, number).is_none() => (Score::default(), play::YOU_RESIGNED),
            (true, Mode::Duel) => (score, fill!(w::BROKE_IN, lives, cash)),
            (true, _) => (score, fill!(w::HELD_OUT, lives, cash)),
            (false, Mode::Duel) => {
                (score, fill!(w::FELL_SHORT, lives, lives + game.player(Seat::Second).lives))
            }
            (false, _) => (score, fill!(w::FELL_IN, game.round(), game.last_round())),
        };
        Self { score, number, is_new_best, account }
    }

    pub fn draw(&self, frame: &mut Frame, tries: &Tries, prepared: &Prepared) {
        let inside = widgets::window(frame, UPPER);
        let (verdict, emblem, color) = match self.score.won {
            true => (play::VICTORY, &icons::TROPHY, GOLD),
            false => (play::DEFEAT, &icons::RUIN, ROSE),
        };
        frame.sprite_centred(emblem, inside.row(0, 40).column(4, 36));
        let words = inside.column(48, inside.w - 48);
        frame.label(words.row(4, 16), &verdict, Style::new(color).bold().scaled(2).shadowed());
        frame.label(words.row(25, 10), &try_name(self.number), QUIET);
        let (plate, total) = (inside.row(44, 34).inset(40, 0), self.score.points);
        frame.rounded(plate, INK);
        frame.text(plate, &total.into(), BODY.bold().scaled(3).centred());
        frame.announce(&fill!("{0} {1}", verdict, fill!(w::POINTS, total)));
        frame.describe(&fill!(w::POINTS, total));
        frame.paragraph(inside.row(83, 24), &self.account, BODY.centred());

        let par = prepared.solution.as_ref().map(Score::of);
        let friend = tries.friend.as_ref().map(|friend| friend.score);
        let mut news = Vec::new();
        for (rival, ahead, level, behind) in [
            (friend, w::AHEAD_OF_FRIEND, w::LEVEL_WITH_FRIEND, w::BEHIND_FRIEND),
            (par, w::OVER_PAR, w::ON_PAR, w::UNDER_PAR),
        ] {
            let Some(rival) = rival.filter(|_| self.score.won) else { continue };
            let gap = total.abs_diff(rival.points);
            news.push(match self.score.cmp(&rival) {
                std::cmp::Ordering::Greater => (fill!(ahead, gap), LIME),
                std::cmp::Ordering::Equal => (level, LIME),
                std::cmp::Ordering::Less => (fill!(behind, gap), ROSE),
            });
        }
        news.extend(self.is_new_best.then_some((w::NEW_BEST, GOLD)));
        if par.is_some() && self.score.won && !tries.won_on_time {
            news.push((w::NOT_FOR_STREAK, WHITE));
        } else if !self.score.won && (par.is_some() || friend.is_some_and(|it| it.won)) {
            news.push((w::WATCH_HINT, SKY));
        }
        for (index, (text, color)) in (0..).zip(news) {
            frame.label(inside.row(112 + index * 14, 12), &text, Style::new(color).centred());
        }
    }
}

/// There is room to explain two cards. More are only named.
fn card_lines(game: &Match, seat: Seat) -> Vec<Text> {
    let cards = game.player(seat).cards;
    if cards.iter().count() > 2 {
        let all = cards.iter().map(names::card).reduce(|list, name| fill!("{0}, {1}", list, name));
        return vec![fill!(w::THEIR_CARDS, all.unwrap_or_default())];
    }
    let owner = if seat == Seat::First { w::YOUR_CARD } else { w::THEIR_CARD };
    cards.iter().map(|card| fill!(owner, names::card_text(game.rules(), card))).collect()
}
