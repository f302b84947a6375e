use codec::ReadError;
use proptest::prelude::*;
use towers::challenge::{Attempt, Daily, Link, MAX_LINK_BYTES, Subject, solve};
use towers::{Cell, Command, Concession, Match, Seat, Setup, Stamped, TowerKind};

use super::fortresses::{built_up, tuned};
use super::{assert_pinned, date, play};
use crate::second::forks;

fn daily_link() -> (Link, Setup) {
    let day = date("2026-12-28");
    let daily = Daily::make(day).finish();
    let attempt = Attempt::of(&daily.solution, 2).unwrap();
    (Link { subject: Subject::Daily(day), attempt, sender: 1 }, daily.setup().clone())
}

fn fortress_link() -> (Link, Setup) {
    let (fortress, _) = tuned(&built_up(8, &forks()));
    let setup = fortress.setup();
    let attempt = Attempt::of(&solve(&setup, 200_000).unwrap(), 1).unwrap();
    (Link { subject: Subject::Fortress(fortress), attempt, sender: 1 }, setup)
}

#[test]
fn version_1_of_both_links_opens_and_its_scores_hold() {
    for (name, (link, setup)) in [("daily", daily_link()), ("fortress", fortress_link())] {
        let message = format!("Can you beat it? https://games.example/#{}\n", link.to_text());
        assert_pinned(&format!("v1.{name}.txt"), &message);
        assert_eq!(Link::read(&message).as_ref(), Ok(&link));
        assert!(link.attempt.score.won && link.attempt.check(&setup).finish().is_ok());
    }
}

#[test]
fn a_link_opens_as_chats_deliver_it() {
    for (link, _) in [daily_link(), fortress_link()] {
        let url = format!("https://games.example/#{}", link.to_text());
        let lines: Vec<_> = url.as_bytes().chunks(40).map(String::from_utf8_lossy).collect();
        for text in [
            format!("Tower Battles Daily: 1200 points (par 1100)! ({url})."),
            format!("[my fortress]({url}), *really*"),
            url.replace('#', "%23").replace('=', "%3D"),
            url.replace('#', "?fbclid=1#") + "&utm_source=chat",
            format!("> {}", lines.join("\r\n> ")),
        ] {
            assert_eq!(Link::read(&text).as_ref(), Ok(&link), "{text}");
        }
        for end in url.find('=').unwrap() + 1..url.len() {
            assert_eq!(Link::read(&format!("{}… see?", &url[..end])), Err(ReadError::CutShort));
        }
    }
}

#[test]
fn two_links_or_a_huge_text_are_refused() {
    let (daily, fortress) = (daily_link().0.to_text(), fortress_link().0.to_text());
    assert_eq!(Link::read(&format!("#{daily} #{fortress}")), Err(ReadError::Several));
    assert_eq!(Link::read(&(daily + &" ".repeat(MAX_LINK_BYTES))), Err(ReadError::TooLarge));
}

#[test]
fn a_fortress_past_the_limits_is_refused_before_anything_is_played() {
    let (Link { subject: Subject::Fortress(sound), attempt, .. }, _) = fortress_link() else {
        panic!()
    };
    for (budget, lives, round) in [(50_000, 3, 1), (400, 0, 1), (400, 3, 0), (400, 3, u32::MAX)] {
        let mut fortress = sound.clone();
        (fortress.budget, fortress.lives, fortress.round) = (budget, lives, round);
        let link =
            Link { subject: Subject::Fortress(fortress), attempt: attempt.clone(), sender: 1 };
        assert_eq!(Link::read(&link.to_text()), Err(ReadError::Inconsistent));
    }
}

#[test]
fn a_forged_score_is_refused() {
    const FREE_TOWER: Command = Command::Build { kind: TowerKind::Arrow, cell: Cell::new(0, 0) };
    let forgeries: [fn(&mut Attempt); 8] = [
        |it| it.score.points += 1,
        |it| it.score.won = false,
        |it| it.number = 0,
        |it| it.rounds[0].0 = vec![Command::Ready],
        |it| _ = it.rounds.pop(),
        |it| it.rounds.push((vec![Command::Ready], Vec::new())),
        |it| it.rounds[0].0.push(FREE_TOWER),
        |it| it.rounds[0].1.push(Stamped { tick: u32::MAX, command: Command::Quake }),
    ];
    for (link, setup) in [daily_link(), fortress_link()] {
        for (index, forge) in forgeries.iter().enumerate() {
            let mut forged = link.clone();
            forge(&mut forged.attempt);
            // Written anew, so that its checksum is right.
            let read = Link::read(&forged.to_text()).unwrap();
            let checked = read.attempt.check(&setup).finish();
            assert_eq!(checked.err(), Some(ReadError::Inconsistent), "forgery {index}");
        }
    }
    let another_week = Daily::make(date("2027-01-04")).finish();
    assert!(daily_link().0.attempt.check(another_week.setup()).finish().is_err());
}

#[test]
fn a_lost_try_can_be_shared_and_checked_but_a_resigned_one_cannot() {
    for (_, setup) in [daily_link(), fortress_link()] {
        let lost = Attempt::of(&play(&setup, &[]), 1).unwrap();
        assert!(!lost.score.won && lost.check(&setup).finish().is_ok());
        let mut game = Match::new(setup).unwrap();
        game.concede(Seat::First, Concession::Resigned);
        assert_eq!(Attempt::of(&game, 1), None);
    }
}

#[test]
fn changed_bytes_under_a_right_checksum_never_panic() {
    let (link, _) = fortress_link();
    let Subject::Fortress(fortress) = &link.subject else { panic!() };
    let sound = codec::encode(&(fortress, &link.attempt));
    let config = ProptestConfig { cases: 200, failure_persistence: None, ..Default::default() };
    proptest!(config, |(at in 0..sound.len(), byte: u8)| {
        let mut bytes = sound.clone();
        bytes[at] = byte;
        if let Some((fortress, attempt)) = codec::decode(&bytes) {
            let text = Link { subject: Subject::Fortress(fortress), attempt, sender: 1 }.to_text();
            if let Ok(Link { subject: Subject::Fortress(fortress), attempt, .. }) = Link::read(&text) {
                _ = attempt.check(&fortress.setup()).finish();
            }
        }
    });
}
