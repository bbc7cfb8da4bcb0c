//! One spelling for each letter, since `é` may be saved as `e` and an accent.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// In UTF-8, every character before the combining accents has only bytes below this.
const FIRST_ACCENT_BYTE: u8 = 0xCC;

/// `text` in Unicode's composed form, NFC.
pub fn composed<'a>(text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let text = text.into();
    if text.is_ascii() || text.bytes().fold(0, u8::max) < FIRST_ACCENT_BYTE || is_nfc(&text) {
        return text;
    }
    text.nfc().collect()
}
