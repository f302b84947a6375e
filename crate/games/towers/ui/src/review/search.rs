//! Looks for one better move in one round, by playing that round again with each candidate.
//!
//! A candidate goes through the players' own commands, so it had the money and the spend balance.
//! Everything else in the round, the opponent's plan and both players' battle commands, stays as
//! it was recorded.

use super::rewind;
use towers::{
    CELL_PX, Cell, Command, LEVELS, Layer, Match, Route, RowReport, Seat, Tower, TowerKind, Turn,
};

/// Each costs one field's battle, and one is played in a frame.
const MAX_CANDIDATES: usize = 120;
/// The sites tried for each kind of tower, and the towers that may make way.
const SITES: usize = 3;
const SPARE_TOWERS: usize = 2;
/// A suggested earthquake comes when a walker is this near to the gate.
const QUAKE_PX: u32 = 2 * CELL_PX as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Build {
        kind: TowerKind,
        level: u8,
        cell: Cell,
        instead_of: Option<(TowerKind, Cell)>,
    },
    /// An upgrade or a fork of the tower of this kind on the cell.
    Raise {
        kind: TowerKind,
        cell: Cell,
        command: Command,
    },
    Quake,
    /// The whole army takes this route.
    Reroute(Route),
}

/// A change, and how many got in without it and with it: to the player's own fortress, or for
/// [`Change::Reroute`] to the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tip {
    pub change: Change,
    pub before: u32,
    pub after: u32,
}

pub struct Search {
    seat: Seat,
    /// The match before the round's plans.
    opening: Match,
    turns: [Turn; 2],
    /// The recorded leaks, by the defender's seat.
    leaks: [u32; 2],
    /// Those still to be played, the next one last.
    candidates: Vec<Change>,
    best: Option<Tip>,
}

impl Search {
    /// `None` unless `round` has been settled.
    pub fn new(game: &Match, seat: Seat, round: u32) -> Option<Self> {
        let (record, index) = (game.record(), (round as usize).checked_sub(1)?);
        let mut search = Self {
            seat,
            leaks: game.history().get(index)?.map(|report| report.leaks),
            opening: Match::replay(&rewind(&record, round, Seat::First)?).ok()?,
            turns: record.rounds[index].turns.clone(),
            candidates: Vec::new(),
            best: None,
        };
        if search.leaks[seat.index()] > 0 {
            search.add_defences(game.army_report(round, seat.other()));
        }
        search.candidates.truncate(MAX_CANDIDATES);
        search.candidates.extend(Route::ALL.map(Change::Reroute));
        search.candidates.reverse();
        Some(search)
    }

    pub fn is_done(&self) -> bool {
        self.candidates.is_empty()
    }

    pub fn tip(&self) -> Option<Tip> {
        self.best.filter(|_| self.is_done())
    }

    /// The match with the round's plans made, the tip's change among them if there is one.
    pub fn planned(&self) -> Option<Match> {
        let plan = self.tip().and_then(|tip| self.changed_plan(tip.change));
        self.begin(plan.as_ref().unwrap_or(&self.turns[self.seat.index()].plan))
    }

    /// Plays the next candidate that the rules allow. The first of equally good ones is kept.
    pub fn step(&mut self) {
        while let Some(change) = self.candidates.pop() {
            let Some(game) = self.changed_plan(change).and_then(|plan| self.begin(&plan)) else {
                continue;
            };
            let is_attack = matches!(change, Change::Reroute(_));
            let defender = if is_attack { self.seat.other() } else { self.seat };
            let before = self.leaks[defender.index()];
            let after = self.fight(game, defender, change == Change::Quake);
            let is_gain = if is_attack { after > before } else { after < before };
            let gain = |tip: Tip| tip.before.abs_diff(tip.after);
            let tip = Tip { change, before, after };
            if is_gain && self.best.is_none_or(|best| gain(tip) > gain(best)) {
                self.best = Some(tip);
            }
            return;
        }
    }

    /// Cheap changes come first, and the earthquake, which is gone once used, last.
    fn add_defences(&mut self, army: &[RowReport]) -> Option<()> {
        let game = self.begin(&self.turns[self.seat.index()].plan)?;
        let towers = game.field(self.seat).towers();
        let spare = self.idlest(game.clone());
        for level in 1..LEVELS {
            for kind in TowerKind::ALL {
                for cell in sites(&game, self.seat, kind, army) {
                    let replaced = spare.iter().map(|&tower| Some(tower));
                    for instead_of in [None].into_iter().chain(replaced) {
                        self.add(Change::Build { kind, level, cell, instead_of });
                    }
                }
            }
            for &Tower { kind, cell, .. } in towers.iter().filter(|tower| tower.level == level) {
                for command in game.upgrades(self.seat, cell) {
                    self.add(Change::Raise { kind, cell, command });
                }
            }
        }
        self.candidates.insert(self.candidates.len().min(MAX_CANDIDATES - 1), Change::Quake);
        Some(())
    }

