//! Making one round's plan, a small step at a time: a card, then the army, then towers.

use super::column::{PACKED, SPREAD};
use super::defence::{Advice, Architect, NO_TASTE};
use super::offence::Barracks;
use super::search::{Search, Stakes};
use super::style::Style;
use super::threat::Threat;
use super::{Character, Habit, cards, opponent, wealth};
use crate::army::Row;
use crate::command::Command;
use crate::dice::{Dice, Purpose};
use crate::field::Field;
use crate::game::{Match, Mode, Seat};
use crate::kinds::{Difficulty, Race};
use crate::map::Route;
use crate::purse::{Purse, Side};

/// A step of estimation takes about as long as this many ticks.
const STEP_TICKS: u32 = 250;
/// One of the opponent's lives is worth this much, and one part in so many of its own wealth.
const LEAST_LIFE_PRICE: u32 = 55;
const LIVES_PER_FORTUNE: u32 = 30;
/// For each life of the player who has fewer, income is expected to be paid this many more times.
const ROUNDS_PER_LIFE: f32 = 0.7;
/// How much a solo game's coming wave counts, against all that may come later.
const WAVE_URGENCY: f32 = 3.0;
/// A tower is sold if it does less than this part of what its refund would buy.
const SALE_MARGIN: f32 = 0.7;
/// A player who builds only while planning can be rushed or outlasted, and either beats an even
/// split of the money. Hard draws one of these shares for towers, so no fixed plan suits every match.
const COMMITTED_SHARES: [u32; 3] = [30, 30, 66];

#[derive(Clone, Debug)]
enum Stage {
    Start,
    /// Guessing what the opponent builds this round, by building it for them.
    Foresee {
        architect: Architect,
        budget: u32,
        field: Box<Field>,
    },
    Search(Box<Search>),
    Review,
    /// Building until only the reserve is left, or the spend balance says stop.
    Fortify {
        architect: Architect,
        reserve: u32,
    },
    Finish,
}

#[derive(Clone, Debug)]
pub(super) struct Planner {
    character: Character,
    style: Style,
    seat: Seat,
    /// The match without the opponent's plan, and with this one as far as it has come.
    sketch: Match,
    commands: Vec<Command>,
    dice: Dice,
    stage: Stage,
}

