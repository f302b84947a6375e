//! What must hold for any level and any play.

use bots::{BLOCK, CAMPAIGN, Cell, Draft, Input, Kind, Level, Tile, World, link};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const WIDTH: usize = 12;
const HEIGHT: usize = 5;

fn level() -> impl Strategy<Value = Level> {
    let tiles = prop::collection::vec(select(&b"........###==SGR"[..]), WIDTH * HEIGHT);
    let speed = prop_oneof![0..6_u8, any::<u8>()];
    let bot = (0..6_u8, 0..WIDTH * HEIGHT, speed, any::<[u8; 5]>());
    (tiles, prop::collection::vec(bot, 1..8)).prop_map(|(mut tiles, bots)| {
        let mut commands = String::new();
        for (kind, at, speed, [clever, armour, fire, left, right]) in bots {
            tiles[at] = b'.';
            let (x, y) = ((at % WIDTH) as u8, at / WIDTH);
            let (a, b) = match kind {
                5 => (3 + left % 5, right),
                _ => (x.saturating_sub(left % 8), x + right % 8),
            };
            commands += &format!(
                "Bot {kind},{x},{y}\nBotSpeed {speed}\nBotClever {clever}\nBotArmour {}\n\
                BotFire {}\nBotPath {a},{b}\n",
                armour.max(1),
                fire % 40
            );
        }
        (tiles[0], tiles[WIDTH * 2 + 5]) = (b'X', b'P');
        let rows: Vec<_> = tiles.chunks(WIDTH).map(String::from_utf8_lossy).collect();
        format!("Map\n{}\nEnd\n{commands}", rows.join("\n")).parse().unwrap()
    })
}

fn inputs() -> impl Strategy<Value = Vec<Input>> {
    let held = any::<[bool; 5]>()
        .prop_map(|[left, right, jump, duck, fire]| [Input { left, right, jump, duck, fire }; 8]);
    prop::collection::vec(held, 30).prop_map(|runs| runs.concat())
}

/// Whether a wall lies on the row of `y` between two points, ends included.
fn wall_between(level: &Level, y: i32, from: i32, to: i32) -> bool {
    (from.min(to)..=from.max(to)).any(|x| level.map.is_wall(Cell::containing(x, y)))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::with_cases(200)
    })]

    #[test]
    fn no_bot_leaves_its_path(level in level(), inputs in inputs()) {
        let mut world = World::new(&level);
        for input in inputs {
            world.step(input);
            for bot in world.bots() {
                let [first, last] = match bot.plan.kind {
                    Kind::Gun => [bot.plan.cell.column; 2],
                    _ => bot.plan.path.map(i32::from),
                };
                prop_assert!((first * BLOCK..=last * BLOCK).contains(&bot.x));
            }
        }
    }

    #[test]
    fn nothing_passes_through_a_wall(level in level(), inputs in inputs()) {
        let mut world = World::new(&level);
        for input in inputs {
            let before = world.player().clone();
            world.step(input);
            let player = world.player();
            for y in [player.y + 2, player.y + 15] {
                prop_assert!(!wall_between(&level, y, player.x + 3, player.x + 12));
            }
            let jumped_a_wall = before.y == player.y
                && wall_between(&level, player.y + 8, before.x + 8, player.x + 8);
            prop_assert!(!jumped_a_wall && (player.y - before.y).abs() < BLOCK);
            for bot in world.bots() {
                let home = bot.plan.cell.column * BLOCK;
                prop_assert!(!wall_between(&level, bot.y(), home.min(bot.x), home.max(bot.x) + 15));
            }
            for bullet in world.bullets() {
                let from = bullet.shooter.map_or(bullet.x, |bot| world.bots()[bot].x);
                prop_assert!(!wall_between(&level, bullet.y, from, bullet.x));
            }
        }
    }

    #[test]
    fn the_same_inputs_give_the_same_game(level in level(), inputs in inputs()) {
        let (mut one, mut other) = (World::new(&level), World::new(&level));
        for input in inputs {
            prop_assert_eq!(one.step(input), other.step(input));
        }
        prop_assert_eq!(one, other);
    }

    #[test]
    fn the_parser_never_panics_and_blames_a_real_line(
        text in select(&CAMPAIGN[..]),
        damage in prop::collection::vec((any::<Index>(), 0..4_usize, "\\PC?|[\n\r ;,0-9#P]"), 0..5),
    ) {
        let mut letters: Vec<char> = text.chars().collect();
        for (at, length, new) in damage {
            let at = at.index(letters.len() - length);
            letters.splice(at..at + length, new.chars());
        }
        let text: String = letters.into_iter().collect();
        match Draft::new(&text) {
            Ok(mut draft) => drop(draft.paint(Cell::new(7, 2), Tile::Start)),
            Err(error) => prop_assert!((1..=text.split(['\n', '\r']).count()).contains(&error.line)),
        }
    }

    #[test]
    fn any_text_survives_a_link_and_the_parsers(text in any::<String>()) {
        prop_assert_eq!(link::decode(&link::encode(&text)), Ok(text.clone()));
        let as_link = format!("1.{text}");
        prop_assert!(text.parse::<Level>().is_err() && link::decode(&as_link).is_err());
    }
}
