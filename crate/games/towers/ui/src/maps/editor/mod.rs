//! Drawing a map: one of its four routes at a time, or its fortress.
//!
//! This file turns fingers and keys into moves of a [`Pen`]. `status.rs` says what to do next or
//! what is wrong, and `picture.rs` paints.

mod pen;
mod picture;
mod status;

use super::page::Page;
use super::trial::TrialMenu;
use super::wording;
use crate::play::bars::Slots;
use crate::screen::{Next, Shared};
use crate::store::Draft;
use crate::words::maps as w;
use kit::{Context, Event, Frame, Gesture, GestureKind, ItemId, Key, Point, Screen, Text, sound};
use pen::Pen;
use towers::{CELL_PX, Cell, Map, MapFault, MapPlan, Route};
use towers_art::{cell_area, cell_at};

const MAX_UNDO: usize = 200;

// The bar's buttons, after one for each route.
const FORTRESS: usize = Route::ALL.len();
const UNDO: usize = FORTRESS + 1;
const TRY: usize = UNDO + 1;
const MORE: usize = TRY + 1;
const CURSOR: ItemId = 100;
const LEAVE: ItemId = 101;

/// Where the cursor waits for each entry to be drawn.
const STARTS: [Cell; 2] = [Cell::new(2, 0), Cell::new(11, 0)];

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Route(Route),
    Fortress,
}

/// What the arrows move.
#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Bar,
    /// The cursor, or the fortress.
    Field,
    /// The tip of the route. The pen is down.
    Tip,
}

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    /// A finger is down, and has not moved.
    Pending,
    Drawing,
    Ignored,
}

/// The Undo of the map that was drawn last. It outlives the editor, which a trial closes.
#[derive(Default)]
pub struct UndoHistory {
    draft: u64,
    plans: Vec<MapPlan>,
}

pub struct Editor {
    draft: Draft,
    /// The plan before each stroke, oldest first.
    history: Vec<MapPlan>,
    /// The last change was part of a stroke that goes on, and is undone with it.
    is_in_stroke: bool,
    tool: Tool,
    focus: Focus,
    cursor: Cell,
    bar: Slots,
    drag: Drag,
}

impl Editor {
    pub fn new(draft: Draft) -> Self {
        let mut editor = Self {
            draft,
            history: Vec::new(),
            is_in_stroke: false,
            tool: Tool::Fortress,
            focus: Focus::Field,
            cursor: STARTS[0],
            bar: Slots::default(),
            drag: Drag::Ignored,
        };
        editor.take(Tool::Route(editor.faulty_route().unwrap_or_default()));
        editor
    }

    fn plan(&self) -> &MapPlan {
        &self.draft.plan
    }

    fn faulty_route(&self) -> Option<Route> {
        Route::ALL.into_iter().find(|&route| self.plan().check_route(route).is_err())
    }

    /// Picks a tool up, and puts the cursor where it is likely to be wanted.
    fn take(&mut self, tool: Tool) {
        (self.tool, self.focus, self.is_in_stroke) = (tool, Focus::Field, false);
        let Tool::Route(route) = tool else { return self.bar.0 = FORTRESS };
        let pen = Pen::new(self.plan(), route);
        let entry = |route| self.plan().trace(route).first().copied();
        let place =
            if pen.is_finished() { entry(route) } else { pen.tip().or(entry(pen.sibling())) };
        (self.cursor, self.bar.0) =
            (place.unwrap_or(STARTS[usize::from(route.entry)]), route.index());
    }

    fn change(&mut self, plan: MapPlan, cx: &mut Context) {
        if plan == self.draft.plan {
            return;
        }
        let before = std::mem::replace(&mut self.draft.plan, plan);
        if !std::mem::replace(&mut self.is_in_stroke, true) {
            if self.history.len() == MAX_UNDO {
                self.history.remove(0);
            }
            self.history.push(before);
        }
        self.draft.save(cx);
        cx.play(sound::MOVE);
    }

    fn undo(&mut self, cx: &mut Context) {
        let Some(plan) = self.history.pop() else { return cx.refuse(w::NO_UNDO) };
        let undone = std::mem::replace(&mut self.draft.plan, plan);
        self.draft.save(cx);
        cx.play(sound::BACK);
        let differs = |it: &Route| undone.routes[it.index()] != self.plan().routes[it.index()];
        let route = Route::ALL.into_iter().find(differs).map(Tool::Route);
        let (focus, bar) = (self.focus, self.bar);
        self.take(route.filter(|_| undone.fortress == self.plan().fortress).unwrap_or(self.tool));
        if focus == Focus::Bar {
            (self.focus, self.bar) = (focus, bar);
        }
    }

    /// Moves the pen, or says why it cannot. `true` if it did.
    fn draw_with(
        &mut self,
        route: Route,
        cx: &mut Context,
        stroke: &dyn Fn(&mut Pen) -> Result<(), Text>,
    ) -> bool {
        let mut pen = Pen::new(self.plan(), route);
        if let Err(why) = stroke(&mut pen) {
            cx.refuse(why);
            return false;
        }
        let (plan, tip) = (pen.plan(), pen.tip());
        self.cursor = tip.unwrap_or(self.cursor);
        self.change(plan, cx);
        true
    }

