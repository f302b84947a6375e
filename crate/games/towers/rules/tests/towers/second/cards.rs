//! How cards are offered and taken, and what each does.

use towers::{Card::*, Race::*, TowerKind::*, *};

use super::*;

fn number(card: Card) -> u32 {
    rules().card(card)[0]
}

/// The offers of a match in which nobody does anything, with their rounds.
fn offers(seed: u64) -> Vec<(u32, [Card; 3])> {
    let (mut game, mut offers) = (Match::new(setup(rich(), Mode::Duel, seed)).unwrap(), Vec::new());
    while game.phase() != Phase::Over {
        offers.extend(game.offer().map(|offer| (game.round(), offer)));
        play_round(&mut game, &[], &[]);
    }
    offers
}

/// A rich duel, in a round that offers the card.
fn offering(card: Card) -> Match {
    let seed = (0..).find(|&seed| offers(seed)[0].1.contains(&card)).unwrap();
    let settings = Settings { round_income: 200, ..rich() };
    let mut game = Match::new(setup(settings, Mode::Duel, seed)).unwrap();
    pass_to(&mut game, offers(seed)[0].0);
    game
}

const fn take(card: Card) -> Command {
    Command::TakeCard { card }
}

#[test]
fn offers_come_at_even_intervals_follow_from_the_seed_and_never_repeat_a_card() {
    let all = offers(1);
    assert!(rules().deck().count() >= 18 && all.len() >= 4 && all[0].0 > 1);
    assert!(all.windows(2).all(|pair| pair[1].0 - pair[0].0 == all[1].0 - all[0].0));
    let seen = all.iter().flat_map(|it| it.1).fold(Cards::NONE, Cards::with);
    assert_eq!(seen.iter().count(), 3 * all.len());
    assert!(all == offers(1) && all != offers(2));

    let openers = (0..100).flat_map(|seed| offers(seed)[0].1).fold(Cards::NONE, Cards::with);
    assert_eq!(openers, rules().deck().fold(Cards::NONE, Cards::with));
}

#[test]
fn a_player_takes_one_of_the_three_or_passes() {
    assert_eq!(duel(rich()).apply(DEFENDER, take(Moat)), Err(Refusal::NotOffered));
    let mut game = offering(Moat);
    let offer = game.offer().unwrap();
    let absent = rules().deck().find(|card| !offer.contains(card)).unwrap();
    assert_eq!(game.apply(DEFENDER, take(absent)), Err(Refusal::NotOffered));
    give(&mut game, DEFENDER, &[take(Moat)]);
    for card in offer {
        assert_eq!(game.apply(DEFENDER, take(card)), Err(Refusal::CardTaken));
        assert_eq!(game.check(ATTACKER, &take(card)), Ok(()));
    }
    assert_eq!(play_round(&mut game, &[], &[]).map(|report| report.card), [Some(Moat), None]);
    assert_eq!(game.apply(ATTACKER, take(Moat)), Err(Refusal::NotOffered));
    assert!(game.player(DEFENDER).cards.has(Moat) && game.taken_card(DEFENDER).is_none());
}

#[test]
fn a_card_is_secret_until_both_are_ready() {
    let mut game = offering(IceArrows);
    give(&mut game, DEFENDER, &[build(Arrow, HAIRPIN), take(IceArrows), Command::Ready]);
    assert_eq!(game.known_cards(DEFENDER), Cards::NONE);
    give(&mut game, ATTACKER, &[Command::Ready]);
    assert!(game.known_cards(DEFENDER).has(IceArrows));
}

#[test]
fn undo_puts_back_any_card_with_all_that_it_did() {
    for card in rules().deck() {
        let mut game = offering(card);
        let towers = [(Arrow, HAIRPIN), (Arrow, Cell::new(4, 3)), (Cannon, GATEPOST)];
        give(&mut game, DEFENDER, &towers.map(|(kind, cell)| build(kind, cell)));
        let state = |game: &Match| (game.hash(), game.field(DEFENDER).towers().to_vec());
        let before = state(&game);
        give(&mut game, DEFENDER, &[take(card)]);
        assert_ne!(state(&game), before);
        give(&mut game, DEFENDER, &[Command::Undo]);
        assert_eq!(state(&game), before, "{card:?}");
    }
}

