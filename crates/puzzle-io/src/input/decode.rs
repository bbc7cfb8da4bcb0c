//! Bytes to text, a piece at a time: finds the encoding and evens out line ends.

/// Why some bytes are not text.
#[derive(Debug, thiserror::Error)]
pub(super) enum NotText {
    #[error("byte {0:#04X} is not UTF-8; save the file as UTF-8")]
    Utf8(u8),
    #[error("broken UTF-16; save the file as UTF-8")]
    Utf16,
    #[error("a zero byte: this is not a text file in UTF-8 or UTF-16")]
    Zero,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

#[derive(Default)]
pub(super) struct Decoder {
    encoding: Option<Encoding>,
    /// The text so far ended in CR, so an LF that comes next is the same line end.
    after_cr: bool,
}

impl Decoder {
    /// Appends the text of `bytes` to `text`, up to the first fault, and returns
    /// how many it used. A character that is cut short is left for the next
    /// call, unless this is the `last`.
    pub(super) fn decode(
        &mut self,
        bytes: &[u8],
        last: bool,
        text: &mut String,
    ) -> Result<usize, NotText> {
        let (encoding, mark) = match self.encoding {
            Some(encoding) => (encoding, 0),
            None if bytes.len() < 3 && !last => return Ok(0),
            None => detect(bytes),
        };
        self.encoding = Some(encoding);
        let used = match encoding {
            Encoding::Utf8 => self.utf8(&bytes[mark..], last, text),
            Encoding::Utf16(unit) => self.utf16(&bytes[mark..], unit, last, text),
        };
        Ok(mark + used?)
    }

    fn utf8(&mut self, bytes: &[u8], last: bool, text: &mut String) -> Result<usize, NotText> {
        let error = match str::from_utf8(bytes) {
            Ok(piece) => return self.append(piece, text).map(|()| bytes.len()),
            Err(error) => error,
        };
        let used = self.utf8(&bytes[..error.valid_up_to()], last, text)?;
        if last || error.error_len().is_some() {
            return Err(NotText::Utf8(bytes[used]));
        }
        Ok(used)
    }

    fn utf16(
        &mut self,
        bytes: &[u8],
        unit: fn([u8; 2]) -> u16,
        last: bool,
        text: &mut String,
    ) -> Result<usize, NotText> {
        const LONGEST_CHARACTER: usize = 4;
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        let piece: String = char::decode_utf16(units).map_while(Result::ok).collect();
        self.append(&piece, text)?;
        let used = 2 * piece.encode_utf16().count();
        match bytes.len() - used {
            0 => Ok(used),
            1..LONGEST_CHARACTER if !last => Ok(used),
            _ => Err(NotText::Utf16),
        }
    }

    fn append(&mut self, mut piece: &str, text: &mut String) -> Result<(), NotText> {
        while !piece.is_empty() {
            if std::mem::take(&mut self.after_cr) {
                piece = piece.strip_prefix('\n').unwrap_or(piece);
            }
            let Some(stop) = memchr::memchr2(b'\r', 0, piece.as_bytes()) else {
                text.push_str(piece);
                break;
            };
            text.push_str(&piece[..stop]);
            if piece.as_bytes()[stop] == 0 {
                return Err(NotText::Zero);
            }
            text.push('\n');
            self.after_cr = true;
            piece = &piece[stop + 1..];
        }
        Ok(())
    }
}

/// The encoding of a file that opens with `bytes`, and the length of its mark.
/// UTF-16 without a mark shows by the zero half of its first character.
fn detect(bytes: &[u8]) -> (Encoding, usize) {
    match bytes {
        [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
        [0xFF, 0xFE, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
        [0xFE, 0xFF, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
        [1..0x80, 0, ..] => (Encoding::Utf16(u16::from_le_bytes), 0),
        [0, 1..0x80, ..] => (Encoding::Utf16(u16::from_be_bytes), 0),
        _ => (Encoding::Utf8, 0),
    }
}
