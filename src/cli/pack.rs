//! `ochimono pack`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::destination::{Destination, FileKind};
use super::waiting::Wait;
use super::{Error, output};
use crate::editor::pack::{Examiner, Finding};
use crate::formats::pack::PACK_EXTENSION;
use crate::play::PendingPack;
use crate::store::{LevelFile, Pack, Store, files};
use crate::text::Problem;
use crate::text::words::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of levels, with or without a pack.toml
    folder: PathBuf,
    /// The file to write, or `-` for standard output; ID.ochipack if not given
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write it even if levels have faults
    #[arg(long)]
    force: bool,
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    if !args.folder.is_dir() {
        return Err(Problem::in_file(args.folder.display(), "there is no such folder").into());
    }
    let pack = Pack::at(&args.folder);
    if let Some(problem) = pack.problem {
        return Err(problem.into());
    }
    let target = args.output.clone().unwrap_or_else(|| files::safe_name(&pack.id(), PACK_EXTENSION).into());
    let destination = Destination::new(&target, FileKind::Pack, &args.folder)?;
    output::warnings(&pack.warnings);
    let faulty = examine(store, &pack)?;
    if faulty > 0 && !args.force {
        let levels = counted(faulty, "level");
        output::remark(
            "error",
            format!("{levels} with faults, so nothing was written; --force writes it anyway"),
        );
        return Ok(ExitCode::FAILURE);
    }
    destination.write(&store.zipped(&pack, |_| true)?.unwrap_or_default())?;
    if matches!(destination, Destination::File(_)) {
        output::report(&format!("{}: {}\n", target.display(), counted(pack.levels.len(), "level")))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Reports on each level, and says how many have faults.
fn examine(store: &Store, pack: &Pack) -> Result<usize, Error> {
    let wait = Wait::start(None);
    let is_canceled = || wait.cut_short().is_some();
    let mut examiner = Examiner::new(store, &is_canceled);
    let mut faulty = 0;
    for (number, path) in pack.levels.iter().enumerate() {
        wait.show(number as f32 / pack.levels.len() as f32, String::new());
        let file = pack.level(path);
        let finding = match &file {
            Ok(file) => examiner.examine(file),
            Err(problem) => Finding::broken(problem.clone()),
        };
        if let Some(cause) = wait.cut_short() {
            return Err(Error(format!("{cause}, so nothing was written")));
        }
        faulty += usize::from(finding.is_faulty());
        wait.aside(|| print_finding(file.as_ref().ok(), &finding));
    }
    Ok(faulty)
}

fn print_finding(file: Option<&LevelFile>, finding: &Finding) {
    if let Some(file) = file {
        output::warnings(&file.warnings);
        for note in finding.stale_notes() {
            output::remark("warning", Problem::in_file(&file.level.origin.file, note));
        }
    }
    if let Some(problem) = &finding.problem {
        let label = if finding.is_faulty() { "error" } else { "warning" };
        match &finding.repair {
            Some((_, moves)) if finding.is_faulty() => {
                output::remark(label, format!("{problem}; `{moves}` wins"))
            }
            _ => output::remark(label, problem),
        }
    }
}

/// Unpacks a pack's file, with a progress bar.
pub(super) fn open(store: &Store, path: &Path) -> Result<PendingPack, Error> {
    let wait = Wait::start(None);
    let on_progress = |share| {
        wait.show(share, String::new());
        if wait.cut_short().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    PendingPack::open(store, path, on_progress)?
        .ok_or_else(|| Error("interrupted, so nothing was installed".into()))
}