#[test]
fn frenzy_speeds_up_the_badly_hurt() {
    let mut game = early(&[placed(Arrow, 2, HAIRPIN)], &[Frenzy], &pack(Golem, 1));
    let speed = rules().race(Golem, 1).speed;
    step(&mut game);
    assert_eq!(pace(&mut game), speed);
    while !attackers(&game)[0].is_frenzied() {
        step(&mut game);
    }
    assert!(attackers(&game)[0].health * 2 < attackers(&game)[0].max_health);
    assert!(pace(&mut game).abs_diff(speed + speed * number(Frenzy) / 100) <= 1);
}

#[test]
fn shields_take_the_first_hit_and_only_that() {
    let mut game = late(&[placed(Sniper, 1, HAIRPIN)], &[Shields], &pack(Golem, 1));
    let tick = run_to(&mut game, |event| matches!(event, Event::Blocked { .. }));
    let golem = &attackers(&game)[0];
    assert!(hits(&tick).is_empty() && golem.health == golem.max_health && !golem.has_shield());
    assert_eq!(first_hit(&mut game), rules().tower(Sniper, 1).damage);
}

#[test]
fn horde_makes_room_in_the_round_in_which_it_is_taken() {
    let settings = Settings { spend_balance: 100, ..Settings::default() };
    let mut game = Match::new(Setup { settings, ..offering(Horde).record().setup }).unwrap();
    pass_to(&mut game, offering(Horde).round());
    let room = game.army_room(ATTACKER);
    give(&mut game, ATTACKER, &[take(Horde), buy(Goblin, (room + number(Horde)) as u8, LEFT)]);
    assert_eq!((game.army_room(ATTACKER), game.army_room(DEFENDER)), (0, room));
}

#[test]
fn champion_crowns_the_first_attacker_alone() {
    let mut game = early(&[], &[Champion], &pack(Orc, 2));
    run_ticks(&mut game, 10);
    let health = rules().race(Orc, 1).health;
    let seen: Vec<_> = attackers(&game).iter().map(|it| (it.crowned, it.health)).collect();
    assert_eq!(seen, [(true, health * number(Champion)), (false, health)]);
}

#[test]
fn gliders_lift_goblins_over_cannons() {
    let is_hurt = |race| {
        let mut game = late(&[placed(Cannon, 1, HAIRPIN)], &[Gliders], &pack(race, 1));
        events(&mut game).iter().any(is_hit)
    };
    assert_eq!([Goblin, Orc].map(is_hurt), [false, true]);
}

#[test]
fn martyrs_heal_those_near_them_as_they_die() {
    let golem_after_a_death = |cards: &[Card]| {
        let offence = [buy(Golem, 1, LEFT), buy(Goblin, 1, LEFT), time(1, 8, 1)];
        let mut game = early(&[placed(Sniper, 1, GATEPOST)], cards, &offence);
        run_ticks(&mut game, 35);
        let (cell, targeting) = (Cell::new(3, 0), Targeting::Last);
        give(&mut game, DEFENDER, &[build(Sniper, cell), Command::Target { cell, targeting }]);
        run_to(&mut game, |event| matches!(event, Event::Killed { race: Goblin, .. }));
        attackers(&game)[0].clone()
    };
    let (plain, healed) = (golem_after_a_death(&[]), golem_after_a_death(&[Martyrs]));
    let gift = plain.max_health * number(Martyrs) / 100;
    assert!(plain.health < healed.health);
    assert_eq!(healed.health, (plain.health + gift).min(plain.max_health));
}

#[test]
fn tunnels_bring_walkers_up_down_the_road() {
    for (race, cells) in [(Orc, number(Tunnels)), (Dragon, 0)] {
        let mut game = early(&[], &[Tunnels], &pack(race, 1));
        step(&mut game);
        assert_eq!(attackers(&game)[0].travelled() / CELL_PX as u32, cells);
    }
}

