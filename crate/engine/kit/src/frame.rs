//! One screen in the making: its pixels and its description, written side by side.

use crate::font::{CAP_HEIGHT, HEADROOM, LINE_HEIGHT, glyph_for, has_glyph};
use crate::{
    Canvas, Color, Description, Environment, Item, ItemId, Language, Rect, Repeat, Text, palette,
};
use std::ops::{Deref, DerefMut};

/// Paints like a [`Canvas`], and adds text and items.
#[derive(Default)]
pub struct Frame {
    pub canvas: Canvas,
    pub description: Description,
    pub env: Environment,
    /// Texts that lacked room, a glyph or a value. Tests demand that there are none.
    pub misfits: Vec<String>,
    /// The row at which a message from [`Context::tell`](crate::Context::tell) starts.
    pub toast_top: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub color: Color,
    pub align: Align,
    pub bold: bool,
    pub shadow: bool,
    pub scale: u8,
    /// A user's own text, which may be cut short or lack glyphs without being our fault.
    pub foreign: bool,
}

impl Style {
    pub const fn new(color: Color) -> Self {
        Self { color, align: Align::Left, bold: false, shadow: false, scale: 1, foreign: false }
    }

    pub const fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn shadowed(self) -> Self {
        Self { shadow: true, ..self }
    }

    pub const fn scaled(self, scale: u8) -> Self {
        Self { scale, ..self }
    }

    pub const fn foreign(self) -> Self {
        Self { foreign: true, ..self }
    }

    fn advance(self, letter: char) -> i32 {
        (i32::from(glyph_for(letter).width) + 1 + i32::from(self.bold)) * i32::from(self.scale)
    }

    pub fn width(self, line: &str) -> i32 {
        (line.chars().map(|letter| self.advance(letter)).sum::<i32>() - i32::from(self.scale))
            .max(0)
    }

    /// Breaks at spaces where it can, and inside a word that is longer than a line.
    pub fn wrap(self, text: &str, width: i32) -> Vec<&str> {
        let mut lines = Vec::new();
        let (mut start, mut space) = (0, None);
        for (at, letter) in text.char_indices() {
            if letter == '\n' {
                lines.push(&text[start..at]);
                (start, space) = (at + 1, None);
            } else if letter == ' ' {
                space = Some(at);
            } else if at > start && self.width(&text[start..at + letter.len_utf8()]) > width {
                lines.push(&text[start..space.unwrap_or(at)]);
                start = space.take().map_or(at, |space| space + 1);
            }
        }
        lines.push(&text[start..]);
        lines
    }
}

impl Frame {
    pub fn now(&self) -> u64 {
        self.env.now
    }

    pub fn language(&self) -> Language {
        self.env.preferences.language
    }

    fn say(&self, text: &Text) -> String {
        text.get(self.language()).into()
    }

    /// Names the screen, and forgets the items and lines of whatever was painted beneath it.
    pub fn screen(&mut self, name: &str, title: &Text) {
        self.description.screen = name.into();
        self.description.title = self.say(title);
        self.description.items.clear();
        self.description.lines.clear();
        self.description.overlays.clear();
        self.description.scroller = None;
    }

    pub fn data(&mut self, name: &str, value: &Text) {
        self.description.data.push((name.into(), self.say(value)));
    }

    pub fn soft_keys(&mut self, left: &Text, right: &Text) {
        self.description.soft_keys = [self.say(left), self.say(right)];
    }

    /// Adds a line for those who cannot see the picture.
    pub fn describe(&mut self, text: &Text) {
        self.description.lines.push(self.say(text));
    }

    pub fn announce(&mut self, text: &Text) {
        self.description.announcement = self.say(text);
    }

    /// Declares something that can be chosen. Painting it is up to the caller.
    pub fn item(
        &mut self,
        id: ItemId,
        area: Rect,
        label: &Text,
        value: &Text,
        selected: bool,
    ) -> &mut Item {
        let (label, value) = (self.say(label), self.say(value));
        let items = &mut self.description.items;
        let index = items.len();
        items.push(Item { id, label, value, area, selected, ..Item::default() });
        &mut items[index]
    }

