//! The Map Editor, and playing on maps that are not built in.

mod drawing;
mod keeping;
mod playing;

use crate::support::{Phone, Player, phone};
use kit::{Effect, Event, File, Phase, Point};
use towers::{Cell, Map, MapKind};

/// Two entries that meet, and part again before the gates.
const CROSSING: &str = "# Mine\nname: Crossing\ntheme: snow\nfortress: 5,12\n\
    route 1-1: 0,2 9,2 9,6 5,6 5,12\nroute 1-2: 0,2 9,2 9,6 5,6 5,9 8,9 8,12\n\
    route 2-1: 13,2 9,2 9,6 5,6 5,12\nroute 2-2: 13,2 9,2 9,6 5,6 5,9 8,9 8,12\n";

fn middle((x, y): (u8, u8)) -> Point {
    towers_art::cell_area(Cell::new(x, y)).centre()
}

fn link_to(map: &Map) -> Event {
    Event::Address(format!("https://game.example/#{}", map.to_link()))
}

fn coast() -> &'static Map {
    Map::built_in(MapKind::Coast)
}

fn at_the_list() -> Phone {
    let mut phone = phone(1);
    phone.choose_all(&["Extras", "Map Editor"]);
    phone
}

pub fn new_map() -> Phone {
    let mut phone = at_the_list();
    phone.choose("New Map");
    phone
}

fn open_file(phone: &mut Phone, text: &str) {
    phone.send(Event::FileOpened(Ok(File::new("map.txt", text))));
}

/// In the editor, with a finished map.
pub fn editing() -> Phone {
    let mut phone = at_the_list();
    open_file(&mut phone, CROSSING);
    phone.choose("Keep and Edit");
    phone
}

/// Drags through the middles of cells, three pixels at a time, straying by up to `wobble`.
fn stroke(phone: &mut Phone, wobble: i32, bends: &[(u8, u8)]) {
    let checks_fit = std::mem::replace(&mut phone.checks_fit, false);
    let mut at = middle(bends[0]);
    phone.touch(Phase::Down, at);
    for to in bends.iter().copied().map(middle) {
        while at != to {
            let (dx, dy) = ((to.x - at.x).clamp(-3, 3), (to.y - at.y).clamp(-3, 3));
            at = Point::new(at.x + dx, at.y + dy);
            let stray = if at.distance(to) > 17 {
                [wobble, 0, -wobble][(at.x + at.y) as usize / 12 % 3]
            } else {
                0
            };
            phone.touch(
                Phase::Move,
                Point::new(at.x + stray * dy.signum(), at.y + stray * dx.signum()),
            );
        }
    }
    phone.checks_fit = checks_fit;
    phone.touch(Phase::Up, at);
}

/// The bends of a route, as the editor tells a screen reader.
fn bends<'a>(phone: &'a Phone, route: &str) -> &'a str {
    let start = format!("Route {route}:");
    let mut lines = phone.description().lines.iter().rev();
    lines.find_map(|line| line.strip_prefix(&start)).expect("the editor").trim()
}

/// From the editor and back to it.
fn file_of(phone: &mut Phone) -> String {
    phone.choose_all(&["More", "Save as File", "Back"]);
    let file = phone.effects.iter().rev().find_map(|effect| match effect {
        Effect::SaveFile { bytes, .. } => Some(bytes.clone()),
        _ => None,
    });
    String::from_utf8(file.unwrap()).unwrap()
}

#[test]
fn a_double_tap_counts_once_on_every_screen() {
    let on_its_page = || {
        let mut phone = editing();
        phone.choose("More");
        phone
    };
    let visited =
        kit::testing::assert_double_taps_count_once(&[&at_the_list, &editing, &on_its_page], 1);
    for screen in ["maps", "map-preview", "map-editor", "map-try", "map", "map-name", "map-delete"]
    {
        assert!(visited.contains(screen), "the walk missed {screen} and saw {visited:?}");
    }
}