    fn add(&mut self, change: Change) {
        let is_allowed = |plan: Vec<Command>| self.begin(&plan).is_some();
        if self.candidates.len() < MAX_CANDIDATES
            && self.changed_plan(change).is_some_and(is_allowed)
        {
            self.candidates.push(change);
        }
    }

    /// The towers that did the least for their price in the recorded battle.
    fn idlest(&self, mut game: Match) -> Vec<(TowerKind, Cell)> {
        let planned = game.field(self.seat).towers().len();
        let turn = &self.turns[self.seat.index()];
        while game.follow(self.seat, turn, &mut Vec::new()) == Ok(true) {}
        let towers = &game.field(self.seat).towers()[..planned];
        let idleness =
            |tower: &Tower| u32::MAX - tower.round_damage.saturating_mul(10) / tower.spent.max(1);
        let best = best_few(towers.iter().map(idleness).collect(), SPARE_TOWERS);
        best.into_iter().map(|index| (towers[index].kind, towers[index].cell)).collect()
    }

    /// The seat's plan with the change, or `None` if it cannot be put into this plan.
    fn changed_plan(&self, change: Change) -> Option<Vec<Command>> {
        let mut plan = self.turns[self.seat.index()].plan.clone();
        plan.pop_if(|last| *last == Command::Ready)?;
        match change {
            Change::Build { kind, level, cell, instead_of } => {
                if let Some((_, old)) = instead_of {
                    plan.retain(|command| site_of(command) != Some(old));
                    if self.opening.field(self.seat).tower_at(old).is_some() {
                        plan.insert(0, Command::Sell { cell: old });
                    }
                }
                plan.push(Command::Build { kind, cell });
                plan.extend((1..level).map(|_| Command::Upgrade { cell }));
            }
            Change::Raise { command, .. } => plan.push(command),
            Change::Quake => {}
            Change::Reroute(new) => {
                for command in &mut plan {
                    match command {
                        Command::Buy { route, .. } => *route = new,
                        // Rows merge on one route, so these would come to mean something else.
                        Command::RepeatArmy
                        | Command::Remove { .. }
                        | Command::MoveRow { .. }
                        | Command::TimeRow { .. } => return None,
                        _ => {}
                    }
                }
            }
        }
        plan.push(Command::Ready);
        Some(plan)
    }

    /// The battle's start, or `None` if the rules refuse a step of the plan.
    fn begin(&self, plan: &[Command]) -> Option<Match> {
        let (mut game, other) = (self.opening.clone(), self.seat.other());
        for (seat, plan) in [(self.seat, plan), (other, &self.turns[other.index()].plan)] {
            plan.iter().try_for_each(|&command| game.apply(seat, command)).ok()?;
        }
        Some(game)
    }

    /// Runs one field to its end, and counts those that got in.
    fn fight(&self, mut game: Match, defender: Seat, mut may_quake: bool) -> u32 {
        let mut commands = self.turns[defender.index()].battle.iter().peekable();
        let mut events = Vec::new();
        while game.is_running(defender) {
            let field = game.field(defender);
            let tick = field.tick();
            let is_close =
                |it: &towers::Attacker| it.layer == Layer::Ground && it.pixels_left() <= QUAKE_PX;
            if may_quake && field.attackers().any(is_close) {
                may_quake = false;
                // With none left this changes nothing, and so is no gain.
                _ = game.apply(defender, Command::Quake);
            }
            while let Some(due) = commands.next_if(|next| next.tick <= tick) {
                // The change may have taken the money or the cell, and then it is left out.
                _ = game.apply(defender, due.command);
            }
            game.tick(defender, &mut events);
            events.clear();
        }
        game.field(defender).tally().leaks
    }
}

fn site_of(command: &Command) -> Option<Cell> {
    match *command {
        Command::Build { cell, .. }
        | Command::Upgrade { cell }
        | Command::Specialise { cell, .. }
        | Command::Target { cell, .. }
        | Command::Sell { cell } => Some(cell),
        _ => None,
    }
}

/// The free cells from which a tower reaches the most road of those that got in.
fn sites(game: &Match, seat: Seat, kind: TowerKind, army: &[RowReport]) -> Vec<Cell> {
    let (map, range) = (game.map(), game.rules().tower(kind, 1).range);
    let is_free =
        |cell: &Cell| map.is_buildable(*cell) && game.field(seat).tower_at(*cell).is_none();
    let free: Vec<Cell> = Cell::all().filter(is_free).collect();
    let coverage = |site: &Cell| {
        let reached = |report: &RowReport| {
            let road = map.path(report.row.route).cells();
            road.filter(|cell| cell.centre().is_within(range, site.centre())).count() as u32
        };
        army.iter().filter(|it| it.leaked > 0).map(|it| it.leaked * reached(it)).sum()
    };
    best_few(free.iter().map(coverage).collect(), SITES).into_iter().map(|at| free[at]).collect()
}

/// The indices of the highest scores above zero.
fn best_few(mut scores: Vec<u32>, count: usize) -> Vec<usize> {
    let take = |_| {
        let best = (0..scores.len()).max_by_key(|&index| scores[index])?;
        (std::mem::take(&mut scores[best]) > 0).then_some(best)
    };
    (0..count).map_while(take).collect()
}