    /// Marks how the item that was declared last repeats.
    pub fn repeats(&mut self, repeat: Repeat) {
        if let Some(item) = self.description.items.last_mut() {
            item.repeat = repeat;
        }
    }

    /// Keeps taps from all that has been painted in `area` so far. Every window does this.
    pub fn overlay(&mut self, area: Rect) {
        let beneath = self.description.items.len() as u16;
        self.description.overlays.push((area, beneath));
    }

    /// Asks for a tick on the next animation frame.
    pub fn animate(&mut self) {
        self.description.animating = true;
    }

    /// Asks for a tick at a time on the clock of [`now`](Self::now).
    pub fn wake_at(&mut self, time: u64) {
        let wait = time.saturating_sub(self.now()).min(i32::MAX as u64) as u32;
        self.description.wake_in =
            Some(self.description.wake_in.map_or(wait, |other| other.min(wait)));
    }

    pub fn text_width(&self, text: &Text, style: Style) -> i32 {
        style.width(text.get(self.language()))
    }

    /// One line, centred vertically in `area`.
    pub fn text(&mut self, area: Rect, text: &Text, style: Style) {
        let top = area.y + (area.h - CAP_HEIGHT * i32::from(style.scale)) / 2;
        self.line_of_text(area, top, text.get(self.language()), style);
    }

    /// Like [`text`](Self::text), and [described](Self::describe) too.
    pub fn label(&mut self, area: Rect, text: &Text, style: Style) {
        self.text(area, text, style);
        self.describe(text);
    }

    pub fn paragraph_height(&self, width: i32, text: &Text, style: Style) -> i32 {
        style.wrap(text.get(self.language()), width).len() as i32
            * LINE_HEIGHT
            * i32::from(style.scale)
    }

    /// Wrapped and described text, from the top of `area`. Returns the height used.
    pub fn paragraph(&mut self, area: Rect, text: &Text, style: Style) -> i32 {
        self.describe(text);
        let text = text.get(self.language());
        let step = LINE_HEIGHT * i32::from(style.scale);
        let mut used = 0;
        for line in style.wrap(text, area.w) {
            if used + step > area.h + 1 {
                self.misfit(text, style);
                break;
            }
            self.line_of_text(area, area.y + used + 1, line, style);
            used += step;
        }
        used
    }

    fn misfit(&mut self, text: &str, style: Style) {
        if !style.foreign {
            self.misfits.push(text.into());
        }
    }

    fn line_of_text(&mut self, area: Rect, top: i32, text: &str, style: Style) {
        let width = style.width(text);
        // A brace is a placeholder that nobody has filled.
        if width > area.w || !text.chars().all(|letter| letter != '{' && has_glyph(letter)) {
            self.misfit(text, style);
        }
        let spare = (area.w - width).max(0);
        let mut x = match style.align {
            Align::Left => area.x,
            Align::Centre => area.x + spare / 2,
            Align::Right => area.x + spare,
        };
        for letter in text.chars() {
            let cut =
                width > area.w && x + style.advance(letter) + style.advance('…') > area.right();
            let letter = if cut { '…' } else { letter };
            if style.shadow {
                self.letter(
                    letter,
                    x,
                    top + i32::from(style.scale),
                    Style { color: palette::INK, ..style },
                );
            }
            self.letter(letter, x, top, style);
            if cut {
                break;
            }
            x += style.advance(letter);
        }
    }

    fn letter(&mut self, letter: char, x: i32, mut y: i32, style: Style) {
        let scale = i32::from(style.scale);
        y -= HEADROOM as i32 * scale;
        for row in glyph_for(letter).rows {
            let (mut bits, mut x) = (u16::from(row) | u16::from(row) << u8::from(style.bold), x);
            while bits != 0 {
                match (bits & 1, scale) {
                    (0, _) => {}
                    (_, 1) => self.dot(x, y, style.color),
                    _ => self.fill(Rect::new(x, y, scale, scale), style.color),
                }
                (bits, x) = (bits >> 1, x + scale);
            }
            y += scale;
        }
    }
}

impl Deref for Frame {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl DerefMut for Frame {
    fn deref_mut(&mut self) -> &mut Canvas {
        &mut self.canvas
    }
}
