use bots::link;
use bots::{Cell, Level, LevelError, MAX_BOTS, MAX_FILE_BYTES, Problem, Recording, World};
use codec::ReadError;

const SAMPLE: &str = "Name First steps\nMap\n###############\n#P...........X#\n###############\nEnd\n\
    Bot 0,7,1\nBotSpeed 1\nBotClever 0\nBotPath 5,10\n";

fn error(text: &str) -> LevelError {
    text.parse::<Level>().unwrap_err()
}

#[test]
fn a_level_says_what_its_file_says() {
    let level: Level = SAMPLE.parse().unwrap();
    assert_eq!((level.name.as_str(), level.start), ("First steps", Cell::new(1, 1)));
    assert_eq!((level.map.width(), level.map.height()), (15, 3));
    let bot = level.bots[0];
    assert_eq!((bot.cell, bot.speed, bot.clever, bot.path), (Cell::new(7, 1), 1, 0, [5, 10]));
}

#[test]
fn the_way_a_file_was_typed_or_saved_does_not_matter() {
    let (head, bots) = SAMPLE.split_at(SAMPLE.find("Bot").unwrap());
    for variant in [
        SAMPLE.to_lowercase().replace("first", "First"),
        SAMPLE.to_uppercase().replace("FIRST STEPS", "First steps"),
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', "  \n\n\t "),
        SAMPLE.replace('\n', " ; a comment; Bot 9\n"),
        SAMPLE.replace(',', " , ").replace("Bot ", "Bot\t"),
        SAMPLE.replace(',', " "),
        SAMPLE.trim_end().to_owned(),
        format!("Version 1\n{bots}{head}"),
    ] {
        assert_eq!(variant.parse::<Level>(), SAMPLE.parse(), "{variant:?}");
    }
}

#[test]
fn each_mistake_is_reported_with_its_line_and_cause() {
    for (right, wrong, line, problem) in [
        ("Name", "Version 2\nName", 1, Problem::UnknownVersion(2)),
        ("Name First", "Wonderful", 1, Problem::UnknownCommand("Wonderful".into())),
        ("Name", "Scenery 4\nName", 1, Problem::UnknownScenery(4)),
        ("Name", "#", 1, Problem::UnknownCommand("#".into())),
        ("Name", "BotFire 1\nName", 1, Problem::NoBotYet("BotFire")),
        ("Map\n", "", 2, Problem::OutsideMap),
        ("P.", "..", 2, Problem::NoStart),
        ("X#", ".#", 2, Problem::NoExit),
        ("P.", "PP", 4, Problem::SecondStart),
        ("P.", "P?", 4, Problem::UnknownTile('?')),
        ("P.", "P", 4, Problem::RaggedRow { found: 14, expected: 15 }),
        ("End\n", "", 6, Problem::NoEnd),
        ("End", "End\nMap", 7, Problem::SecondMap),
        ("0,7,1", "6,7,1", 7, Problem::UnknownBot(6)),
        ("0,7,1", "0,7", 7, Problem::ValueCount { usage: "Bot type,x,y" }),
        ("0,7,1", "0,7,0", 7, Problem::InWall),
        ("0,7,1", "0,7,3", 7, Problem::OffMap { width: 15, height: 3 }),
        ("Speed 1", "Speed 256", 8, Problem::BadValue("256".into())),
        ("Speed 1", "Speed -1", 8, Problem::BadValue("-1".into())),
        ("Speed 1", "Speed 1.5", 8, Problem::BadValue("1.5".into())),
        ("Speed 1", "Speed 1,5", 8, Problem::ValueCount { usage: "BotSpeed n" }),
        ("Speed 1", "Armour 0", 8, Problem::NoArmour),
        ("5,10", "10,5", 10, Problem::BackwardsPath(10, 5)),
        ("5,10", "8,10", 10, Problem::OffPath(7)),
        ("5,10", "5,10\nBot 5,2,1\nBotPath 2,5", 12, Problem::UnknownBullet(2)),
        ("5,10", "5,10\nBot 5,2,1\nBotPath 8,5", 12, Problem::UnknownBullet(8)),
    ] {
        assert_eq!(error(&SAMPLE.replace(right, wrong)), LevelError { line, problem });
    }
    assert_eq!(error("").problem, Problem::NoMap);
    assert_eq!(error("\nMap\nPX"), LevelError { line: 2, problem: Problem::NoEnd });
}

