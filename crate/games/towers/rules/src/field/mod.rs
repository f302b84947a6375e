//! One player's field: the towers, the gold and, in battle, the army that crosses it.

mod attacker;
mod battle;
mod building;
mod crowd;
mod event;
mod gold;
mod shooting;
mod tower;
mod traits;

pub use attacker::Attacker;
pub use event::Event;
pub use gold::GoldPile;
pub(crate) use gold::lay_gold;
pub use shooting::Shot;
pub use tower::Tower;

use serde::{Deserialize, Serialize};

use crate::army::{Army, Row};
use crate::cards::{Card, Cards};
use crate::geometry::{CELL_PX, Cell, Point};
use crate::kinds::Layer;
use crate::map::{Map, RoadSet};
use crate::rulebook::Rulebook;
use crate::settings::Settings;
use crowd::Crowd;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crack {
    pub at: Point,
    /// How many more can fall in. A full crack stays, harmless, until the round ends.
    pub room: u32,
    /// The field's tick when it opened.
    pub opened: u32,
}

/// What has happened on a field in this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// By towers or by the shockwave.
    pub kills: u32,
    pub leaks: u32,
    pub falls: u32,
    /// Paid to the field's owner.
    pub bounty: u32,
    /// Picked up by the attackers, and due to the player who sent them.
    pub gold: u32,
}

/// What has become of one row of an army. Small slimes count, so the sum can pass the row's count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RowReport {
    pub row: Row,
    pub killed: u32,
    pub fell: u32,
    pub leaked: u32,
}

/// What the sender's cards do for the army as a whole.
#[derive(Clone, Copy, Debug, Default)]
struct Tactics {
    /// Pixels beyond which no tower sees an attacker.
    sight: u32,
    regrowth: u32,
    martyrs: u32,
}

#[derive(Clone, Debug)]
pub struct Field {
    rules: &'static Rulebook,
    map: Map,
    /// The owner's.
    cards: Cards,
    /// The numbers of [`Card::Moat`], or zeros.
    moat: [u32; 2],
    pub(crate) towers: Vec<Tower>,
    gold: Vec<GoldPile>,
    gold_roads: RoadSet,
    cracks: Vec<Crack>,
    shots: Vec<Shot>,
    /// The `sent` attackers in order of appearance, then their offspring. An id is an index here.
    army: Vec<Attacker>,
    sent: usize,
    appeared: usize,
    rows: Vec<RowReport>,
    tactics: Tactics,
    /// The ids of those on the field, in order of appearance.
    present: Vec<u16>,
    /// Within a tick: the ids of the newly killed, and the gates that were entered.
    killed: Vec<u16>,
    breaches: Vec<Point>,
    crowd: Crowd,
    tick: u32,
    tally: Tally,
}

