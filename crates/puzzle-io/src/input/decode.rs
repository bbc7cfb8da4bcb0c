//! Bytes to text, a piece at a time, with `\n` for every line end.

use encoding_rs::{DecoderResult, UTF_8};

pub(super) struct Decoder {
    decoder: encoding_rs::Decoder,
    /// The latest text, with its line ends as they were saved.
    piece: String,
    /// The text so far ended in CR, so an LF that comes next is the same line end.
    after_cr: bool,
}

impl Decoder {
    /// A decoder for UTF-8, which a byte-order mark switches to UTF-16.
    pub(super) fn new() -> Self {
        Self {
            decoder: UTF_8.new_decoder(),
            piece: String::new(),
            after_cr: false,
        }
    }

    /// The most text that `count` more bytes can give.
    pub(super) fn room_for(&self, count: usize) -> usize {
        let room = self
            .decoder
            .max_utf8_buffer_length_without_replacement(count);
        room.unwrap_or(usize::MAX)
    }

    /// Appends the text of `bytes` to `text`, up to the first fault. No bytes mean the end.
    pub(super) fn decode(&mut self, bytes: &[u8], text: &mut String) -> Result<(), String> {
        self.piece.clear();
        self.piece.reserve(self.room_for(bytes.len()));
        let (result, _) = self.decoder.decode_to_string_without_replacement(
            bytes,
            &mut self.piece,
            bytes.is_empty(),
        );
        self.append_piece(text)?;
        if result != DecoderResult::InputEmpty {
            let encoding = self.decoder.encoding().name();
            return Err(format!(
                "these bytes are not {encoding}; save the file as UTF-8"
            ));
        }
        Ok(())
    }

    fn append_piece(&mut self, text: &mut String) -> Result<(), &'static str> {
        let mut rest = self.piece.as_str();
        while !rest.is_empty() {
            if std::mem::take(&mut self.after_cr) {
                rest = rest.strip_prefix('\n').unwrap_or(rest);
            }
            let Some(stop) = memchr::memchr2(b'\r', 0, rest.as_bytes()) else {
                text.push_str(rest);
                break;
            };
            text.push_str(&rest[..stop]);
            if rest.as_bytes()[stop] == 0 {
                return Err("a zero byte: this is not UTF-8, nor UTF-16 with a byte-order mark");
            }
            text.push('\n');
            self.after_cr = true;
            rest = &rest[stop + 1..];
        }
        Ok(())
    }
}
