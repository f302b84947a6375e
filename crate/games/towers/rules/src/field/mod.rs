//! One player's field: the towers, the gold and, in battle, the army that crosses it.

mod attacker;
mod battle;
mod crowd;
mod gold;
mod tower;

pub use attacker::Attacker;
pub use gold::GoldPile;
pub(crate) use gold::lay_gold;
pub use tower::{Shot, Tower};

use crate::army::Army;
use crate::geometry::{Cell, Point};
use crate::kinds::{Layer, Race, TowerKind};
use crate::map::{Map, RoadSet};
use crate::rulebook::Rulebook;
use crate::settings::Settings;
use crowd::Crowd;

/// What a tick gives to animation and sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Shot {
        kind: TowerKind,
        from: Cell,
    },
    /// A shot or its blast hurt the attacker with this [`Attacker::id`].
    Hit {
        kind: TowerKind,
        attacker: u16,
        at: Point,
        damage: u32,
    },
    Blast {
        kind: TowerKind,
        at: Point,
        radius: u32,
    },
    Killed {
        race: Race,
        at: Point,
        bounty: u32,
    },
    Leaked {
        race: Race,
        at: Point,
    },
    GoldTaken {
        cell: Cell,
        value: u32,
    },
    /// Comes on the first tick after the command.
    Quake {
        at: Point,
    },
    Fell {
        race: Race,
        at: Point,
    },
}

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
    pub kills: u32,
    pub leaks: u32,
    pub falls: u32,
    /// Paid to the field's owner.
    pub bounty: u32,
    /// Picked up by the attackers, and due to the player who sent them.
    pub gold: u32,
}

#[derive(Clone, Debug)]
pub struct Field {
    rules: &'static Rulebook,
    map: &'static Map,
    pub(crate) towers: Vec<Tower>,
    gold: Vec<GoldPile>,
    gold_roads: RoadSet,
    cracks: Vec<Crack>,
    shots: Vec<Shot>,
    /// The whole army in order of appearance; an attacker's id is its index.
    army: Vec<Attacker>,
    appeared: usize,
    /// The ids of those on the field, in ascending order.
    present: Vec<u16>,
    crowd: Crowd,
    tick: u32,
    tally: Tally,
}

impl Field {
    pub(crate) fn new(
        rules: &'static Rulebook,
        map: &'static Map,
        mut towers: Vec<Tower>,
        gold: Vec<GoldPile>,
    ) -> Self {
        towers.iter_mut().for_each(Tower::stand_down);
        Self {
            rules,
            map,
            towers,
            gold_roads: gold.iter().fold(0, |set, pile| set | 1 << map.road_number(pile.cell)),
            gold,
            cracks: Vec::new(),
            shots: Vec::new(),
            army: Vec::new(),
            appeared: 0,
            present: Vec::new(),
            crowd: Crowd::new(),
            tick: 0,
            tally: Tally::default(),
        }
    }

    pub fn map(&self) -> &'static Map {
        self.map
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
        (self.present.len() + self.army.len() - self.appeared) as u32
    }

    /// How many ticks this round's battle has run here.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// No attacker is left, or none has been sent.
    pub fn is_done(&self) -> bool {
        self.attackers_left() == 0
    }

    pub(crate) fn tower_mut(&mut self, cell: Cell) -> Option<&mut Tower> {
        self.towers.iter_mut().find(|tower| tower.cell == cell)
    }

    pub(crate) fn build(&mut self, kind: TowerKind, cell: Cell) {
        self.towers.push(Tower::new(self.rules, self.map, kind, cell));
    }

    pub(crate) fn upgrade(&mut self, cell: Cell) {
        let (rules, map) = (self.rules, self.map);
        if let Some(tower) = self.tower_mut(cell) {
            tower.upgrade(rules, map);
        }
    }

    pub(crate) fn start_battle(&mut self, army: &Army, settings: &Settings) {
        let attacker = |(id, (row, due)): (usize, (usize, u32))| {
            Attacker::new(id as u16, &army.rows[row], due, self.rules, self.map)
        };
        self.army = army.schedule(settings).into_iter().enumerate().map(attacker).collect();
        self.present.reserve(self.army.len());
        self.crowd.make_room(self.army.len());
        self.towers.iter_mut().for_each(|tower| tower.round_damage = 0);
    }

    /// The ground attacker with the least way left; on a tie, the one that appeared first.
    pub(crate) fn leading_walker(&self) -> Option<&Attacker> {
        self.attackers().filter(|it| it.layer == Layer::Ground).min_by_key(|it| it.way_left)
    }

    pub(crate) fn quake(&mut self, room: u32) {
        if let Some(leader) = self.leading_walker() {
            let at = leader.path.point_at(leader.travelled() + self.rules.crack_lead);
            self.cracks.push(Crack { at, room, opened: self.tick });
        }
    }
}
