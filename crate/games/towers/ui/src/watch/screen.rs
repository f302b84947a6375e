//! The spectator's screen: a replay that grows while it is watched.

use super::challenge::Challenge;
use super::menu::{Action, WatchMenu};
use super::picture;
use super::viewing::Viewing;
use crate::replays::Viewer;
use crate::replays::controls::{Button, Controls};
use crate::replays::playback::Playback;
use crate::screen::{Next, Shared, Ui};
use kit::{Context, Event, Frame, Key, Screen};
use towers::{Match, Phase, Seat, TICKS_PER_SECOND};
use towers_protocol::FeedStatus;

/// How far behind the players a spectator begins, so that the picture need not wait for each update.
const BUFFER_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The most that playback speeds up by itself, to keep up with players who fight at speed.
const MOST_HASTE: u32 = 4;
/// How long a result is shown before a rematch takes its place.
const RESULT_MILLIS: u64 = 5000;

#[derive(Default)]
pub struct Watching {
    /// None while there is no match to show.
    shown: Option<Shown>,
    updates: u32,
    menu: Option<WatchMenu>,
}

/// The match on screen. The feed may have gone on to a rematch.
pub struct Shown {
    pub controls: Controls,
    pub status: FeedStatus,
    /// The spectator has not paused or gone back, so playback keeps up with the players.
    pub is_following: bool,
    /// Since when playback has had nothing more to show.
    still_since: Option<u64>,
}

impl Shown {
    /// Opens where the players are.
    fn new(game: &Match, status: FeedStatus) -> Self {
        let controls = Controls::new(Playback::live(game));
        let mut shown = Self { controls, status, is_following: true, still_since: None };
        shown.grow(game, status);
        shown.catch_up();
        shown
    }

    fn grow(&mut self, game: &Match, status: FeedStatus) {
        self.status = status;
        self.controls.playback.grow(game);
        self.controls.playback.is_live = !matches!(status, FeedStatus::Over(_));
    }

    fn catch_up(&mut self) {
        let playback = &mut self.controls.playback;
        playback.jump(playback.rounds());
        let margin = if playback.is_live { BUFFER_TICKS } else { 0 };
        (margin..playback.progress().1).for_each(|_| playback.step(&mut Default::default()));
        self.controls.reset_fields();
        (self.is_following, self.controls.paused) = (true, false);
    }

    fn run(&mut self, cx: &mut Context) {
        let playback = &self.controls.playback;
        let is_planning = playback.end.phase() == Phase::Planning;
        let latest_battle = playback.rounds() - u32::from(is_planning);
        let (tick, length) = playback.progress();
        let haste = match latest_battle.saturating_sub(playback.game.round()) {
            _ if !self.is_following => 1,
            // The players have finished this battle and begun no other, so there is time.
            0 if playback.end.phase() != Phase::Battle => 1,
            0 => (1 + (length - tick) / (2 * BUFFER_TICKS)).min(MOST_HASTE),
            1 => MOST_HASTE,
            _ => return self.controls.jump(latest_battle),
        };
        self.controls.run(haste, cx);
    }

    pub fn is_of(&self, viewing: &Viewing) -> bool {
        let seed = self.controls.playback.end.setup().seed;
        viewing.spectator.game().is_some_and(|game| game.setup().seed == seed)
    }

    /// When a rematch takes the screen, if there is one and the spectator is not looking back.
    pub fn replaced_at(&self, viewing: &Viewing) -> Option<u64> {
        let since = self.still_since.filter(|_| self.is_following && !self.is_of(viewing))?;
        Some(since + RESULT_MILLIS)
    }

    /// The winner of this match, if they would hear a challenge now.
    pub fn challengeable(&self, viewing: &Viewing) -> Option<signal::Seat> {
        viewing.spectator.challengeable().filter(|_| self.is_of(viewing))
    }
}

