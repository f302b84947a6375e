//! Text that knows itself in every language.

use std::borrow::Cow;

const CODES: &[&str] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));
const SEPARATOR: char = '\u{1f}';

/// One of the folders under `words/`. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(u8);

impl Language {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CODES.len() as u8).map(Self)
    }

    /// The language of a tag such as `fi-FI`, if we speak it.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.as_bytes().split(|&byte| byte == b'-').next()?;
        Self::all().find(|language| language.code().as_bytes().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        CODES[usize::from(self.0) % CODES.len()]
    }

    pub fn next(self) -> Self {
        Self((self.0 + 1) % CODES.len() as u8)
    }
}

/// Either one string for all languages, or one for each.
///
/// Screens pass these around without knowing the language; the [`Frame`](crate::Frame) picks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Cow<'static, str>);

/// Fills a text's `{0}`, `{1}`… with numbers, strings or other texts.
#[macro_export]
macro_rules! fill {
    ($pattern:expr $(, $value:expr)+ $(,)?) => {
        $crate::Text::filled(&$pattern, &[$(&$value),+])
    };
}

impl Text {
    pub const EMPTY: Self = Self::fixed("");

    pub const fn fixed(text: &'static str) -> Self {
        Self(Cow::Borrowed(text))
    }

    pub fn get(&self, language: Language) -> &str {
        self.0.split(SEPARATOR).nth(language.0.into()).unwrap_or(&self.0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// See [`fill!`]. Taking references keeps the code at each of its many uses short.
    pub fn filled(pattern: &dyn Value, values: &[&dyn Value]) -> Self {
        pattern.to_text().with(&Vec::from_iter(values.iter().map(|value| value.to_text())))
    }

    /// Values are not searched for placeholders, so users' text stays text.
    pub fn with(&self, values: &[Text]) -> Self {
        let mut filled = String::new();
        for language in Language::all() {
            let mut rest = self.get(language).chars();
            while let Some(letter) = rest.next() {
                let value = match rest.as_str().as_bytes() {
                    [digit @ b'0'..=b'9', b'}', ..] if letter == '{' => {
                        values.get(usize::from(digit - b'0'))
                    }
                    _ => None,
                };
                match value {
                    Some(value) => {
                        filled.push_str(value.get(language));
                        rest.next();
                        rest.next();
                    }
                    None => filled.push(letter),
                }
            }
            filled.push(SEPARATOR);
        }
        filled.pop();
        Self(Cow::Owned(filled))
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        let mut plain = String::new();
        text.split(SEPARATOR).for_each(|part| plain.push_str(part));
        Self(Cow::Owned(plain))
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Self {
        text.clone()
    }
}

impl From<i64> for Text {
    fn from(number: i64) -> Self {
        Self(Cow::Owned(number.to_string()))
    }
}

/// What [`fill!`] can put into a text.
pub trait Value {
    fn to_text(&self) -> Text;
}

impl<T: Clone + Into<Text>> Value for T {
    fn to_text(&self) -> Text {
        self.clone().into()
    }
}

macro_rules! from_numbers {
    ($($number:ty)*) => {$(
        impl From<$number> for Text {
            fn from(number: $number) -> Self {
                Self::from(number as i64)
            }
        }
    )*};
}
from_numbers!(u8 u16 u32 u64 usize i16 i32);
