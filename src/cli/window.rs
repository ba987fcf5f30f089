//! `ochimono`, `ochimono play` and `ochimono edit`

use std::path::Path;
use std::process::ExitCode;

use super::{Error, LevelArgs, output, read_input};
use crate::formats::array::Numbering;
use crate::play::Start;
use crate::rules::RuleSet;
use crate::store::{LevelFile, REPLAY_EXTENSION, Received, Store, files, is_pack_file};

/// What to tell a user who cannot have a window.
const HEADLESS_ADVICE: &str =
    "`ochimono run`, `solve`, `generate`, `check`, `convert`, `match` and `replay` work without one";

pub fn home(store: Store) -> Result<ExitCode, Error> {
    open(store, Start::Home)
}

pub fn play(store: Store, args: &LevelArgs) -> Result<ExitCode, Error> {
    if is_pack_file(&args.level) {
        store.tidy();
        return open(store.clone(), Start::PendingPack(Box::new(super::pack::open(&store, &args.level)?)));
    }
    let input = read_input(&args.level)?;
    if let Some(received @ (Received::Race(_) | Received::Pack(_))) = input.received().transpose()? {
        return open(store, received.into());
    }
    if files::has_extension(&args.level, REPLAY_EXTENSION) {
        return open(store, Start::Watch(input.replay()?));
    }
    let file = input.level()?;
    output::warnings(&file.warnings);
    // A mod that cannot be read is reported here, before a window opens.
    store.scripts_of(&file.level, &file.place)?;
    let mods = args.extra_mods(&store, &file.place)?;
    for extra in &mods {
        extra.read()?;
    }
    open(store, Start::Play(file, mods))
}

pub fn edit(store: Store, level: Option<&Path>) -> Result<ExitCode, Error> {
    if let Some(folder) = level.filter(|path| path.is_dir()) {
        return open(store, Start::Pack(folder.to_owned()));
    }
    let read = |path| LevelFile::parse_any(&read_input(path)?, RuleSet::Classic, Numbering::default());
    open(store, Start::Edit(level.map(read).transpose()?))
}

#[cfg(feature = "gui")]
fn open(store: Store, start: Start) -> Result<ExitCode, Error> {
    crate::ui::open(store, start)
        .map_err(|cause| Error(format!("cannot open a window: {cause}; {HEADLESS_ADVICE}")))?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "gui"))]
fn open(_: Store, _: Start) -> Result<ExitCode, Error> {
    Err(Error(format!("this build has no window; {HEADLESS_ADVICE}")))
}
