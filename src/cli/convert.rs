//! `ochimono convert`

use std::path::PathBuf;
use std::process::ExitCode;

use super::{Error, board_index, named, output, read_input};
use crate::formats::array::{self, Language, Numbering};
use crate::formats::level;
use crate::formats::link::{self, Site, Written};
use crate::formats::text::MAX_BYTES;
use crate::mods::game::inspect;
use crate::rules::level::Level;
use crate::rules::{Overrides, RuleSet};
use crate::store::{LevelFile, Place, Store, files};
use crate::text::Problem;
use crate::text::words::Named;

#[derive(clap::Args)]
pub struct Args {
    /// A level, a share link, a source file that holds arrays, or `-` for standard input
    input: PathBuf,
    /// What to write; `toml` if not given, or `array` for an output file of source code
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true)]
    to: Option<Format>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The rule set of the level; `classic` for arrays, and a level's own, if not given
    #[arg(long, value_parser = named::<RuleSet>(), ignore_case = true)]
    rules: Option<RuleSet>,
    /// Which color each number of an array stands for, read or written
    #[arg(long, value_parser = named::<Numbering>(), ignore_case = true, default_value = "standard")]
    numbering: Numbering,
    /// The language of `--to array`; that of the output file if not given, or else `csharp`
    #[arg(long, value_parser = named::<Language>(), ignore_case = true)]
    language: Option<Language>,
    /// Write only this board, from 1
    #[arg(long, value_name = "N")]
    board: Option<usize>,
    /// Write the cells and nothing else, for a format that cannot hold the rest
    #[arg(long)]
    cells_only: bool,
    /// Leave out the goals, for a format that holds a queue but no goal
    #[arg(long)]
    without_goals: bool,
    /// Put the source of the level's mods in it, so that one TOML file is all that a player needs
    #[arg(long)]
    with_mods: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Toml,
    Array,
    Ishikawa,
    Pon2,
    Puyop,
    Nexus,
    Fumen,
}

/// Kinds of file that people may hope to get, and that `convert` does not write.
const OTHER_KINDS: [&str; 17] = [
    "png", "gif", "jpg", "jpeg", "webp", "bmp", "svg", "pdf", "html", "json", "csv", "xml", "yaml", "zip",
    "ochipack", "replay", "lua",
];

