//! Writes to the terminal, which may be a closed pipe.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use super::Error;
use crate::rules::Note;
use crate::text::Problem;

/// Prints the command's result, exactly as given.
pub fn result(bytes: &[u8]) -> Result<(), Error> {
    match std::io::stdout().write_all(bytes) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn json(value: &impl serde::Serialize) -> Result<(), Error> {
    let json = serde_json::to_string(value).map_err(|error| Error(error.to_string()))?;
    result(format!("{json}\n").as_bytes())
}

/// Prints text for people. It holds titles and mods' words, so its control characters are replaced.
pub fn report(text: &str) -> Result<(), Error> {
    result(printable(text).as_bytes())
}

/// Prints a labeled line on standard error.
pub fn remark(label: &str, text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(std::io::stderr(), "{}", printable(&format!("{label}: {text}")));
}

pub fn warnings(warnings: &[Problem]) {
    warnings.iter().for_each(|warning| remark("warning", warning));
}

/// Prints what the window would put on its console.
pub fn console(notes: impl IntoIterator<Item = Note>) {
    for note in notes {
        match note {
            Note::Print { by, text } => remark(&by, text),
            Note::Warn(text) => remark("warning", text),
            Note::Say(_)
            | Note::Talk(_)
            | Note::Play(_)
            | Note::Show { .. }
            | Note::Credit { .. }
            | Note::Call(_) => {}
        }
    }
}

fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{FFFD}")
}
