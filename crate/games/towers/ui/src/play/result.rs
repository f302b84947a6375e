//! The end of a match: who won and why, charts, advice, and what to do next.

use super::advice::{self, Advice};
use super::bars::{Slot, Slots};
use super::fields;
use super::rematch::{self, Chosen, MapChoice};
use super::session::{MatchSession, Series};
use super::summary::Summary;
use super::{Intent, Request, charts, is_conceded};
use crate::words::{challenges, play as w, quick, review, rivals, summary};
use kit::palette::{GOLD, LIME, ROSE, SKY};
use kit::widgets::{self, BODY};
use kit::{Context, Event, Frame, ItemId, Key, Rect, Style, Text, fill, sound};
use towers::{Concession, Ending, MapKind};
use towers_art::{icons, sounds};

const NEXT_MAP: Rect = Rect::new(200, 26, 36, 43);
const LAST_ROUND: Rect = Rect::new(194, 88, 39, 46);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    MainMenu,
    WatchReplay,
    Share,
    AddRival,
    Emote,
    Endless,
    Rematch,
    /// The plan beside the advice.
    TryIt,
    /// Beside the charts.
    LastRound,
    /// The map beside the verdict.
    NextMap,
}

#[derive(Default)]
pub struct ResultView {
    cursor: Slots,
    advice: Option<Advice>,
    map_choice: Option<MapChoice>,
    last_round: Option<Summary>,
    /// The rematch's map, and when it changed to that.
    next_map: (Option<MapKind>, u64),
}

fn next_map(session: &dyn MatchSession) -> Option<MapKind> {
    session.series()?.next_map
}

/// `None` for a draw.
fn has_won(session: &dyn MatchSession) -> Option<bool> {
    Some(session.outcome()?.winner? == session.seat())
}

/// The row along the bottom.
fn row(session: &dyn MatchSession) -> &'static [Button] {
    use Button::*;
    if session.stranger().is_some() {
        // The replay's own menu can share it.
        &[MainMenu, WatchReplay, AddRival, Emote, Rematch]
    } else if session.is_remote() {
        &[MainMenu, WatchReplay, Share, Emote, Rematch]
    } else if session.game().can_go_on() && session.challenge().is_none() {
        &[MainMenu, WatchReplay, Share, Endless, Rematch]
    } else {
        &[MainMenu, WatchReplay, Share, Rematch]
    }
}

impl ResultView {
    /// Opens with a fanfare, and the cursor on Rematch.
    pub fn open(session: &dyn MatchSession, cx: &mut Context) -> Self {
        cx.play(match has_won(session) {
            Some(true) => sounds::VICTORY,
            Some(false) => sounds::DEFEAT,
            None => sounds::DRAW,
        });
        cx.vibrate(120);
        let advice = Advice::new(session.game(), session.seat());
        Self { cursor: Slots(row(session).len() - 1), advice, ..Self::default() }
    }

    /// The buttons above the row, from the lowest. Their ids follow the row's.
    fn upper(&self, session: &dyn MatchSession) -> Vec<Button> {
        let played = self.advice.as_ref().map(|_| [Button::TryIt, Button::LastRound]);
        played.into_iter().flatten().chain(next_map(session).map(|_| Button::NextMap)).collect()
    }

    /// Up goes from the row's last button through the upper ones, and round.
    fn climb(&mut self, key: Key, last: usize, upper: usize) {
        let step = if key == Key::Up { 1 } else { upper };
        self.cursor.0 = last + (self.cursor.0.saturating_sub(last) + step) % (upper + 1);
    }

    fn choose_map(&mut self, event: &Event, series: &Series, cx: &mut Context) -> Option<Intent> {
        let request = match self.map_choice.as_mut()?.handle(event, series, cx) {
            Chosen::Undecided => return None,
            Chosen::Closed => None,
            Chosen::Ask(request) => Some(Intent::Ask(request)),
        };
        self.map_choice = None;
        request
    }

