use proptest::collection::vec;
use proptest::prelude::*;
use signal::MAX_MESSAGE;
use signal::bluetooth::{MIN_FRAME, Reassembler, SeatInfo, frames};

fn reassemble(frames: impl IntoIterator<Item = Vec<u8>>) -> Vec<Vec<u8>> {
    let mut reassembler = Reassembler::default();
    frames.into_iter().filter_map(|frame| reassembler.push(&frame)).collect()
}

#[test]
fn the_largest_message_crosses_the_smallest_link_and_a_larger_one_does_not() {
    let largest = vec![7; MAX_MESSAGE];
    assert_eq!(reassemble(frames(&largest, MIN_FRAME)), [largest]);
    assert!(reassemble(frames(&vec![7; MAX_MESSAGE + 1], MIN_FRAME)).is_empty());
}

#[test]
fn frames_and_seat_info_have_the_documented_bytes() {
    assert_eq!(frames(&[2], MIN_FRAME).collect::<Vec<_>>(), [[0xc0, 2]]);
    let headers: Vec<_> = frames(&[0; 40], MIN_FRAME).map(|frame| frame[0]).collect();
    assert_eq!(headers, [0x80, 0x01, 0x42]);
    for (seat, bytes) in [(Some(1), [1, 1, 20]), (None, [1, 0xff, 20])] {
        let info = SeatInfo { version: 1, seat, frame_size: 20 };
        assert_eq!((info.encode(), SeatInfo::decode(&bytes)), (bytes, Some(info)));
    }
    assert_eq!(SeatInfo::decode(&[1, 0]), None);
}

proptest! {
    #[test]
    fn a_message_arrives_whole_after_any_noise(
        noise in vec(vec(any::<u8>(), 0..30), 0..5),
        message in vec(any::<u8>(), 1..2000),
        size in MIN_FRAME..600,
    ) {
        prop_assert!(frames(&message, size).all(|frame| frame.len() <= size));
        let received = reassemble(noise.into_iter().chain(frames(&message, size)));
        prop_assert_eq!(received.last(), Some(&message));
    }

    #[test]
    fn a_lost_frame_loses_its_message_and_no_other(length in 1..2000usize, lost: prop::sample::Index) {
        let mut damaged: Vec<_> = frames(&vec![1; length], MIN_FRAME).collect();
        damaged.remove(lost.index(damaged.len()));
        let received = reassemble(damaged.into_iter().chain(frames(&[2; 50], MIN_FRAME)));
        prop_assert_eq!(received, [[2; 50]]);
    }
}