    /// Once a route is right, goes on to the next that is not, or to Try.
    fn move_on(&mut self, route: Route, cx: &mut Context) {
        if !Pen::new(self.plan(), route).is_finished() {
            return;
        }
        self.focus = Focus::Field;
        if self.plan().check_route(route).is_ok() {
            cx.play(sound::CHOOSE);
            match self.faulty_route() {
                Some(next) => self.take(Tool::Route(next)),
                None => (self.focus, self.bar.0) = (Focus::Bar, TRY),
            }
        }
    }

    /// The routes are led to it afresh at each move, from how they were before the stroke.
    fn move_fortress(&mut self, corner: Cell, cx: &mut Context) {
        let before = self.history.last().filter(|_| self.is_in_stroke).unwrap_or(self.plan());
        self.change(pen::with_fortress_at(before, corner), cx);
    }

    fn move_fortress_under(&mut self, finger: Point, cx: &mut Context) {
        let origin = cell_area(Cell::default());
        let corner = |pixels: i32, cells: u8| {
            ((pixels - (i32::from(cells) - 1) * CELL_PX / 2) / CELL_PX).clamp(0, u8::MAX.into())
                as u8
        };
        let x = corner(finger.x - origin.x, Map::FORTRESS_WIDTH);
        self.move_fortress(Cell::new(x, corner(finger.y - origin.y, Map::FORTRESS_HEIGHT)), cx);
    }

    /// A tap on a cell, or OK on it. The tip joins the route's partner if it lies on it.
    fn choose_cell(&mut self, route: Route, cell: Cell, cx: &mut Context) {
        let pen = Pen::new(self.plan(), route);
        let is_there = |other: &Route| Pen::new(self.plan(), *other).passes(cell);
        if pen.is_finished()
            && !pen.passes(cell)
            && let Some(other) = Route::ALL.into_iter().find(is_there)
        {
            self.take(Tool::Route(other));
            self.cursor = cell;
            return cx.play(sound::CHOOSE);
        }
        let stroke = |pen: &mut Pen| match pen.joined().filter(|_| pen.tip() == Some(cell)) {
            Some(joined) => {
                *pen = joined;
                Ok(())
            }
            None => pen.put_down(cell),
        };
        if self.draw_with(route, cx, &stroke) {
            self.focus = Focus::Tip;
            self.move_on(route, cx);
        }
    }

    fn lift_pen(&mut self) {
        if self.focus == Focus::Tip {
            self.focus = Focus::Field;
        }
    }

    fn tap(&mut self, at: Point, cx: &mut Context) {
        let Some(cell) = cell_at(at) else { return };
        (self.focus, self.is_in_stroke) = (Focus::Field, false);
        match self.tool {
            Tool::Route(route) => self.choose_cell(route, cell, cx),
            Tool::Fortress => self.move_fortress_under(at, cx),
        }
        self.lift_pen();
    }

    fn gesture(&mut self, gesture: &Gesture, cx: &mut Context) {
        let (finger, Some(start)) = (gesture.pointer.at, cell_at(gesture.from)) else { return };
        match (gesture.kind, self.tool) {
            (GestureKind::Press, _) => {
                (self.drag, self.focus, self.is_in_stroke) = (Drag::Pending, Focus::Field, false);
            }
            _ if self.drag == Drag::Ignored => {}
            (GestureKind::Drag(_), Tool::Fortress) => self.move_fortress_under(finger, cx),
            (GestureKind::Drag(_), Tool::Route(route)) => {
                let is_first = self.drag == Drag::Pending;
                let stroke = |pen: &mut Pen| {
                    // A thumb that means the tip often lands just beside it.
                    let is_near = |tip| cell_area(tip).inset(-5, -5).contains(gesture.from);
                    if is_first && !pen.tip().is_some_and(is_near) {
                        pen.put_down(start)?;
                    }
                    pen.follow(finger);
                    Ok(())
                };
                let draws = self.draw_with(route, cx, &stroke);
                self.drag = if draws { Drag::Drawing } else { Drag::Ignored };
            }
            (GestureKind::Drop, Tool::Route(route)) => {
                let pen = Pen::new(self.plan(), route);
                let is_at_fortress = cell_at(finger).is_some_and(|it| self.plan().is_fortress(it));
                if is_at_fortress && !pen.is_finished() {
                    self.draw_with(route, cx, &|pen| pen.lead_to(pen.gate()));
                }
                self.move_on(route, cx);
            }
            _ => {}
        }
    }

