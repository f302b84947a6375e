//! Puts a match's screen together: the field, the bars, the controls and what lies over them.

use super::table::Table;
use super::{Moment, Play, View, bars, coach, result, summary, waiting};
use crate::names;
use crate::store::Store;
use crate::words::play as w;
use kit::{Frame, Text, fill};
use towers::Phase;

impl Play {
    pub fn draw(&self, frame: &mut Frame, table: &dyn Table, store: &Store) {
        let (name, title) = match (self.moment, &self.view) {
            (Moment::Planning, View::Defence) => ("defence", w::DEFENCE),
            (Moment::Planning, View::Offence) => ("offence", w::OFFENCE),
            (Moment::Planning, View::Army(_)) => ("army", w::ARMY),
            (Moment::Waiting | Moment::Watching, _) => ("waiting", w::WAITING),
            (Moment::Battle, _) => ("battle", w::BATTLE),
            (Moment::Summary, _) => ("summary", fill!(w::ROUND_OVER, table.round())),
            (Moment::Result, _) => ("result", Text::EMPTY),
        };
        frame.screen(name, &title);
        if self.moment == Moment::Result {
            result::draw(frame, self.slots, table);
        } else {
            self.draw_field(frame, table);
            bars::draw(frame, table.game(), table.seat());
            self.draw_controls(frame, table);
            self.timer.draw(frame, table);
            waiting::draw_absence(frame, table);
        }
        match &self.dialog {
            Some(dialog) => dialog.draw(frame, self.place(), table, &store.profile),
            None if !store.profile.coached => coach::draw(frame, self, table),
            None => {}
        }
        if table.game().phase() == Phase::Battle
            && self.battle.is_moving(table, self.dialog.is_some())
        {
            frame.animate();
        }
    }

    fn draw_field(&self, frame: &mut Frame, table: &dyn Table) {
        match (self.moment, &self.view) {
            (Moment::Battle | Moment::Watching, _) => self.battle.draw_field(frame, table),
            (Moment::Planning, View::Army(_)) => {}
            (Moment::Planning, View::Offence) => draw_enemy_field(frame, table),
            (Moment::Summary, _) if !table.is_solo() => draw_enemy_field(frame, table),
            _ => draw_still_field(frame, table, table.field().towers()),
        }
    }

    fn draw_controls(&self, frame: &mut Frame, table: &dyn Table) {
        match (self.moment, &self.view) {
            (Moment::Planning, View::Defence) => self.defence.draw(frame, table),
            (Moment::Planning, View::Offence) => self.offence.draw(frame, table),
            (Moment::Planning, View::Army(list)) => list.draw(frame, table),
            (Moment::Battle, _) => self.battle.draw(frame, &self.defence, table),
            (Moment::Summary, _) => summary::draw(frame, self.slots, table),
            _ => waiting::draw(frame, self.slots, &self.battle.pace, table),
        }
    }
}

fn draw_still_field(frame: &mut Frame, table: &dyn Table, towers: &[towers::Tower]) {
    towers_art::terrain(frame, table.game().settings().map, table.game().map());
    // Both fields have the same gold until a battle begins.
    towers_art::gold(frame, table.field().gold());
    towers_art::towers(frame, towers);
}

/// The opponent's towers as they stood after the last battle, never those of a plan.
pub fn draw_enemy_field(frame: &mut Frame, table: &dyn Table) {
    let (game, them) = (table.game(), table.seat().other());
    let towers = game.known_towers(them);
    draw_still_field(frame, table, towers);
    towers_art::enemy_fortress(frame, game.map());
    for tower in towers {
        let name = names::with_level(names::tower(tower.kind), tower.level);
        frame.describe(&fill!(w::CELL, tower.cell.x + 1, tower.cell.y + 1, name));
    }
}
