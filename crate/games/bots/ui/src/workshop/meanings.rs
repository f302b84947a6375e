//! The values that the editor can set, and what each means for each bot.

use bots::{Ammo, BLOCK, Command, Draft, Kind, Placement, Problem, TICKS_PER_SECOND};
use kit::{Text, fill};

use crate::words::commands::*;
use crate::{records, wording};

/// One value of one command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Setting {
    command: Command,
    value: usize,
}

impl Setting {
    pub const ALL: [Setting; 6] = [
        Setting { command: Command::Clever, value: 0 },
        Setting { command: Command::Speed, value: 0 },
        Setting { command: Command::Armour, value: 0 },
        Setting { command: Command::Path, value: 0 },
        Setting { command: Command::Path, value: 1 },
        Setting { command: Command::Fire, value: 0 },
    ];

    pub fn read(self, bot: &Placement) -> u8 {
        bot.values(self.command)[self.value]
    }

    pub fn write(self, draft: &mut Draft, bot: usize, value: u8) -> Result<(), Problem> {
        let mut values = draft.level().bots[bot].values(self.command).to_vec();
        values[self.value] = value;
        draft.set(bot, self.command, &values)
    }

    pub fn label(self, kind: Kind) -> Text {
        match (self.command, kind, self.value) {
            (Command::Path, Kind::Gun, 0) => LABEL_BULLET,
            (Command::Path, Kind::Gun, _) => LABEL_REACH,
            (Command::Path, _, 0) => LABEL_FROM,
            (Command::Path, _, _) => LABEL_TO,
            (command, ..) => command.name().into(),
        }
    }

    /// What the value now set makes this bot do.
    pub fn meaning(self, bot: &Placement) -> Text {
        let [first, second] = bot.path;
        let blocks_a_second = tenths(u32::from(bot.speed) * TICKS_PER_SECOND * 10 / BLOCK as u32);
        let sight = tenths(u32::from(bot.clever) * 5);
        match (self.command, bot.kind) {
            (command, kind) if !kind.obeys(command) => fill!(IGNORED, command.name()),
            (Command::Clever, Kind::Cleaner) if bot.clever == 0 => NEVER_TURNS,
            (Command::Clever, Kind::Cleaner) => fill!(TURNS, bot.clever),
            (Command::Clever, Kind::Chaser) => fill!(CHASES, sight),
            (Command::Clever, _) => fill!(OPENS, sight),
            (Command::Speed, Kind::Gun) if bot.speed == 0 => DUD,
            (Command::Speed, Kind::Gun) => fill!(BULLET_SPEED, bot.speed, blocks_a_second),
            (Command::Speed, _) if bot.speed == 0 => STANDS,
            (Command::Speed, _) => fill!(SPEED, bot.speed, blocks_a_second),
            (Command::Armour, _) => {
                fill!(ARMOUR, bot.armour, bot.armour.div_ceil(2), bot.armour.div_ceil(3))
            }
            (Command::Path, Kind::Gun) if self.value == 1 => fill!(REACH, second),
            (Command::Path, Kind::Gun) => match bot.ammo() {
                Some(Ammo::FreezeRay) | None => FREEZES,
                Some(ammo) => fill!(BULLET, wording::ammo_name(ammo), ammo.hits()),
            },
            (Command::Path, Kind::Chaser) => fill!(WAITS, first, second),
            (Command::Path, _) => fill!(PATROLS, first, second),
            (Command::Fire, _) => fill!(FIRE, bot.fire, records::time(bot.fire.into())),
        }
    }
}

fn tenths(number: u32) -> Text {
    match number % 10 {
        0 => (number / 10).into(),
        tenth => fill!(kit::words::common::DECIMAL, number / 10, tenth),
    }
}
