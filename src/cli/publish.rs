//! `ochimono publish`

use std::path::PathBuf;
use std::process::ExitCode;

use super::convert::check_fit;
use super::destination::{Destination, FileKind};
use super::{Error, output, read_input};
use crate::store::{GamePage, Pack, Store, is_pack_file};
use crate::text::words::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A level in any form that `play` takes, the folder of a pack, or an .ochipack file
    input: PathBuf,
    /// The page to write, or `-` for standard output
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// The web build or any published page, to take the game from; ochimono.html beside the program if not given
    #[arg(long, value_name = "PAGE")]
    runtime: Option<PathBuf>,
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let destination = Destination::new(&args.output, FileKind::Page, &args.input)?;
    let page = match &args.runtime {
        Some(path) => GamePage::read(path)?,
        None => GamePage::own()?,
    };
    let (bytes, levels) = if args.input.is_dir() {
        publish_pack(store, &page, &Pack::at(&args.input))?
    } else if is_pack_file(&args.input) {
        publish_pack(store, &page, super::pack::open(store, &args.input)?.pack())?
    } else {
        let file = read_input(&args.input)?.level()?;
        output::warnings(&file.warnings);
        check_fit(store, &file)?;
        (store.publish_level(&page, &file.level, &file.place)?, 1)
    };
    destination.write(&bytes)?;
    if matches!(destination, Destination::File(_)) {
        output::report(&format!("{}: {}\n", args.output.display(), counted(levels, "level")))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The page, and the number of levels in it.
fn publish_pack(store: &Store, page: &GamePage, pack: &Pack) -> Result<(Vec<u8>, usize), Error> {
    output::warnings(&pack.warnings);
    for file in pack.files() {
        check_fit(store, &file?)?;
    }
    let bytes = store.publish_pack(page, pack, |_| true)?.unwrap_or_default();
    Ok((bytes, pack.levels.len()))
}
