//! Players for the first seat, and the loop that plays a mission as the game's screens do.

use towers::*;

const ME: Seat = Seat::First;

pub trait Strategy {
    /// Ready is added if it is missing.
    fn plan(&mut self, game: &mut Match);

    /// Before each tick of the player's field.
    fn react(&mut self, _: &mut Match) {}
}

pub fn play(mission: &Mission, player: &mut dyn Strategy) -> Match {
    let mut game = Match::new(mission.setup.clone()).unwrap();
    let mut opponent = mission.opponent.map(|level| Computer::new(level, mission.setup.seed));
    while game.phase() != Phase::Over {
        let plan = opponent.as_mut().and_then(|it| it.think(&game, Seat::Second, u32::MAX));
        plan.into_iter().flatten().for_each(|step| _ = game.apply(Seat::Second, step));
        player.plan(&mut game);
        if !game.player(ME).ready {
            game.time_up_steps(ME).into_iter().for_each(|step| game.apply(ME, step).unwrap());
        }
        while game.is_running(ME) {
            player.react(&mut game);
            game.tick(ME, &mut Vec::new());
        }
        while game.is_running(Seat::Second) {
            if let Some(command) = opponent.as_ref().and_then(|it| it.react(&game, Seat::Second)) {
                _ = game.apply(Seat::Second, command);
            }
            game.tick(Seat::Second, &mut Vec::new());
        }
        game.settle().unwrap();
    }
    game
}

pub struct Idle;

impl Strategy for Idle {
    fn plan(&mut self, _: &mut Match) {}
}

/// Gives the first seat's commands of a record, passing over any that are refused.
pub struct Recording<'a>(pub &'a Record);

impl Recording<'_> {
    fn turn(&self, game: &Match) -> Turn {
        let round = self.0.rounds.get(game.round() as usize - 1);
        round.map(|round| round.turns[ME.index()].clone()).unwrap_or_default()
    }
}

impl Strategy for Recording<'_> {
    fn plan(&mut self, game: &mut Match) {
        self.turn(game).plan.into_iter().for_each(|step| _ = game.apply(ME, step));
    }

    fn react(&mut self, game: &mut Match) {
        let now = game.field(ME).tick();
        for due in self.turn(game).battle.into_iter().filter(|it| it.tick == now) {
            _ = game.apply(ME, due.command);
        }
    }
}

impl Strategy for Computer {
    fn plan(&mut self, game: &mut Match) {
        self.think(game, ME, u32::MAX).into_iter().flatten().for_each(|it| _ = game.apply(ME, it));
    }

    fn react(&mut self, game: &mut Match) {
        if let Some(command) = Computer::react(self, game, ME) {
            _ = game.apply(ME, command);
        }
    }
}

/// The plain plan, a little of everything: the first card on offer, the races in turn by the first
/// route, the towers in turn where most road is near, and upgrades with what is left. In a duel
/// the army gets half of the cash. A hint narrows it down.
#[derive(Clone, Default)]
pub struct Recipe {
    towers: Vec<TowerKind>,
    fork: Option<Fork>,
    targeting: Option<Targeting>,
    races: Vec<Race>,
    route: Route,
    /// Sends its army with the shortest gap.
    packs: bool,
    /// Raises its races as far as it may before it buys any.
    trains: bool,
    /// Shakes the ground when a walker is at the gate.
    quakes: bool,
    /// Sells all before each wave, and builds only what can shoot at that wave.
    rebuilds: bool,
    /// Until the last round, sends just one attacker down each route that crosses over.
    saves: bool,
}

impl Recipe {
    pub fn parse(hint: &str) -> Self {
        let mut recipe = Self::default();
        for word in hint.split_whitespace() {
            let find = |names: &[&str]| names.iter().position(|it| it.eq_ignore_ascii_case(word));
            match word {
                "train" => recipe.trains = true,
                "quake" => recipe.quakes = true,
                "rebuild" => recipe.rebuilds = true,
                "save" => recipe.saves = true,
                "pack" => recipe.packs = true,
                _ => {
                    let route = find(&["1-1", "1-2", "2-1", "2-2"]).map(|it| Route::ALL[it]);
                    recipe.route = route.unwrap_or(recipe.route);
                    recipe.fork = find(&Fork::NAMES).map(|it| Fork::ALL[it]).or(recipe.fork);
                    let aim = find(&Targeting::NAMES).map(|it| Targeting::ALL[it]);
                    recipe.targeting = aim.or(recipe.targeting);
                    recipe.towers.extend(find(&TowerKind::NAMES).map(|it| TowerKind::ALL[it]));
                    recipe.races.extend(find(&Race::NAMES).map(|it| Race::ALL[it]));
                }
            }
        }
        recipe
    }

