//! A phone for native tests: press its keys, read its screen, look at its screenshots.
//!
//! After every event it paints the screen in every language and panics if a text lacks room or a
//! glyph, so any test that visits a screen also proves that it fits.

mod double_taps;
mod picture;

pub use double_taps::assert_double_taps_count_once;
pub use picture::{assert_golden, save_png};

use crate::http::Response;
use crate::{
    Button, Context, Description, Device, Effect, Environment, Event, Game, Item, Key, Language,
    Phase, Point, Pointer, Source,
};
use std::path::Path;

pub struct Phone<G> {
    pub device: Device<G>,
    /// All that the game has asked for, until the test takes it.
    pub effects: Vec<Effect>,
    /// A test that only passes through screens is quicker without.
    pub checks_fit: bool,
    /// Its posts wait in `effects` for the test to answer. Otherwise each fails at once.
    pub is_online: bool,
}

impl<G: Game> Phone<G> {
    pub fn new(seed: u64, new: impl FnOnce(&mut Context) -> G) -> Self {
        Self::with_storage(seed, Vec::new(), new)
    }

    pub fn with_storage(
        seed: u64,
        storage: Vec<(String, String)>,
        new: impl FnOnce(&mut Context) -> G,
    ) -> Self {
        let mut env = Environment { now: 1_800_000_000_000, ..Environment::default() };
        env.platform.address = "https://game.example/".into();
        env.platform.secure = true;
        Self::start(Context::seeded(env, storage, seed), false, new)
    }

    fn start(mut cx: Context, is_online: bool, new: impl FnOnce(&mut Context) -> G) -> Self {
        let device = Device::new(new(&mut cx), cx);
        let mut phone = Self { device, effects: Vec::new(), checks_fit: true, is_online };
        phone.send(Event::Tick);
        phone
    }

    /// Starts afresh, with only what was stored.
    pub fn reload(&mut self, new: impl FnOnce(&mut Context) -> G) {
        let seed = u64::from_le_bytes(self.device.cx.random());
        let cx = Context::seeded(self.device.cx.env.clone(), self.storage(), seed);
        *self = Self::start(cx, self.is_online, new);
    }

    pub fn storage(&self) -> Vec<(String, String)> {
        self.device.cx.storage.clone()
    }

    pub fn send(&mut self, event: Event) {
        let effects = self.device.send(event);
        self.take_in(effects);
    }

    pub fn point(&mut self, phase: Phase, pointer: Pointer) {
        let effects = self.device.point(phase, pointer);
        self.take_in(effects);
    }

    fn take_in(&mut self, effects: Vec<Effect>) {
        let awaits_storage = effects.contains(&Effect::ConfirmStorage);
        let failure = |effect: &Effect| match effect {
            Effect::Post(post) if !self.is_online => {
                Some(Event::Response(Response { id: post.id, body: None, is_foreign: false }))
            }
            _ => None,
        };
        let failures: Vec<_> = effects.iter().filter_map(failure).collect();
        self.effects.extend(effects);
        failures.into_iter().for_each(|failure| self.send(failure));
        if awaits_storage {
            return self.send(Event::Storage(self.device.cx.env.storage_problem));
        }
        if !self.checks_fit {
            return;
        }
        self.in_every_language(|device| {
            let (screen, misfits) = (&device.frame.description.screen, &device.frame.misfits);
            assert!(misfits.is_empty(), "on `{screen}` these do not fit: {misfits:?}");
        });
        self.screenshot_first_visit();
    }

    /// Adds to `$SCREENSHOTS` one picture of each screen that any test visits.
    fn screenshot_first_visit(&mut self) {
        let Some(folder) = std::env::var_os("SCREENSHOTS") else { return };
        let name = format!("visited/{}", self.screen());
        if !Path::new(&folder).join(format!("{name}.en.png")).exists() {
            self.screenshot(&name);
        }
    }

