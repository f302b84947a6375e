//! The two specialities at each tower's top level.

use towers::{Fork::*, Race::*, TowerKind::*, *};

use super::*;

fn stats(fork: Fork) -> &'static TowerStats {
    rules().fork(fork).unwrap()
}

fn against(fork: Fork, offence: &[Command]) -> Match {
    late(&[forked(fork, HAIRPIN)], &[], offence)
}

/// A tower that is built into the thick of an army, so that it has a choice of targets.
fn ambush(fork: Fork, offence: &[Command]) -> Match {
    let mut game = late(&[], &[], offence);
    run_ticks(&mut game, 60);
    let upgrade = Command::Upgrade { cell: GATEPOST };
    let specialise = Command::Specialise { cell: GATEPOST, fork };
    give(&mut game, DEFENDER, &[build(fork.kind(), GATEPOST), upgrade, upgrade, specialise]);
    game
}

#[test]
fn the_top_level_is_a_choice_between_the_towers_own_two_forks() {
    for fork in forks() {
        let (cell, kind) = (HAIRPIN, fork.kind());
        let mut game = staged(LATE, &[placed(kind, 2, cell)], &[]);
        let specialise = |fork| Command::Specialise { cell, fork };
        assert_eq!(game.apply(DEFENDER, specialise(fork)), Err(Refusal::NotInRules));
        give(&mut game, DEFENDER, &[Command::Upgrade { cell }]);

        assert_eq!(game.upgrades(DEFENDER, cell), kind.forks().map(specialise));
        assert_eq!(game.apply(DEFENDER, Command::Upgrade { cell }), Err(Refusal::ChooseFork));
        let foreign = Fork::ALL[(fork.index() + 2) % Fork::COUNT];
        assert_eq!(game.apply(DEFENDER, specialise(foreign)), Err(Refusal::NotInRules));

        give(&mut game, DEFENDER, &[specialise(fork)]);
        let tower = &game.field(DEFENDER).towers()[0];
        assert_eq!((tower.level, tower.fork, tower.stats), (LEVELS, Some(fork), *stats(fork)));
        assert_eq!(
            purse(&game, DEFENDER).defence,
            rules().tower(kind, 3).price + stats(fork).price
        );
        assert_eq!(game.apply(DEFENDER, specialise(fork)), Err(Refusal::TopLevel));
    }
}

#[test]
fn volley_fires_at_several_attackers_at_once() {
    let Power::Volley { targets } = stats(Volley).power else { panic!() };
    let mut game = ambush(Volley, &pack(Golem, targets as u8 + 2));
    step(&mut game);
    let mut aims: Vec<Point> = game.field(DEFENDER).shots().iter().map(|it| it.to).collect();
    aims.dedup();
    assert!(targets > 1 && aims.len() as u32 == targets);

    let mut game = ambush(Volley, &pack(Golem, 1));
    step(&mut game);
    assert_eq!(game.field(DEFENDER).shots().len(), 1);
}

#[test]
fn ballista_ignores_armour() {
    assert_eq!(first_hit(&mut against(Ballista, &pack(Orc, 1))), stats(Ballista).damage);
    assert!(first_hit(&mut against(Volley, &pack(Orc, 1))) < stats(Volley).damage);
}

#[test]
fn mortar_reaches_further_and_blasts_wider_than_firepot_but_fires_less_often() {
    let (mortar, firepot) = (stats(Mortar), stats(Firepot));
    assert!(mortar.blast > firepot.blast && mortar.reload > firepot.reload);
    let opening_fire = |fork| {
        let mut game = late(&[forked(fork, Cell::new(6, 5))], &[], &pack(Golem, 1));
        run_to(&mut game, is_shot);
        game.field(DEFENDER).tick()
    };
    assert!(opening_fire(Mortar) < opening_fire(Firepot));
}

#[test]
fn firepot_burns_and_the_burning_are_not_healed() {
    let Power::Burn { damage: burn, .. } = stats(Firepot).power else { panic!() };
    let mut game = against(Firepot, &[buy(Golem, 1, LEFT), buy(Shaman, 1, LEFT), time(1, 3, 1)]);
    run_to(&mut game, is_hit);
    let (before, mut seen) = (attackers(&game)[0].clone(), Vec::new());
    assert!(before.is_burning());
    (0..TICKS_PER_SECOND).for_each(|_| seen.extend(step(&mut game)));
    let [golem, shaman] = &attackers(&game)[..] else { panic!("both should live") };
    assert!(shaman.at.is_within(rules().traits.heal_radius, golem.at));
    let shot: u32 = hits(&seen).iter().filter(|hit| hit.0 == 0).map(|hit| hit.1).sum();
    assert_eq!(golem.health, before.health - shot - burn);
}

#[test]
fn barrage_shoots_the_ground_too() {
    let is_hurt = |fork, race| events(&mut against(fork, &pack(race, 1))).iter().any(is_hit);
    assert!(is_hurt(Barrage, Orc) && is_hurt(Barrage, Bat) && !is_hurt(Net, Orc));
}

