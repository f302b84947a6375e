//! Random play. The test phone itself fails on a panic, or on a text that does not fit.

use crate::support::mail::Server;
use crate::support::strangers;
use crate::support::{Pair, Phone, Player, local, phone};
use kit::transport::QueueEvent;
use kit::{Event, HEIGHT, Key, Point, Source, WIDTH};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Step {
    Press(Key),
    Tap(i32, i32),
    Choose(Index),
    Wait(u64),
    Hide,
}

fn steps() -> impl Strategy<Value = Vec<(bool, Step)>> {
    use Key::{Digit, Down, Erase, Left, LeftSoft, Right, RightSoft, Up};
    let keys = vec![Up, Down, Left, Right, Key::Ok, Key::Ok, LeftSoft, RightSoft, Erase, Digit(9)];
    let step = prop_oneof![
        8 => select(keys).prop_map(Step::Press),
        3 => (0..WIDTH, 0..HEIGHT).prop_map(|(x, y)| Step::Tap(x, y)),
        8 => any::<Index>().prop_map(Step::Choose),
        5 => (0..1000_u64).prop_map(Step::Wait),
        1 => Just(Step::Hide),
    ];
    prop::collection::vec((any::<bool>(), step), 300)
}

fn take(step: Step, phone: &mut Phone) {
    match step {
        Step::Press(key) => phone.press(key),
        Step::Tap(x, y) => phone.tap(Point::new(x, y)),
        Step::Choose(_) if phone.labels().is_empty() => {}
        Step::Choose(index) => {
            phone.send(Event::Activate(index.get(&phone.description().items).id, Source::Mirror))
        }
        Step::Wait(millis) => phone.wait(millis),
        Step::Hide => [Event::Hidden, Event::Shown].into_iter().for_each(|event| phone.send(event)),
    }
    // A battle's last frames have no buttons, and pass by themselves.
    if phone.labels().is_empty() && matches!(phone.screen(), "battle" | "waiting") {
        phone.wait(800);
    }
    assert!(!phone.labels().is_empty(), "`{}` offers nothing", phone.screen());
}

const HUGE: &[(&str, u32)] = &[
    ("Lives", 99),
    ("Money", 50_000),
    ("Round Limit", 99),
    ("Offence/Defence Spend Balance", 100),
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(8, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_input_breaks_one_phone(steps in steps()) {
        let alone = |mode| local(mode, "Easy", HUGE);
        let mut daily = phone(1);
        daily.choose_all(&["Challenges", "The Daily"]);
        for mut phone in [phone(1), daily, alone("Single Player"), alone("Versus Computer")] {
            steps.iter().for_each(|(_, step)| take(step.clone(), &mut phone));
        }
    }

    #[test]
    fn no_input_or_reload_stops_a_duel_by_mail(steps in steps()) {
        let mut server = Server::default();
        let (mut pair, _) = server.accepted(HUGE);
        for (is_host, step) in steps {
            let phone = if is_host { &mut pair.host } else { &mut pair.guest };
            match step {
                Step::Hide => server.reopen(phone),
                step => take(step, phone),
            }
            server.serve(phone);
            prop_assert!(phone.screen() != "stopped", "{}", phone.text());
        }
    }

    #[test]
    fn no_input_breaks_the_campaign(steps in steps()) {
        use crate::campaign::{having_won, playing};
        for mut phone in [having_won(12), playing("A Fork in the Road"), playing("Gold Rush")] {
            steps.iter().take(150).for_each(|(_, step)| take(step.clone(), &mut phone));
        }
    }

    #[test]
    fn no_input_breaks_a_search_or_a_match_between_strangers(steps in steps()) {
        let (mut searcher, mut pair) = (strangers::waiting(1), Pair::strangers());
        for (index, (is_host, step)) in steps.into_iter().enumerate() {
            match index % 30 {
                10 => strangers::tell(&mut searcher, QueueEvent::Offer { draw: 1, host: is_host }),
                15 => strangers::tell(&mut searcher, QueueEvent::Waiting(1)),
                _ => take(step.clone(), &mut searcher),
            }
            take(step, if is_host { &mut pair.host } else { &mut pair.guest });
            pair.wait(50);
            prop_assert!(pair.host.screen() != "stopped", "{}", pair.host.text());
        }
    }

    #[test]
    fn no_input_makes_two_phones_disagree(steps in steps()) {
        let mut pair = Pair::playing(HUGE);
        for (is_host, step) in steps {
            take(step, if is_host { &mut pair.host } else { &mut pair.guest });
            pair.wait(50);
            prop_assert!(pair.host.screen() != "stopped", "{}", pair.host.text());
        }
    }
}
