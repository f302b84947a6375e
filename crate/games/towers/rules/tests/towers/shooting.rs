//! What towers do to attackers.

use towers::{Race::*, TowerKind::*, *};

use crate::scene::*;

/// Golems that outlive any one tower.
fn tough_golems(count: u8, interval: u8) -> Vec<Command> {
    let mut plan = vec![Command::UpgradeRace { race: Golem }; 3];
    plan.extend([buy(Golem, count, LEFT), time(0, 0, interval)]);
    plan
}

fn hits(events: &[Event]) -> Vec<(u16, Point, u32)> {
    let hit = |event: &Event| match *event {
        Event::Hit { attacker, at, damage, .. } => Some((attacker, at, damage)),
        _ => None,
    };
    events.iter().filter_map(hit).collect()
}

#[test]
fn a_tower_shoots_only_the_layers_of_its_type() {
    let reach = [(Arrow, true, true), (Cannon, true, false), (Flak, false, true)];
    let more = [(Frost, true, true), (Sniper, true, true), (Tesla, true, false)];
    for (kind, ground, air) in reach.into_iter().chain(more) {
        let shoots = |race| {
            let mut game = battle(&[build(kind, HAIRPIN)], &[buy(race, 1, LEFT)]);
            run_out(&mut game, DEFENDER).iter().any(|(_, event)| is_hit(event))
        };
        assert_eq!((shoots(Orc), shoots(Dragon)), (ground, air), "{kind:?}");
    }
}

#[test]
fn a_tower_opens_fire_at_the_edge_of_its_range_and_never_beyond() {
    let cell = Cell::new(6, 6);
    for kind in [Arrow, Cannon, Frost, Sniper, Tesla] {
        let mut game = battle(&[build(kind, cell)], &tough_golems(1, 1));
        let mut has_fired = false;
        while !game.field(DEFENDER).is_done() {
            let fired = step(&mut game).iter().any(is_shot);
            let near = |golem: &Attacker| golem.at.is_within(tower(kind, 1).range, cell.centre());
            let in_range = attackers(&game).iter().any(near);
            assert!(if has_fired { in_range || !fired } else { in_range == fired }, "{kind:?}");
            has_fired |= fired;
        }
        assert!(has_fired);
    }
}

#[test]
fn each_level_fires_at_the_pace_and_with_the_damage_of_its_table() {
    for level in 1..=LEVELS {
        let mut defence = vec![build(Arrow, HAIRPIN)];
        defence.resize(level.into(), Command::Upgrade { cell: HAIRPIN });
        let mut game = battle(&defence, &tough_golems(1, 1));
        let price: u32 = (1..=level).map(|level| tower(Arrow, level).price).sum();
        assert_eq!(purse(&game, DEFENDER).defence, price);

        let (ticks, events): (Vec<u32>, Vec<Event>) =
            run_out(&mut game, DEFENDER).into_iter().unzip();
        let shots: Vec<u32> =
            (0..ticks.len()).filter(|&i| is_shot(&events[i])).map(|i| ticks[i]).collect();
        assert_eq!(shots[1] - shots[0], tower(Arrow, level).reload);
        assert_eq!(hits(&events)[0].2, tower(Arrow, level).damage);
        let dealt: u32 = hits(&events).iter().map(|(_, _, damage)| damage).sum();
        assert_eq!(game.field(DEFENDER).towers()[0].damage_dealt, dealt);
    }
}

#[test]
fn upgrades_go_to_one_tower_and_stop_at_the_top_level() {
    let (mut game, upgrade) = (duel(rich()), Command::Upgrade { cell: HAIRPIN });
    assert_eq!(game.apply(DEFENDER, upgrade), Err(Refusal::NoTower));
    give(
        &mut game,
        DEFENDER,
        &[build(Cannon, HAIRPIN), build(Cannon, GATEPOST), upgrade, upgrade, upgrade],
    );
    assert_eq!(game.apply(DEFENDER, upgrade), Err(Refusal::TopLevel));
    assert_eq!(game.field(DEFENDER).towers().iter().map(|it| it.level).collect::<Vec<_>>(), [4, 1]);
}

#[test]
fn every_level_is_better_than_the_one_before() {
    for level in 2..=LEVELS {
        for &kind in first_rules().towers() {
            let (old, new) = (tower(kind, level - 1), tower(kind, level));
            assert!(new.damage > old.damage && new.range > old.range && new.reload < old.reload);
            assert!(new.blast >= old.blast && new.slow >= old.slow);
        }
        for &kind in first_rules().races() {
            let (old, new) = (race(kind, level - 1), race(kind, level));
            assert!(new.health * old.price > old.health * new.price && new.speed >= old.speed);
            assert!(new.bounty < new.price);
        }
    }
}

#[test]
fn among_towers_that_shoot_alike_the_stronger_fires_more_slowly() {
    for level in 1..=LEVELS {
        for pair in [[Arrow, Sniper], [Flak, Cannon]] {
            let [weak, strong] = pair.map(|kind| tower(kind, level));
            assert!(weak.damage < strong.damage && weak.reload < strong.reload);
        }
    }
}

