//! One line of a log.

use serde::{Deserialize, Serialize};

use crate::record::Game;
use crate::settings::Settings;
use crate::sources::Sources;

pub const VERSION: u32 = 1;
/// How every line begins.
pub const OPENING: &str = r#"{"version":1,"game":"#;

#[derive(Serialize, Deserialize)]
pub struct Line {
    pub version: u32,
    #[serde(flatten)]
    pub game: Game,
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "Sources::is_empty")]
    pub files: Sources,
}
