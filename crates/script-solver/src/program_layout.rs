//! How the fields of an input reach a whole script: as arguments, or as typed lines.

use puzzle_fixture::json::Value;

use crate::language::Language;
use crate::layout::{ArgumentLayout, Packing, Spelling, distinct, orders};
use crate::task::Task;

/// What a whole script is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ProgramInput {
    pub words: Vec<String>,
    /// Its standard input.
    pub typed: String,
}

impl ProgramInput {
    pub fn of_words(words: Vec<String>) -> Self {
        Self {
            words,
            typed: String::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ProgramLayout {
    pub values: ArgumentLayout,
    channel: Channel,
}

#[derive(Clone, Debug, PartialEq)]
enum Channel {
    Arguments {
        /// The fields that go first, as `--name=value`.
        options: Vec<usize>,
        /// Whether `--` follows those, so that `-1` is not taken for an option.
        ends_options: bool,
    },
    /// A line for each value.
    Lines,
    /// The same, with a blank line to end a list's rows.
    LinesAndBlank,
    /// The same, after a line with the length of the first list.
    CountAndLines,
    /// The scalars after the last list share one line, or else those before the first.
    ScalarsOnALine,
}

impl ProgramLayout {
    /// The usual ways to type the input, the commonest first.
    pub fn typed(task: &Task) -> Vec<Self> {
        use Channel::*;
        let has_rows = task.example_fields().concat().into_iter().any(has_rows);
        let mut channels = vec![Lines, ScalarsOnALine, CountAndLines];
        if has_rows {
            channels.insert(1, LinesAndBlank);
        }
        let spellings = [Spelling::Joined(" "), Spelling::Joined(","), Spelling::AsIs];
        Self::all(task, &spellings, &channels)
    }

    /// The usual command lines, for a script whose main function has these `options`.
    pub fn arguments(task: &Task, options: &[String], parses_options: bool) -> Vec<Self> {
        let fields = 0..task.field_names.len();
        let is_option = |&at: &usize| options.contains(&task.field_names[at]) && !task.is_list(at);
        let options: Vec<usize> = fields.filter(is_option).collect();
        let ways = [
            (options, parses_options),
            (Vec::new(), parses_options),
            (Vec::new(), false),
        ];
        let channels = ways.map(|(options, ends_options)| Channel::Arguments {
            options,
            ends_options,
        });
        let mut spellings = [Spelling::AsIs, Spelling::Joined(" "), Spelling::Joined(",")];
        if task.example_fields().concat().into_iter().any(has_rows) {
            spellings.rotate_left(1);
        }
        Self::all(task, &spellings, &channels)
    }

    fn all(task: &Task, spellings: &[Spelling], channels: &[Channel]) -> Vec<Self> {
        let every_field: Vec<usize> = (0..task.field_names.len()).collect();
        let spread = spellings.iter().chain(&[Spelling::Split(" ")]);
        let mut styles: Vec<_> = spread
            .map(|&spelling| (spelling, every_field.clone(), Packing::Loose))
            .collect();
        styles.push((Spelling::AsIs, Vec::new(), Packing::Loose));
        styles.extend(
            [Packing::Loose, Packing::List, Packing::Map]
                .map(|packing| (Spelling::Json, Vec::new(), packing)),
        );
        let mut all = Vec::new();
        for (spelling, spread, packing) in styles {
            for channel in channels {
                for mut order in orders(task) {
                    if let Channel::Arguments { options, .. } = channel {
                        order.retain(|field| !options.contains(field));
                    }
                    let values = ArgumentLayout {
                        order,
                        spread: spread.clone(),
                        spelling,
                        packing,
                        ..ArgumentLayout::default()
                    };
                    let channel = channel.clone();
                    all.push(Self { values, channel });
                }
            }
        }
        distinct(all, task, |layout, fields| layout.input(task, fields))
    }

    pub fn uses_stdin(&self) -> bool {
        !matches!(self.channel, Channel::Arguments { .. })
    }

    /// What the script is given for an input. There is nothing if the layout cannot hold the input,
    /// as when a line would have a line break in it, or there would be no argument at all.
    pub fn input(&self, task: &Task, fields: &[&Value]) -> Option<ProgramInput> {
        /// Linux takes up to 128 KiB in one argument, and macOS 1 MiB in all.
        const MOST_BYTES: usize = 100_000;

        let values = self.values.arguments(task, fields)?;
        let words = values.iter().map(Value::to_word);
        let Channel::Arguments {
            options,
            ends_options,
        } = &self.channel
        else {
            return self.lines(words.collect(), task, fields);
        };
        let option =
            |&at: &usize| format!("{}={}", flag(&task.field_names[at]), fields[at].to_word());
        let mut all: Vec<String> = options.iter().map(option).collect();
        if all.is_empty() && values.is_empty() {
            return None;
        }
        if *ends_options {
            all.push("--".into());
        }
        all.extend(words);
        let bytes: usize = all.iter().map(|word| word.len() + 9).sum();
        let is_possible = bytes < MOST_BYTES && !all.iter().any(|word| word.contains('\0'));
        is_possible.then(|| ProgramInput::of_words(all))
    }

    fn lines(
        &self,
        mut lines: Vec<String>,
        task: &Task,
        fields: &[&Value],
    ) -> Option<ProgramInput> {
        if lines.is_empty() || lines.iter().any(|line| line.contains(['\n', '\r'])) {
            return None;
        }
        let order = &self.values.order;
        let first_list = order.iter().position(|&field| task.is_list(field));
        let last_list = order.iter().rposition(|&field| task.is_list(field));
        let last_scalars = order.len() - last_list.map_or(0, |at| at + 1);
        let scalars_start = lines.len().checked_sub(last_scalars);
        match self.channel {
            Channel::LinesAndBlank => lines.insert(scalars_start?, String::new()),
            Channel::CountAndLines => {
                let count = fields[order[first_list?]].children().count();
                lines.insert(0, count.to_string());
            }
            Channel::ScalarsOnALine => {
                let range = if last_scalars > 1 {
                    scalars_start?..lines.len()
                } else {
                    0..first_list.filter(|&count| count > 1)?
                };
                let scalars = lines.get(range.clone())?;
                if scalars
                    .iter()
                    .any(|word| word.is_empty() || word.contains(' '))
                {
                    return None;
                }
                lines.splice(range, [scalars.join(" ")]);
            }
            _ => {}
        }
        Some(ProgramInput {
            words: Vec::new(),
            typed: lines.join("\n") + "\n",
        })
    }

    pub fn written(&self, task: &Task, language: &Language) -> String {
        let values = self.values.written(task, language);
        match &self.channel {
            Channel::Arguments { options, .. } => {
                let options = options.iter().map(|&at| &task.field_names[at]);
                let options: String = options.map(|name| flag(name) + ", ").collect();
                format!("the script with the arguments ({options}{values})")
            }
            Channel::CountAndLines => format!("the script with the lines (a count, {values})"),
            Channel::ScalarsOnALine => {
                format!("the script with ({values}), the scalars on one line")
            }
            _ => format!("the script with the lines ({values})"),
        }
    }
}

fn flag(name: &str) -> String {
    let dashes = if name.len() == 1 { "-" } else { "--" };
    format!("{dashes}{name}")
}

fn has_rows(value: &Value) -> bool {
    value.children().any(|item| matches!(item, Value::List(_)))
}
