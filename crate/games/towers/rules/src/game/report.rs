//! What a round earns, and the account of it.

use serde::{Deserialize, Serialize};

use super::{Match, Mode, Seat};
use crate::cards::Card;

/// One seat's round. Its money adds up:
/// `opening_cash + loan - spent_offence - spent_defence + bounty + gold + plunder = cash`,
/// and `cash + income.total()` opens the next round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The size of the army that this seat sent.
    pub sent: u32,
    /// Attackers that were killed on this seat's field. Those that fell are not among them.
    pub kills: u32,
    /// Attackers that fell into this seat's cracks.
    pub falls: u32,
    /// Attackers that reached this seat's fortress.
    pub leaks: u32,
    pub bounty: u32,
    /// What this seat's attackers picked up on the other field.
    pub gold: u32,
    pub lives: u32,
    /// After the battle's earnings, before the next round's income.
    pub cash: u32,
    /// The match's totals so far.
    pub offence: u32,
    pub defence: u32,
    /// The cash with which the round's planning began.
    pub opening_cash: u32,
    pub spent_offence: u32,
    /// Less refunds, and so below zero after a large sale.
    pub spent_defence: i32,
    /// The card that the seat took in this round.
    pub card: Option<Card>,
    /// From [`Card::Loan`].
    pub loan: u32,
    /// From [`Card::Plunder`].
    pub plunder: u32,
    /// Nothing if the match ended here.
    pub income: Income,
}

/// What is paid between two rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Income {
    /// The setting.
    pub round: u32,
    /// For all the attackers sent so far.
    pub sending: u32,
    /// For the lives lost in the round, up to as many as the player is behind.
    pub relief: u32,
    /// From [`Card::Interest`].
    pub interest: u32,
    /// Held back for [`Card::Loan`], never more than the rest together.
    pub repayment: u32,
}

impl Income {
    pub const fn total(&self) -> u32 {
        self.round + self.sending + self.relief + self.interest - self.repayment
    }
}

impl Match {
    /// The outcome, if any, is known by now.
    pub(super) fn pay_and_report(&mut self, seat: Seat) -> Report {
        let (rules, card) = (self.rules, self.taken_card(seat));
        let (tally, away) = (self.field(seat).tally(), self.field(seat.other()).tally());
        let sending = if self.setup.mode == Mode::Duel { self.army_income(seat) } else { 0 };
        let player = &mut self.camps[seat.index()].player;
        let plunder = away.leaks * rules.card_if_held(player.cards, Card::Plunder)[0];
        let cash = player.purse.cash + away.gold + plunder;
        player.income += sending;
        player.purse.cash = cash;
        let income = if self.outcome.is_none() { self.pay_income(seat) } else { Income::default() };
        let super::Camp { player, opening: (opening, _), .. } = self.camp(seat);
        Report {
            sent: player.army.size(),
            kills: tally.kills,
            falls: tally.falls,
            leaks: tally.leaks,
            bounty: tally.bounty,
            gold: away.gold,
            lives: player.lives,
            cash,
            offence: player.purse.offence,
            defence: player.purse.defence,
            opening_cash: opening.purse.cash,
            spent_offence: player.purse.offence - opening.purse.offence,
            spent_defence: player.purse.defence as i32 - opening.purse.defence as i32,
            card,
            loan: if card == Some(Card::Loan) { rules.card(Card::Loan)[0] } else { 0 },
            plunder,
            income,
        }
    }

    pub(super) fn pay_income(&mut self, seat: Seat) -> Income {
        let (rules, player) = (self.rules, self.player(seat));
        let behind = self.player(seat.other()).lives.saturating_sub(player.lives);
        let [percent, most] = rules.card_if_held(player.cards, Card::Interest);
        let mut income = Income {
            round: self.setup.settings.round_income,
            sending: player.income,
            relief: self.field(seat).tally().leaks.min(behind) * rules.relief(self.table_round()),
            interest: (player.purse.cash.saturating_mul(percent) / 100).min(most),
            repayment: 0,
        };
        income.repayment = rules.card_if_held(player.cards, Card::Loan)[1].min(income.total());
        self.camps[seat.index()].player.purse.cash += income.total();
        income
    }
}
