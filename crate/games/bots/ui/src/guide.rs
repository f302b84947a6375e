//! How to play: the controls, then the bots, the bullets and the tiles with their pictures.

use bots::{Ammo, Facing, Input, Kind, Tile};
use kit::palette::NAVY;
use kit::widgets::{self, BODY, HEADING, PAGE};
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Key, Point, Rect, Text, fill, sound};

use crate::art::{self, Pose};
use crate::words::guide;
use crate::{Next, Screen, Shared, wording};

const TITLES: [Text; 4] = [guide::CONTROLS, guide::BOTS, guide::BULLETS, guide::THINGS];
const PREVIOUS: ItemId = 0;
const NEXT: ItemId = 1;

#[derive(Default)]
pub struct Guide {
    page: usize,
}

impl Screen<Shared> for Guide {
    fn handle(&mut self, event: &Event, _: &mut Shared, cx: &mut Context) -> Next {
        let turn = match event {
            Event::Key(Key::RightSoft) => {
                cx.play(sound::BACK);
                return Next::BACK;
            }
            Event::Key(Key::Left | Key::Up) | Event::Activate(PREVIOUS, _) => TITLES.len() - 1,
            Event::Key(Key::Right | Key::Down | Key::Ok | Key::LeftSoft) => 1,
            Event::Activate(NEXT, _) => 1,
            Event::Scroll { first, .. } if usize::from(*first) != self.page => {
                TITLES.len() + usize::from(*first) - self.page
            }
            _ => return Next::Stay,
        };
        self.page = (self.page + turn) % TITLES.len();
        cx.play(sound::MOVE);
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let title = fill!("{0}  {1}/{2}", &TITLES[self.page], self.page + 1, TITLES.len());
        widgets::page(frame, "bots-guide", &title);
        frame.soft_keys(&common::NEXT, &common::BACK);
        let clock = art::idle_clock(frame);
        let inside = widgets::window(frame, PAGE.row(-2, 264));
        frame.rounded(inside.column(-2, 30), NAVY);
        match self.page {
            0 => controls(frame, inside, clock),
            1 => bots(frame, inside, clock),
            2 => bullets(frame, inside, clock),
            _ => things(frame, inside, clock),
        }
        frame.description.scroller = Some(kit::Scroller::pages(inside, self.page, TITLES.len()));
        let buttons = PAGE.row(PAGE.h - 20, 22);
        widgets::button(frame, PREVIOUS, buttons.column(0, 110), &common::PREVIOUS, false);
        frame.repeats(kit::Repeat::EveryPress);
        widgets::button(frame, NEXT, buttons.column(114, 110), &common::NEXT, true);
        frame.repeats(kit::Repeat::EveryPress);
        widgets::back_button(frame);
    }
}

/// Writes the `index`th entry of a page, and returns the block for its picture.
fn entry(frame: &mut Frame, page: Rect, index: usize, name: &Text, about: &Text) -> Rect {
    let row = page.row(2 + 42 * index as i32, 42);
    let words = row.column(32, row.w - 32);
    frame.label(words.row(0, 12), name, HEADING);
    frame.paragraph(words.row(13, 23), about, BODY);
    Rect::new(row.x + 4, row.y + 11, 16, 16)
}

fn controls(frame: &mut Frame, page: Rect, clock: u32) {
    let idle = Input::default();
    let moves = [
        (Input { right: true, ..idle }, guide::WALK, guide::WALKING),
        (Input { jump: true, ..idle }, guide::JUMP, guide::JUMPING),
        (Input { duck: true, ..idle }, guide::DUCK, guide::DUCKING),
        (Input { fire: true, ..idle }, guide::FIRE, guide::FIRING),
        (idle, guide::KEYBOARD, guide::KEYS),
    ];
    let at = entry(frame, page, 0, &guide::GOAL, &guide::WINNING);
    art::fitting(frame, at, Tile::Exit, clock);
    for (index, (input, name, about)) in (1..).zip(moves) {
        let at = entry(frame, page, index, &name, &about);
        art::demonstrator(frame, Point::new(at.x - 5 * i32::from(input.fire), at.y), input, clock);
    }
}

fn bots(frame: &mut Frame, page: Rect, clock: u32) {
    use guide::{BLOCKER, BLUE_WALKER, CHASER, CLEANER, GUN, RED_WALKER};
    let about = [CLEANER, CHASER, RED_WALKER, BLUE_WALKER, BLOCKER, GUN];
    for (index, kind) in Kind::ALL.into_iter().enumerate() {
        let at = entry(frame, page, index, &wording::bot_name(kind), &about[index]);
        art::bot(frame, Point::new(at.x, at.y), Pose::portrait(kind), clock);
    }
}

fn bullets(frame: &mut Frame, page: Rect, clock: u32) {
    use guide::{DOUBLE_POWER, FREEZE_RAY, HIGH_MISSILE, LOW_MISSILE, STANDARD};
    let about = [STANDARD, LOW_MISSILE, FREEZE_RAY, HIGH_MISSILE, DOUBLE_POWER];
    for (index, ammo) in Ammo::ALL.into_iter().enumerate() {
        let at = entry(frame, page, index, &wording::ammo_name(ammo), &about[index]);
        art::bot(
            frame,
            Point::new(at.x, at.y - 6),
            Pose { ammo, ..Pose::portrait(Kind::Gun) },
            clock,
        );
        art::bullet(frame, Point::new(at.right() - 2, at.y + 17), ammo, Facing::Right, clock);
    }
    frame.paragraph(
        page.row(220, 34).column(32, page.w - 32),
        &guide::FRIENDLY_FIRE,
        widgets::QUIET,
    );
}

fn things(frame: &mut Frame, page: Rect, clock: u32) {
    let things = [
        (Tile::PowerGun, guide::POWER_GUN),
        (Tile::RocketLauncher, guide::ROCKET_LAUNCHER),
        (Tile::Repair, guide::REPAIR),
        (Tile::Girder, guide::GIRDER),
        (Tile::Spring, guide::SPRING),
        (Tile::Spikes, guide::SPIKES),
    ];
    for (index, (tile, about)) in things.into_iter().enumerate() {
        let at = entry(frame, page, index, &wording::tile_name(tile), &about);
        art::fitting(frame, at, tile, clock);
    }
}
