//! What a step has to say while it works, apart from its result.

pub enum Notice {
    Note(String),
    /// The text may be anybody's.
    Warning(String),
    /// Cargo's progress, or a compiler's warning, in their own words.
    Build(String),
    /// A long piece of work begins, with this title and so many steps.
    Stage(String, usize),
    /// One step of the stage is done.
    Step,
}

/// Where notices go.
pub type Notify<'a> = &'a (dyn Fn(Notice) + Sync);