#[test]
fn tunnellers_bring_the_gold_that_they_pass_under() {
    let game = early(&[], &[], &[]);
    let has_gold = |cell| game.field(DEFENDER).gold().iter().any(|pile| pile.cell == cell);
    let skips_gold = |route: &Route| {
        game.map().path(*route).cells().take(number(Tunnels) as usize).any(has_gold)
    };
    let route = Route::ALL.into_iter().find(skips_gold).unwrap();
    let gold = |cards| finish_round(&mut early(&[], cards, &[buy(Orc, 1, route)]))[1].gold;
    assert_eq!(gold(&[Tunnels]), gold(&[]));
}

#[test]
fn plunder_pays_for_each_attacker_that_gets_in() {
    let [defender, attacker] = finish_round(&mut early(&[], &[Plunder], &pack(Wolf, 2)));
    assert_eq!((defender.plunder, attacker.plunder), (0, 2 * number(Plunder)));
    assert_eq!(attacker.cash, 50_000 - attacker.offence + attacker.gold + attacker.plunder);
}

#[test]
fn smoke_hides_attackers_from_distant_towers() {
    let (cell, sight) = (Cell::new(6, 5), number(Smoke) * CELL_PX as u32);
    for (cards, is_near) in [(&[][..], false), (&[Smoke], true)] {
        let mut game = late(&[placed(Sniper, 1, cell)], cards, &pack(Golem, 1));
        run_to(&mut game, is_shot);
        assert_eq!(attackers(&game)[0].at.is_within(sight, cell.centre()), is_near);
    }
}

#[test]
fn regrowth_heals_those_who_are_left_alone() {
    let mut game = late(&[placed(Arrow, 3, GATEPOST)], &[Regrowth], &pack(Golem, 1));
    run_to(&mut game, |event| matches!(event, Event::Healed { .. }));
    let since_hit = game.field(DEFENDER).tick() - attackers(&game)[0].last_hit.unwrap();
    assert!(since_hit >= TICKS_PER_SECOND);
    while attackers(&game)[0].pixels_left() > 5 {
        step(&mut game);
    }
    assert_eq!(attackers(&game)[0].health, attackers(&game)[0].max_health);
}

#[test]
fn prospectors_get_more_from_each_pile() {
    let piles = |cards| {
        let game = early(&[], cards, &pack(Wolf, 1));
        game.field(DEFENDER).gold().iter().map(|pile| pile.value).collect::<Vec<_>>()
    };
    let richer = piles(&[]).into_iter().map(|value| value + value * number(Prospectors) / 100);
    assert_eq!(piles(&[Prospectors]), richer.collect::<Vec<_>>());
    let gold = |cards| finish_round(&mut early(&[], cards, &pack(Wolf, 1)))[1].gold;
    assert!(gold(&[Prospectors]) > gold(&[]));
}

#[test]
fn tremor_adds_earthquakes() {
    let mut game = offering(Tremor);
    play_round(&mut game, &[take(Tremor)], &[]);
    let [taker, other] = Seat::ALL.map(|seat| game.player(seat).quakes_left);
    assert!(taker > other && taker == other + number(Tremor));
}

#[test]
fn moat_slows_walkers_before_the_gate_but_not_flyers_or_wolves() {
    let [cells, slow] = rules().card(Moat);
    for (race, slow) in [(Orc, slow), (Dragon, 0), (Wolf, 0)] {
        let (mut game, speed) = (early(&[], &[Moat], &pack(race, 1)), rules().race(race, 1).speed);
        step(&mut game);
        assert_eq!(pace(&mut game), speed);
        while attackers(&game)[0].pixels_left() > cells * CELL_PX as u32 {
            step(&mut game);
        }
        assert!(pace(&mut game).abs_diff(speed * (100 - slow) / 100) <= 1, "{race:?}");
    }
}

#[test]
fn salvage_returns_all_that_a_tower_cost() {
    let mut game = staged(0, &[], &[Salvage]);
    let cell = HAIRPIN;
    give(
        &mut game,
        DEFENDER,
        &[build(Tesla, cell), Command::Upgrade { cell }, Command::Sell { cell }],
    );
    assert_eq!((purse(&game, DEFENDER).cash, purse(&game, DEFENDER).defence), (50_000, 0));
}

