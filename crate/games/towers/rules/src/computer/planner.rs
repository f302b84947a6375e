//! Making one round's plan, a small step at a time.

use super::defence::{Architect, shown_taste};
use super::estimate::{PACKED, SPREAD};
use super::offence::Scout;
use super::search::{Search, Stakes};
use super::threat::Threat;
use super::{Character, Habit};
use crate::army::{MAX_PURCHASE, Row};
use crate::command::Command;
use crate::dice::{Dice, Purpose};
use crate::field::Field;
use crate::game::{Match, Mode, Seat};
use crate::kinds::{Difficulty, Race};
use crate::map::Route;
use crate::purse::{Purse, Side};

/// A step of estimation takes about as long as this many ticks.
const STEP_TICKS: u32 = 150;
/// After these rounds it goes for the win: the towers' percentage falls each round, to a floor.
const BUILDING_ROUNDS: u32 = 10;
const SHIFT_PER_ROUND: u32 = 2;
const LEAST_DEFENCE_SHARE: u32 = 33;
/// The percentage of their wealth that the opponent is expected to have in towers.
const ENEMY_DEFENCE_SHARE: u32 = 55;
/// This many of the opponent's lives are worth all the money that it has had.
const LIVES_PER_FORTUNE: u32 = 30;
/// It expects an army that costs a part of the opponent's wealth, and a little more.
const ARMIES_PER_FORTUNE: u32 = 12;
const LEAST_ARMY_PRICE: u32 = 200;

/// The numbers by which the strengths differ. All are percentages.
struct Style {
    /// Of all it has ever had, what should be in towers.
    defence_share: u32,
    /// Of the round's money for towers, what is kept for the battle.
    reserve: u32,
    /// How many of the cells it looks at.
    attention: u32,
    /// How far its view of a tower or race strays from the estimate.
    whim: u32,
    /// Of the money for offence, the most that goes into one race upgrade.
    upgrade_share: u32,
}

const STYLES: [Style; Difficulty::COUNT] = [
    Style { defence_share: 40, reserve: 0, attention: 8, whim: 90, upgrade_share: 30 },
    Style { defence_share: 48, reserve: 0, attention: 40, whim: 40, upgrade_share: 55 },
    Style { defence_share: 51, reserve: 52, attention: 100, whim: 8, upgrade_share: 88 },
];

#[derive(Clone, Debug)]
enum Stage {
    Start,
    Fortify {
        architect: Architect,
        budget: u32,
    },
    /// Guessing what the opponent builds this round, by building it for them.
    Foresee {
        architect: Architect,
        budget: u32,
        field: Box<Field>,
    },
    Search(Box<Search>),
    Finish,
}

#[derive(Clone, Debug)]
pub(super) struct Planner {
    character: Character,
    seat: Seat,
    /// The match without the opponent's plan, and with this one as far as it has come.
    sketch: Match,
    commands: Vec<Command>,
    dice: Dice,
    reserve: u32,
    stage: Stage,
}

impl Planner {
    pub fn new(character: Character, game: &Match, seat: Seat) -> Self {
        let mut sketch = game.clone();
        if game.setup().has_opponent() {
            sketch.rewind(seat.other());
        }
        let dice = Dice::new(character.seed, Purpose::ComputerPlan, game.round());
        Self {
            character,
            seat,
            sketch,
            commands: Vec::new(),
            dice,
            reserve: 0,
            stage: Stage::Start,
        }
    }

    pub fn is_for(&self, game: &Match, seat: Seat) -> bool {
        (self.seat, self.sketch.round(), self.sketch.setup()) == (seat, game.round(), game.setup())
    }

    pub fn work(&mut self, mut ticks: u32) -> Option<Vec<Command>> {
        while ticks > 0 {
            if !matches!(self.stage, Stage::Search(_)) {
                ticks = ticks.saturating_sub(STEP_TICKS);
            }
            self.stage = match std::mem::replace(&mut self.stage, Stage::Finish) {
                Stage::Start => self.start(),
                Stage::Fortify { architect, budget } => self.fortify(architect, budget),
                Stage::Foresee { architect, budget, field } => {
                    self.foresee(architect, budget, field)
                }
                Stage::Search(mut search) => match search.run(&mut ticks) {
                    Some(army) => self.enlist(army.rows()),
                    None => Stage::Search(search),
                },
                Stage::Finish => return Some(self.finish()),
            };
        }
        None
    }

