//! `ochimono install`

use std::cmp::Ordering;
use std::path::PathBuf;
use std::process::ExitCode;

use super::{Error, output, pack};
use crate::mods::game::inspect;
use crate::store::{ModPackage, Naming, Store};
use crate::text::Problem;
use crate::text::words::counted;

#[derive(clap::Args)]
pub struct Args {
    /// An .ochipack file, or a mod: a .lua file, a folder with an init.lua, or a zip of either
    file: PathBuf,
    /// Install it even over a later version of the pack, or over a different mod of its name
    #[arg(long)]
    force: bool,
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    store.tidy();
    match ModPackage::read(store, &args.file)? {
        Some(package) => install_mod(store, &package, args),
        None => install_pack(store, args),
    }
}

fn install_mod(store: &Store, package: &ModPackage, args: &Args) -> Result<ExitCode, Error> {
    let name = &package.script.name;
    let replaces = store.has_other_mod_named_like(package);
    if replaces && !args.force {
        let cause = format!("you already have a different mod `{name}`; --force moves that to the trash");
        return Err(Problem::in_file(args.file.display(), cause).into());
    }
    output::warnings(&inspect(package.script.clone()).map_err(|fault| fault.problem)?.warnings);
    let path = store.install_mod(package, Naming::Replace)?.path.unwrap_or_default();
    let done = if replaces { "updated" } else { "installed" };
    output::report(&format!("{name}: {done}, as {}\n", path.display()))?;
    Ok(ExitCode::SUCCESS)
}

fn install_pack(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let offer = pack::open(store, &args.file)?;
    if let Some(later) = &offer.old
        && offer.age() == Some(Ordering::Less)
        && !args.force
    {
        let cause = format!("the later version {} is installed; --force replaces it", later.info.version);
        return Err(Problem::in_file(args.file.display(), cause).into());
    }
    output::warnings(&offer.levels.iter().filter_map(|listed| listed.problem.clone()).collect::<Vec<_>>());
    let done = if offer.old.is_some() { "updated" } else { "installed" };
    let pack = offer.accept(store)?;
    output::report(&format!("{}: {done}, {}\n", pack.title(), counted(pack.levels.len(), "level")))?;
    Ok(ExitCode::SUCCESS)
}
