//! The rules of Tower Battles.
