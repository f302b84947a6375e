//! What the editor says under the field: the next thing to do, or what is wrong and where.

use super::pen::Pen;
use super::{Editor, Focus, Tool};
use crate::maps::wording;
use crate::words::maps as w;
use kit::{Text, fill};
use towers::{Cell, Map, MapFault, MapPlan, Route, RouteFault};

pub enum Status {
    Hint(Text),
    /// With the cell to mark, if one is to blame.
    Mistake(Text, Option<Cell>),
    Ready,
}

/// How far one route has come.
pub enum Progress {
    Unfinished,
    Wrong(RouteFault),
    Right,
}

pub fn progress(plan: &MapPlan, route: Route) -> Progress {
    match plan.check_route(route) {
        Ok(_) => Progress::Right,
        Err(RouteFault::Missing | RouteFault::TooShort | RouteFault::BadGate(_))
            if !Pen::new(plan, route).is_finished() =>
        {
            Progress::Unfinished
        }
        Err(fault) => Progress::Wrong(fault),
    }
}

/// `points` says that the player is using a finger or a mouse.
pub fn status(editor: &Editor, points: bool) -> Status {
    let plan = editor.plan();
    let route = match editor.tool {
        Tool::Route(route) => route,
        Tool::Fortress if points => return Status::Hint(w::FORTRESS_TOUCH),
        Tool::Fortress => return Status::Hint(w::FORTRESS_KEYS),
    };
    let fault = match (progress(plan, route), Map::try_from(plan.clone())) {
        (_, Err(fault @ MapFault::FortressOffField)) => fault,
        (Progress::Unfinished, _) => return Status::Hint(next_step(editor, route, points)),
        (Progress::Wrong(fault), _) => MapFault::Route(route, fault),
        (Progress::Right, Err(fault)) => fault,
        (Progress::Right, Ok(_)) => return Status::Ready,
    };
    Status::Mistake(wording::fault(fault), place(plan, fault))
}

fn next_step(editor: &Editor, route: Route, points: bool) -> Text {
    let pen = Pen::new(editor.plan(), route);
    let (name, gate) = (wording::route(route), route.destination + 1);
    let has_sibling = !editor.plan().trace(pen.sibling()).is_empty();
    let (sibling, partner) = (wording::route(pen.sibling()), wording::route(pen.partner()));
    match pen.tip() {
        None if has_sibling && points => fill!(w::FORK_HINT, name, sibling, gate),
        None if has_sibling => fill!(w::FORK_KEYS, name, sibling),
        None if points => fill!(w::START_HINT, name, gate),
        None => fill!(w::START_KEYS, name),
        Some(_) if pen.joined().is_some() && points => fill!(w::JOIN_TOUCH, partner),
        Some(tip) if pen.joined().is_some() && tip == editor.cursor => fill!(w::JOIN_KEYS, partner),
        Some(_) if editor.focus == Focus::Tip && !points => fill!(w::DRAW_KEYS, name, gate),
        Some(_) => wording::route_fault(route, RouteFault::BadGate(pen.gate())),
    }
}

fn place(plan: &MapPlan, fault: MapFault) -> Option<Cell> {
    let MapFault::Route(route, fault) = fault else { return None };
    let cells = plan.trace(route);
    match fault {
        RouteFault::ThroughFortress(cell) => Some(cell),
        RouteFault::BadEntry
        | RouteFault::OtherEntry(_)
        | RouteFault::SharedEntry
        | RouteFault::TooShort => cells.first().copied(),
        _ => cells.last().copied(),
    }
}
