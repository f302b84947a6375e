//! What each race does, and how the fortress answers a leak.

use towers::{Race::*, TowerKind::*, *};

use super::*;

const fn is_heal(event: &Event) -> bool {
    matches!(event, Event::Healed { .. })
}

#[test]
fn goblins_bring_the_most_income_for_their_price() {
    for level in 1..=LEVELS {
        let goblin = rules().race(Goblin, level);
        for other in Race::ALL[1..].iter().map(|&race| rules().race(race, level)) {
            assert!(goblin.income * other.price > other.income * goblin.price);
        }
    }
}

#[test]
fn golems_have_the_most_health_and_dragons_the_most_in_the_air() {
    let health = |race: &Race| rules().race(*race, 1).health;
    let flyers = Race::ALL.into_iter().filter(|&race| rules().race(race, 1).layer == Layer::Air);
    assert_eq!(Race::ALL.into_iter().max_by_key(health), Some(Golem));
    assert_eq!(flyers.clone().max_by_key(health), Some(Dragon));
    assert_eq!(flyers.collect::<Vec<_>>(), [Bat, Dragon]);
}

#[test]
fn bats_and_dragons_pass_over_cannons_but_not_flak() {
    for race in [Bat, Dragon] {
        let is_hurt = |kind| {
            let mut game = late(&[placed(kind, 1, HAIRPIN)], &[], &pack(race, 1));
            events(&mut game).iter().any(is_hit)
        };
        assert_eq!([Cannon, Flak].map(is_hurt), [false, true]);
    }
}

#[test]
fn a_wolf_shrugs_off_a_slow() {
    let mut game = late(&[placed(Frost, 1, HAIRPIN)], &[], &pack(Wolf, 1));
    let tick = run_to(&mut game, is_hit);
    assert!(tick.iter().any(|event| matches!(event, Event::Shrugged { .. })));
    assert!(!attackers(&game)[0].is_slowed());
    assert_eq!(pace(&mut game), rules().race(Wolf, 1).speed);
}

#[test]
fn an_orcs_armour_comes_off_each_hit_but_never_stops_one() {
    let orc = rules().race(Orc, 1);
    let mut game = late(&[placed(Sniper, 1, HAIRPIN)], &[], &pack(Orc, 1));
    assert!(orc.armour > 0);
    assert_eq!(first_hit(&mut game), rules().tower(Sniper, 1).damage - orc.armour);

    let (arrow, wall) = (rules().tower(Arrow, 1), RaceStats { armour: 9999, ..*orc });
    assert_eq!(damage(arrow, &wall, Blow::DIRECT), arrow.damage.div_ceil(5));
}

#[test]
fn armour_shows_when_it_blunts_a_hit() {
    let is_blocked = |race| {
        let offence = [&[Command::UpgradeRace { race }; 3][..], &pack(race, 1)].concat();
        let mut game = late(&[placed(Arrow, 1, HAIRPIN)], &[], &offence);
        run_to(&mut game, is_hit).iter().any(|event| matches!(event, Event::Blocked { .. }))
    };
    assert_eq!([Orc, Goblin].map(is_blocked), [true, false]);
}

#[test]
fn a_shaman_heals_those_near_it_and_two_heal_no_more_than_one() {
    for shamans in [1, 2] {
        let offence = [buy(Orc, 1, LEFT), buy(Shaman, shamans, LEFT), time(1, 0, 1)];
        let mut game = late(&[placed(Sniper, 3, GATEPOST)], &[], &offence);
        run_to(&mut game, is_hit);
        let hurt = attackers(&game)[0].clone();
        run_to(&mut game, is_heal);
        let gift = hurt.max_health * rules().race(Shaman, 1).heal / 100;
        assert_eq!(attackers(&game)[0].health, (hurt.health + gift).min(hurt.max_health));
    }
}

