//! Bytes to text, a piece at a time, with `\n` for every line end.

use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

pub(super) struct Decoder {
    decoder: encoding_rs::Decoder,
    /// The latest text, with its line ends as they were saved.
    piece: String,
    /// The text so far ended in CR, so an LF that comes next is the same line end.
    after_cr: bool,
}

impl Decoder {
    /// How many bytes [`Self::new`] looks at.
    pub(super) const OPENING: usize = 2;

    /// A decoder for an input with this `opening`. UTF-16 without a byte-order mark shows by the
    /// zero half of its first character.
    pub(super) fn new(opening: &[u8]) -> Self {
        let unless_marked = match opening {
            [1..0x80, 0, ..] => UTF_16LE,
            [0, 1..0x80, ..] => UTF_16BE,
            _ => UTF_8,
        };
        Self {
            decoder: unless_marked.new_decoder(),
            piece: String::new(),
            after_cr: false,
        }
    }

    /// The most text that `count` more bytes can give.
    pub(super) fn room_for(&self, count: usize) -> usize {
        let room = (self.decoder).max_utf8_buffer_length_without_replacement(count);
        room.unwrap_or(usize::MAX)
    }

    /// Appends the text of `bytes` to `text`, up to the first fault. No bytes mean the end.
    pub(super) fn decode(&mut self, bytes: &[u8], text: &mut String) -> Result<(), String> {
        self.piece.clear();
        self.piece.reserve(self.room_for(bytes.len()));
        let (result, _) = (self.decoder).decode_to_string_without_replacement(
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
                return Err("a zero byte: this is not a text file in UTF-8 or UTF-16");
            }
            text.push('\n');
            self.after_cr = true;
            rest = &rest[stop + 1..];
        }
        Ok(())
    }
}
