//! Text that was typed for a level and not finished. It is stored at every letter, since a phone
//! may close the page without warning.

use kit::{Context, Effect};

#[derive(Clone, PartialEq, Eq)]
pub struct Typing {
    pub text: String,
    /// The level's text when the typing began, if the level has changed since.
    pub base: Option<String>,
}

fn keys(place: u16) -> [String; 2] {
    [format!("bots.typing.{place}"), format!("bots.typing-base.{place}")]
}

impl Typing {
    pub fn load(place: u16, cx: &Context) -> Option<Self> {
        let [text, base] = keys(place).map(|key| cx.stored(&key).map(String::from));
        Some(Self { text: text?, base })
    }

    pub fn store(typing: Option<&Self>, place: u16, cx: &mut Context) {
        let values =
            [typing.map(|typing| &typing.text), typing.and_then(|typing| typing.base.as_ref())];
        for (key, value) in keys(place).into_iter().zip(values) {
            if cx.stored(&key) != value.map(String::as_str) {
                cx.request(Effect::Store { key, value: value.cloned() });
            }
        }
    }

    /// Takes in what was painted meanwhile, unless both changed the same lines.
    pub fn rebased(&self, level_text: &str) -> Self {
        let merge = |base| {
            diffy::merge(&plain_lines(base), &plain_lines(&self.text), &plain_lines(level_text))
        };
        match self.base.as_deref().map(merge) {
            Some(Ok(text)) => Self { text, base: None },
            _ => self.clone(),
        }
    }
}

/// As the text editor gives them, whatever line ends the file had.
fn plain_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}
