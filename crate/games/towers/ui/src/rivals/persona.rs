//! The page on which a player chooses how opponents see them.

use super::crest_editor::CrestEditor;
use super::nickname::NicknameEntry;
use super::{CREST_PX, crest, name};
use crate::screen::{Next, Shared, Ui};
use crate::words::rivals as w;
use kit::widgets::{self, BODY, Choice, Menu, PAGE, QUIET, Row};
use kit::words::common;
use kit::{Context, Event, Frame, Screen, Text};
use towers_protocol::{Crest, Persona};

/// In the order of [`Crest::EMBLEMS`].
const EMBLEMS: [Text; Crest::EMBLEMS.len()] = [
    w::TOWER,
    w::CROWN,
    w::SWORD,
    w::SKULL,
    w::STAR,
    w::FLAME,
    w::BOLT,
    w::WOLF,
    w::KEY,
    w::TREE,
    w::MOON,
    w::ANCHOR,
];
const COLOURS: [Text; Crest::COLOURS as usize] =
    [w::RED, w::ORANGE, w::GOLD, w::GREEN, w::MINT, w::BLUE, w::VIOLET, w::WHITE];

#[derive(Clone, Copy)]
enum Entry {
    Nickname,
    Emblem,
    Colour,
    Draw,
    Back,
}

const ENTRIES: [Entry; 5] =
    [Entry::Nickname, Entry::Emblem, Entry::Colour, Entry::Draw, Entry::Back];

pub struct PersonaScreen {
    menu: Menu,
    persona: Persona,
    /// The ready-made ones, and then the player's own, so that stepping past it does not lose it.
    emblems: Vec<[u8; 8]>,
}

impl PersonaScreen {
    pub fn open(ui: &mut Ui) -> Next {
        let persona = ui.store.persona(ui.cx);
        Next::open(Self { menu: Menu::default(), persona, emblems: Crest::EMBLEMS.into() })
    }

    fn emblem(&self) -> Option<usize> {
        self.emblems.iter().position(|&rows| rows == self.persona.crest.rows)
    }
}

fn step(from: usize, by: i32, count: usize) -> usize {
    (from as i32 + by).rem_euclid(count as i32) as usize
}

impl Screen<Shared> for PersonaScreen {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        if *event == Event::Shown {
            self.persona = shared.store.persona(cx);
            if self.emblem().is_none() {
                self.emblems.truncate(EMBLEMS.len());
                self.emblems.push(self.persona.crest.rows);
            }
        }
        let (entry, by) = match self.menu.handle(event, ENTRIES.len(), cx) {
            Some(Choice::Row(row)) => (ENTRIES[row], None),
            Some(Choice::Adjust(row, by)) => (ENTRIES[row], Some(by)),
            Some(Choice::Back) => return Next::BACK,
            None => return Next::Stay,
        };
        let (emblem, crest) = (self.emblem().unwrap_or(0), &mut self.persona.crest);
        match (entry, by) {
            (Entry::Emblem, _) => {
                crest.rows = self.emblems[step(emblem, by.unwrap_or(1), self.emblems.len())];
            }
            (Entry::Colour, _) => {
                crest.colour = step(crest.colour.into(), by.unwrap_or(1), COLOURS.len()) as u8;
            }
            (_, Some(_)) => return Next::Stay,
            (Entry::Nickname, None) => {
                return Next::open(NicknameEntry::new(&self.persona.nickname));
            }
            (Entry::Draw, None) => return Next::open(CrestEditor::new(*crest)),
            (Entry::Back, None) => return Next::BACK,
        }
        shared.store.set_persona(self.persona.clone(), cx);
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "persona", &w::PERSONA);
        let (persona, name) = (&self.persona, name(&self.persona));
        let inside = widgets::window(frame, PAGE.row(4, 148));
        crest(frame, &persona.crest, inside.centre().x - CREST_PX * 5 / 2, inside.y + 6, 5);
        let large = BODY.bold().centred().foreign().scaled(2);
        let fits = frame.text_width(&name, large) <= inside.w;
        frame.text(inside.row(72, 24), &name, if fits { large } else { large.scaled(1) });
        frame.paragraph(inside.row(103, 34), &w::PERSONA_HINT, QUIET.centred());

        let emblem = self.emblem().and_then(|index| EMBLEMS.get(index).cloned());
        let colour = usize::from(persona.crest.colour) % COLOURS.len();
        let rows = ENTRIES.map(|entry| match entry {
            Entry::Nickname => Row { foreign: true, ..Row::with_value(w::NICKNAME, name.clone()) },
            Entry::Emblem => Row::adjustable(w::EMBLEM, emblem.clone().unwrap_or(w::OWN_EMBLEM)),
            Entry::Colour => Row::adjustable(w::COLOUR, COLOURS[colour].clone()),
            Entry::Draw => Row::new(w::DRAW_CREST),
            Entry::Back => Row::new(common::BACK),
        });
        self.menu.draw(frame, PAGE.row(160, Menu::height(rows.len())), &rows);
    }
}