impl Field {
    pub(crate) fn new(
        rules: &'static Rulebook,
        map: &Map,
        mut towers: Vec<Tower>,
        gold: Vec<GoldPile>,
        cards: Cards,
    ) -> Self {
        towers.iter_mut().for_each(Tower::stand_down);
        Self {
            rules,
            map: map.clone(),
            cards,
            moat: rules.card_if_held(cards, Card::Moat),
            towers,
            gold_roads: gold.iter().fold(0, |set, pile| set | 1 << map.road_number(pile.cell)),
            gold,
            cracks: Vec::new(),
            shots: Vec::new(),
            army: Vec::new(),
            sent: 0,
            appeared: 0,
            rows: Vec::new(),
            tactics: Tactics::default(),
            present: Vec::new(),
            killed: Vec::new(),
            breaches: Vec::new(),
            crowd: Crowd::new(),
            tick: 0,
            tally: Tally::default(),
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The cards of the player who defends it.
    pub fn cards(&self) -> Cards {
        self.cards
    }

    /// In the order they were built.
    pub fn towers(&self) -> &[Tower] {
        &self.towers
    }

    pub fn tower_at(&self, cell: Cell) -> Option<&Tower> {
        self.towers.iter().find(|tower| tower.cell == cell)
    }

    /// The piles that nobody has taken yet.
    pub fn gold(&self) -> &[GoldPile] {
        &self.gold
    }

    pub fn cracks(&self) -> &[Crack] {
        &self.cracks
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// Those on the field now, in order of appearance.
    pub fn attackers(&self) -> impl DoubleEndedIterator<Item = &Attacker> + ExactSizeIterator {
        self.present.iter().map(|&id| &self.army[usize::from(id)])
    }

    /// Those on the field and those yet to appear.
    pub fn attackers_left(&self) -> u32 {
        (self.present.len() + self.sent - self.appeared) as u32
    }

    /// How many ticks this round's battle has run here.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The army that attacks it in this round's battle, row by row.
    pub fn rows(&self) -> &[RowReport] {
        &self.rows
    }

    /// No attacker is left, or none has been sent.
    pub fn is_done(&self) -> bool {
        self.attackers_left() == 0
    }

    /// Lines up an army as it marches in `round`, for a sender with these cards.
    pub(crate) fn start_battle(
        &mut self,
        army: &Army,
        settings: &Settings,
        round: u32,
        cards: Cards,
    ) {
        let rules = self.rules;
        let number = |card| rules.card_if_held(cards, card)[0];
        let attacker = |(id, (index, due)): (usize, (usize, u32))| {
            let (row, is_champion) = (&army.rows[index], id == 0 && cards.has(Card::Champion));
            let (mut stats, path) =
                (rules.recruit_row(row, round, cards), self.map.path(row.route));
            if is_champion {
                stats.health *= number(Card::Champion);
            }
            let mut attacker = Attacker::new(id as u16, row, stats, path);
            (attacker.row, attacker.due) = (index, due);
            attacker.crowned |= is_champion;
            attacker.shield = cards.has(Card::Shields);
            attacker.frenzy = number(Card::Frenzy);
            if stats.layer == Layer::Ground {
                attacker.skip(number(Card::Tunnels) * CELL_PX as u32, path);
            }
            attacker
        };
        self.army = army.schedule(settings).into_iter().enumerate().map(attacker).collect();
        self.sent = self.army.len();
        let unfought = |&row| RowReport { row, killed: 0, fell: 0, leaked: 0 };
        self.rows = army.rows.iter().map(unfought).collect();
        self.tactics = Tactics {
            sight: if cards.has(Card::Smoke) {
                number(Card::Smoke) * CELL_PX as u32
            } else {
                u32::MAX
            },
            regrowth: number(Card::Regrowth),
            martyrs: number(Card::Martyrs),
        };
        for pile in &mut self.gold {
            pile.value += pile.value * number(Card::Prospectors) / 100;
        }
        self.present.reserve(self.sent);
        self.crowd.make_room(self.sent);
        self.towers.iter_mut().for_each(|tower| tower.round_damage = 0);
    }

    /// All who were sent or have split off, wherever they are or ended.
    pub(crate) fn army(&self) -> &[Attacker] {
        &self.army
    }

    /// A copy without those who have yet to appear, whom the defender has not seen.
    pub(crate) fn as_seen(&self) -> Self {
        Self { sent: self.appeared, ..self.clone() }
    }

    /// The ground attacker with the least way left; on a tie, the one that appeared first.
    pub(crate) fn leading_walker(&self) -> Option<&Attacker> {
        self.attackers().filter(|it| it.layer == Layer::Ground).min_by_key(|it| it.way_left)
    }

    pub(crate) fn quake(&mut self, room: u32) {
        if let Some(leader) = self.leading_walker() {
            let path = self.map.path(leader.route);
            let at = path.point_at(leader.travelled() + self.rules.crack_lead);
            self.cracks.push(Crack { at, room, opened: self.tick });
        }
    }
}