impl Args {
    /// What to write. Where the flags do not say, the name of the output file does.
    fn format(&self) -> Result<(Format, Language), Error> {
        let extension = self.output.as_ref().and_then(|path| path.extension()).unwrap_or_default();
        let extension = extension.to_string_lossy().to_lowercase();
        let language = match &*extension {
            "cs" => Some(Language::CSharp),
            "js" | "mjs" | "ts" => Some(Language::JavaScript),
            "c" | "h" | "cpp" => Some(Language::C),
            "py" => Some(Language::Python),
            _ => None,
        };
        let to = match (self.to, language) {
            (Some(Format::Array), _) if extension == "toml" => {
                return Err(Error("an array is not TOML, and a .toml file of one would not open".into()));
            }
            (None, _) if OTHER_KINDS.contains(&&*extension) => {
                let advice = "it writes a level as .toml, an array as source code, or a link as text";
                return Err(Error(format!("`convert` cannot write a .{extension} file; {advice}")));
            }
            (Some(to), _) => to,
            (None, Some(_)) => Format::Array,
            (None, None) => Format::Toml,
        };
        Ok((to, self.language.or(language).unwrap_or_default()))
    }
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let (to, language) = args.format()?;
    let file = LevelFile::parse_any(
        &read_input(&args.input)?,
        args.rules.unwrap_or(RuleSet::Classic),
        args.numbering,
    )?;
    output::warnings(&file.warnings);
    let mut level = Level { rules: args.rules.unwrap_or(file.level.rules), ..Level::clone(&file.level) };
    if !level.rules.is_like(file.level.rules) {
        return Err(Error(format!(
            "--rules {}: the level's cells and pieces are those of `{}`",
            level.rules.name(),
            file.level.rules.name()
        )));
    }
    if args.without_goals {
        level = level.without_goals();
    }
    if args.with_mods {
        if !matches!(to, Format::Toml) {
            return Err(Error("--with-mods is for TOML".into()));
        }
        level = store.with_mods(&level, &file.place)?;
    }
    let from_mods = settings_from_mods(store, &file)?;
    (0..level.boards.len()).try_for_each(|board| level.check_fit(board, &from_mods))?;
    if let Some(number) = args.board {
        level.boards = vec![level.boards[board_index(&level, number)?].clone()];
    }
    let link = |site| link_to(site, &level, &from_mods, args.cells_only);
    let bytes = match (to, &file.bytes) {
        (Format::Ishikawa, _) => link(Site::Ishikawa)?,
        (Format::Pon2, _) => link(Site::Pon2)?,
        (Format::Puyop, _) => link(Site::Puyop)?,
        (Format::Nexus, _) => link(Site::Nexus)?,
        (Format::Fumen, _) => link(Site::Fumen)?,
        (Format::Toml, _) if args.cells_only => {
            return Err(Error("--cells-only is for links and arrays".into()));
        }
        (Format::Toml, Some(original)) => level::rewrite(original, &level, &from_mods)?,
        (Format::Toml, None) => level::write(&level, &from_mods).into_bytes(),
        (Format::Array, _) => {
            if let Some(parts) = beyond_cells(&level).filter(|_| !args.cells_only) {
                output::remark("warning", format!("an array holds only cells; left out: {parts}"));
            }
            let rows = |board: usize| level.boards[board].cells.padded(&level.settings_of(board, &from_mods));
            let boards: Vec<_> = (0..level.boards.len()).map(rows).collect();
            array::export(&boards, language, args.numbering).into_bytes()
        }
    };
    if bytes.len() > MAX_BYTES {
        return Err(
            Problem::in_file(&level.origin.file, "the result would be over the size limit of 1 MiB").into()
        );
    }
    if matches!(to, Format::Toml) {
        LevelFile::parse("the result", Place::Nowhere, &bytes)?;
    }
    match &args.output {
        Some(path) => files::write(path, &bytes)?,
        None => output::result(&bytes)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn link_to(site: Site, level: &Level, from_mods: &Overrides, cells_only: bool) -> Result<Vec<u8>, Problem> {
    let refusal = |cause| Problem::in_file(&level.origin.file, cause);
    if level.boards.len() > 1 {
        return Err(refusal(format!(
            "a link holds one board, not {}; pick one with --board",
            level.boards.len()
        )));
    }
    let bare = link::write(site, &level.cells_only(0, from_mods), 0, &Overrides::new());
    let advice = match link::write(site, &level.without_goals(), 0, from_mods) {
        Ok(_) => "; --without-goals writes the rest",
        Err(_) if bare.is_ok() => "; --cells-only writes the cells alone",
        Err(_) => "",
    };
    let written = if cells_only { bare } else { link::write(site, level, 0, from_mods) };
    let Written { link, left_out } = written.map_err(|cause| refusal(cause + advice))?;
    if !left_out.is_empty() {
        output::remark("warning", format!("left out of the link: {}", left_out.join(", ")));
    }
    Ok(format!("{link}\n").into_bytes())
}

fn settings_from_mods(store: &Store, file: &LevelFile) -> Result<Overrides, Problem> {
    let mut settings = Overrides::new();
    for script in store.scripts_of(&file.level, &file.place)? {
        settings.extend(inspect(script).map_err(|fault| fault.problem)?.manifest.settings);
    }
    Ok(settings)
}

/// The parts of a level that importing its array would not bring back.
fn beyond_cells(level: &Level) -> Option<String> {
    let sizes_only = |settings: &Overrides| settings.keys().all(|setting| setting.is_size());
    let parts = [
        (
            "title, author or hint",
            [&level.title, &level.author, &level.hint].iter().any(|text| !text.is_empty()),
        ),
        ("rules", level.rules != RuleSet::Classic || level.boards.iter().any(|board| board.rules.is_some())),
        (
            "settings",
            !sizes_only(&level.settings) || level.boards.iter().any(|board| !sizes_only(&board.settings)),
        ),
        ("opening", level.opening != Default::default()),
        ("seed", !level.seed.is_empty()),
        ("mods", !level.mods.is_empty()),
        ("goals", !level.goals.is_empty()),
        ("queue", level.boards.iter().any(|board| !board.queue.is_empty())),
        ("held piece", level.boards.iter().any(|board| board.held.is_some())),
        ("solution", level.boards.iter().any(|board| !board.solution.is_empty())),
    ];
    let present: Vec<&str> =
        parts.into_iter().filter(|(_, present)| *present).map(|(name, _)| name).collect();
    (!present.is_empty()).then(|| present.join("; "))
}