    fn start(&mut self) -> Stage {
        let style = self.style();
        if let Some(offer) = self.sketch.offer() {
            let card = self.dice.pick(&offer);
            self.give(Command::TakeCard { card });
        }
        let goal = match self.sketch.setup().mode {
            Mode::Duel => {
                let late = self.sketch.round().saturating_sub(BUILDING_ROUNDS);
                let share = style.defence_share.saturating_sub(late * SHIFT_PER_ROUND);
                self.wealth() * share.max(LEAST_DEFENCE_SHARE) / 100
            }
            Mode::Solo(_) => self.wealth(),
        };
        let money = goal.saturating_sub(self.purse().defence).min(self.purse().cash);
        self.reserve = money * style.reserve / 100;
        Stage::Fortify { architect: self.architect(self.seat), budget: money - self.reserve }
    }

    fn fortify(&mut self, architect: Architect, budget: u32) -> Stage {
        let taste = self.on_a_whim(self.character.taste());
        // Looking past the budget lets it save for a dear tower instead of buying only cheap ones.
        let reach = (budget + self.reserve + budget / 2)
            .min(self.sketch.allowance(self.seat, Side::Defence));
        let advice = architect.advise(self.sketch.field(self.seat).towers(), reach, &taste);
        match advice {
            Some((command, price)) if budget > price / 3 && self.give(command) => {
                self.reserve = self.reserve.saturating_sub(price.saturating_sub(budget));
                Stage::Fortify { architect, budget: budget.saturating_sub(price) }
            }
            _ if self.sketch.setup().mode != Mode::Duel => Stage::Finish,
            _ => {
                let enemy = self.seat.other();
                let built = self.sketch.known_towers(enemy).iter().map(|tower| tower.spent).sum();
                let budget = (self.wealth() * ENEMY_DEFENCE_SHARE / 100)
                    .saturating_sub(built)
                    .min(self.wealth() / 4);
                let field = Box::new(self.sketch.field(enemy).clone());
                Stage::Foresee { architect: self.architect(enemy), budget, field }
            }
        }
    }

    fn foresee(&mut self, architect: Architect, budget: u32, mut field: Box<Field>) -> Stage {
        let taste = shown_taste(self.sketch.known_towers(self.seat.other()));
        let Some((command, price)) = architect.advise(field.towers(), budget, &taste) else {
            return self.muster(&field);
        };
        match command {
            Command::Build { kind, cell } => field.build(kind, cell, price),
            Command::Upgrade { cell } => field.upgrade(cell, None, price),
            Command::Specialise { cell, fork } => field.upgrade(cell, Some(fork), price),
            _ => {}
        }
        Stage::Foresee { architect, budget: budget - price, field }
    }

    fn muster(&mut self, enemy_field: &Field) -> Stage {
        if self.character.habit == Habit::NeverAttack {
            return Stage::Finish;
        }
        let hard = self.character.strength == Difficulty::Hard;
        let intervals = if hard {
            vec![PACKED, SPREAD]
        } else {
            vec![self.sketch.settings().default_interval as u8]
        };
        let (towers, liking) =
            (enemy_field.towers().to_vec(), self.on_a_whim(self.character.liking()));
        let scout = Scout::new(&self.sketch, self.seat, towers, intervals, liking);
        loop {
            let budget = self.offence_budget();
            let limit = budget * self.style().upgrade_share / 100;
            let race = scout.upgrade(self.sketch.player(self.seat), budget, limit);
            if !race.is_some_and(|race| self.give(Command::UpgradeRace { race })) {
                break;
            }
        }

        let prospects = scout.prospects(self.sketch.player(self.seat), self.offence_budget());
        match (self.character.strength, prospects.first()) {
            (_, None) => Stage::Finish,
            (Difficulty::Easy, Some(best)) => {
                let route = self.dice.pick(&Route::ALL);
                self.enlist(&[Row { route, ..best.row }])
            }
            (Difficulty::Normal, Some(best)) => self.enlist(&[best.row]),
            (Difficulty::Hard, _) => {
                let enemy = self.seat.other();
                let search =
                    Search::new(&self.sketch, enemy, scout.towers, prospects, self.stakes());
                Stage::Search(Box::new(search))
            }
        }
    }

