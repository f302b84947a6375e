//! What the player holds down during a tick, and a recording of it as text.

use std::fmt;

use crate::parse;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub left: bool,
    pub right: bool,
    pub jump: bool,
    pub duck: bool,
    pub fire: bool,
}

impl Input {
    fn keys(&mut self) -> [(&'static str, &mut bool); 5] {
        [
            ("left", &mut self.left),
            ("right", &mut self.right),
            ("jump", &mut self.jump),
            ("duck", &mut self.duck),
            ("fire", &mut self.fire),
        ]
    }
}

/// A game's inputs. As text, each line is a number of ticks and the keys held: `12 right fire`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    runs: Vec<(u32, Input)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: expected a number of ticks, then any of left, right, jump, duck and fire")]
pub struct RecordingError {
    pub line: usize,
}

impl Recording {
    pub fn push(&mut self, input: Input) {
        match self.runs.last_mut() {
            Some((ticks, last)) if *last == input => *ticks += 1,
            _ => self.runs.push((1, input)),
        }
    }

    /// One input for each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.runs.iter().flat_map(|&(ticks, input)| (0..ticks).map(move |_| input))
    }
}

impl std::str::FromStr for Recording {
    type Err = RecordingError;

    fn from_str(text: &str) -> Result<Recording, RecordingError> {
        let mut runs = Vec::new();
        for (line, text) in (1..).zip(parse::lines(text)) {
            let error = RecordingError { line };
            let mut words = parse::code(&text).split_whitespace();
            let Some(ticks) = words.next() else { continue };
            let mut input = Input::default();
            for word in words {
                let key = input.keys().into_iter().find(|key| key.0.eq_ignore_ascii_case(word));
                *key.ok_or(error)?.1 = true;
            }
            runs.push((ticks.parse().map_err(|_| error)?, input));
        }
        Ok(Recording { runs })
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for &(ticks, mut input) in &self.runs {
            write!(out, "{ticks}")?;
            for (name, _) in input.keys().into_iter().filter(|(_, held)| **held) {
                write!(out, " {name}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