    fn arrow(&mut self, way: (i32, i32), cx: &mut Context) {
        let from = if self.tool == Tool::Fortress { self.plan().fortress } else { self.cursor };
        match (self.tool, pen::neighbour(from, way)) {
            (Tool::Fortress, to) => self.move_fortress(to.unwrap_or(from), cx),
            (Tool::Route(route), Some(to)) if self.focus == Focus::Tip => {
                self.draw_with(route, cx, &|pen| pen.step(to));
                self.move_on(route, cx);
            }
            (_, Some(to)) => {
                self.cursor = to;
                cx.play(sound::MOVE);
            }
            (_, None) if way == (0, 1) && self.focus == Focus::Field => self.focus = Focus::Bar,
            _ => {}
        }
    }

    fn ok(&mut self, cx: &mut Context) {
        let Tool::Route(route) = self.tool else {
            return self.take(Tool::Route(self.faulty_route().unwrap_or_default()));
        };
        if self.focus == Focus::Tip && Pen::new(self.plan(), route).joined().is_none() {
            self.focus = Focus::Field;
        } else {
            self.is_in_stroke = false;
            self.choose_cell(route, self.cursor, cx);
        }
    }

    fn press_button(&mut self, button: usize, cx: &mut Context) -> Next {
        match button {
            ..FORTRESS => self.take(Tool::Route(Route::ALL[button])),
            FORTRESS => self.take(Tool::Fortress),
            UNDO => {
                self.undo(cx);
                return Next::Stay;
            }
            TRY => return self.try_out(cx),
            _ => {
                self.draft.save(cx);
                return Next::open(Page::new(self.draft.clone()));
            }
        }
        cx.play(sound::CHOOSE);
        Next::Stay
    }

    fn try_out(&mut self, cx: &mut Context) -> Next {
        let fault = match Map::try_from(self.plan().clone()) {
            Ok(map) => return Next::open(TrialMenu::new(self.draft.id, map)),
            Err(fault) => fault,
        };
        match fault {
            MapFault::Route(route, _) => self.take(Tool::Route(route)),
            MapFault::FortressOffField => self.take(Tool::Fortress),
            _ => {}
        }
        cx.refuse(wording::fault(fault));
        Next::Stay
    }

    /// Takes in what the map's page has changed, as one step that can be undone.
    fn come_back(&mut self, cx: &mut Context) -> Next {
        if let Some(stored) = Draft::load(self.draft.id, cx) {
            let before = std::mem::replace(&mut self.draft, stored).plan;
            if before != self.draft.plan {
                self.history.push(before);
            }
        }
        self.is_in_stroke = false;
        self.lift_pen();
        match self.draft.typing {
            Some(_) => Next::open(Page::new(self.draft.clone())),
            None => Next::Stay,
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        match (key, self.focus, self.tool) {
            (Key::RightSoft, Focus::Tip, _) => self.focus = Focus::Field,
            (Key::RightSoft, ..) => return Next::BACK,
            (Key::Undo, ..) => self.undo(cx),
            (Key::Digit(digit @ 1..=5), ..) => {
                return self.press_button(usize::from(digit - 1), cx);
            }
            (Key::Erase, _, Tool::Route(route)) => {
                self.draw_with(route, cx, &|pen| {
                    pen.rub_out();
                    Ok(())
                });
                let has_tip = Pen::new(self.plan(), route).tip().is_some();
                self.focus = if has_tip { Focus::Tip } else { Focus::Field };
            }
            (Key::LeftSoft | Key::Up, Focus::Bar, _) => self.take(self.tool),
            (Key::LeftSoft, ..) => self.focus = Focus::Bar,
            (_, Focus::Bar, _) => {
                let pressed = self.bar.handle(&Event::Key(key), MORE + 1, cx);
                return pressed.map_or(Next::Stay, |button| self.press_button(button, cx));
            }
            (Key::Ok, ..) => self.ok(cx),
            _ => key.direction().map_or((), |way| self.arrow(way, cx)),
        }
        Next::Stay
    }

    fn respond(&mut self, event: &Event, cx: &mut Context) -> Next {
        match *event {
            Event::Shown => return self.come_back(cx),
            Event::Key(key) => return self.key(key, cx),
            Event::Gesture(ref gesture) => self.gesture(gesture, cx),
            Event::Tap(at, _) => self.tap(at, cx),
            Event::Activate(CURSOR, source) if source.points() => {
                self.tap(self.cursor_area().centre(), cx);
            }
            Event::Activate(LEAVE, _) => return Next::BACK,
            Event::Activate(CURSOR, _) => self.ok(cx),
            Event::Activate(id, _) if usize::from(id) <= MORE => {
                return self.press_button(id.into(), cx);
            }
            _ => {}
        }
        Next::Stay
    }
}

impl Screen<Shared> for Editor {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let kept = &mut shared.map_undo;
        if *event == Event::Shown && kept.draft == self.draft.id && self.history.is_empty() {
            self.history = std::mem::take(&mut kept.plans);
        }
        let next = self.respond(event, cx);
        if !matches!(next, Next::Stay) || *event == Event::Hidden {
            *kept = UndoHistory { draft: self.draft.id, plans: self.history.clone() };
        }
        next
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        picture::draw(self, frame);
    }
}