impl Planner {
    pub fn new(character: Character, game: &Match, seat: Seat) -> Self {
        let mut sketch = game.clone();
        if game.setup().has_opponent() {
            sketch.rewind(seat.other());
        }
        let dice = Dice::new(character.seed, Purpose::ComputerPlan, game.round());
        let style = Style::of(character.strength);
        Self { character, style, seat, sketch, commands: Vec::new(), dice, stage: Stage::Start }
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
                Stage::Foresee { architect, budget, field } => {
                    self.foresee(architect, budget, field)
                }
                Stage::Search(mut search) => match search.run(&mut ticks) {
                    Some(rows) => self.enlist(&search.barracks, &rows),
                    None => Stage::Search(search),
                },
                Stage::Review => self.review(),
                Stage::Fortify { architect, reserve } => self.fortify(architect, reserve),
                Stage::Finish => {
                    self.commands.extend(self.sketch.closing_steps(self.seat));
                    return Some(std::mem::take(&mut self.commands));
                }
            };
        }
        None
    }

    fn start(&mut self) -> Stage {
        if let Some(offer) = self.sketch.offer() {
            let worth = self.on_a_whim(offer.map(|it| cards::worth(&self.sketch, self.seat, it)));
            let best = (0..offer.len()).max_by(|&a, &b| worth[a].total_cmp(&worth[b]));
            self.give(Command::TakeCard { card: offer[best.unwrap_or(0)] });
        }
        if self.sketch.setup().mode != Mode::Duel || self.character.habit == Habit::NeverAttack {
            return Stage::Review;
        }
        let before = self.sketch.history().last().map_or(0, |it| {
            let report = &it[self.seat.index()];
            report.offence + report.defence + report.cash - report.bounty - report.gold
        });
        let earned = wealth(&self.sketch, self.seat).saturating_sub(before);
        let (enemy, budget) =
            (self.seat.other(), opponent::expected_building(&self.sketch, self.seat, earned));
        let field = Box::new(self.sketch.field(enemy).clone());
        Stage::Foresee { architect: self.architect(enemy), budget, field }
    }

    fn foresee(&mut self, architect: Architect, budget: u32, mut field: Box<Field>) -> Stage {
        let Some(advice) = architect.advise(&field, budget, &NO_TASTE) else {
            return self.muster(*field);
        };
        advice.carry_out(&mut field);
        Stage::Foresee { architect, budget: budget - advice.price, field }
    }

    fn muster(&mut self, enemy_field: Field) -> Stage {
        let (seat, purse, wealth) = (self.seat, *self.purse(), wealth(&self.sketch, self.seat));
        let for_towers = (wealth * self.defence_share() / 100).saturating_sub(purse.defence);
        let spare = purse.cash.saturating_sub(for_towers + self.hoard());
        let budget = self.sketch.allowance(seat, Side::Offence).min(spare);
        let liking = self.on_a_whim(self.character.liking(&self.sketch, seat));
        let barracks = Barracks { game: self.sketch.clone(), seat, budget, liking };
        if self.character.strength == Difficulty::Hard {
            let prospects = barracks.prospects(enemy_field.towers(), &[PACKED, SPREAD]);
            return Stage::Search(
                Search::new(barracks, enemy_field, &prospects, self.stakes()).into(),
            );
        }
        let interval = self.sketch.settings().default_interval as u8;
        let mut best = barracks.prospects(enemy_field.towers(), &[interval]);
        // Healers and sappers are escorts, which go alone only if nothing else can.
        let is_fighter = |row: &Row| !self.sketch.rules().race(row.race, 1).is_support();
        if best.iter().any(is_fighter) {
            best.retain(is_fighter);
        }
        best.truncate(1);
        if self.character.strength == Difficulty::Easy {
            best.iter_mut().for_each(|row| row.route = self.dice.pick(&Route::ALL));
        }
        self.enlist(&barracks, &best)
    }

    fn defence_share(&self) -> u32 {
        let Character { strength, seed, .. } = self.character;
        if strength == Difficulty::Hard && opponent::only_plans(&self.sketch, self.seat) {
            return Dice::new(seed, Purpose::ComputerTaste, 2).pick(&COMMITTED_SHARES);
        }
        self.style.defence_share
    }

    fn stakes(&self) -> Stakes {
        let (game, wealth) = (&self.sketch, wealth(&self.sketch, self.seat));
        let rounds_left = game.last_round() - game.round();
        let life =
            if rounds_left == 0 { wealth } else { LEAST_LIFE_PRICE + wealth / LIVES_PER_FORTUNE };
        let lives = game.player(Seat::First).lives.min(game.player(Seat::Second).lives);
        let least_offence = wealth * (100 - game.settings().spend_balance) / 100;
        Stakes {
            life: life as f32,
            income: (lives as f32 * ROUNDS_PER_LIFE).min(rounds_left as f32),
            sunk: least_offence.saturating_sub(self.purse().offence),
        }
    }

    fn enlist(&mut self, barracks: &Barracks, rows: &[Row]) -> Stage {
        for command in barracks.orders(rows) {
            self.give(command);
        }
        Stage::Review
    }

    /// Sells a tower that has lost its use, and sets the money for towers free.
    fn review(&mut self) -> Stage {
        let (seat, architect) = (self.seat, self.architect(self.seat));
        let (game, taste) = (&self.sketch, self.character.taste(&self.sketch, seat));
        if self.character.strength == Difficulty::Hard
            && let Some(sale) = architect.least_useful(game.field(seat), |it| game.refund(seat, it))
            && let Some(best) = architect.advise(game.field(seat), u32::MAX, &taste)
            && sale.merit < best.merit * SALE_MARGIN
        {
            self.give(sale.command);
        }

        // If the spend balance holds money back from towers, race upgrades are a lasting way to free it.
        let sent = self.sketch.player(seat).army.rows().iter().map(|row| row.race);
        for race in sent.chain(Race::ALL).collect::<Vec<_>>() {
            let upgrade = Command::UpgradeRace { race };
            while self
                .sketch
                .price(seat, &upgrade)
                .is_some_and(|(_, price)| self.idle_cash() >= price)
                && self.give(upgrade)
            {}
        }
        Stage::Fortify {
            architect,
            reserve: self.hoard() + self.purse().cash * self.style.reserve / 100,
        }
    }

    fn fortify(&mut self, architect: Architect, reserve: u32) -> Stage {
        let purse = *self.purse();
        let is_needed = matches!(purse.shortfall(), Some((Side::Defence, _)));
        let budget = purse.battle_allowance();
        if purse.cash <= reserve && !is_needed {
            return Stage::Finish;
        }
        let taste = self.on_a_whim(self.character.taste(&self.sketch, self.seat));
        match architect.advise(self.sketch.field(self.seat), budget, &taste) {
            Some(Advice { command, price, .. })
                if (is_needed || purse.cash - reserve > price / 2) && self.give(command) =>
            {
                Stage::Fortify { architect, reserve }
            }
            _ => Stage::Finish,
        }
    }

    fn give(&mut self, command: Command) -> bool {
        let accepted = self.sketch.apply(self.seat, command).is_ok();
        self.commands.extend(accepted.then_some(command));
        accepted
    }

    fn architect(&mut self, defender: Seat) -> Architect {
        let game = &self.sketch;
        let threat = Threat::expected(game, defender, wealth(game, self.seat)).with_wave(game);
        let notice = || self.dice.below(100) < self.style.attention;
        Architect::new(threat, WAVE_URGENCY, game.table_round(), notice)
    }

    /// A lasting view of some choices, as it seems at this moment.
    fn on_a_whim<const N: usize>(&mut self, view: [f32; N]) -> [f32; N] {
        view.map(|worth| worth * self.dice.percent_within(self.style.whim) as f32 / 100.0)
    }

    /// Cash that the spend balance would not let into towers.
    fn idle_cash(&self) -> u32 {
        self.purse().cash.saturating_sub(self.purse().battle_allowance() + self.hoard())
    }

    fn hoard(&self) -> u32 {
        wealth(&self.sketch, self.seat) * self.style.hoard / 100
    }

    fn purse(&self) -> &Purse {
        &self.sketch.player(self.seat).purse
    }
}