    /// Ends with the language it began in.
    fn in_every_language(&mut self, mut look: impl FnMut(&Device<G>)) {
        for _ in Language::all() {
            self.device.cx.env.preferences.language = self.device.cx.language().next();
            self.device.repaint();
            look(&self.device);
        }
    }

    /// A deliberate press: never taken for the second half of a double one, though no time passes.
    pub fn press(&mut self, key: Key) {
        self.device.debounce.forget();
        self.press_again(key);
    }

    /// A press that is judged by the clock, against the one before.
    pub fn press_again(&mut self, key: Key) {
        self.send(Event::Key(key));
        self.send(Event::KeyUp(key));
    }

    pub fn press_all(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.press(key));
    }

    pub fn touch(&mut self, phase: Phase, at: Point) {
        if phase == Phase::Down {
            self.device.debounce.forget();
        }
        self.point(phase, Pointer::new(at, Button::Touch));
    }

    /// A deliberate tap, as for [`press`](Self::press).
    pub fn tap(&mut self, at: Point) {
        self.device.debounce.forget();
        self.tap_again(at);
    }

    /// A tap that is judged by the clock, against the one before.
    pub fn tap_again(&mut self, at: Point) {
        self.point(Phase::Down, Pointer::new(at, Button::Touch));
        self.point(Phase::Up, Pointer::new(at, Button::Touch));
    }

    /// Drags a finger and lifts it.
    pub fn drag(&mut self, from: Point, to: Point) {
        self.touch(Phase::Down, from);
        self.touch(Phase::Move, to);
        self.touch(Phase::Up, to);
    }

    pub fn click(&mut self, pointer: Pointer) {
        self.device.debounce.forget();
        self.point(Phase::Down, pointer);
        self.point(Phase::Up, pointer);
    }

    pub fn hover(&mut self, at: Point) {
        self.point(Phase::Move, Pointer::new(at, Button::Left));
    }

    /// Lets time pass in one step.
    pub fn wait(&mut self, millis: u64) {
        self.device.cx.env.now += millis;
        self.send(Event::Tick);
    }

    /// Moves the phone's own clock, as its owner or a spell of sleep does.
    pub fn move_date(&mut self, millis: i64) {
        self.device.advance_clocks(0, self.device.cx.date().saturating_add_signed(millis));
        self.send(Event::Tick);
    }

    pub fn description(&self) -> &Description {
        &self.device.frame.description
    }

    pub fn screen(&self) -> &str {
        &self.description().screen
    }

    pub fn find(&self, label: &str) -> Option<&Item> {
        self.description().items.iter().find(|item| item.label == label)
    }

    #[track_caller]
    pub fn item(&self, label: &str) -> &Item {
        let Some(item) = self.find(label) else {
            panic!("no `{label}` on `{}`:\n{}", self.screen(), self.text());
        };
        item
    }

    /// Activates an item, as a screen reader would.
    #[track_caller]
    pub fn choose(&mut self, label: &str) {
        self.send(Event::Activate(self.item(label).id, Source::Mirror));
    }

    /// All that a screen reader could find.
    pub fn text(&self) -> String {
        let Description { title, lines, announcement, items, .. } = self.description();
        let items: Vec<_> =
            items.iter().map(|item| format!("{} {}", item.label, item.value)).collect();
        format!("{title}\n{}\n{announcement}\n{}", lines.join("\n"), items.join("\n"))
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.text().contains(text), "no `{text}` on `{}`:\n{}", self.screen(), self.text());
    }

    /// Saves `<name>.<language>.png` for each language, if `$SCREENSHOTS` names a folder.
    pub fn screenshot(&mut self, name: &str) {
        let Some(folder) = std::env::var_os("SCREENSHOTS") else { return };
        self.in_every_language(|device| {
            let name = format!("{name}.{}.png", device.cx.language().code());
            save_png(device.frame.pixels(), &Path::new(&folder).join(name));
        });
    }

    /// Compares the screen with the crate's golden image of that name.
    #[track_caller]
    pub fn assert_golden(&self, name: &str) {
        assert_golden(self.device.frame.pixels(), name);
    }
}