#[test]
fn net_brings_a_flyer_within_reach_of_ground_towers_for_a_while() {
    let towers = [forked(Net, HAIRPIN), placed(Cannon, 1, Cell::new(4, 3))];
    let mut game = late(&towers, &[], &pack(Dragon, 1));
    run_to(&mut game, |event| matches!(event, Event::Netted { .. }));
    assert_eq!(game.field(DEFENDER).towers()[1].damage_dealt, 0);
    run_to(&mut game, |event| matches!(event, Event::Hit { kind: Cannon, .. }));
    while attackers(&game)[0].is_netted() {
        assert_eq!(attackers(&game)[0].layer, Layer::Ground);
        step(&mut game);
    }
    assert_eq!(attackers(&game)[0].layer, Layer::Air);
}

#[test]
fn flak_keeps_shooting_a_netted_flyer() {
    let mut game = late(&[forked(Net, HAIRPIN)], &[], &pack(Dragon, 1));
    run_to(&mut game, |event| matches!(event, Event::Netted { .. }));
    run_to(&mut game, is_shot);
    assert_eq!(attackers(&game)[0].layer, Layer::Ground);
}

#[test]
fn blizzard_chills_all_in_range_and_no_others_without_a_shot() {
    let mut game =
        ambush(Blizzard, &[pack(Golem, 6), [buy(Golem, 1, RIGHT), time(1, 0, 1)]].concat());
    step(&mut game);
    let slowed: Vec<bool> = attackers(&game).iter().map(Attacker::is_slowed).collect();
    assert_eq!(slowed, [true, true, true, true, true, true, false]);
    assert!(game.field(DEFENDER).shots().is_empty());
}

#[test]
fn shatter_makes_the_chilled_take_more_from_every_tower() {
    let Power::Shatter { percent } = stats(Shatter).power else { panic!() };
    let sniper = rules().tower(Sniper, 1).damage;
    for (race, expected) in [(Golem, sniper + sniper * percent / 100), (Wolf, sniper)] {
        let mut game = against(Shatter, &pack(race, 1));
        run_to(&mut game, is_hit);
        give(&mut game, DEFENDER, &[build(Sniper, GATEPOST)]);
        let tick = run_to(&mut game, |event| matches!(event, Event::Hit { kind: Sniper, .. }));
        assert_eq!(hits(&tick), [(0, expected)]);
    }
}

#[test]
fn hunter_picks_out_healers_and_sappers_and_hits_them_harder() {
    let Power::Hunt { percent } = stats(Hunter).power else { panic!() };
    for race in [Shaman, Sapper] {
        let offence = [buy(Golem, 1, RIGHT), buy(race, 1, RIGHT), time(1, 10, 1)];
        let shot = |fork| {
            let mut game = late(&[], &[], &offence);
            run_ticks(&mut game, 40);
            let (cell, upgrade) = (Cell::new(7, 0), Command::Upgrade { cell: Cell::new(7, 0) });
            let tower = [build(Sniper, cell), upgrade, upgrade, Command::Specialise { cell, fork }];
            give(&mut game, DEFENDER, &tower);
            hits(&run_to(&mut game, is_hit))[0]
        };
        let (plain, health) =
            (stats(Hunter).damage, rules().recruit(race, 1, LATE + 1, Cards::NONE).health);
        assert_eq!(shot(Hunter), (1, (plain + plain * percent / 100).min(health)));
        assert_eq!(shot(Slayer).0, 0);
    }
}

#[test]
fn slayer_takes_a_share_of_its_targets_full_health() {
    let Power::Slay { percent } = stats(Slayer).power else { panic!() };
    let mut game = against(Slayer, &pack(Golem, 1));
    let share = game.recruit(ATTACKER, Golem, 1).health * percent / 100;
    assert!(share > 0);
    assert_eq!([(); 2].map(|()| first_hit(&mut game)), [stats(Slayer).damage + share; 2]);
}

#[test]
fn storm_jumps_from_one_attacker_to_the_next_and_weakens() {
    let Power::Chain { jumps, percent, .. } = stats(Storm).power else { panic!() };
    let tick = run_to(&mut ambush(Storm, &pack(Golem, jumps as u8 + 3)), is_hit);
    let weakening = std::iter::successors(Some(stats(Storm).damage), |it| Some(it * percent / 100));
    assert_eq!(hits(&tick), (0..=jumps as u16).zip(weakening).collect::<Vec<_>>());
    assert_eq!(tick.iter().filter(|it| matches!(it, Event::Arc { .. })).count() as u32, jumps);
}

#[test]
fn beam_grows_on_one_target_and_starts_again_on_the_next() {
    let Power::Ramp { percent, most } = stats(Beam).power else { panic!() };
    let all = hits(&events(&mut against(Beam, &[buy(Golem, 2, LEFT), time(0, 0, 30)])));
    let plain = stats(Beam).damage;
    for golem in [0, 1] {
        let on_it = all.iter().filter(|hit| hit.0 == golem).map(|hit| hit.1);
        let expected = (0..4).map(|streak| plain + plain * percent * most.min(streak) / 100);
        assert!(on_it.take(4).eq(expected), "{all:?}");
    }
    assert!(all.iter().all(|hit| hit.1 <= plain + plain * percent * most / 100));
}