impl Watching {
    /// Takes in what the feed has brought.
    fn follow(&mut self, viewing: &Viewing, now: u64) {
        let is_news = std::mem::replace(&mut self.updates, viewing.updates) != viewing.updates;
        let (game, status) = (viewing.spectator.game(), viewing.spectator.status());
        match (&mut self.shown, game) {
            // Between two matches the feed has none for a moment.
            (_, None) if status == FeedStatus::Incomplete => {}
            (Some(shown), Some(game)) if shown.is_of(viewing) => {
                if is_news {
                    shown.grow(game, status);
                }
            }
            (Some(shown), Some(_)) if shown.replaced_at(viewing).is_none_or(|at| now < at) => {}
            _ => (self.shown, self.menu) = (game.map(|game| Shown::new(game, status)), None),
        }
        if let Some(shown) = &mut self.shown {
            let has_ended = shown.controls.playback.has_ended();
            shown.still_since = has_ended.then_some(shown.still_since.unwrap_or(now));
            shown.is_following |= has_ended && !shown.controls.paused;
        }
    }

    fn take_input(&mut self, event: &Event, viewing: &Viewing, cx: &mut Context) -> Option<Action> {
        let Some(shown) = &mut self.shown else {
            return (*event == Event::Key(Key::RightSoft)).then_some(Action::Leave);
        };
        match (&mut self.menu, event) {
            (Some(menu), _) => {
                let action = menu.handle(event, shown, cx)?;
                self.menu = None;
                return Some(action);
            }
            (None, Event::Tick) if shown.controls.is_running() => shown.run(cx),
            (None, Event::Activate(picture::CHALLENGE, _)) => return Some(Action::Challenge),
            (None, _) => match shown.controls.handle(event, cx)? {
                Button::Back => return Some(Action::Leave),
                Button::Menu => self.menu = Some(WatchMenu::new(shown, viewing)),
                Button::Side => {}
                _ => shown.is_following = false,
            },
        }
        None
    }

    fn apply(&mut self, action: Action, ui: &mut Ui) -> Option<Next> {
        if let Action::Leave = action {
            return Some(Next::BACK);
        }
        let (shown, viewing) = (self.shown.as_mut()?, ui.spectating.viewing.as_ref()?);
        match action {
            Action::Round(round) => {
                shown.controls.jump(round);
                shown.is_following = false;
            }
            Action::CatchUp if shown.is_of(viewing) => shown.catch_up(),
            Action::CatchUp => self.shown = None,
            Action::Replay => {
                let mut replay = shown.controls.playback.replay.clone();
                let [host, guest] = Seat::ALL.map(|seat| viewing.spectator.persona(seat));
                replay.names = host
                    .zip(guest)
                    .map(|(host, guest)| [host, guest].map(|it| it.nickname.clone()));
                return Some(Viewer::read(&replay.to_text(), ui));
            }
            Action::Challenge => match shown.challengeable(viewing) {
                Some(winner) => return Some(Challenge::begin(viewing.code, winner, ui)),
                None => ui.refuse(crate::words::watch::CHALLENGE_LATE),
            },
            Action::Leave | Action::Rounds | Action::Nothing => {}
        }
        None
    }
}

impl Screen<Shared> for Watching {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let Some(viewing) = &shared.spectating.viewing else { return Next::BACK };
        let action = self.take_input(event, viewing, cx);
        let next = action.and_then(|action| self.apply(action, &mut shared.ui(cx)));
        shared.spectating.viewing.iter().for_each(|viewing| self.follow(viewing, cx.now()));
        next.unwrap_or(Next::Stay)
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        let Some(viewing) = &shared.spectating.viewing else { return };
        let Some(shown) = &self.shown else { return picture::draw_empty(frame, viewing) };
        picture::draw(frame, shown, viewing);
        shown.replaced_at(viewing).into_iter().for_each(|time| frame.wake_at(time));
        frame.description.playing = shown.status == FeedStatus::Running;
        match &self.menu {
            Some(menu) => menu.draw(frame, shown),
            None if shown.controls.is_running() => shown.controls.pace.animate(frame),
            None => {}
        }
    }
}
