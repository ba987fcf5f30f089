//! `ochimono export` and `ochimono import`

use std::path::PathBuf;
use std::process::ExitCode;

use super::destination::{Destination, FileKind};
use super::{Error, output};
use crate::store::{Backup, Import, Imported, Store};
use crate::text::words::counted;

#[derive(clap::Args)]
pub struct ExportArgs {
    /// The file to write, or `-` for standard output
    #[arg(short, long, value_name = "FILE.ochidata")]
    output: PathBuf,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// An .ochidata file
    file: PathBuf,
}

pub fn export(store: &Store, args: &ExportArgs) -> Result<ExitCode, Error> {
    let destination = Destination::new(&args.output, FileKind::Backup, "".as_ref())?;
    destination.write(&store.backup()?)?;
    if let Destination::File(path) = destination {
        output::report(&format!("{}: {}\n", path.display(), Backup::read(&path)?.inventory()))?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn import(store: &Store, args: &ImportArgs) -> Result<ExitCode, Error> {
    let mut import = Import::new(store, Backup::read(&args.file)?);
    while import.step() {}
    let Imported { files, games, renamed, problems } = import.imported;
    for (name, new_name) in renamed {
        output::remark("warning", format!("{name} differs from yours, so it is now {new_name}"));
    }
    for problem in &problems {
        output::remark("error", problem);
    }
    let added = format!("{} and {}", counted(files, "file"), counted(games, "game"));
    output::report(&format!("{}: merged, with {added} added\n", args.file.display()))?;
    Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
