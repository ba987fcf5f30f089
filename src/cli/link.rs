//! `ochimono link`

use std::path::PathBuf;
use std::process::ExitCode;

use super::convert::check_fit;
use super::{Error, output, read_input};
use crate::formats::share_link::{Written, page_link};
use crate::store::{REPLAY_EXTENSION, Received, Store, files};
use crate::text::Problem;

#[derive(clap::Args)]
pub struct Args {
    /// A level in any form that `play` takes, or the replay of a game to race
    input: PathBuf,
    /// The address of the game's page; the one in the settings if not given
    #[arg(long, value_name = "URL")]
    address: Option<String>,
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let address = match &args.address {
        Some(typed) => page_link::parse_address(typed).map_err(|cause| format!("--address: {cause}")),
        None => store.preferences()?.link_address().map_err(|cause| format!("{cause}, or give --address")),
    };
    let address = address.map_err(Error)?;
    let input = read_input(&args.input)?;
    let is_race = matches!(input.received(), Some(Ok(Received::Race(_))));
    let written = if is_race || files::has_extension(&args.input, REPLAY_EXTENSION) {
        input.replay()?.race_link(&address)
    } else {
        let file = input.level()?;
        output::warnings(&file.warnings);
        check_fit(store, &file)?;
        store.level_link(&address, &file.level, &file.place)
    };
    let Written { link, left_out } = written.map_err(|cause| Problem::in_file(&input.file, cause))?;
    if !left_out.is_empty() {
        output::remark("warning", format!("left out of the link: {}", left_out.join(", ")));
    }
    output::result(format!("{link}\n").as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