    fn buy_army(&self, game: &mut Match) {
        let open = game.open_races(ME).collect::<Vec<_>>();
        let wanted: Vec<_> = self.races.iter().copied().filter(|it| open.contains(it)).collect();
        let races = if wanted.is_empty() { open } else { wanted };
        let cash = |game: &Match| game.player(ME).purse.cash;
        let kept = if game.setup().has_opponent() { cash(game) / 2 } else { 0 };
        if self.saves && game.round() < game.last_round() {
            for route in [Route::new(0, 1), Route::new(1, 0)] {
                _ = game.apply(ME, Command::Buy { race: Race::Goblin, count: 1, route });
            }
            return;
        }
        for &race in races.iter().filter(|_| self.trains) {
            while game.apply(ME, Command::UpgradeRace { race }).is_ok() {}
        }
        let buy = |game: &mut Match, race| {
            cash(game) > kept
                && game.apply(ME, Command::Buy { race, count: 1, route: self.route }).is_ok()
        };
        while races.iter().filter(|&&race| buy(game, race)).count() > 0 {}
        for row in 0..game.player(ME).army.rows().len() as u8 {
            if self.packs {
                game.apply(ME, Command::TimeRow { row, delay: 0, interval: 1 }).unwrap();
            }
        }
    }

    fn build(&self, game: &mut Match) {
        let cells =
            |game: &Match| game.field(ME).towers().iter().map(|it| it.cell).collect::<Vec<_>>();
        let mut kinds =
            if self.towers.is_empty() { TowerKind::ALL.into() } else { self.towers.clone() };
        kinds.retain(|&kind| game.may_build(ME, kind));
        if let Some(wave) = game.wave().filter(|_| self.rebuilds) {
            let layer = game.rules().race(wave.rows()[0].race, 1).layer;
            kinds.retain(|&kind| game.rules().tower(kind, 1).reach.covers(layer));
            cells(game)
                .into_iter()
                .for_each(|cell| game.apply(ME, Command::Sell { cell }).unwrap());
        }
        let mut turn = kinds.iter().cycle().skip(cells(game).len());
        while let Some(&kind) = turn.next()
            && let Some(cell) = site(game, kind)
            && game.apply(ME, Command::Build { kind, cell }).is_ok()
        {}
        for cell in cells(game) {
            if let Some(targeting) = self.targeting {
                _ = game.apply(ME, Command::Target { cell, targeting });
            }
            let chosen = self.fork.map(|fork| Command::Specialise { cell, fork });
            if let Some(upgrade) = chosen.or(game.upgrades(ME, cell).first().copied()) {
                _ = game.apply(ME, upgrade);
            }
        }
    }
}

/// Where most road is near, and of a wave most of its own road.
fn site(game: &Match, kind: TowerKind) -> Option<Cell> {
    let Some(wave) = game.wave() else { return game.best_site(ME, kind) };
    let (map, range) = (game.map(), game.rules().tower(kind, 1).range);
    let near = |cell: &Cell| {
        let roads = wave.rows().iter().flat_map(|row| map.path(row.route).cells());
        roads.filter(|road| road.centre().is_within(range, cell.centre())).count()
    };
    let is_free = |&cell: &Cell| map.is_buildable(cell) && game.field(ME).tower_at(cell).is_none();
    Cell::all().filter(is_free).max_by_key(near)
}

impl Strategy for Recipe {
    fn plan(&mut self, game: &mut Match) {
        if let Some([card, ..]) = game.offer() {
            game.apply(ME, Command::TakeCard { card }).unwrap();
        }
        if game.wave().is_none() {
            self.buy_army(game);
        }
        if game.wave().is_some() || game.setup().has_opponent() {
            self.build(game);
        }
    }

    fn react(&mut self, game: &mut Match) {
        let field = game.field(ME);
        if self.quakes
            && field.cracks().iter().all(|crack| crack.room == 0)
            && field
                .attackers()
                .any(|it| it.layer == Layer::Ground && it.pixels_left() < CELL_PX as u32)
        {
            _ = game.apply(ME, Command::Quake);
        }
    }
}
