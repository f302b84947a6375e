//! How the editor looks, and reads to a screen reader.

use super::pen::Pen;
use super::status::{Progress, Status, progress, status};
use super::{CURSOR, Editor, FORTRESS, Focus, LEAVE, Tool};
use crate::maps::wording;
use crate::play::bars::{BOTTOM, BUTTON, LOWER, Slot};
use crate::words::{maps as w, play};
use kit::palette::{CREAM, GOLD, INK, LIME, NIGHT, RED, ROSE, WHITE};
use kit::widgets::{self, HEADING};
use kit::words::common;
use kit::{Frame, ItemId, Rect, Repeat, SCREEN, Style, Text, fill};
use towers::{CELL_PX, Map, MapPlan, Route};
use towers_art::{FIELD, cell_area, icons};

impl Editor {
    pub(super) fn cursor_area(&self) -> Rect {
        if self.tool != Tool::Fortress {
            return cell_area(self.cursor);
        }
        let corner = cell_area(MapPlan::fit_fortress(self.plan().fortress));
        let [w, h] = [Map::FORTRESS_WIDTH, Map::FORTRESS_HEIGHT].map(|it| i32::from(it) * CELL_PX);
        Rect { w, h, ..corner }
    }
}

pub fn draw(editor: &Editor, frame: &mut Frame) {
    let (plan, points) = (editor.plan(), frame.env.source.points());
    frame.screen("map-editor", &w::MAP_EDITOR);
    let (message, color, place) = match status(editor, points) {
        Status::Hint(hint) => (hint, WHITE, None),
        Status::Mistake(what, place) => (what, ROSE, place),
        Status::Ready => (w::READY_HINT, LIME, None),
    };
    towers_art::terrain_plan(frame, plan);
    if let Tool::Route(route) = editor.tool {
        draw_route(frame, plan, route, editor.focus == Focus::Tip && !points);
    }
    if let Some(cell) = place {
        towers_art::cursor(frame, cell_area(cell), false);
    }
    if editor.focus != Focus::Bar && (!points || editor.tool == Tool::Fortress) {
        towers_art::cursor(frame, editor.cursor_area(), true);
    }

    widgets::bar(frame, SCREEN.row(0, FIELD.y));
    frame.label(Rect::new(32, 0, 176, 22), &wording::name(plan), HEADING.centred().foreign());
    frame.fill(BOTTOM, NIGHT);
    frame.fill(BOTTOM.row(0, 1), INK);
    frame.paragraph(BOTTOM.row(4, 22).inset(2, 0), &message, Style::new(color).centred());
    draw_bar(editor, frame);
    draw_back(frame);
    describe(editor, frame, &message);

    match editor.focus {
        Focus::Bar => frame.soft_keys(&w::DRAW, &common::BACK),
        Focus::Field => frame.soft_keys(&w::TOOLS, &common::BACK),
        Focus::Tip => frame.soft_keys(&w::TOOLS, &w::LIFT_PEN),
    }
}

/// It leaves at once, whereas the right soft key first lifts the pen.
fn draw_back(frame: &mut Frame) {
    widgets::back_button(frame);
    if let Some(item) = frame.description.items.last_mut() {
        item.id = LEAVE;
    }
}

/// An unfinished route shows its tip, and where it must enter the fortress.
fn draw_route(frame: &mut Frame, plan: &MapPlan, route: Route, is_pen_down: bool) {
    towers_art::route_sketch(frame, plan, route);
    let pen = Pen::new(plan, route);
    if pen.is_finished() {
        return;
    }
    let arrow = Style::new(CREAM).scaled(2).shadowed().centred();
    frame.text(cell_area(pen.porch()), &Text::fixed("▼"), arrow);
    if let Some(tip) = pen.tip().filter(|_| plan.routes[route.index()].len() > 1) {
        let middle = cell_area(tip).centre();
        frame.disc(middle.x, middle.y, 5, INK);
        frame.disc(middle.x, middle.y, 4, if is_pen_down { GOLD } else { WHITE });
        frame.disc(middle.x, middle.y, 2, RED);
    }
}

fn draw_bar(editor: &Editor, frame: &mut Frame) {
    let route = |route| {
        let (sign, state) = match progress(editor.plan(), route) {
            Progress::Unfinished => ("…", w::UNFINISHED),
            Progress::Wrong(_) => ("!", w::WRONG),
            Progress::Right => ("✓", w::READY),
        };
        (Slot::words(wording::route(route), Text::fixed(sign), BUTTON), state)
    };
    let undo = Slot::icon(&icons::UNDO, play::UNDO, BUTTON).stepping();
    let others = [
        Slot::icon(&icons::SHIELD, w::FORTRESS, BUTTON),
        Slot { dim: editor.history.is_empty(), ..undo },
        Slot { dim: editor.draft.map().is_none(), ..Slot::icon(&icons::READY, w::TRY, BUTTON) },
        Slot::icon(&icons::MENU, w::MORE, BUTTON),
    ];
    let tool = if let Tool::Route(route) = editor.tool { route.index() } else { FORTRESS };
    let slots = Route::ALL.map(route).into_iter().chain(others.map(|slot| (slot, Text::EMPTY)));
    for (index, (slot, state)) in slots.enumerate() {
        let has_focus = editor.focus == Focus::Bar && editor.bar.0 == index;
        let area = LOWER.column(index as i32 * BUTTON, BUTTON);
        slot.draw(
            frame,
            index as ItemId,
            area,
            has_focus || editor.focus != Focus::Bar && index == tool,
        );
        if index == tool && editor.focus == Focus::Bar && !has_focus {
            frame.outline(area.inset(1, 1), GOLD);
        }
        // The tool in hand is lit, but the focus is on the field.
        let state = state.get(frame.language()).into();
        if let Some(item) = frame.description.items.last_mut() {
            (item.value, item.selected) = (state, has_focus);
        }
    }
}

fn describe(editor: &Editor, frame: &mut Frame, message: &Text) {
    let (plan, cursor) = (editor.plan(), editor.cursor);
    let fortress = fill!(w::FORTRESS_AT, wording::cell(plan.fortress));
    frame.describe(&fortress);
    let mut here = wording::cell(cursor);
    for route in Route::ALL {
        let bends = plan.routes[route.index()].iter();
        let bends: String = bends.map(|cell| format!(" {cell}")).collect();
        frame.describe(&fill!(w::ROUTE_IS, wording::route(route), bends));
        if Pen::new(plan, route).passes(cursor) {
            here = fill!(w::ON_ROUTE, here, wording::route(route));
        }
    }
    if editor.tool == Tool::Fortress {
        here = fortress;
    } else if plan.is_fortress(cursor) {
        here = fill!("{0}, {1}", here, play::FORTRESS);
    }
    let has_focus = editor.focus != Focus::Bar;
    frame.item(CURSOR, editor.cursor_area(), &w::CURSOR, &here, has_focus).repeat =
        Repeat::EveryPress;
    frame.announce(&if has_focus { fill!("{0}. {1}", here, message) } else { message.clone() });
}
