//! Maps' names and mistakes, in the player's language.

use crate::words::{maps as w, menus};
use codec::ReadError;
use kit::widgets::BODY;
use kit::{Text, fill, font};
use towers::{
    Cell, MAX_MAP_BYTES, MAX_MAP_NAME, MAX_ROADS, MAX_ROUTE_CELLS, MIN_ROUTE_CELLS, MapError,
    MapFault, MapPlan, Route, RouteFault,
};

/// The player's own text, to be drawn as foreign.
pub fn name(plan: &MapPlan) -> Text {
    if plan.name.is_empty() { w::UNNAMED } else { font::compose(&plan.name).into() }
}

/// For a guest, who must not take the host's map for a built-in one of the same name.
pub fn custom_name(plan: &MapPlan) -> Text {
    fill!(w::CUSTOM, name(plan))
}

/// As much of the name as the font can draw in `width` pixels.
pub fn short_name(plan: &MapPlan, width: i32) -> Text {
    let drawable = |letter| if font::has_glyph(letter) { letter } else { '?' };
    let mut name: String = font::compose(&plan.name).chars().map(drawable).collect();
    if BODY.width(&name) > width {
        while BODY.width(&name) + BODY.width("…") >= width {
            name.pop();
        }
        name.push('…');
    }
    if name.is_empty() { w::UNNAMED } else { name.into() }
}

/// As a map file has it.
pub fn route(route: Route) -> Text {
    fill!("{0}-{1}", route.entry + 1, route.destination + 1)
}

/// As a map file has it.
pub fn cell(cell: Cell) -> Text {
    cell.to_string().into()
}

pub fn error(error: MapError) -> Text {
    let cause = fault(error.fault);
    error.line.map_or(cause.clone(), |line| fill!(w::AT_LINE, line, cause))
}

pub fn fault(fault: MapFault) -> Text {
    match fault {
        MapFault::TooLarge => fill!(w::TOO_LARGE, MAX_MAP_BYTES / 1024),
        MapFault::NotText => w::NOT_TEXT,
        MapFault::UnknownLine => w::UNKNOWN_LINE,
        MapFault::Repeated { first } => fill!(w::REPEATED, first),
        MapFault::UnknownTheme => w::UNKNOWN_THEME,
        MapFault::BadCell => w::BAD_CELL,
        MapFault::NoFortress => w::NO_FORTRESS,
        MapFault::BadName => fill!(w::BAD_NAME, MAX_MAP_NAME),
        MapFault::FortressOffField => w::FORTRESS_OFF_FIELD,
        MapFault::TooMuchRoad => fill!(w::TOO_MUCH_ROAD, MAX_ROADS),
        MapFault::Route(which, fault) => route_fault(which, fault),
    }
}

pub fn route_fault(which: Route, fault: RouteFault) -> Text {
    let name = route(which);
    match fault {
        RouteFault::Missing => fill!(w::MISSING, name),
        RouteFault::OffField(at) => fill!(w::OFF_FIELD, name, cell(at)),
        RouteFault::NotStraight(from, to) => fill!(w::NOT_STRAIGHT, name, cell(from), cell(to)),
        RouteFault::TurnsBack(at) => fill!(w::TURNS_BACK, name, cell(at)),
        RouteFault::BadEntry => fill!(w::BAD_ENTRY, name),
        RouteFault::OtherEntry(at) => {
            fill!(w::OTHER_ENTRY, name, cell(at), route(Route::new(which.entry, 0)))
        }
        RouteFault::SharedEntry => fill!(w::SHARED_ENTRY, name),
        RouteFault::BadGate(at) => fill!(w::BAD_GATE, name, which.destination + 1, cell(at)),
        RouteFault::ThroughFortress(at) => fill!(w::THROUGH_FORTRESS, name, cell(at)),
        RouteFault::TooShort => fill!(w::TOO_SHORT, name, MIN_ROUTE_CELLS),
        RouteFault::TooLong => fill!(w::TOO_LONG, name, MAX_ROUTE_CELLS),
    }
}

pub fn link_error(error: ReadError) -> Text {
    match error {
        ReadError::NotRecognised => w::NOT_A_MAP,
        ReadError::TooLarge => fault(MapFault::TooLarge),
        ReadError::Several => w::LINK_SEVERAL,
        ReadError::Newer => w::LINK_NEWER,
        ReadError::CutShort => menus::LINK_CUT,
        ReadError::Damaged | ReadError::Inconsistent => menus::LINK_DAMAGED,
    }
}