#[test]
fn a_shaman_heals_neither_shamans_nor_those_far_away() {
    let apart = [buy(Orc, 1, LEFT), buy(Shaman, 1, RIGHT)];
    for offence in [pack(Shaman, 2), apart] {
        let mut game = late(&[placed(Arrow, 1, GATEPOST)], &[], &offence);
        let seen: Vec<Event> = (0..150).flat_map(|_| step(&mut game)).collect();
        assert!(seen.iter().any(is_hit) && !seen.iter().any(is_heal));
    }
}

#[test]
fn a_killed_slime_leaves_small_ones_that_each_cost_a_life() {
    // From so far off it has time for two shots at most.
    let mut game = early(&[placed(Sniper, 3, Cell::new(10, 3))], &[], &pack(Slime, 1));
    run_to(&mut game, |event| matches!(event, Event::Split { .. }));
    let (slime, small) = (rules().race(Slime, 1), attackers(&game));
    assert_eq!(small.len() as u32, slime.splits);
    for it in &small {
        assert!(it.small && it.race == Slime && (it.stats.splits, it.stats.bounty) == (0, 0));
        assert_eq!(it.health, slime.health * rules().traits.small_health / 100);
    }
    let report = finish_round(&mut game)[0];
    assert_eq!((report.kills + report.leaks, report.bounty), (1 + slime.splits, slime.bounty));
    assert!(report.leaks > 0 && report.lives == 99 - report.leaks);
}

#[test]
fn a_slime_that_falls_into_a_crack_does_not_split() {
    let mut game = early(&[], &[], &pack(Slime, 1));
    step(&mut game);
    give(&mut game, DEFENDER, &[Command::Quake]);
    let report = finish_round(&mut game)[0];
    assert_eq!((report.falls, report.leaks), (1, 0));
}

#[test]
fn a_sapper_silences_a_tower_for_a_while() {
    let mut game = late(&[placed(Arrow, 1, HAIRPIN)], &[], &pack(Sapper, 1));
    let mut seen = run_to(&mut game, |it| matches!(it, Event::Jammed { tower: HAIRPIN, .. }));
    (1..rules().race(Sapper, 1).jam).for_each(|_| seen.extend(step(&mut game)));
    assert!(!seen.iter().any(is_shot));
    assert_eq!(game.field(DEFENDER).towers()[0].jammed, 0);
    run_to(&mut game, is_shot);
}

#[test]
fn a_sapper_picks_the_highest_tower_in_reach_and_then_has_to_wait() {
    let (left, right) = (Cell::new(1, 0), Cell::new(3, 0));
    for (low, high) in [(left, right), (right, left)] {
        let mut game = late(&[placed(Flak, 1, low), placed(Flak, 2, high)], &[], &pack(Sapper, 1));
        run_ticks(&mut game, 10);
        let is_jammed = |cell| game.field(DEFENDER).tower_at(cell).unwrap().jammed > 0;
        assert_eq!([low, high].map(is_jammed), [false, true]);
    }
}

#[test]
fn a_leak_sends_a_shockwave_through_those_near_that_gate() {
    let Shockwave { radius, percent } = rules().shockwave;
    let far_behind = [buy(Orc, 1, RIGHT), time(1, 150, 1)];
    let mut game = early(&[], &[], &[pack(Orc, 2), far_behind].concat());
    let gate = game.map().plan().gates()[0].centre();
    let tick = run_to(&mut game, |event| matches!(event, Event::Leaked { .. }));
    assert!(tick.contains(&Event::Shockwave { at: gate, radius }));
    let [near, far] = &attackers(&game)[..] else { panic!("two should be left") };
    assert_eq!(near.max_health - near.health, (near.max_health * percent).div_ceil(100));
    assert_eq!(far.health == far.max_health, !far.at.is_within(radius, gate));
}

#[test]
fn the_shockwave_bounds_what_a_packed_army_takes_and_pays_no_bounty() {
    let report = finish_round(&mut early(&[], &[], &pack(Goblin, 12)))[0];
    assert!(report.leaks <= 100_u32.div_ceil(rules().shockwave.percent) + 1, "{report:?}");
    assert_eq!((report.kills, report.bounty), (12 - report.leaks, 0));
    assert_eq!(report.lives, 99 - report.leaks);
}
