//! What a step has to say while it works, apart from its result.

pub enum Notice {
    Note(String),
    /// The text may be anybody's.
    Warning(String),
    /// Cargo's progress, or a compiler's warning, in their own words.
    Build(String),
}

/// Where notices go.
pub type Notify<'a> = &'a (dyn Fn(Notice) + Sync);
