//! What makes a level the same puzzle, whatever it is called and wherever it is kept.

use std::fmt::Write;

use super::steps::step_value;
use super::write;
use crate::rules::level::{Board, Level};
use crate::rules::{Overrides, Rng};
use crate::text::words::{Named, normalize_name};

impl Level {
    /// A hash of all that decides the game, except the source of the mods. Progress is stored
    /// under it, so for a given level it must be the same in every release.
    pub fn puzzle_id(&self) -> String {
        let mut text = self.rules_in_words();
        self.boards.iter().for_each(|board| self.describe(board, &mut text));
        text.retain(|letter| !letter.is_whitespace());
        format!("{:016x}", Rng::stream(&text, "puzzle").draw())
    }

    /// The level's rules, settings, mods and goals, as its file would have them.
    fn rules_in_words(&self) -> String {
        let rules = Self {
            title: String::new(),
            author: String::new(),
            hint: String::new(),
            scripts: Default::default(),
            legend: Default::default(),
            boards: Vec::new(),
            mode: Some(self.mode()),
            mods: self.mods.iter().map(|name| normalize_name(name)).collect(),
            ..self.clone()
        };
        write(&rules, &Overrides::new()).lines().filter(|line| !line.starts_with("format")).collect()
    }

    /// Adds all of a board but its solution to `text`.
    fn describe(&self, board: &Board, text: &mut String) {
        let Board { rules, settings, cells, queue, held, actions, solution: _ } = board;
        *text += "|";
        *text += rules.map_or("", |rules| rules.name());
        text.extend(settings.iter().map(|(setting, value)| format!(";{}={value}", setting.name())));
        for row in cells.occupied() {
            *text += "/";
            row.iter().for_each(|cell| write!(text, "{},", cell.number()).expect("a string takes any text"));
        }
        text.extend(queue.iter().map(|step| format!(";{}", step_value(step))));
        text.extend(held.iter().map(|step| format!(";held{}", step_value(step))));
        text.extend(actions.iter().map(|(name, uses)| format!(";{name}*{uses}")));
        text.extend(
            board.mod_cells().iter().filter_map(|cell| self.legend.get(cell)).map(|id| normalize_name(id)),
        );
    }
}

#[cfg(test)]
mod tests {
    use crate::formats::level::read;

    const LEVEL: &str = "mods = ['ice']\n[[goal]]\nkind = 'chain'\nat_least = 2\n\
                         [[board]]\nqueue = [[4, 4]]\ncells = [[4, 4, 0, 0, 0, 0]]";

    fn id(text: &str) -> String {
        read("a.toml", text).unwrap().0.puzzle_id()
    }

    #[test]
    fn it_is_the_same_in_every_release() {
        assert_eq!(id(LEVEL), "bcd0965ee9d410a0");
    }

    #[test]
    fn words_layout_and_the_solution_make_no_difference() {
        let dressed = format!("# New\ntitle = 'A'\nhint = 'B'\nmode = 'puzzle'\n{LEVEL}\nsolution = '3N'");
        assert_eq!(id(&dressed), id(LEVEL));
        assert_eq!(id(&LEVEL.replace("cells = [", "cells = [[0, 0, 0, 0, 0, 0], ")), id(LEVEL));
        assert_eq!(id(&LEVEL.replace("ice", "Ice")), id(LEVEL));
    }

    #[test]
    fn cells_queue_goals_rules_and_mods_do() {
        for (old, new) in [
            ("4, 0, 0, 0, 0", "0, 4, 0, 0, 0"),
            ("[[4, 4]]", "[[4, 1]]"),
            ("at_least", "exactly"),
            ("'ice'", "'bombs'"),
            ("mods", "rules = 'classic'\nmods"),
            ("mods", "settings = { height = 5 }\nmods"),
            ("mods", "options.ice = { thick = true }\nmods"),
        ] {
            assert_ne!(id(&LEVEL.replace(old, new)), id(LEVEL), "{new}");
        }
    }
}
