//! Painting a level: with a finger, or with the joystick and OK.

use bots::{BLOCK, Cell, Draft, Level, Problem, Scenery, Tile};
use kit::widgets::{self, BODY, QUIET};
use kit::words::common;
use kit::{
    Context, Event, Frame, Gesture, GestureKind, ItemId, Key, Point, Rect, Text, fill, sound,
};

use super::inspector::Inspector;
use super::tools::{Palette, Pick, Tool};
use super::{Project, plans};
use crate::art::{View, sounds};
use crate::play::{FIELD, FOOT, HEAD, Play, Source};
use crate::words::workshop;
use crate::{Next, Screen, Shared, wording};

const TOOLS: ItemId = 0;
const UNDO: ItemId = 1;
const TRY: ItemId = 2;

pub struct Editor {
    cursor: Cell,
    /// What a large map is scrolled to. It holds still under a finger that paints.
    focus: Point,
    tool: Tool,
    palette: Option<Palette>,
    stroke: Option<Stroke>,
    /// Where a finger that is not painting came down. It places, opens or moves a bot as it lifts.
    grip: Option<Cell>,
}

/// A drag, or a run of the cursor with OK held. It is undone as one.
#[derive(Clone, Copy)]
struct Stroke {
    has_painted: bool,
}

impl Editor {
    pub fn new(project: &Project) -> Self {
        let middle = |level: &Level| Cell::new(level.map.width() / 2, level.start.row);
        let cursor = project.level().map(middle).unwrap_or_default();
        let tool = Tool::Tile(Tile::Wall);
        Self { cursor, focus: corner(cursor), tool, palette: None, stroke: None, grip: None }
    }

    fn view(&self, level: &Level) -> View {
        View::new(FIELD, &level.map, self.focus)
    }

    fn scroll(&mut self, by: Point, project: &Project) {
        if let Some(level) = project.level() {
            self.focus = self.view(level).focus_after(by);
        }
    }

    /// A drag scrolls a large map, unless it paints or carries a bot.
    fn is_swiping(&self, project: &Project) -> bool {
        let Ok(draft) = project.draft() else { return false };
        let map = &draft.level().map;
        let is_large = map.width() * BLOCK > FIELD.w || map.height() * BLOCK > FIELD.h;
        is_large && self.stroke.is_none() && self.grip.is_none_or(|at| draft.bot_at(at).is_none())
    }

    fn cell_under(&self, at: Point, project: &Project) -> Option<Cell> {
        let level = project.level()?;
        let cell = self.view(level).cell_at(at);
        (FIELD.contains(at) && level.map.contains(cell)).then_some(cell)
    }

    fn bot_here(&self, project: &Project) -> Option<usize> {
        project.draft().ok()?.bot_at(self.cursor)
    }

    /// The bot that a finger has dragged away from its block.
    fn carried(&self, project: &Project) -> Option<usize> {
        project.draft().ok()?.bot_at(self.grip.filter(|&from| from != self.cursor)?)
    }

    /// Whether a press here begins a stroke, rather than placing or opening a bot.
    fn paints_here(&self, project: &Project) -> bool {
        match self.tool {
            Tool::Tile(tile) => tile == Tile::Air || self.bot_here(project).is_none(),
            Tool::Bot(_) => false,
        }
    }

    /// Carries a stroke on to the cursor's block. Only its first block complains if refused.
    fn paint(&mut self, begin: bool, shared: &mut Shared, cx: &mut Context) {
        if begin {
            self.stroke = Some(Stroke { has_painted: false });
        }
        let (Some(stroke), Tool::Tile(tile)) = (&mut self.stroke, self.tool) else { return };
        let cell = self.cursor;
        let change = |draft: &mut Draft| match draft.bot_at(cell) {
            Some(bot) if tile == Tile::Air => draft.remove_bot(bot),
            _ => draft.paint(cell, tile),
        };
        match shared.project.edit(stroke.has_painted, cx, change) {
            Ok(true) => {
                stroke.has_painted = true;
                cx.play(sounds::PAINT);
            }
            Err(problem) if begin => cx.refuse(refusal(&problem)),
            Ok(false) | Err(_) => {}
        }
    }

