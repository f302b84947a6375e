//! The page that each state of a duel shows, and what the player's input does there.

pub mod connecting;
mod desync;
pub mod invitation;
pub mod join;
pub mod lobby;
pub mod status;
pub mod stopped;

use super::current::{CurrentDuel, PairingPage, Recovery, State, request};
use crate::menus::help::Help;
use crate::names;
use crate::play::Request;
use crate::play::session::MatchSession;
use crate::replays::Viewer;
use crate::rivals::{self, notifications::Notifications};
use crate::saving::SavedData;
use crate::screen::{Next, Ui};
use crate::store::Store;
use crate::words::{apart, keeping, online as w, play};
use desync::DesyncReport;
use invitation::Choice;
use kit::transport::TransportRequest;
use kit::widgets::{self, BODY};
use kit::words::common::{BACK, CANCEL};
use kit::{Effect, Event, Extra, Frame, Rect, Text, fill};
use status::Status;
use stopped::Way;
use towers_art::icons;
use towers_protocol::{DuelStage, Emote, Friendship, Opponent, Pace};

impl CurrentDuel {
    /// Handles an event while the duel is the top screen.
    pub fn handle(&mut self, event: &Event, ui: &mut Ui) -> Next {
        let next = self.watch_instead(ui).or_else(|| self.take_input(event, ui));
        if !self.is_closed() {
            self.flush(ui);
            self.pair_again_if_due(ui);
            self.seen = self.demand();
        }
        next.unwrap_or(Next::Stay)
    }

    fn take_input(&mut self, event: &Event, ui: &mut Ui) -> Option<Next> {
        let asked = match (&mut self.state, &mut self.pairing_page) {
            (State::Pairing(_), PairingPage::Lobby(lobby)) => {
                let choice = lobby.handle(event, self.remote.audience, ui)?;
                self.choose_in_lobby(choice, ui)?
            }
            (State::Pairing(status), PairingPage::Join(join)) => {
                let way = join.handle(event, *status, ui.cx)?;
                self.release_address(ui);
                match way {
                    TransportRequest::Close => return Some(self.apply(Request::Leave, ui)),
                    TransportRequest::Join(text) => self.enter_code(text, ui),
                    way => self.reach_host(way, ui),
                }
                return None;
            }
            (State::Invited(_, cursor), _) => {
                match invitation::handle(event, cursor, self.remote.audience, ui.cx)? {
                    Choice::Accept => self.remote.duel.accept(),
                    Choice::Decline => return Some(self.apply(Request::Leave, ui)),
                    Choice::Spectators => self.remote.toggle_spectators(ui),
                }
                return None;
            }
            (State::Starting, _) if !connecting::is_cancelled(event) => return None,
            // An acceptance that has been posted may have arrived, and so cannot be taken back.
            (State::Starting, _) if self.remote.duel.is_mailed() => Request::SaveForLater,
            (State::Starting, _) => Request::Leave,
            (State::Playing(playing), _) if self.is_hidden || *event == Event::Hidden => {
                playing.play.carry_on(&mut self.remote, ui);
                return None;
            }
            (State::Playing(playing), _) => playing.play.handle(event, &mut self.remote, ui)?,
            (State::Stopped(stopped), _) => {
                match stopped.handle(event, &self.remote.duel, ui.cx)? {
                    Way::Out => Request::Leave,
                    Way::Replay => Request::WatchReplay,
                    Way::Report => return Some(Next::open(DesyncReport::default())),
                    Way::Update => {
                        ui.cx.request(Effect::Update);
                        return None;
                    }
                }
            }
            (State::Closed, _) => return None,
        };
        Some(self.apply(asked, ui))
    }

    fn apply(&mut self, asked: Request, ui: &mut Ui) -> Next {
        let keeps = asked == Request::SaveForLater
            || asked == Request::Leave && self.awaits_rematch_by_mail();
        let duel = &mut self.remote.duel;
        match asked {
            Request::Leave | Request::SaveForLater => {
                if keeps {
                    let words = self.parting_words();
                    self.park(ui);
                    ui.cx.tell_once_saved(words);
                } else {
                    self.close(ui);
                }
                return Next::HOME;
            }
            Request::MakeRoom => return SavedData::over_match(),
            Request::Share => return crate::daily::ShareMatch::open(&self.remote),
            Request::WatchReplay => return Viewer::open(&self.remote, ui),
            Request::Resign => duel.resign(),
            Request::Restart | Request::Endless => {}
            Request::TryRound(round) => return crate::replays::try_again(&self.remote, round, ui),
            Request::Help => return Next::open(Help::during(self.remote.game())),
            Request::PlayMines => return Next::Fetch(Extra::Mines),
            Request::Notifications => return Next::open(Notifications::default()),
            Request::Rematch if duel.is_with_stranger() && duel.opponent() == Opponent::Left => {
                self.close(ui);
                return crate::quick::open(ui);
            }
            Request::Rematch | Request::RematchOn(_) if duel.opponent() == Opponent::Left => {
                ui.refuse(play::OPPONENT_LEFT)
            }
            Request::Rematch => duel.rematch(),
            Request::RematchOn(map) => duel.rematch_on(map),
            Request::Mute => duel.toggle_mute(),
            Request::AddRival => {
                duel.befriend();
                match duel.friendship() {
                    Some(Friendship { theirs: true, .. }) => {}
                    _ if duel.opponent() == Opponent::Left => ui.refuse(play::OPPONENT_LEFT),
                    _ => ui.tell(crate::words::quick::RIVAL_ASKED),
                }
            }
            Request::Claim => duel.claim(),
            Request::Emote(index) if duel.emote(Emote::ALL[index]) => {
                ui.tell(fill!("{0}: {1}", play::YOU, &names::EMOTES[index]));
            }
            Request::Emote(_) if matches!(duel.opponent(), Opponent::Away(_) | Opponent::Left) => {
                ui.refuse(apart::NO_EMOTE)
            }
            Request::Emote(_) => ui.refuse(w::EMOTE_LATER),
            Request::PairByBluetooth => self.pair_again(TransportRequest::Bluetooth, ui),
            Request::SwapCodes => self.pair_again(TransportRequest::SwapCodes, ui),
        }
        Next::Stay
    }

