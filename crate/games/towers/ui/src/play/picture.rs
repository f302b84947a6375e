//! Puts a match's screen together: the field, the bars, the controls and what lies over them.

use super::session::MatchSession;
use super::{Play, PlayPhase, View, bars, coach, waiting};
use crate::names;
use crate::store::Store;
use crate::words::play as w;
use kit::{Frame, Text, fill};
use towers::Phase;

impl Play {
    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession, store: &Store) {
        let (name, title) = match (self.phase, &self.view) {
            (PlayPhase::Planning, View::Defence) => ("defence", w::DEFENCE),
            (PlayPhase::Planning, View::Offence) => ("offence", w::OFFENCE),
            (PlayPhase::Planning, View::Army(_)) => ("army", w::ARMY),
            (PlayPhase::Watching, _) if session.is_siege() => ("battle", w::BATTLE),
            (PlayPhase::Waiting | PlayPhase::Watching, _) => ("waiting", w::WAITING),
            (PlayPhase::Battle, _) => ("battle", w::BATTLE),
            (PlayPhase::Summary, _) => ("summary", fill!(w::ROUND_OVER, session.round())),
            (PlayPhase::Result, _) => ("result", Text::EMPTY),
        };
        frame.screen(name, &title);
        if self.phase == PlayPhase::Result {
            self.result.draw(frame, session);
        } else if self.phase == PlayPhase::Summary {
            self.summary.draw(frame, session);
            waiting::draw_absence(frame, session);
            if session.stranger().is_some() {
                self.timer.draw_in_bar(frame, session);
            }
        } else {
            self.draw_field(frame, session);
            bars::draw(frame, session.game(), session.seat());
            self.draw_controls(frame, session);
            if let Some(offer) = &self.offer {
                offer.draw(frame, session);
            }
            waiting::draw_absence(frame, session);
            self.timer.draw(frame, session);
        }
        match &self.dialog {
            Some(dialog) => dialog.draw(frame, self.place(), session, &store.profile),
            None if coach::is_due(&store.profile, session) => coach::draw(frame, self, session),
            None => {}
        }
        if session.game().phase() == Phase::Battle
            && self.battle.is_moving(session, self.dialog.is_some())
        {
            self.battle.pace.animate(frame);
        }
    }

    fn draw_field(&self, frame: &mut Frame, session: &dyn MatchSession) {
        match (self.phase, &self.view) {
            (PlayPhase::Battle | PlayPhase::Watching, _) => self.battle.draw_field(frame, session),
            (PlayPhase::Planning, View::Army(_)) => {}
            (PlayPhase::Planning, View::Offence) => draw_enemy_field(frame, session),
            _ => draw_still_field(frame, session, session.field().towers()),
        }
    }

    fn draw_controls(&self, frame: &mut Frame, session: &dyn MatchSession) {
        match (self.phase, &self.view) {
            (PlayPhase::Planning, View::Defence) => self.defence.draw(frame, session),
            (PlayPhase::Planning, View::Offence) => self.offence.draw(frame, session),
            (PlayPhase::Planning, View::Army(list)) => list.draw(frame, session),
            (PlayPhase::Battle | PlayPhase::Watching, _) => {
                self.battle.draw(frame, &self.defence, session, self.is_closing(session))
            }
            _ => waiting::draw(frame, self.slots, session),
        }
    }
}

pub fn draw_still_field(frame: &mut Frame, session: &dyn MatchSession, towers: &[towers::Tower]) {
    towers_art::terrain(frame, session.game().map());
    // Both fields have the same gold until a battle begins.
    towers_art::gold(frame, session.field().gold());
    towers_art::towers(frame, towers);
}

/// The opponent's towers as they stood after the last battle, never those of a plan.
pub fn draw_enemy_field(frame: &mut Frame, session: &dyn MatchSession) {
    let (game, them) = (session.game(), session.seat().other());
    let towers = game.known_towers(them);
    draw_still_field(frame, session, towers);
    towers_art::enemy_fortress(frame, game.map());
    for tower in towers {
        let name = names::built(tower);
        frame.describe(&fill!(w::CELL, tower.cell.x + 1, tower.cell.y + 1, name));
    }
}
