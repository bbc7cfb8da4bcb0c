//! Why a text is refused.

/// The size of the largest statement that [`read`](crate::read) takes.
pub const MAX_BYTES: usize = 4 << 20;

/// Why a text cannot be read as a statement at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is larger than [`MAX_BYTES`].
    #[error("the statement is larger than {} MB", MAX_BYTES >> 20)]
    TooLarge,
    /// The text is a document in the named format.
    #[error("this is {0}; save the statement as plain text, Markdown or HTML")]
    Format(&'static str),
    /// A TopCoder statement does not say what its method takes and returns.
    #[error("line {line}: cannot read the method's signature: {reason}")]
    Signature {
        /// The line of the signature, from 1.
        line: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// The task's program reads standard input, where ours take arguments.
    #[error("line {line}: tasks that are judged on standard input are not supported")]
    StandardInput {
        /// The line that shows it, from 1.
        line: usize,
    },
}