    fn stakes(&self) -> Stakes {
        let mut purse = *self.purse();
        purse.defence += self.reserve;
        let sunk =
            purse.shortfall().filter(|(side, _)| *side == Side::Offence).map_or(0, |it| it.1);
        let is_last_round = self.sketch.round() == self.sketch.last_round();
        let life = self.wealth() / if is_last_round { 1 } else { LIVES_PER_FORTUNE };
        Stakes { life, enemy_lives: self.sketch.player(self.seat.other()).lives, sunk }
    }

    fn enlist(&mut self, rows: &[Row]) -> Stage {
        for (row, &Row { race, route, count, delay, interval, .. }) in (0..).zip(rows) {
            for bought in (0..count).step_by(MAX_PURCHASE.into()) {
                let count = (count - bought).min(MAX_PURCHASE.into()) as u8;
                self.give(Command::Buy { race, count, route });
            }
            if delay > 0 || u32::from(interval) != self.sketch.settings().default_interval {
                self.give(Command::TimeRow { row, delay, interval });
            }
        }
        Stage::Finish
    }

    /// Meets the spend balance by buying if it can and by undoing if it must.
    fn finish(&mut self) -> Vec<Command> {
        while let Some((side, missing)) = self.purse().shortfall() {
            if !self.top_up(side, missing) {
                break;
            }
        }
        self.commands.extend(self.sketch.closing_steps(self.seat));
        std::mem::take(&mut self.commands)
    }

    fn top_up(&mut self, side: Side, missing: u32) -> bool {
        let (game, seat) = (&self.sketch, self.seat);
        if side == Side::Defence {
            let (budget, taste) =
                (game.allowance(seat, side), self.on_a_whim(self.character.taste()));
            let advice =
                self.architect(seat).advise(self.sketch.field(seat).towers(), budget, &taste);
            return advice.is_some_and(|(command, _)| self.give(command));
        }
        let (habit, first_row) =
            (self.character.habit, game.player(seat).army.rows().first().copied());
        let route = first_row.map_or(Route::default(), |row| row.route);
        let mut races =
            first_row.iter().map(|row| row.race).chain(Race::ALL).filter(|&it| habit.breeds(it));
        races.any(|race| {
            let price =
                self.sketch.rules().race(race, self.sketch.player(seat).race_level(race)).price;
            let count =
                missing.div_ceil(price).min(self.sketch.max_amount(seat, race).into()) as u8;
            (habit != Habit::NeverAttack && self.give(Command::Buy { race, count, route }))
                || self.give(Command::UpgradeRace { race })
        })
    }

    fn give(&mut self, command: Command) -> bool {
        let accepted = self.sketch.apply(self.seat, command).is_ok();
        self.commands.extend(accepted.then_some(command));
        accepted
    }

    fn architect(&mut self, defender: Seat) -> Architect {
        // The opponent's cash is not shown, so it takes them to be as rich as itself.
        let threat = Threat::expected(
            &self.sketch,
            defender,
            self.wealth() / ARMIES_PER_FORTUNE + LEAST_ARMY_PRICE,
        );
        let attention = self.style().attention;
        Architect::new(self.sketch.rules(), threat, || self.dice.below(100) < attention)
    }

    /// A lasting view of each tower or race, as it seems at this moment.
    fn on_a_whim<const N: usize>(&mut self, view: [u32; N]) -> [u32; N] {
        let whim = self.style().whim;
        view.map(|percent| percent * self.dice.percent_within(whim) / 100)
    }

    fn offence_budget(&self) -> u32 {
        let unreserved = self.purse().cash.saturating_sub(self.reserve);
        self.sketch.allowance(self.seat, Side::Offence).min(unreserved)
    }

    fn wealth(&self) -> u32 {
        let purse = self.purse();
        purse.cash + purse.offence + purse.defence
    }

    fn purse(&self) -> &Purse {
        &self.sketch.player(self.seat).purse
    }

    fn style(&self) -> &'static Style {
        &STYLES[self.character.strength.index()]
    }
}
