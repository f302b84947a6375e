//! The menus and the screens of a match, played with a phone's keys and fingers.

#[path = "../support/mod.rs"]
mod support;

mod alone;
mod balance;
mod battle;
mod campaign;
mod cards;
mod defence;
mod double_taps;
mod extras;
mod golden;
mod layout;
mod links;
mod maps;
mod menus;
mod monkey;
mod offence;
mod pairing;
mod persona;
mod pointing;
mod quick;
mod record;
mod rounds;
mod tutorial;
mod understanding;
