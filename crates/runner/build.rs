//! Embeds a copy of the fixtures, for an installed runner with none around.
//!
//! Only release builds get one, so that editing a fixture rebuilds nothing day to day.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut files = Vec::new();
    if env::var("PROFILE")? == "release" {
        println!("cargo::rerun-if-changed=fixtures");
        let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("fixtures");
        let lost = |cause| format!("{} should link to the fixtures: {cause}", root.display());
        for folder in root.read_dir().map_err(|error| lost(error.to_string()))? {
            for file in folder?.path().read_dir().into_iter().flatten() {
                let path = file?.path();
                if path.is_file() {
                    let name = path.strip_prefix(&root)?;
                    files.push(format!("({name:?}, include_bytes!({path:?})),\n"));
                }
            }
        }
        if files.is_empty() {
            return Err(lost("it is empty".to_owned()).into());
        }
    }
    files.sort();
    let out = PathBuf::from(env::var("OUT_DIR")?).join("built_in.rs");
    Ok(fs::write(out, format!("&[{}]", files.concat()))?)
}
