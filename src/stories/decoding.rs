//! The telnet decoder and the live screen's keys, on any bytes in any packets.

use bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::input::Input;
use crate::live::LiveScreen;
use crate::protocol::{Ask, Output};
use crate::server::telnet::codec::{Codec, Event};
use crate::text::Window;

const LINE_BYTES: usize = 32;
/// A client says that it is an xterm of 80 by 24.
const ANSWERS: &[u8] =
    b"\xff\xfb\x18\xff\xfb\x1f\xff\xfa\x1f\0\x50\0\x18\xff\xf0\xff\xfa\x18\0XTERM\xff\xf0";

fn events<'a>(packets: impl IntoIterator<Item = &'a [u8]>) -> Vec<Event> {
    let mut codec = Codec::new(LINE_BYTES);
    let mut buffer = BytesMut::new();
    let mut events = Vec::new();
    for packet in packets {
        buffer.extend_from_slice(packet);
        while let Some(event) = codec.decode(&mut buffer).unwrap() {
            events.push(event);
        }
        assert!(buffer.is_empty(), "the decoder left bytes to pile up");
    }
    while let Some(event) = codec.decode_eof(&mut buffer).unwrap() {
        events.push(event);
    }
    events
}

/// Panics unless every split of the bytes gives the same events, and every line is short and clean.
pub fn check(bytes: &[u8]) {
    let whole = events([bytes]);
    for size in [1, 2, 3, 7] {
        assert_eq!(events(bytes.chunks(size)), whole);
    }
    for event in &whole {
        if let Event::Input(input) = event {
            check_clean(input);
        }
    }
    check_keys(bytes);
}

fn check_clean(input: &Input) {
    if let Input::Line(line) = input {
        assert!(line.len() <= LINE_BYTES && !line.contains(char::is_control), "{line:?}");
    }
}

/// Gives the bytes to the decoder of a live client, and its keys to a screen. Whatever is typed,
/// the echo holds no control but those that move along a row or to the next.
fn check_keys(bytes: &[u8]) {
    let mut codec = Codec::new(LINE_BYTES);
    codec.decode(&mut b"Ada\r"[..].into()).unwrap();
    assert!(codec.begin_negotiation());
    let mut buffer = BytesMut::from(&[ANSWERS, bytes].concat()[..]);
    let mut live = LiveScreen::new(Window { columns: 12, rows: 4 }, LINE_BYTES);
    while let Some(event) = codec.decode(&mut buffer).unwrap() {
        if let Event::Key(byte) = event {
            live.push_byte(byte);
        }
        while let Some(input) = live.take_input() {
            check_clean(&input);
            let ask = Some(Ask::Command);
            live.show(Output { prompt: "> ".into(), ask, is_reply: true, ..Output::default() });
        }
        let echo = live.take_bytes();
        assert!(!echo.replace(['\x08', '\r', '\n'], "").contains(char::is_control), "{echo:?}");
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::server::telnet::codec::Decline;

    fn line(text: &str) -> Event {
        Event::Input(Input::Line(text.to_owned()))
    }

    #[test]
    fn what_real_clients_send_is_understood() {
        let decline = |bytes| Event::Decline(Decline(bytes));
        let input = Event::Input;
        let cases: [(&[u8], Vec<Event>); 24] = [
            (b"oops\x15a\n", vec![line("a")]),
            (b"Jos\xe9\x7f\xc3\xa9\xc3\xa9\x08\n", vec![line("José")]),
            (b"\xe9\xe9\x15a\n", vec![line("a")]),
            (b"a\xff\xf6b\n", vec![input(Input::AreYouThere), line("ab")]),
            (b"a\r\0", vec![line("a")]),
            (b"a\r\0\nb\r\n\n", vec![line("a"), line("b"), line("")]),
            (b"ab\n", vec![line("ab")]),
            (b"a\r\xff\xf1\nb", vec![line("a"), line("b")]),
            (b"\xff\xfe\0\xff\xfc\x01", vec![]),
            (b"\xff\xfb\x18a\n", vec![decline([0xff, 0xfe, 0x18]), line("a")]),
            (b"\xff\xfa\x1f\0\x50\0\x18\xff\xf0a\n", vec![line("a")]),
            (b"\xff\xfa\x1f\xff\xff\xf0b\xff\xf0a\n", vec![line("a")]),
            (
                b"ab\xff\xf4\xff\xfd\x06c\n",
                vec![Event::Interrupt, decline([0xff, 0xfc, 6]), line("c")],
            ),
            (b"ab\x03c\n", vec![input(Input::Interrupt), line("c")]),
            (b";\x08l\r\n", vec![line("l")]),
            (b"a\xc3\xa9\x7f\xff\xf7b\tc\n", vec![line("b c")]),
            (b"a\xff\xf8b\n", vec![line("b")]),
            (b"a\xc3\nb\n", vec![input(Input::NotUtf8), line("b")]),
            (b"a\x04\n\x04", vec![line("a"), input(Input::Quit)]),
            (b"a\xff\xec", vec![line("a"), input(Input::Quit)]),
            (b"a\x1b[2Jb\n", vec![line("ab")]),
            (b"GET / HTTP/1.1\r\n", vec![Event::Http]),
            (b"POST /a-path-that-is-longer-than-any-line HTTP/1.1\r\n", vec![Event::Http]),
            (b"a\nGET / HTTP/1.1\n", vec![line("a"), line("GET / HTTP/1.1")]),
        ];
        for (bytes, expected) in cases {
            assert_eq!(events([bytes]), expected, "{}", bytes.escape_ascii());
            check(bytes);
        }
    }

    #[test]
    fn a_long_line_is_one_event_and_the_next_line_is_whole() {
        let longest = "a".repeat(LINE_BYTES);
        let bytes = format!("{longest}\n{}\r\nb\n", "a".repeat(10_000));
        assert_eq!(
            events([bytes.as_bytes()]),
            [line(&longest), Event::Input(Input::TooLong), line("b")]
        );
    }

    fn awkward_byte() -> impl Strategy<Value = u8> {
        prop_oneof![
            any::<u8>(),
            236..=255u8,
            Just(255),
            prop::sample::select(&b"\r\n\0\x1b\x1b[[\x08a;02~<MD\xc3\xa9"[..])
        ]
    }

    proptest! {
        #![proptest_config(crate::seeded(600))]

        #[test]
        fn any_bytes_in_any_split_give_the_same_clean_lines(
            packets in prop::collection::vec(prop::collection::vec(awkward_byte(), 0..12), 0..20),
        ) {
            let bytes = packets.concat();
            check(&bytes);
            prop_assert_eq!(events(packets.iter().map(Vec::as_slice)), events([&*bytes]));
        }
    }
}
