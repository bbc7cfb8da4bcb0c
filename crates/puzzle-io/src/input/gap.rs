//! What stands between two numbers of a list.

use super::blank::is_blank;

/// A set of separators.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Gap(u16);

impl Gap {
    pub(super) const NONE: Self = Self(0);
    /// No number has come yet.
    pub(super) const START: Self = Self(1);
    pub(super) const SPACE: Self = Self(2);
    /// A no-break space, a thin one or the like.
    pub(super) const TYPESET_SPACE: Self = Self(4);
    /// More than one space.
    const WIDE_SPACE: Self = Self(8);
    pub(super) const LINE_END: Self = Self(16);
    pub(super) const COMMA: Self = Self(32);
    pub(super) const SEMICOLON: Self = Self(64);
    /// A comma or a semicolon with no number before it, as in `1,,2`.
    const EMPTY_FIELD: Self = Self(128);
    pub(super) const TAB: Self = Self(256);
    const SECOND_TAB: Self = Self(512);
    const SPACES: Self =
        Self(Self::SPACE.0 | Self::TYPESET_SPACE.0 | Self::WIDE_SPACE.0 | Self::TAB.0);
    const MARKS: Self = Self(Self::COMMA.0 | Self::SEMICOLON.0);

    /// What `character` adds to a gap, if it can be in one. What has no width adds nothing.
    #[inline]
    pub(super) fn of(character: char) -> Option<Self> {
        match character {
            ' ' => Some(Self::SPACE),
            ',' => Some(Self::COMMA),
            ';' => Some(Self::SEMICOLON),
            '\t' => Some(Self::TAB),
            '\n'..='\r' => Some(Self::LINE_END),
            '\0'..='\x7f' => None,
            _ => Self::of_typeset(character),
        }
    }

    #[cold]
    fn of_typeset(character: char) -> Option<Self> {
        match character {
            '\u{85}' | '\u{2028}' | '\u{2029}' => Some(Self::LINE_END),
            _ if character.is_whitespace() => Some(Self::TYPESET_SPACE),
            _ if is_blank(character) => Some(Self::NONE),
            _ => None,
        }
    }

    pub(super) fn with(self, next: Self) -> Self {
        let added = if next == Self::TAB && self.has(Self::TAB) {
            Self::SECOND_TAB
        } else if next == Self::TAB {
            next
        } else if next.has(Self::SPACES) && self.has(Self::SPACES) {
            Self::WIDE_SPACE
        } else if next.has(Self::MARKS) && (self.has(Self::MARKS) || self.has(Self::START)) {
            Self::EMPTY_FIELD
        } else {
            next
        };
        Self(self.0 | added.0)
    }

    pub(super) fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }

    /// Two tabs enclose an empty cell, unless they only indent a list that has other separators.
    pub(super) fn has_empty_cell(self) -> bool {
        let is_layout = self.has(Self::START) || self.has(Self::LINE_END) || self.has(Self::MARKS);
        self.has(Self::EMPTY_FIELD) || self.has(Self::SECOND_TAB) && !is_layout
    }

    pub(super) fn is_only_spaces(self) -> bool {
        self.0 & !Self::SPACES.0 == 0
    }
}
