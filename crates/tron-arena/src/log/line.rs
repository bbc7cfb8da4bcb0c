//! One line of a log.

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::record::Game;
use crate::settings::Settings;
use crate::sources::Sources;

pub const VERSION: u32 = 1;
/// How every line begins.
pub const OPENING: &str = r#"{"version":1,"game":"#;

#[derive(Serialize, Deserialize)]
pub struct Line {
    #[serde(deserialize_with = "known_version")]
    pub version: u32,
    #[serde(flatten)]
    pub game: Game,
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "Sources::is_empty")]
    pub files: Sources,
}

fn known_version<'de, D: Deserializer<'de>>(json: D) -> Result<u32, D::Error> {
    let version = u32::deserialize(json)?;
    if version != VERSION {
        let cause = format!("it has version {version}, and this tron reads {VERSION}");
        return Err(de::Error::custom(cause));
    }
    Ok(version)
}
