//! `runner new`: from a statement to a crate in which one function is left to write.

use std::fs;
use std::path::{Path, PathBuf};

use puzzle_fixture::file;
use puzzle_io::cli;
use puzzle_statement::Task;

use super::schema::Schema;
use super::statement::Statement;
use super::template::{Template, examples_path};
use crate::notice::{Notice, Notify};
use crate::rust_names;
use crate::suite::checkout::{self, FIXTURES, PUZZLES};

/// The statement of a puzzle that comes with none.
const TEMPLATE: &str = "\
Write the task here. This example stands in for the real ones: add up the numbers.

    Input: @ints = (1, 2, 3)
    Output: 6
";

const TEMPLATE_SOURCE: &str = "The template";

/// A puzzle that is about to be added.
pub struct Plan {
    pub name: String,
    pub task: Task,
    pub schema: Schema,
}

impl Plan {
    fn new(name: String, task: Task) -> Self {
        let schema = Schema::of(&task);
        Self { name, task, schema }
    }

    /// Whether its example is the template's.
    pub fn is_template(&self) -> bool {
        self.task.source == TEMPLATE_SOURCE
    }

    /// The file with its limits, from the root of the checkout.
    pub fn schema_path(&self) -> PathBuf {
        examples_path(&self.name).with_file_name(file::SCHEMA)
    }

    fn fixtures(&self) -> [(PathBuf, String); 2] {
        [
            (examples_path(&self.name), self.task.fixture()),
            (self.schema_path(), self.schema.text.clone()),
        ]
    }

    /// A puzzle with the name that the user typed. With no task, it starts from a template.
    pub fn named(typed: &str, task: Option<&Task>) -> cli::Result<Self> {
        let task = task.cloned().unwrap_or_else(template);
        Ok(Self::new(rust_names::puzzle(typed)?, task))
    }

    /// The `wanted` task of a week, or all of them.
    pub fn of_week(
        week: u32,
        statement: &Statement,
        wanted: Option<u32>,
        notify: Notify,
    ) -> cli::Result<Vec<Self>> {
        let tasks = match wanted {
            Some(_) => std::slice::from_ref(statement.task(wanted)?),
            None => &statement.tasks[..],
        };
        let plan = |task: &Task| {
            let number = task.number.or(wanted);
            let unnumbered = || {
                format!(
                    "{} has no heading such as `Task 1: Title`; if it is one task, give --task N",
                    statement.name
                )
            };
            let number = number.ok_or_else(unnumbered)?;
            let name = rust_names::of_task(week, number, task.title.as_deref().unwrap_or_default());
            statement.show_warnings(task, notify);
            let mut task = task.clone();
            task.source = format!("The Weekly Challenge {week}, task {number}");
            if task.examples.is_empty() {
                // One task in free form should not hold back the other.
                let examples = examples_path(&name);
                notify(Notice::Warning(format!(
                    "task {number} has no example that can be read: write its cases into {}, and \
                     in a crate replace the template's types",
                    examples.display()
                )));
                let template = template();
                (task.fields, task.output) = (template.fields, template.output);
            }
            Ok(Self::new(name, task))
        };
        tasks.iter().map(plan).collect()
    }
}

fn template() -> Task {
    let mut task = puzzle_statement::read(TEMPLATE)
        .expect("the template is a statement")
        .remove(0);
    task.source = TEMPLATE_SOURCE.into();
    task
}

/// Writes all of the puzzles or none, and returns the names of their packages.
pub fn add(root: &Path, plans: &[Plan]) -> cli::Result<Vec<String>> {
    let mut packages = Vec::new();
    checkout::add(root, || {
        let mut taken = libraries(root);
        let mut files = Vec::new();
        for plan @ Plan { name, task, .. } in plans {
            refuse_existing(root, name)?;
            let package =
                rust_names::package(name, |name| taken.contains(&rust_names::library(name)));
            let template = Template {
                name,
                package: &package,
                task,
            };
            let folder = Path::new(PUZZLES).join(name);
            files.extend((template.files()).map(|(path, text)| (folder.join(path), text)));
            files.extend(plan.fixtures());
            taken.push(rust_names::library(&package));
            packages.push(package);
        }
        Ok(files)
    })?;
    Ok(packages)
}

/// Writes each puzzle's examples and statement into a folder of `./fixtures`, with no crate.
pub fn add_fixtures(plans: &[Plan]) -> cli::Result {
    for plan in plans {
        refuse_existing(Path::new(""), &plan.name)?;
    }
    for plan in plans {
        let folder = Path::new(FIXTURES).join(&plan.name);
        let failed = |error| format!("cannot write {}: {error}", folder.display());
        fs::create_dir_all(&folder).map_err(failed)?;
        let statement = (folder.join("statement.md"), plan.task.text.clone());
        for (path, text) in plan.fixtures().into_iter().chain([statement]) {
            puzzle_io::file::replace(&path, text.as_bytes()).map_err(failed)?;
        }
    }
    Ok(())
}

/// What Rust code calls each crate that the workspace has or uses.
///
/// The workspace's own crates are known by their folders. The lock file lags behind those, and a
/// puzzle that has just been removed may come back under its name.
fn libraries(root: &Path) -> Vec<String> {
    let lock = fs::read_to_string(root.join("Cargo.lock")).unwrap_or_default();
    let outside = (lock.split("[[package]]")).filter(|package| package.contains("\nsource = "));
    let outside = outside.filter_map(|package| package.split('"').nth(1).map(String::from));
    let puzzles = folders(root, PUZZLES).flat_map(|name| [format!("puzzle-{name}"), name]);
    let all = outside.chain(folders(root, "crates")).chain(puzzles);
    all.map(|name| rust_names::library(&name)).collect()
}

fn folders(root: &Path, parent: &str) -> impl Iterator<Item = String> + use<> {
    let paths = file::entries(&root.join(parent)).unwrap_or_default();
    (paths.into_iter()).filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
}

/// Cargo takes `a-b` and `a_b` for one crate, and some file systems take `A` and `a` for one folder.
fn refuse_existing(root: &Path, name: &str) -> cli::Result {
    for parent in [PUZZLES, FIXTURES] {
        let is_same = |other: &String| {
            rust_names::library(&other.to_lowercase()) == rust_names::library(name)
        };
        if let Some(other) = folders(root, parent).find(is_same) {
            let path = root.join(parent).join(other);
            return Err(format!("{} already exists; nothing was added", path.display()).into());
        }
    }
    Ok(())
}