#[test]
fn a_misspelt_command_gets_the_likely_one() {
    for (typed, likely) in [
        ("BotSpede", "BotSpeed"),
        ("botarmor", "BotArmour"),
        ("BotClevr", "BotClever"),
        ("BotFire20", "BotFire"),
        ("Path", "BotPath"),
        ("Bto", "Bot"),
        ("Nmae", "Name"),
    ] {
        let message = error(&SAMPLE.replace("BotSpeed", typed)).to_string();
        assert_eq!(message, format!("line 8: unknown command \"{typed}\"; did you mean {likely}?"));
    }
    assert!(error(&SAMPLE.replace("End", "Edn")).to_string().ends_with("did you mean End?"));
}

#[test]
fn the_limits_are_accepted_and_one_more_is_refused() {
    let bots = |count: usize| format!("Map\nP.X\nEnd\n{}", "Bot 0,1,0\n".repeat(count));
    assert!(bots(MAX_BOTS).parse::<Level>().is_ok());
    assert_eq!(error(&bots(MAX_BOTS + 1)).problem, Problem::TooManyBots);

    let map = |width: usize, height: usize| {
        let rows = format!("{}\n", ".".repeat(width)).repeat(height);
        format!("Map\nPX{}End", &rows[2..])
    };
    assert!(map(256, 256).parse::<Level>().is_ok());
    assert_eq!(error(&map(257, 2)).problem, Problem::MapTooLarge);
    assert_eq!(error(&map(2, 257)).problem, Problem::MapTooLarge);

    let padded = |bytes: usize| format!("{SAMPLE}{}", ";".repeat(bytes - SAMPLE.len()));
    assert!(padded(MAX_FILE_BYTES).parse::<Level>().is_ok());
    assert_eq!(error(&padded(MAX_FILE_BYTES + 1)).problem, Problem::TooLarge);
}

#[test]
fn a_version_1_level_still_plays_as_it_did() {
    let mut world = World::new(&include_str!("../../samples/v1.txt").parse().unwrap());
    crate::play(&mut world, "1000");
    let bots: Vec<_> = world.bots().iter().map(|bot| (bot.x, bot.armour, bot.shots)).collect();
    assert_eq!(
        bots,
        [(19, 1, 0), (202, 8, 0), (64, 0, 0), (176, 195, 10), (160, 194, 12), (288, 4, 6)]
    );
}

#[test]
fn a_version_1_link_still_opens() {
    assert_eq!(link::decode("1.eJzzTSzgCtCL4HLNS-ECABXBAyo").as_deref(), Ok("Map\nP.X\nEnd\n"));
}

#[test]
fn a_bad_link_says_what_is_wrong_with_it() {
    let code = link::encode(SAMPLE);
    for text in [format!("#bots={code})."), format!("Try x.example/%23bots={code} and tell me")] {
        assert_eq!(link::decode(&text).as_deref(), Ok(SAMPLE));
    }
    for length in 0..code.len() {
        assert_eq!(link::decode(&format!("#bots={}…", &code[..length])), Err(ReadError::CutShort));
    }
    assert_eq!(link::decode(&code.replacen("eN", "eO", 1)), Err(ReadError::Damaged));
    assert_eq!(link::decode(&code.replacen('1', "2", 1)), Err(ReadError::Newer));
    let huge = link::encode(&" ".repeat(MAX_FILE_BYTES + 1));
    assert_eq!(link::decode(&huge), Err(ReadError::TooLarge));
}

#[test]
fn a_recording_is_written_as_it_is_read_and_names_a_bad_line() {
    let text = "3 right fire\n2\n1 left jump duck\n";
    let mut copy = Recording::default();
    text.parse::<Recording>().unwrap().inputs().for_each(|input| copy.push(input));
    assert_eq!(copy.to_string(), text);
    assert_eq!("3 right\n2 fly".parse::<Recording>().unwrap_err().line, 2);
}
