//! From the text of a page to its tasks.

use crate::error::Error;
use crate::task::Task;
use crate::{labelled, page, topcoder};

/// Reads the tasks of a statement, in the order of the page.
///
/// There is always at least one, though it may have no examples.
pub fn read(text: &str) -> Result<Vec<Task>, Error> {
    let lines = page::lines(text)?;
    let mut tasks = match topcoder::read(&lines)? {
        Some(task) => vec![task],
        None => labelled::read(text, &lines)?,
    };
    for task in &mut tasks {
        task.warnings.sort_by_key(|warning| warning.line);
    }
    Ok(tasks)
}
