//! Checking and applying a player's commands.

use super::{Match, Mode, Phase, Seat, Stamped};
use crate::army::{MAX_ARMY, MAX_DELAY, MAX_INTERVAL, MAX_PURCHASE, Row};
use crate::command::{Command, MAX_BATTLE_COMMANDS, MAX_PLAN_COMMANDS, Refusal};
use crate::geometry::Cell;
use crate::kinds::LEVELS;
use crate::map::Route;
use crate::purse::Side;

fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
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

    /// What a purchase would cost and the side it counts on, whether or not it is allowed.
    pub fn price(&self, seat: Seat, command: &Command) -> Option<(Side, u32)> {
        let (rules, player) = (self.rules, self.player(seat));
        Some(match *command {
            Command::Build { kind, .. } => (Side::Defence, rules.tower(kind, 1).price),
            Command::Upgrade { cell } => {
                let tower = self.field(seat).tower_at(cell).filter(|tower| tower.level < LEVELS)?;
                (Side::Defence, rules.tower(tower.kind, tower.level + 1).price)
            }
            Command::Buy { race, count, .. } => {
                (Side::Offence, rules.race(race, player.race_level(race)).price * u32::from(count))
            }
            Command::UpgradeRace { race } if player.race_level(race) < LEVELS => {
                (Side::Offence, rules.race(race, player.race_level(race) + 1).upgrade_price)
            }
            Command::RepeatArmy => {
                let price = |row: Row| rules.race(row.race, row.level).price * row.count;
                (Side::Offence, player.repeated_rows().map(price).sum())
            }
            _ => return None,
        })
    }

    fn check_moment(&self, seat: Seat, command: &Command) -> Result<(), Refusal> {
        use Command::*;
        let camp = self.camp(seat);
        match self.phase() {
            Phase::Over => Err(Refusal::MatchOver),
            Phase::Battle => {
                let live = matches!(command, Build { .. } | Upgrade { .. } | Target { .. } | Quake);
                require(live, Refusal::OnlyWhilePlanning)?;
                require(!camp.field.is_done(), Refusal::OnlyInBattle)?;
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
        let has_room = |count: u32| {
            let room = MAX_ARMY - player.army.size();
            require(count <= room, Refusal::ArmyFull { room })
        };
        match *command {
            Command::Build { cell, .. } => {
                require(cell.is_on_field(), Refusal::OffField)?;
                require(!self.map().is_fortress(cell), Refusal::OnFortress)?;
                require(!self.map().is_road(cell), Refusal::OnRoad)?;
                require(field.tower_at(cell).is_none(), Refusal::Occupied)
            }
            Command::Upgrade { cell } => require(tower(cell)?.level < LEVELS, Refusal::TopLevel),
            Command::Sell { cell } | Command::Target { cell, .. } => tower(cell).map(|_| ()),
            Command::Buy { count, route, .. } => {
                require((1..=MAX_PURCHASE).contains(&count), Refusal::BadAmount)?;
                require(Route::ALL.contains(&route), Refusal::NoSuchRoute)?;
                has_room(count.into())
            }
            Command::Remove { row } => has_row(row),
            Command::UpgradeRace { race } => {
                require(player.race_level(race) < LEVELS, Refusal::TopLevel)
            }
            Command::MoveRow { row, to } => has_row(row).and(has_row(to)),
            Command::TimeRow { row, delay, interval } => {
                has_row(row)?;
                let in_range = delay <= MAX_DELAY && (1..=MAX_INTERVAL).contains(&interval);
                require(in_range, Refusal::BadTiming)
            }
            Command::RepeatArmy => {
                require(player.last_army.size() > 0, Refusal::NoLastArmy)?;
                has_room(player.last_army.size())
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
        if let Some((side, price)) = self.price(seat, &command) {
            self.camps[seat.index()].player.purse.pay(side, price);
        }
        let super::Camp { player, field, .. } = &mut self.camps[seat.index()];
        match command {
            Command::Build { kind, cell } => field.build(kind, cell),
            Command::Upgrade { cell } => field.upgrade(cell),
            Command::Sell { cell } => self.sell(seat, cell),
            Command::Target { cell, targeting } => {
                if let Some(tower) = field.tower_mut(cell) {
                    tower.targeting = targeting;
                }
            }
            Command::Buy { race, count, route } => {
                let (level, interval) = (player.race_level(race), settings.default_interval as u8);
                player.army.add(Row {
                    race,
                    level,
                    route,
                    count: count.into(),
                    delay: 0,
                    interval,
                });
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
        let refund = self.field(seat).tower_at(cell).map_or(0, |tower| self.refund(tower));
        let camp = &mut self.camps[seat.index()];
        camp.player.purse.refund(Side::Defence, refund);
        camp.field.towers.retain(|tower| tower.cell != cell);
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
        std::mem::take(&mut camp.plan)
    }
}
