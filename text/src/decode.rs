//! Turns bytes into text. `encoding_rs` does the decoding, and `chardetng` recognises legacy encodings.

use std::{
    borrow::Cow,
    io::{self, ErrorKind, Read},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};

/// The encodings that some bytes may be in.
#[derive(Clone, Copy)]
pub enum Charset {
    /// UTF-8, as a tool prints it. A byte-order mark stays in the text.
    Utf8,
    /// UTF-8, or UTF-16 with a byte-order mark. The mark is dropped.
    Unicode,
    /// Either of those, or a legacy encoding such as Windows-1252: whatever a person's editor saved.
    Any,
}

/// The text of `bytes`. Whatever is not valid in their encoding becomes U+FFFD.
pub fn decode(bytes: &[u8], charset: Charset) -> Cow<'_, str> {
    decode_with_errors(bytes, charset).0
}

/// As [`decode`], and also tells whether anything was not valid.
pub fn decode_with_errors(bytes: &[u8], charset: Charset) -> (Cow<'_, str>, bool) {
    let is_whole = true;
    let encoding = match charset {
        Charset::Utf8 => return UTF_8.decode_without_bom_handling(bytes),
        Charset::Unicode => UTF_8,
        Charset::Any => detect(bytes, is_whole),
    };
    // A byte-order mark overrules `encoding`.
    let (text, _, had_errors) = encoding.decode(bytes);
    (text, had_errors)
}

fn detect(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    // chardetng takes its hint as a web domain. This one favours Windows-1252 where the
    // evidence is thin: without it, a script's lone `£` is taken for a Polish `Ł`.
    const WESTERN: &[u8] = b"edu";
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    detector.guess(Some(WESTERN), Utf8Detection::Allow)
}

/// What a stream is expected to hold.
#[derive(Clone, Copy)]
pub enum Content {
    Words,
    /// Numbers tell nothing of a language, so only the first byte past ASCII is used as evidence.
    /// That byte either can start UTF-8, or is taken for Windows-1252. Given more, the detector
    /// would take a run of non-breaking spaces for Chinese.
    Numbers,
}

/// Decodes a stream as [`Charset::Any`], without waiting for more of it than has arrived.
pub struct TextStream<R> {
    source: R,
    content: Content,
    buffer: Box<[u8]>,
    /// `None` while all has been ASCII, which tells nothing of the encoding.
    decoder: Option<Decoder>,
    has_ended: bool,
}

impl<R: Read> TextStream<R> {
    pub fn new(source: R, content: Content) -> Self {
        Self {
            source,
            content,
            buffer: vec![0; 16 * 1024].into(),
            decoder: None,
            has_ended: false,
        }
    }

    /// The text of one read from the source, or `None` at its end.
    /// The text is empty if only a part of a character has arrived.
    pub fn read(&mut self) -> io::Result<Option<String>> {
        if self.has_ended {
            return Ok(None);
        }
        let length = loop {
            match self.source.read(&mut self.buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.has_ended = length == 0;
        let bytes = &self.buffer[..length];
        if self.decoder.is_none() && bytes.is_ascii() {
            return Ok(Some(decode(bytes, Charset::Utf8).into_owned()));
        }
        let decoder = self.decoder.get_or_insert_with(|| {
            let evidence = match self.content {
                Content::Words => bytes,
                Content::Numbers => &bytes[..=Encoding::ascii_valid_up_to(bytes)],
            };
            let is_whole = false;
            detect(evidence, is_whole).new_decoder()
        });
        // With this much room, the decoder takes all the bytes at once.
        let room = decoder.max_utf8_buffer_length(length).unwrap_or_default();
        let mut text = String::with_capacity(room);
        let _ = decoder.decode_to_string(bytes, &mut text, self.has_ended);
        Ok(Some(text))
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

    use super::*;

    fn streamed(source: impl Read, content: Content) -> String {
        let mut stream = TextStream::new(source, content);
        std::iter::from_fn(|| stream.read().unwrap()).collect()
    }

    #[test]
    fn a_file_in_a_legacy_encoding_gives_the_text_that_was_saved() {
        for (encoding, text) in [
            (WINDOWS_1252, "word = 'Größe'; same = strcmp('ä', 'ö');\n"),
            (WINDOWS_1252, "José\n"),
            (WINDOWS_1252, "printf(“Hello”); /* it’s done */\n"),
            (WINDOWS_1252, "disp('£5 at 20 °C ± 2')\n"),
            (WINDOWS_1251, "disp('Введите число бросков')\n"),
            (SHIFT_JIS, "disp('サイコロを振ります')\n"),
        ] {
            let bytes = encoding.encode(text).0;
            assert_eq!(decode(&bytes, Charset::Any), text);
            assert_eq!(streamed(&*bytes, Content::Words), text);
        }
    }

    #[test]
    fn only_plain_utf8_keeps_a_byte_order_mark() {
        let marked = "\u{feff}é";
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for charset in [Charset::Unicode, Charset::Any] {
            assert_eq!(decode(marked.as_bytes(), charset), "é");
            assert_eq!(decode(&utf16, charset), "é");
        }
        assert_eq!(decode(marked.as_bytes(), Charset::Utf8), marked);
    }

    #[test]
    fn unicode_is_never_guessed_at() {
        let (text, had_errors) = decode_with_errors(b"Jos\xe9\n", Charset::Unicode);
        assert_eq!((&*text, had_errors), ("Jos\u{fffd}\n", true));
    }

    #[test]
    fn a_stream_may_leave_ascii_late() {
        let source = b"first\n".chain(&b"Jos\xe9\n"[..]);
        assert_eq!(streamed(source, Content::Words), "first\nJosé\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 300,
            failure_persistence: None,
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        /// docs/ports.md promises this of dice1's input, where there are no letters to guess from.
        #[test]
        fn numbers_may_be_separated_by_non_breaking_spaces(
            pieces in vec(select(&["1", "20", "300", "\u{a0}", "\u{a0}", " ", "\r\n"][..]), 0..200)
        ) {
            let text = pieces.concat();
            for encoding in [WINDOWS_1252, UTF_8] {
                prop_assert_eq!(&streamed(&*encoding.encode(&text).0, Content::Numbers), &text);
            }
        }
    }
}
