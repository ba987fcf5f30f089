//! Writes boards as source code.

use super::Numbering;
use crate::rules::Cell;
use crate::text::words::Named;

/// A programming language that a board can be written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    CSharp,
    JavaScript,
    C,
    Python,
}

impl Named for Language {
    const WHAT: &'static str = "language";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::CSharp, "csharp"),
        (Self::JavaScript, "javascript"),
        (Self::C, "c"),
        (Self::Python, "python"),
    ];
}

/// A declaration that holds one board as two dimensions, or several as three. Boards of
/// different sizes cannot share a C or C# array, so they get a declaration each.
pub fn export(boards: &[Vec<Vec<Cell>>], language: Language, numbering: Numbering) -> String {
    let size = |rows: &Vec<Vec<Cell>>| [rows.len(), rows.first().map_or(0, Vec::len)];
    let brackets = match language {
        Language::CSharp | Language::C => ['{', '}'],
        Language::JavaScript | Language::Python => ['[', ']'],
    };
    let literal = |rows: &Vec<Vec<Cell>>| {
        let row = |row: &Vec<Cell>| {
            let numbers: Vec<String> = row.iter().map(|&cell| numbering.number(cell).to_string()).collect();
            format!("{}{}{}", brackets[0], numbers.join(", "), brackets[1])
        };
        block(rows.iter().map(row), brackets)
    };
    match boards {
        [only] => declare(language, "", &size(only), &literal(only)),
        [first, rest @ ..] if rest.iter().all(|rows| size(rows) == size(first)) => {
            let [rows, width] = size(first);
            declare(language, "", &[boards.len(), rows, width], &block(boards.iter().map(literal), brackets))
        }
        _ => {
            let each = boards.iter().zip(1..);
            each.map(|(rows, number): (_, usize)| {
                declare(language, &number.to_string(), &size(rows), &literal(rows))
            })
            .collect()
        }
    }
}

/// `items` between brackets, indented and one to a line.
fn block(items: impl Iterator<Item = String>, [open, close]: [char; 2]) -> String {
    let lines: String = items.map(|item| format!("    {},\n", item.replace('\n', "\n    "))).collect();
    format!("{open}\n{lines}{close}")
}

/// The statement that gives `literal` a name, which ends in `suffix`.
fn declare(language: Language, suffix: &str, sizes: &[usize], literal: &str) -> String {
    match language {
        Language::CSharp => {
            format!("int[{}] InitialBoard{suffix} = {literal};\n", ",".repeat(sizes.len() - 1))
        }
        Language::JavaScript => format!("const initialBoard{suffix} = {literal};\n"),
        Language::C => {
            let sizes: String = sizes.iter().map(|size| format!("[{size}]")).collect();
            format!("int initial_board{suffix}{sizes} = {literal};\n")
        }
        Language::Python => format!("initial_board{suffix} = {literal}\n"),
    }
}