    pub fn handle(
        &mut self,
        event: &Event,
        session: &mut dyn MatchSession,
        cx: &mut Context,
    ) -> Option<Intent> {
        let (row, upper) = (row(session), self.upper(session));
        let map = next_map(session);
        if map != self.next_map.0 {
            let is_news = map != Some(session.game().settings().map) || self.next_map.0.is_some();
            let is_theirs = session.series().is_some_and(|it| !it.has_asked_for_rematch);
            self.next_map = (map, if is_news && is_theirs { cx.now() } else { 0 });
        }
        if let Some(summary) = &mut self.last_round {
            summary.handle(event, session, cx)?;
            cx.play(sound::BACK);
            self.last_round = None;
            return None;
        }
        if let (Some(_), Some(series)) = (&self.map_choice, session.series()) {
            return self.choose_map(event, series, cx);
        }
        let button = match event {
            Event::Tick => {
                self.advice.as_mut()?.work(session.game(), session.seat());
                return None;
            }
            Event::Key(Key::RightSoft) => Button::MainMenu,
            Event::Key(Key::LeftSoft) => Button::Rematch,
            &Event::Key(key @ (Key::Up | Key::Down)) if !upper.is_empty() => {
                self.climb(key, row.len() - 1, upper.len());
                return None;
            }
            _ => {
                let chosen = self.cursor.handle(event, row.len() + upper.len(), cx)?;
                *row.iter().chain(&upper).nth(chosen)?
            }
        };
        cx.play(sound::CHOOSE);
        Some(Intent::Ask(match button {
            Button::MainMenu => Request::Leave,
            Button::WatchReplay => Request::WatchReplay,
            Button::Rematch => Request::Rematch,
            Button::AddRival => Request::AddRival,
            Button::Endless => Request::Endless,
            Button::TryIt => Request::TryRound(self.advice.as_ref()?.round),
            Button::LastRound => {
                self.last_round = Some(Summary::default());
                return None;
            }
            Button::NextMap => {
                if session.series()?.has_asked_for_rematch {
                    cx.refuse(rivals::ALREADY_ASKED);
                } else {
                    self.map_choice = map.map(MapChoice::new);
                }
                return None;
            }
            Button::Emote => return Some(Intent::Emotes),
            Button::Share => Request::Share,
        }))
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        if let Some(summary) = &self.last_round {
            return summary.draw(frame, session);
        }
        let (game, seat) = (session.game(), session.seat());
        draw_verdict(frame, session);

        let by_battle = session.outcome().filter(|it| !matches!(it.ending, Ending::Conceded(_)));
        let turn = advice::turning_point(game, seat, by_battle.and_then(|it| it.winner));
        let inside = widgets::window(frame, Rect::new(2, 72, 236, 98));
        charts::draw(frame, inside.row(0, 78), session, turn.as_ref().map(|turn| turn.0));
        if let Some((_, line)) = &turn {
            frame.label(inside.row(79, 10), line, Style::new(GOLD).centred());
        }

        let row = row(session);
        let spare = match row[3] {
            Button::Emote => 0,
            Button::Endless => -2,
            _ => 8,
        };
        let stranger = session.stranger();
        let again = if stranger.is_some_and(|it| it.has_left) { quick::SEARCH } else { w::REMATCH };
        let slot = |button: &Button| match button {
            Button::AddRival => Slot {
                dim: stranger.is_some_and(|it| it.friendship.ours || it.has_left),
                ..Slot::icon(&icons::HEART, quick::ADD_RIVAL, 46)
            },
            Button::WatchReplay if stranger.is_some() => {
                Slot::icon(&icons::EYE, w::WATCH_REPLAY, 68)
            }
            Button::Emote if stranger.is_some() => Slot::icon(&icons::EMOTES[0], w::EMOTE, 30),
            Button::Rematch if stranger.is_some() => Slot::icon(&icons::REPEAT, again.clone(), 44),
            Button::MainMenu => Slot::icon(&icons::MENU, session.way_out(), 52 + spare),
            Button::WatchReplay => Slot::icon(&icons::EYE, w::WATCH_REPLAY, 70 + spare),
            Button::Share => Slot::icon(&icons::SHARE, review::SHARE, 32 + spare),
            Button::Emote => Slot::icon(&icons::EMOTES[0], w::EMOTE, 32),
            Button::Endless => Slot::icon(&icons::FAST, challenges::ENDLESS, 40),
            _ => Slot::icon(&icons::REPEAT, w::REMATCH, 54 + spare),
        };
        fields::draw_buttons(frame, &row.iter().map(slot).collect::<Vec<_>>(), self.cursor.0);
        if let Some(advice) = &self.advice {
            let inside = widgets::window(frame, advice::WINDOW);
            advice.draw(frame, inside, seat, row.len() as ItemId, self.cursor.0 == row.len());
            let (id, label) = (row.len() + 1, summary::LAST_ROUND);
            let style = widgets::plate(frame, LAST_ROUND, self.cursor.0 == id);
            frame.paragraph(LAST_ROUND.inset(2, 12), &label, style.centred());
            frame.description.lines.pop();
            frame.item(id as ItemId, LAST_ROUND, &label, &Text::EMPTY, self.cursor.0 == id);
        }
        if let Some(map) = next_map(session) {
            let id = row.len() + self.upper(session).len() - 1;
            rematch::draw_button(frame, id as ItemId, NEXT_MAP, map, self.cursor.0 == id);
        }
        // A concession comes with no warning, and a press that was meant for the match must not
        // leave its result or start a rematch.
        frame.description.items.iter_mut().for_each(|item| item.is_final = is_conceded(session));
        // A press that was on its way must not agree to a map that the player has not seen.
        frame.description.interrupted_at = self.next_map.1;
        frame.soft_keys(&again, &session.way_out());
        if let Some(choice) = &self.map_choice {
            choice.draw(frame);
        }
    }
}

