//! Checking and applying a player's commands.

use super::{Match, Mode, Phase, Seat, Stamped};
use crate::army::{MAX_DELAY, MAX_INTERVAL, MAX_PURCHASE, Row};
use crate::cards::Card;
use crate::command::{Command, MAX_BATTLE_COMMANDS, MAX_PLAN_COMMANDS, Refusal};
use crate::geometry::Cell;
use crate::kinds::LEVELS;
use crate::map::Route;
use crate::purse::Side;

pub(super) fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Match {
    /// Says whether [`Self::apply`] would accept the command.
    pub fn check(&self, seat: Seat, command: &Command) -> Result<(), Refusal> {
        self.check_moment(seat, command)?;
        self.check_details(seat, command)?;
        self.price(seat, command).map_or(Ok(()), |(side, price)| {
            self.player(seat).purse.check(side, price, self.allowance(seat, side))
        })
    }

    /// A refused command changes nothing. The battle starts with the second `Ready`.
    pub fn apply(&mut self, seat: Seat, command: Command) -> Result<(), Refusal> {
        self.check(seat, &command)?;
        let in_battle = self.phase() == Phase::Battle;
        let camp = &mut self.camps[seat.index()];
        if in_battle {
            camp.battle.push(Stamped { tick: camp.field.tick(), command });
        } else if command != Command::Undo {
            camp.plan.push(command);
        }
        self.execute(seat, command);
        Ok(())
    }

    fn check_moment(&self, seat: Seat, command: &Command) -> Result<(), Refusal> {
        use Command::*;
        let camp = self.camp(seat);
        match self.phase() {
            Phase::Over => Err(Refusal::MatchOver),
            Phase::Battle => {
                let live = matches!(
                    command,
                    Build { .. } | Upgrade { .. } | Specialise { .. } | Target { .. } | Quake
                );
                require(live, Refusal::OnlyWhilePlanning)?;
                require(!camp.field.is_done(), Refusal::OnlyInBattle)?;
                require(seat == Seat::First || self.setup.has_opponent(), Refusal::NotInRules)?;
                require(camp.battle.len() < MAX_BATTLE_COMMANDS, Refusal::TooManyCommands)
            }
            Phase::Planning => {
                require(*command != Quake, Refusal::OnlyInBattle)?;
                require(!camp.player.ready, Refusal::AlreadyReady)?;
                let offensive = matches!(command, Buy { .. } | UpgradeRace { .. } | RepeatArmy);
                require(!offensive || self.setup.mode == Mode::Duel, Refusal::NoOffence)?;
                let has_room = camp.plan.len() < MAX_PLAN_COMMANDS;
                require(has_room || matches!(command, Undo | Ready), Refusal::TooManyCommands)
            }
        }
    }

    fn check_details(&self, seat: Seat, command: &Command) -> Result<(), Refusal> {
        let (player, field) = (self.player(seat), self.field(seat));
        let tower = |cell: Cell| field.tower_at(cell).ok_or(Refusal::NoTower);
        let has_row =
            |row: u8| require(usize::from(row) < player.army.rows.len(), Refusal::NoSuchRow);
        let has_room = |places: u32| {
            let room = self.army_room(seat);
            require(places <= room, Refusal::ArmyFull { room })
        };
        match *command {
            Command::Build { kind, cell } => {
                require(self.may_build(seat, kind), Refusal::NotInRules)?;
                require(cell.is_on_field(), Refusal::OffField)?;
                require(!self.map().is_fortress(cell), Refusal::OnFortress)?;
                require(!self.map().is_road(cell), Refusal::OnRoad)?;
                require(field.tower_at(cell).is_none(), Refusal::Occupied)
            }
            Command::Upgrade { cell } => {
                let next = tower(cell)?.level + 1;
                require(next <= LEVELS, Refusal::TopLevel)?;
                self.check_open(self.rules.tower_level_opens(next))?;
                require(next < LEVELS || !self.rules.has_forks(), Refusal::ChooseFork)
            }
            Command::Specialise { cell, .. } => {
                let tower = tower(cell)?;
                require(tower.level < LEVELS, Refusal::TopLevel)?;
                require(self.upgrades(seat, tower.cell).contains(command), Refusal::NotInRules)?;
                self.check_open(self.rules.tower_level_opens(LEVELS))
            }
            Command::TakeCard { card } => {
                require(self.offer().is_some_and(|it| it.contains(&card)), Refusal::NotOffered)?;
                require(self.taken_card(seat).is_none(), Refusal::CardTaken)
            }
            Command::Sell { cell } | Command::Target { cell, .. } => tower(cell).map(|_| ()),
            Command::Buy { race, count, route } => {
                self.check_race(seat, race)?;
                require((1..=MAX_PURCHASE).contains(&count), Refusal::BadAmount)?;
                require(Route::ALL.contains(&route), Refusal::NoSuchRoute)?;
                has_room(u32::from(count) * self.rules.race(race, player.race_level(race)).size)
            }
            Command::Remove { row } => has_row(row),
            Command::UpgradeRace { race } => {
                self.check_race(seat, race)?;
                require(player.race_level(race) < LEVELS, Refusal::TopLevel)?;
                self.check_open(self.rules.opens.race_levels[usize::from(player.race_level(race))])
            }
            Command::MoveRow { row, to } => has_row(row).and(has_row(to)),
            Command::TimeRow { row, delay, interval } => {
                has_row(row)?;
                let in_range = delay <= MAX_DELAY && (1..=MAX_INTERVAL).contains(&interval);
                require(in_range, Refusal::BadTiming)
            }
            Command::RepeatArmy => {
                require(player.last_army.size() > 0, Refusal::NoLastArmy)?;
                has_room(player.repeated_rows().map(|row| self.places(&row)).sum())
            }
            Command::Undo => require(!self.plan(seat).is_empty(), Refusal::NothingToUndo),
            Command::Ready => match player.purse.shortfall() {
                Some((side, missing)) => Err(Refusal::Unbalanced { side, missing }),
                None => Ok(()),
            },
            Command::Quake => {
                require(player.quakes_left > 0, Refusal::NoQuakesLeft)?;
                require(field.leading_walker().is_some(), Refusal::NoGroundAttacker)
            }
        }
    }

    /// Carries out a command that has passed the check.
    fn execute(&mut self, seat: Seat, command: Command) {
        let (rules, settings) = (self.rules, self.setup.settings);
        let (side, price) = self.price(seat, &command).unwrap_or((Side::Defence, 0));
        let super::Camp { player, field, .. } = &mut self.camps[seat.index()];
        player.purse.pay(side, price);
        match command {
            Command::Build { kind, cell } => field.build(kind, cell, price),
            Command::Upgrade { cell } => field.upgrade(cell, None, price),
            Command::Specialise { cell, fork } => field.upgrade(cell, Some(fork), price),
            Command::TakeCard { card } => {
                player.cards = player.cards.with(card);
                field.set_cards(player.cards);
                match card {
                    Card::Loan => player.purse.cash += rules.card(card)[0],
                    Card::Tremor => player.quakes_left += rules.card(card)[0],
                    _ => {}
                }
            }
            Command::Sell { cell } => self.sell(seat, cell),
            Command::Target { cell, targeting } => {
                if let Some(tower) = field.tower_mut(cell) {
                    tower.targeting = targeting;
                }
            }
            Command::Buy { race, count, route } => {
                let (level, interval) = (player.race_level(race), settings.default_interval as u8);
                player.army.add(Row { interval, ..Row::new(race, level, route, count.into()) });
            }
            Command::Remove { row } => {
                let Row { race, level, .. } = player.army.rows[usize::from(row)];
                player.purse.refund(Side::Offence, rules.race(race, level).price);
                player.army.remove_one(row.into());
            }
            Command::UpgradeRace { race } => player.race_levels[race.index()] += 1,
            Command::MoveRow { row, to } => {
                let moved = player.army.rows.remove(row.into());
                player.army.rows.insert(to.into(), moved);
            }
            Command::TimeRow { row, delay, interval } => {
                let row = &mut player.army.rows[usize::from(row)];
                (row.delay, row.interval) = (delay, interval);
            }
            Command::RepeatArmy => {
                let rows: Vec<Row> = player.repeated_rows().collect();
                rows.into_iter().for_each(|row| player.army.add(row));
            }
            Command::Undo => self.undo(seat),
            Command::Ready => {
                player.ready = true;
                if self.phase() == Phase::Battle {
                    self.begin_battle();
                }
            }
            Command::Quake => {
                player.quakes_left -= 1;
                field.quake(settings.quake_capacity);
            }
        }
    }

    fn sell(&mut self, seat: Seat, cell: Cell) {
        let refund = self.field(seat).tower_at(cell).map_or(0, |tower| self.refund(seat, tower));
        let camp = &mut self.camps[seat.index()];
        camp.player.purse.refund(Side::Defence, refund);
        camp.field.demolish(cell);
    }

    /// Replaying all steps but the last needs no inverse for each command.
    fn undo(&mut self, seat: Seat) {
        let mut plan = self.rewind(seat);
        plan.pop();
        plan.iter().for_each(|&command| self.execute(seat, command));
        self.camps[seat.index()].plan = plan;
    }

    /// Puts the seat back to where this round's planning began, and gives the plan it had.
    pub(crate) fn rewind(&mut self, seat: Seat) -> Vec<Command> {
        let camp = &mut self.camps[seat.index()];
        (camp.player, camp.field.towers) = camp.opening.clone();
        camp.field.set_cards(camp.player.cards);
        std::mem::take(&mut camp.plan)
    }
}