    /// Opens the bot under the cursor, or places a new one there.
    fn use_bot(&mut self, shared: &mut Shared, cx: &mut Context) -> Next {
        if let Some(bot) = self.bot_here(&shared.project) {
            cx.play(sound::CHOOSE);
            return Next::open(Inspector::new(bot));
        }
        if let Tool::Bot(kind) = self.tool {
            apply(shared, cx, |draft| draft.add_bot(kind, self.cursor).map(drop));
        }
        Next::Stay
    }

    fn touch(&mut self, gesture: Gesture, shared: &mut Shared, cx: &mut Context) -> Next {
        match (gesture.kind, self.cell_under(gesture.pointer.at, &shared.project)) {
            (GestureKind::Press, Some(cell)) => {
                (self.cursor, self.stroke, self.grip) = (cell, None, None);
                if self.paints_here(&shared.project) {
                    self.paint(true, shared, cx);
                } else {
                    self.grip = Some(cell);
                }
            }
            (GestureKind::Wheel(by), _) => self.scroll(by, &shared.project),
            (GestureKind::Drag(by), _) if self.is_swiping(&shared.project) => {
                self.grip = None;
                self.scroll(Point::new(-by.x, -by.y), &shared.project);
            }
            // A quick finger skips blocks, so the cursor walks the way it went.
            (GestureKind::Drag(_), Some(cell)) if self.stroke.is_some() => {
                while self.cursor != cell {
                    let (x, y) = (cell.column - self.cursor.column, cell.row - self.cursor.row);
                    let (x, y) = if x.abs() > y.abs() { (x, 0) } else { (0, y) };
                    self.cursor = self.cursor.offset(x.signum(), y.signum());
                    self.paint(false, shared, cx);
                }
            }
            (GestureKind::Drag(_), Some(cell)) if self.grip.is_some() => self.cursor = cell,
            (GestureKind::Release { .. } | GestureKind::Drop, Some(_)) if self.grip.is_some() => {
                let carried = self.carried(&shared.project);
                self.grip = None;
                let Some(bot) = carried else { return self.use_bot(shared, cx) };
                apply(shared, cx, |draft| draft.move_bot(bot, self.cursor));
            }
            (GestureKind::Release { .. } | GestureKind::Drop | GestureKind::Cancel, _) => {
                let has_painted = self.stroke.is_some_and(|stroke| stroke.has_painted);
                (self.stroke, self.grip) = (None, None);
                // The system took the touch for a gesture of its own.
                if has_painted && gesture.kind == GestureKind::Cancel {
                    shared.project.undo(cx);
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn press(&mut self, key: Key, shared: &mut Shared, cx: &mut Context) -> Next {
        match key {
            Key::Ok if self.paints_here(&shared.project) => self.paint(true, shared, cx),
            Key::Ok => return self.use_bot(shared, cx),
            Key::LeftSoft => self.open_palette(cx),
            Key::RightSoft => {
                cx.play(sound::BACK);
                return Next::BACK;
            }
            Key::Letter('t') => return self.take(Pick::Try, shared, cx),
            Key::Letter('u') | Key::Erase | Key::Undo => return self.take(Pick::Undo, shared, cx),
            _ => {
                let (x, y) = key.direction().unwrap_or_default();
                let next = self.cursor.offset(x, y);
                if shared.project.level().is_some_and(|level| level.map.contains(next)) {
                    (self.cursor, self.focus) = (next, corner(next));
                    self.paint(false, shared, cx);
                }
            }
        }
        Next::Stay
    }

    fn open_palette(&mut self, cx: &mut Context) {
        (self.palette, self.stroke) = (Some(Palette::new(self.tool)), None);
        cx.play(sound::CHOOSE);
    }

    fn take(&mut self, pick: Pick, shared: &mut Shared, cx: &mut Context) -> Next {
        (self.palette, self.stroke) = (None, None);
        match (pick, shared.project.level()) {
            (Pick::Tool(tool), _) => self.tool = tool,
            (Pick::Try, Some(level)) => {
                return Next::open(Play::new(level.clone(), Source::Trial, cx));
            }
            (Pick::Scenery, Some(level)) => {
                let next = Scenery::ALL[(level.scenery as usize + 1) % Scenery::ALL.len()];
                apply(shared, cx, |draft| draft.set_scenery(next));
            }
            (Pick::Undo, _) if !shared.project.can_undo() => cx.refuse(workshop::NO_UNDO),
            (Pick::Undo, _) => {
                shared.project.undo(cx);
                cx.play(sound::BACK);
                match shared.project.level() {
                    // Text with a mistake in it has no picture to paint on.
                    None => return Next::BACK,
                    Some(level) if level.map.contains(self.cursor) => {}
                    Some(level) => (self.cursor, self.focus) = (level.start, corner(level.start)),
                }
            }
            (Pick::Try | Pick::Scenery | Pick::Nothing, _) => {}
        }
        Next::Stay
    }

    fn draw_toolbar(&self, frame: &mut Frame) {
        widgets::bar(frame, HEAD);
        let tool = Rect::new(1, 1, 141, 21);
        let style = widgets::plate(frame, tool, false);
        self.tool.draw(frame, Rect::new(3, 2, 22, 19));
        frame.text(tool.column(28, 101), &self.tool.name(), style);
        frame.text(tool.column(130, 8), &"▼".into(), QUIET);
        frame.item(TOOLS, tool, &workshop::TOOLS, &self.tool.name(), false);
        widgets::button(frame, UNDO, Rect::new(143, 1, 47, 21), &workshop::UNDO, false);
        widgets::button(frame, TRY, Rect::new(191, 1, 48, 21), &workshop::TRY, false);
    }

    fn draw_footer(&self, project: &Project, level: &Level, frame: &mut Frame) {
        widgets::bar(frame, FOOT.inset(0, -1).moved(0, 1));
        let bot = self.bot_here(project).map(|bot| wording::bot_name(level.bots[bot].kind));
        let help = match self.tool {
            Tool::Tile(Tile::Air) => workshop::HELP_ERASE,
            _ if bot.is_some() => workshop::HELP_OPEN,
            Tool::Tile(_) => workshop::HELP_PAINT,
            Tool::Bot(_) => workshop::HELP_PLACE,
        };
        let here = bot.unwrap_or_else(|| wording::tile_name(level.map.tile(self.cursor)));
        let here = fill!(workshop::CURSOR, self.cursor.column, self.cursor.row, here);
        frame.label(FOOT.row(2, 11), &here, BODY.centred());
        frame.label(FOOT.row(13, 11), &help, QUIET.centred());
        frame.announce(&here);
    }
}

fn corner(cell: Cell) -> Point {
    Point::new(cell.column * BLOCK, cell.row * BLOCK)
}

fn apply(
    shared: &mut Shared,
    cx: &mut Context,
    change: impl FnOnce(&mut Draft) -> Result<(), Problem>,
) {
    match shared.project.edit(false, cx, change) {
        Ok(_) => cx.play(sounds::PAINT),
        Err(problem) => cx.refuse(refusal(&problem)),
    }
}

/// The parser speaks of a file. These say the same to someone who is painting.
fn refusal(problem: &Problem) -> Text {
    match problem {
        Problem::NoStart => workshop::NEEDS_START,
        Problem::NoExit => workshop::NEEDS_EXIT,
        Problem::InWall => workshop::NOT_IN_WALL,
        other => wording::problem(other),
    }
}

impl Screen<Shared> for Editor {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        if let Some(palette) = &mut self.palette {
            let Some(pick) = palette.handle(event, cx) else { return Next::Stay };
            return self.take(pick, shared, cx);
        }
        match *event {
            Event::Key(key) => return self.press(key, shared, cx),
            Event::Gesture(gesture) => return self.touch(gesture, shared, cx),
            Event::KeyUp(Key::Ok) | Event::Hidden | Event::Shown => {
                (self.stroke, self.grip) = (None, None);
            }
            Event::Activate(TOOLS, _) => self.open_palette(cx),
            Event::Activate(UNDO, _) => return self.take(Pick::Undo, shared, cx),
            Event::Activate(TRY, _) => return self.take(Pick::Try, shared, cx),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        let Some(level) = shared.project.level() else { return };
        frame.screen("bots-editor", &shared.project.name());
        frame.soft_keys(&workshop::TOOLS, &common::DONE);
        plans::draw(frame, self.view(level), level, self.bot_here(&shared.project));
        let carried = self.carried(&shared.project).map(|bot| level.bots[bot].kind);
        plans::cursor(frame, self.view(level), self.cursor, carried);
        self.draw_toolbar(frame);
        self.draw_footer(&shared.project, level, frame);
        if let Some(palette) = &self.palette {
            palette.draw(frame);
        }
    }
}