    fn parting_words(&self) -> Text {
        match self.state {
            State::Pairing(_) => apart::INVITATION_KEPT,
            _ if self.remote.is_by_mail() => apart::DUEL_KEPT,
            _ => keeping::SAVED_FOR_LATER,
        }
    }

    fn pair_again(&mut self, way: TransportRequest, ui: &mut Ui) {
        self.recovery = Recovery::Advised;
        request(way, ui);
    }

    /// The page for swapping codes covers the game, so it waits for the player's battle to end.
    fn pair_again_if_due(&mut self, ui: &mut Ui) {
        let duel = &self.remote.duel;
        let is_defending = self.is_defending();
        let is_wanted = duel.stage() == DuelStage::Playing && duel.opponent() != Opponent::Left;
        if self.recovery == Recovery::PairingDue && is_wanted && !is_defending && !self.is_hidden {
            self.pair_again(TransportRequest::SwapCodes, ui);
        }
    }

    pub fn draw(&self, frame: &mut Frame, store: &Store) {
        let duel = &self.remote.duel;
        match &self.state {
            &State::Pairing(status) => {
                let note = status::bluetooth_note(&frame.env.platform, self.lacks_server, status);
                match &self.pairing_page {
                    PairingPage::Lobby(lobby) => {
                        let status = match duel.stage() {
                            DuelStage::Inviting => Status::Inviting,
                            _ if self.remote.lacks_mail && !self.is_unlisted() => Status::NoAnswer,
                            _ => status,
                        };
                        lobby.draw(
                            frame,
                            duel.is_mailed().then_some(duel),
                            self.remote.audience,
                            status,
                            &note,
                        )
                    }
                    PairingPage::Join(join) => join.draw(frame, status, &note),
                }
            }
            State::Invited(settings, cursor) => {
                let footnote = match duel.pace() {
                    _ if !duel.is_mailed() => names::connection(self.remote.connection),
                    Pace::AnyTime => apart::ANY_TIME_HINT,
                    _ => apart::LIVE_HINT,
                };
                let map = duel.terms().and_then(|terms| terms.map.as_ref());
                invitation::draw(frame, *cursor, settings, map, &footnote, rivals::opponent(duel));
                invitation::draw_audience(frame, *cursor, self.remote.audience);
            }
            State::Starting => {
                let text = match (duel.is_mailed(), self.remote.connection) {
                    (true, None) if self.remote.lacks_mail => apart::NO_ANSWER,
                    (false, None) if !duel.is_with_stranger() => keeping::WAITING_TO_START,
                    _ => w::AGREEING,
                };
                let way_out = if self.remote.duel.is_mailed() { BACK } else { CANCEL };
                connecting::draw(frame, "starting", &w::STARTING, &text, &way_out)
            }
            State::Playing(playing) => {
                playing.play.draw(frame, &self.remote, store);
                self.remote.audience.into_iter().for_each(|audience| audience.draw_count(frame));
                draw_emote(frame, playing.emote, &self.remote);
            }
            State::Stopped(stopped) => stopped.draw(frame, duel),
            State::Closed => {}
        }
    }
}

fn draw_emote(frame: &mut Frame, emote: Option<(usize, u64)>, session: &dyn MatchSession) {
    let Some((index, until)) = emote.filter(|&(_, until)| frame.now() < until) else { return };
    let text = &names::EMOTES[index];
    let width = frame.text_width(text, BODY) + 32;
    let inside = widgets::window(frame, Rect::new(236 - width, 38, width, 25));
    frame.sprite(&icons::EMOTES[index], inside.x, inside.y);
    frame.text(inside, text, BODY.right());
    frame.announce(&fill!("{0}: {1}", session.opponent_name(), text));
    frame.wake_at(until);
}
