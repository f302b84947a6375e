//! The two copies of a match drift apart, and the players can see and pass on how.

use crate::support::SHORT;
use crate::*;
use codec::Format;
use serde::ser::{Serialize, SerializeTuple, Serializer};
use towers::replay::Replay;

/// A save's payload, byte for byte.
struct Payload(Vec<u8>);

impl Serialize for Payload {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut bytes = serializer.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|byte| bytes.serialize_element(byte))?;
        bytes.end()
    }
}

const SAVE: Format<Payload> = Format::new("duel", &[|_| None, |bytes| Some(Payload(bytes.into()))]);

/// The guest's phone comes back from a reload believing that the match began with more money.
fn desynced() -> Pair {
    let mut pair = Pair::playing(&[SHORT, &[("Money", 20_000)]].concat());
    let mut storage = pair.guest.storage();
    let (_, save) = storage.iter_mut().find(|(_, value)| value.starts_with("duel=")).unwrap();
    let Payload(mut bytes) = SAVE.read(save).unwrap();
    let (old, new) = (codec::encode(&20_000_u32), codec::encode(&20_007_u32));
    let start = bytes.windows(old.len()).rposition(|window| window == old).unwrap();
    bytes[start..start + new.len()].copy_from_slice(&new);
    *save = SAVE.write(&Payload(bytes));
    restart_with(&mut pair.guest, storage);
    relink(&mut pair);
    pair.both(Phone::send_army);
    pair.until(|phone| phone.screen() == "stopped");
    pair
}

#[test]
fn both_players_see_what_differed_and_can_copy_or_save_it() {
    let mut pair = desynced();
    pair.host.screenshot("desync-stopped");
    pair.both(|phone| phone.choose("What Differed"));
    pair.host.assert_shows("Opponent: Cash, Here 20000, There 20007");
    pair.guest.assert_shows("You: Cash, Here 20007, There 20000");
    assert!(!pair.host.text().contains("Lives"));
    pair.host.screenshot("desync");

    let host = &mut pair.host;
    host.choose("Copy Report");
    let Some(Effect::Copy { text }) = host.effects.pop() else { panic!("nothing was copied") };
    assert!(text.contains("Player 2, cash: 20000 here, 20007 there"), "{text}");
    assert_eq!(Replay::read(&text).unwrap().play().unwrap().history().len(), 1);
    host.choose("Save as File");
    assert!(
        matches!(host.effects.pop(), Some(Effect::SaveFile { bytes, .. }) if bytes == text.as_bytes())
    );

    kill(host);
    host.choose("What Differed");
    host.assert_shows("There 20007");
}

#[test]
fn a_double_tap_counts_once_on_the_way_to_the_report_and_in_it() {
    let visited = kit::testing::assert_double_taps_count_once(&[&|| desynced().host], 2);
    assert!(visited.contains("desync"), "{visited:?}");
}
