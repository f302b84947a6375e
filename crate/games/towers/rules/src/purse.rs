//! A player's money and the spend balance between offence and defence.

use crate::command::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Offence,
    Defence,
}

impl Side {
    pub const fn other(self) -> Self {
        match self {
            Self::Offence => Self::Defence,
            Self::Defence => Self::Offence,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purse {
    pub cash: u32,
    /// Spent on attackers and race upgrades in the whole match.
    pub offence: u32,
    /// Spent on towers in the whole match, less refunds.
    pub defence: u32,
    /// The largest percentage of all spending that one side may have.
    balance: u32,
}

impl Purse {
    pub(crate) const fn new(cash: u32, balance: u32) -> Self {
        Self { cash, offence: 0, defence: 0, balance }
    }

    pub const fn spent(&self, side: Side) -> u32 {
        match side {
            Side::Offence => self.offence,
            Side::Defence => self.defence,
        }
    }

    /// The most that can go to a side while planning, when cash may yet go to the other.
    pub fn planning_allowance(&self, side: Side) -> u32 {
        let wealth = u64::from(self.offence + self.defence + self.cash);
        let cap = (wealth * u64::from(self.balance) / 100) as u32;
        cap.saturating_sub(self.spent(side)).min(self.cash)
    }

    /// The most that can go to towers in battle, when the balance must hold exactly.
    pub fn battle_allowance(&self) -> u32 {
        self.cap(Side::Defence).saturating_sub(self.defence.into()).min(self.cash.into()) as u32
    }

    /// How much less a side would need to have spent for the balance to hold exactly.
    pub fn excess(&self, side: Side) -> u32 {
        u64::from(self.spent(side)).saturating_sub(self.cap(side)) as u32
    }

    /// The side that needs more before the balance holds exactly, and how much.
    pub fn shortfall(&self) -> Option<(Side, u32)> {
        let heavy = if self.offence > self.defence { Side::Offence } else { Side::Defence };
        let least_total = (u64::from(self.spent(heavy)) * 100).div_ceil(self.balance.into()) as u32;
        let missing = least_total.saturating_sub(self.offence + self.defence);
        (missing > 0).then_some((heavy.other(), missing))
    }

    pub(crate) fn check(&self, side: Side, price: u32, allowed: u32) -> Result<(), Refusal> {
        if price > self.cash {
            Err(Refusal::NotEnoughMoney { price, cash: self.cash })
        } else if price > allowed {
            Err(Refusal::OverBalance { side, price, allowed })
        } else {
            Ok(())
        }
    }

    pub(crate) fn pay(&mut self, side: Side, price: u32) {
        self.cash -= price;
        *self.total(side) += price;
    }

    pub(crate) fn refund(&mut self, side: Side, amount: u32) {
        self.cash += amount;
        *self.total(side) -= amount;
    }

    /// The most that a side may have, given what the other has.
    fn cap(&self, side: Side) -> u64 {
        (u64::from(self.spent(side.other())) * u64::from(self.balance))
            .checked_div(u64::from(100 - self.balance))
            .unwrap_or(u64::MAX)
    }

    fn total(&mut self, side: Side) -> &mut u32 {
        match side {
            Side::Offence => &mut self.offence,
            Side::Defence => &mut self.defence,
        }
    }
}