#[test]
fn an_attacker_dies_at_zero_health_and_no_shot_is_wasted_on_it() {
    let mut game =
        battle(&[build(Arrow, HAIRPIN), build(Arrow, GATEPOST)], &[buy(Goblin, 1, LEFT)]);
    let events: Vec<Event> =
        run_out(&mut game, DEFENDER).into_iter().map(|(_, event)| event).collect();
    let health = race(Goblin, 1).health;
    assert_eq!(hits(&events).iter().map(|(_, _, damage)| damage).sum::<u32>(), health);
    let shots = events.iter().filter(|event| is_shot(event)).count() as u32;
    assert_eq!(shots, health.div_ceil(tower(Arrow, 1).damage));
    assert!(matches!(events.last(), Some(Event::Killed { race: Goblin, .. })));
}

#[test]
fn a_blast_hurts_its_target_fully_and_others_less_with_distance() {
    let mut game = battle(&[build(Cannon, Cell::new(6, 6))], &tough_golems(12, 2));
    let hits = hits(&run_to(&mut game, is_hit));
    let TowerStats { damage, blast, .. } = *tower(Cannon, 1);
    let (target, impact, full) = hits[0];
    assert_eq!((target, full), (0, damage));
    for other in &attackers(&game)[1..] {
        let distance = other.at.distance_squared(impact).isqrt();
        assert_eq!(
            other.max_health - other.health,
            damage * blast.saturating_sub(distance) / blast
        );
    }
    assert!((3..12).contains(&hits.len()));
}

#[test]
fn a_blast_spares_those_the_tower_could_not_shoot() {
    let offence = [buy(Golem, 20, LEFT), buy(Dragon, 20, LEFT), time(0, 0, 1), time(1, 0, 1)];
    for (kind, layer) in [(Cannon, Layer::Ground), (Flak, Layer::Air)] {
        let mut game = battle(&[build(kind, Cell::new(2, 5))], &offence);
        let mut spared = 0;
        while !game.field(DEFENDER).is_done() {
            for event in step(&mut game) {
                let Event::Blast { at, radius, .. } = event else { continue };
                for other in attackers(&game).iter().filter(|it| it.layer != layer) {
                    assert_eq!(other.health, other.max_health);
                    spared += u32::from(other.at.is_within(radius / 2, at));
                }
            }
        }
        assert!(spared > 0);
    }
}

#[test]
fn frost_slows_for_a_while_and_two_slow_no_more_than_one() {
    let one = [build(Frost, HAIRPIN)];
    for defence in [&one[..], &[one[0], build(Frost, Cell::new(4, 3))]] {
        let mut game = battle(defence, &tough_golems(1, 1));
        let pixels_in_100_ticks = |game: &mut Match| {
            let before = attackers(game)[0].travelled();
            run_ticks(game, 100);
            attackers(game)[0].travelled() - before
        };
        let free = race(Golem, 4).speed * 100 / TICKS_PER_SECOND;
        run_to(&mut game, is_hit);
        let slowed = free * (100 - tower(Frost, 1).slow) / 100;
        assert!(pixels_in_100_ticks(&mut game).abs_diff(slowed) <= 1);
        assert!(attackers(&game)[0].is_slowed());

        while attackers(&game)[0].pixels_left() > 120 {
            step(&mut game);
        }
        assert!(!attackers(&game)[0].is_slowed());
        assert!(pixels_in_100_ticks(&mut game).abs_diff(free) <= 1);
    }
}

#[test]
fn a_tower_picks_its_target_as_it_is_told() {
    let line = [buy(Goblin, 1, LEFT), buy(Orc, 1, LEFT), buy(Golem, 1, LEFT), buy(Bat, 1, LEFT)];
    let cell = Cell::new(3, 1);
    let mut chosen = Vec::new();
    for targeting in Targeting::ALL {
        let mut game = battle(&[], &[&line[..], &[time(1, 4, 4), time(3, 12, 4)]].concat());
        run_ticks(&mut game, 90);
        give(&mut game, DEFENDER, &[build(Sniper, cell), Command::Target { cell, targeting }]);
        step(&mut game);
        let all = attackers(&game);
        let expected = all.iter().min_by_key(|it| match targeting {
            Targeting::First => i64::from(it.pixels_left()),
            Targeting::Last => -i64::from(it.pixels_left()),
            Targeting::Strongest => -i64::from(it.health),
            Targeting::Nearest => i64::from(it.at.distance_squared(Cell::new(3, 1).centre())),
        });
        assert_eq!(game.field(DEFENDER).shots()[0].to, expected.unwrap().at, "{targeting:?}");
        chosen.push(expected.unwrap().race);
    }
    assert_eq!(chosen[..3], [Goblin, Bat, Golem]);
    assert!(![Goblin, Bat].contains(&chosen[3]));
}

#[test]
fn the_barrel_follows_its_target_between_shots() {
    let mut game = battle(&[build(Sniper, HAIRPIN)], &tough_golems(1, 1));
    let mut headings = Vec::new();
    for _ in 0..200 {
        step(&mut game);
        let heading = game.field(DEFENDER).towers()[0].heading();
        assert_eq!(heading, Heading::between(HAIRPIN.centre(), attackers(&game)[0].at));
        headings.push(heading);
    }
    headings.dedup();
    assert!(headings.len() > 5);
}