#[test]
fn outposts_reach_further_until_they_get_a_neighbour() {
    let mut game = staged(0, &[placed(Sniper, 1, HAIRPIN)], &[Outposts]);
    let range = |game: &Match| game.field(DEFENDER).towers()[0].stats.range;
    let (plain, cell) = (rules().tower(Sniper, 1).range, Cell::new(4, 3));
    give(&mut game, DEFENDER, &[build(Arrow, cell)]);
    assert_eq!(range(&game), plain);
    give(&mut game, DEFENDER, &[Command::Sell { cell }]);
    assert_eq!(range(&game), plain + plain * number(Outposts) / 100);

    let opening_fire = |cards| {
        let mut game = late(&[placed(Sniper, 1, Cell::new(6, 8))], cards, &pack(Golem, 1));
        run_to(&mut game, is_shot);
        game.field(DEFENDER).tick()
    };
    assert!(opening_fire(&[Outposts]) < opening_fire(&[]));
}

#[test]
fn battery_quickens_towers_beside_their_own_kind() {
    let towers =
        [(Cannon, 2), (Cannon, 3), (Tesla, 4)].map(|(it, x)| placed(it, 1, Cell::new(x, 3)));
    let game = staged(0, &towers, &[Battery]);
    let reloads: Vec<u32> =
        game.field(DEFENDER).towers().iter().map(|it| it.stats.reload).collect();
    let quick = rules().tower(Cannon, 1).reload * 100 / (100 + number(Battery));
    assert!(quick < rules().tower(Cannon, 1).reload);
    assert_eq!(reloads, [quick, quick, rules().tower(Tesla, 1).reload]);
}

#[test]
fn grapeshot_lets_cannons_shoot_flyers() {
    let is_hurt = |kind| {
        let mut game = late(&[placed(kind, 1, HAIRPIN)], &[Grapeshot], &pack(Bat, 1));
        events(&mut game).iter().any(is_hit)
    };
    assert_eq!([Cannon, Tesla].map(is_hurt), [true, false]);
}

#[test]
fn ice_arrows_slow() {
    let mut game = late(&[placed(Arrow, 1, HAIRPIN)], &[IceArrows], &pack(Orc, 1));
    run_to(&mut game, is_hit);
    let slowed = rules().race(Orc, 1).speed * (100 - number(IceArrows)) / 100;
    assert!(attackers(&game)[0].is_slowed() && pace(&mut game).abs_diff(slowed) <= 1);
}

#[test]
fn militia_builds_for_less_in_battle_and_the_tower_sells_by_what_was_paid() {
    let (mut game, price) = (staged(0, &[], &[Militia]), rules().tower(Cannon, 1).price);
    start(&mut game, &[build(Cannon, HAIRPIN)], &pack(Orc, 1));
    give(&mut game, DEFENDER, &[build(Cannon, GATEPOST)]);
    let paid = price * (100 - number(Militia)) / 100;
    assert!(paid < price && purse(&game, DEFENDER).defence == price + paid);
    let cheap = game.field(DEFENDER).tower_at(GATEPOST).unwrap();
    assert_eq!(game.refund(DEFENDER, cheap), paid * game.settings().refund / 100);
}

#[test]
fn a_loan_pays_at_once_and_is_held_back_from_every_later_income() {
    let ([amount, repayment], mut game) = (rules().card(Loan), offering(Loan));
    let lead = |game: &Match| purse(game, DEFENDER).cash - purse(game, ATTACKER).cash;
    give(&mut game, DEFENDER, &[take(Loan)]);
    assert_eq!(lead(&game), amount);
    let loans = [(); 2].map(|()| play_round(&mut game, &[], &[])[0].loan);
    assert_eq!((loans, lead(&game)), ([amount, 0], amount - 2 * repayment));
}

#[test]
fn interest_is_paid_on_unspent_cash_up_to_a_limit() {
    let [percent, most] = rules().card(Interest);
    for (money, interest) in [(100, percent), (50_000, most)] {
        let mut setup = staged(0, &[], &[Interest]).record().setup;
        setup.settings.money = money;
        let mut game = Match::new(setup).unwrap();
        play_round(&mut game, &[], &[]);
        assert_eq!(purse(&game, DEFENDER).cash, money + interest);
    }
}
