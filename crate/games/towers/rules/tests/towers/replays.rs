//! Replays as text. The files in `samples` must open in every later release.

use codec::{Format, MAX_TEXT, ReadError, decode};
use towers::replay::{Against, Replay};
use towers::{Command, MapKind, Phase, Seat, Setting, Settings, v1};

const FINISHED: &str = include_str!("../../samples/v1-duel.replay.txt");
const UNFINISHED: &str = include_str!("../../samples/v1-solo-unfinished.replay.txt");

fn sample() -> Replay {
    Replay::read(FINISHED).unwrap()
}

#[test]
fn stored_replays_still_lead_to_their_recorded_states() {
    assert_eq!(sample().against, Against::Person);
    assert_eq!(sample().play().unwrap().phase(), Phase::Over);
    let solo = Replay::read(UNFINISHED).unwrap().play().unwrap();
    assert_eq!((solo.round(), solo.field(Seat::First).tick()), (3, 100));
}

#[test]
fn a_replay_reads_the_same_however_it_was_saved_or_pasted() {
    let (line, file) = (sample().to_text(), sample().to_file());
    let forms = [
        format!("#{line}"),
        FINISHED.replace("replay=", "REPLAY = "),
        line.replace("replay=", ""),
        line.replace("replay=", "REPLAY="),
        format!("Look at this! <https://games.example/1.0/stb/#{line}> Next time I win."),
        format!("https://games.example/#{line}and no space"),
        format!("\u{feff}{}", file.replace('\n', "\r\n")),
        format!("Säästetty 1.2. replay = hyvä\n\n{}\n\n", file.replace('\n', " \n\n\t")),
        file.replace('\n', "\n> "),
    ];
    for form in forms {
        assert_eq!(Replay::read(&form), Ok(sample()), "{form}");
    }
}

#[test]
fn a_text_that_cannot_be_read_says_why() {
    const UNKNOWN_SHAPE: Format<[u8; 9]> = Format::new("replay", &[decode, decode]);
    let line = sample().to_text();
    let mut changed = line.clone().into_bytes();
    changed[40] = if changed[40] == b'A' { b'B' } else { b'A' };
    let cases = [
        (String::new(), ReadError::NotRecognised),
        ("1. Buy towers. 2. Win.".into(), ReadError::NotRecognised),
        (line.replace("=2.", "=3."), ReadError::Newer),
        (UNKNOWN_SHAPE.write(&[9; 9]), ReadError::Newer),
        (line[..line.len() - 1].into(), ReadError::CutShort),
        (String::from_utf8(changed).unwrap(), ReadError::Damaged),
        (format!("{line}\n{UNFINISHED}"), ReadError::Several),
        (" ".repeat(MAX_TEXT) + &line, ReadError::TooLarge),
    ];
    for (text, error) in cases {
        assert_eq!(Replay::read(&text), Err(error));
    }
}

#[test]
fn a_replay_that_was_doctored_does_not_play() {
    let refusal = |change: fn(&mut Replay)| {
        let mut replay = sample();
        change(&mut replay);
        Replay::read(&replay.to_text()).unwrap().play().err()
    };
    let inconsistent = Some(ReadError::Inconsistent);
    assert_eq!(refusal(|replay| replay.hash ^= 1), inconsistent);
    assert_eq!(refusal(|replay| replay.against = Against::Waves), inconsistent);
    assert_eq!(refusal(|replay| replay.record.setup.settings.money += 1), inconsistent);
    assert_eq!(refusal(|it| it.record.rounds[0].turns[0].plan[0] = Command::Quake), inconsistent);
    assert_eq!(refusal(|replay| replay.record.setup.rules = u16::MAX), Some(ReadError::Newer));
}

#[test]
fn a_first_version_replay_is_written_again_as_the_second_and_keeps_its_rulebook() {
    let line = sample().to_text();
    assert!(FINISHED.contains("replay=1.") && line.starts_with("replay=2."));
    assert_eq!(Replay::read(&line).unwrap().play().unwrap().rules().version, 1);
}

#[test]
fn stored_settings_follow_the_defaults_only_if_no_rule_was_changed() {
    let released = sample_settings([20, 600, 70, 75, 30, 200, 20, 6, 5, 2, 2, 60, 0]);
    let today = Settings { map: MapKind::Snow, planning_timer: 60, ..Settings::default() };
    assert_eq!(v1::carry_over(released), today);
    let changed = Settings { lives: 21, ..released };
    assert_eq!(v1::carry_over(changed), changed);
}

fn sample_settings(values: [u32; 13]) -> Settings {
    let mut settings = Settings::default();
    Setting::ALL.into_iter().zip(values).for_each(|(setting, value)| settings.set(setting, value));
    settings
}
