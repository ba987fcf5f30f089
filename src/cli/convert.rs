//! `ochimono convert`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::destination::{Destination, FileKind};
use super::{Error, board_index, named, output, read_input};
use crate::formats::array::{self, Language, Numbering};
use crate::formats::level;
use crate::formats::share_link::{self, Site, Written};
use crate::formats::text::MAX_BYTES;
use crate::mods::game::inspect;
use crate::rules::level::Level;
use crate::rules::{Overrides, RuleSet};
use crate::store::{LevelFile, Place, Store};
use crate::text::Problem;
use crate::text::words::Named;

#[derive(clap::Args)]
pub struct Args {
    /// A level, a share link, a source file that holds arrays, or `-` for standard input
    input: PathBuf,
    /// What to write; `toml` if not given, or `array` for an output file of source code
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true)]
    to: Option<Format>,
    /// Write to this file, not to standard output. It never replaces the input, or a file of another kind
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

impl Format {
    fn file_kind(self) -> FileKind {
        match self {
            Self::Toml => FileKind::Level,
            Self::Array => FileKind::Array,
            Self::Ishikawa | Self::Pon2 | Self::Puyop | Self::Nexus | Self::Fumen => FileKind::ShareLink,
        }
    }
}

impl Args {
    /// The format to write, and the language of an array. Where the flags do not say, the name of the output file does.
    fn format(&self) -> Result<(Format, Language), Error> {
        let extension = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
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
    let (format, language) = args.format()?;
    let destination = match &args.output {
        Some(name) => Destination::new(name, format.file_kind(), &args.input)?,
        None => Destination::StandardOutput,
    };
    if args.with_mods && !matches!(format, Format::Toml) {
        return Err(Error("--with-mods is for TOML".into()));
    }
    if args.cells_only && matches!(format, Format::Toml) {
        return Err(Error("--cells-only is for links and arrays".into()));
    }
    let input = read_input(&args.input)?;
    let file = LevelFile::parse_any(&input, args.rules.unwrap_or(RuleSet::Classic), args.numbering)?;
    output::warnings(&file.warnings);
    let mut level = adjusted_level(store, &file, args)?;
    let from_mods = settings_from_mods(store, &file)?;
    for board in 0..level.boards.len() {
        level.check_fit(board, &from_mods)?;
    }
    if let Some(number) = args.board {
        level.boards = vec![level.boards[board_index(&level, number)?].clone()];
    }
    let link = |site| share_link(site, &level, &from_mods, args.cells_only);
    let bytes = match format {
        Format::Toml => toml(&file, &level, &from_mods)?,
        Format::Array => arrays(&level, &from_mods, language, args)?,
        Format::Ishikawa => link(Site::Ishikawa)?,
        Format::Pon2 => link(Site::Pon2)?,
        Format::Puyop => link(Site::Puyop)?,
        Format::Nexus => link(Site::Nexus)?,
        Format::Fumen => link(Site::Fumen)?,
    };
    destination.write(&bytes)?;
    Ok(ExitCode::SUCCESS)
}

/// The level as `--rules`, `--without-goals` and `--with-mods` change it.
fn adjusted_level(store: &Store, file: &LevelFile, args: &Args) -> Result<Level, Error> {
    let mut level = Level::clone(&file.level);
    if let Some(rules) = args.rules {
        if !rules.is_like(level.rules) {
            return Err(Error(format!(
                "--rules {}: the level's cells and pieces are those of `{}`",
                rules.name(),
                level.rules.name()
            )));
        }
        level.rules = rules;
    }
    if args.without_goals {
        level = level.without_goals();
    }
    if args.with_mods {
        level = store.with_mods(&level, &file.place)?;
    }
    Ok(level)
}

/// The level as TOML, with the comments of the file that it came from. It fails unless it would open again.
fn toml(file: &LevelFile, level: &Level, from_mods: &Overrides) -> Result<Vec<u8>, Problem> {
    let bytes = match &file.bytes {
        Some(original) => level::rewrite(original, level, from_mods)?,
        None => level::write(level, from_mods).into_bytes(),
    };
    LevelFile::parse("the result", Place::Nowhere, &bytes)?;
    Ok(bytes)
}

/// The cells of the level's boards as source code.
fn arrays(level: &Level, from_mods: &Overrides, language: Language, args: &Args) -> Result<Vec<u8>, Problem> {
    if !args.cells_only
        && let Some(parts) = parts_beyond_cells(level)
    {
        output::remark("warning", format!("an array holds only cells; left out: {parts}"));
    }
    let rows = |board: usize| level.boards[board].cells.padded(&level.settings_of(board, from_mods));
    let boards: Vec<_> = (0..level.boards.len()).map(rows).collect();
    let source = array::export(&boards, language, args.numbering);
    if source.len() > MAX_BYTES {
        return Err(Problem::in_file(&level.origin.file, "the result would be over the size limit of 1 MiB"));
    }
    Ok(source.into_bytes())
}

fn share_link(
    site: Site,
    level: &Level,
    from_mods: &Overrides,
    cells_only: bool,
) -> Result<Vec<u8>, Problem> {
    let refusal = |cause| Problem::in_file(&level.origin.file, cause);
    if level.boards.len() > 1 {
        return Err(refusal(format!(
            "a link holds one board, not {}; pick one with --board",
            level.boards.len()
        )));
    }
    let cells_alone = share_link::write(site, &level.cells_only(0, from_mods), 0, &Overrides::new());
    let advice = match share_link::write(site, &level.without_goals(), 0, from_mods) {
        Ok(_) => "; --without-goals writes the rest",
        Err(_) if cells_alone.is_ok() => "; --cells-only writes the cells alone",
        Err(_) => "",
    };
    let written = if cells_only { cells_alone } else { share_link::write(site, level, 0, from_mods) };
    let Written { link, left_out } = written.map_err(|cause| refusal(cause + advice))?;
    if !left_out.is_empty() {
        output::remark("warning", format!("left out of the link: {}", left_out.join(", ")));
    }
    Ok(format!("{link}\n").into_bytes())
}

/// Fails unless the level's mods load, and its boards have the size that they ask for.
pub(super) fn check_fit(store: &Store, file: &LevelFile) -> Result<(), Problem> {
    let from_mods = settings_from_mods(store, file)?;
    (0..file.level.boards.len()).try_for_each(|board| file.level.check_fit(board, &from_mods))
}

/// The settings that the level's mods declare.
fn settings_from_mods(store: &Store, file: &LevelFile) -> Result<Overrides, Problem> {
    let mut settings = Overrides::new();
    for script in store.scripts_of(&file.level, &file.place)? {
        settings.extend(inspect(script).map_err(|fault| fault.problem)?.manifest.settings);
    }
    Ok(settings)
}

/// The parts of a level that importing its array would not bring back.
fn parts_beyond_cells(level: &Level) -> Option<String> {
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