/// The title bar has the news of a rematch or a best score, or else the match's length.
fn draw_verdict(frame: &mut Frame, session: &dyn MatchSession) {
    let (verdict, emblem, color) = match has_won(session) {
        Some(true) => (w::VICTORY, &icons::TROPHY, GOLD),
        Some(false) => (w::DEFEAT, &icons::RUIN, ROSE),
        None => (w::DRAW, &icons::SCALES, SKY),
    };
    let (remark, reason) = (session.remark(), reason(session));
    let rounds = fill!(w::ROUNDS_PLAYED, session.game().history().len());
    widgets::page(frame, "result", if remark.is_empty() { &rounds } else { &remark });
    frame.screen("result", &verdict);
    if remark.is_empty() {
        frame.announce(&fill!("{0} {1}", &verdict, &reason));
    } else {
        frame.outline(Rect::new(0, 0, 240, 22), LIME);
        frame.describe(&remark);
        frame.announce(&fill!("{0} {1} {2}", &verdict, &reason, remark));
    }
    let inside = widgets::window(frame, Rect::new(2, 24, 236, 47));
    frame.sprite_centred(emblem, inside.column(0, 36));
    let taken = next_map(session).map_or(0, |_| NEXT_MAP.w - 3);
    let words = inside.column(38, inside.w - 38 - taken);
    frame.text(words.row(-1, 14), &verdict, Style::new(color).bold().scaled(2).shadowed());
    frame.paragraph(words.row(17, 24), &reason, BODY);
}

fn reason(session: &dyn MatchSession) -> Text {
    let Some(outcome) = session.outcome() else { return Text::EMPTY };
    let won = has_won(session) == Some(true);
    let through = |text: Text| {
        fill!(text, session.game().player(session.seat().other()).leaks, session.me().leaks)
    };
    let outlasted = session.game().history().iter().filter(|[mine, _]| mine.lives > 0).count();
    match outcome.ending {
        _ if session.game().is_endless() => fill!(challenges::ENDLESS_OVER, outlasted),
        Ending::Survived if row(session).contains(&Button::Endless) => challenges::GO_ON,
        Ending::OutOfLives if won => w::THEIR_FORTRESS_FELL,
        Ending::OutOfLives => w::YOUR_FORTRESS_FELL,
        Ending::BothOut => through(w::BOTH_FELL),
        Ending::RoundLimit => through(w::ROUND_LIMIT),
        Ending::Survived if session.is_siege() => challenges::HELD,
        Ending::Survived => w::SURVIVED,
        Ending::Conceded(_) if outcome.winner.is_none() => w::BOTH_LEFT,
        Ending::Conceded(Concession::Resigned) if won => w::THEY_RESIGNED,
        Ending::Conceded(Concession::Resigned) => w::YOU_RESIGNED,
        Ending::Conceded(Concession::Forfeited) if session.stranger().is_some() => {
            if won {
                quick::THEY_TIMED_OUT
            } else {
                quick::YOU_TIMED_OUT
            }
        }
        Ending::Conceded(Concession::Forfeited) if won => w::THEY_FORFEITED,
        Ending::Conceded(Concession::Forfeited) => w::YOU_FORFEITED,
    }
}
