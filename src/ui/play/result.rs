//! What the card says when a game is over.

use super::card::{Card, Figure};
use super::{Play, Request};
use crate::play::{Command, Credit, Outcome, can_be_raced};
use crate::rules::{Loss, State, Status};
use crate::text::language::tr;
use crate::text::words::{clock, grouped, hundredths};
use crate::ui::contest::name_of;
use crate::ui::theme;

fn loss_words(loss: Loss) -> (&'static str, &'static str) {
    match loss {
        Loss::OutOfPieces => (t!("Out of pieces"), t!("The goal was not met.")),
        Loss::OutOfTime => (t!("Time!"), t!("The time is up.")),
        Loss::ByMod => (t!("Lost"), t!("A mod has ended the game.")),
        Loss::ToppedOut => (t!("No room left"), t!("The marked cell is filled.")),
        Loss::BlockedOut => (t!("Block out"), t!("The next piece has no room to come in.")),
        Loss::LockedOut => (t!("Lock out"), t!("A piece locked above the board.")),
        Loss::PushedOut => (t!("Top out"), t!("Garbage pushed the stack off the board.")),
    }
}

/// `achieved` is what counts of `value`, and `best` is 0 while there is none.
fn figure(name: &'static str, [value, achieved, best]: [i64; 3], written: fn(i64) -> String) -> Figure {
    Figure {
        name,
        value: written(value),
        best: (best > 0).then(|| written(best)),
        is_new_best: achieved > best.max(0),
    }
}

impl Play {
    pub(super) fn result_card(&self, outcome: &Outcome) -> Card {
        if outcome.credit == Credit::Shown && self.game.is_untimed() {
            return self.solution_card();
        }
        let (title, color) = self.headline(outcome);
        let lead = match outcome.near_miss {
            _ if self.game.is_versus() => self.standings(),
            Some(near_miss) => near_miss.to_string(),
            None => String::new(),
        };
        let (text, figures, buttons) =
            (self.closing_words(outcome), self.figures(outcome), self.ways_on(outcome));
        Card { title, color, lead, text, figures, buttons, has_pickers: false }
    }

    fn solution_card(&self) -> Card {
        let (retry, again) = (Request::Game(Command::Restart), Request::Game(Command::ShowSolution));
        Card {
            title: t!("That is how").into(),
            color: theme::ACCENT,
            text: t!("Play it yourself to solve the level.").into(),
            buttons: vec![(retry, t!("Try it")), (again, t!("Again")), self.way_back()],
            ..Card::default()
        }
    }

    fn headline(&self, outcome: &Outcome) -> (String, egui::Color32) {
        let game = &self.game;
        let (words, color) = match outcome.status {
            _ if game.is_versus() && game.players().len() != 1 => {
                let name = name_of(game.level.contest, game.main_board());
                return (t!("%{name} wins!", name), theme::ACCENT);
            }
            Status::Won if game.is_versus() => (t!("You win!"), theme::GOOD),
            _ if game.is_versus() => (t!("You lose"), theme::BAD),
            _ if outcome.is_new_best => (t!("New best!"), theme::ACCENT),
            Status::Lost(Loss::OutOfPieces) if self.last_state().is_some_and(State::has_other_moves) => {
                (t!("Out of moves"), theme::BAD)
            }
            Status::Lost(loss) => (loss_words(loss).0, theme::BAD),
            _ if game.is_untimed() => (t!("Solved!"), theme::GOOD),
            _ => (t!("Finished!"), theme::GOOD),
        };
        (words.into(), color)
    }

    fn standings(&self) -> String {
        let ([left, right], contest) = (self.game.wins(), self.game.level.contest);
        format!("{}  {left} : {right}  {}", name_of(contest, 0), name_of(contest, 1))
    }

    /// A mod's own words for the end stand in for the game's.
    fn closing_words(&self, outcome: &Outcome) -> String {
        let Some(words) = self.last_state().and_then(|state| state.agenda.last_words.as_deref()) else {
            return self.remark(outcome).into();
        };
        let is_cause = self.game.is_untimed() && outcome.status != Status::Won;
        format!("{}\n{}", tr(words), if is_cause { "" } else { self.remark(outcome) }).trim().into()
    }

    fn last_state(&self) -> Option<&State> {
        Some(&self.game.simulation.slots[self.game.main_board()].session.record()?.state)
    }

    fn remark(&self, outcome: &Outcome) -> &'static str {
        let (game, is_won) = (&self.game, outcome.status == Status::Won);
        match (outcome.credit, outcome.status) {
            (_, Status::Lost(loss)) if game.is_untimed() && outcome.near_miss.is_none() => loss_words(loss).1,
            _ if !is_won && (game.is_untimed() || game.is_versus()) => "",
            (Credit::Shown, _) => t!("Played with the coach, so it is not recorded."),
            (Credit::Altered, _) if game.is_versus() => "",
            (Credit::Altered, _) => t!("The mods were changed, so it is not recorded."),
            _ if self.is_test() && game.is_untimed() => t!("Recorded as the level's solution."),
            (Credit::WinOnly, _) => t!("A score under added mods is not recorded."),
            _ if outcome.achieved.hinted => t!("Solved with a hint"),
            _ => "",
        }
    }

    fn figures(&self, &Outcome { figures, achieved, to_beat, status, .. }: &Outcome) -> Vec<Figure> {
        let game = &self.game;
        if game.is_untimed() && status != Status::Won {
            return Vec::new();
        }
        let rate = |rates: [u32; 3]| rates.map(i64::from);
        let time = Figure {
            name: t!("Time"),
            value: clock(figures.frames),
            best: to_beat.frames.map(clock),
            is_new_best: achieved
                .frames
                .is_some_and(|frames| to_beat.frames.is_none_or(|best| frames < best)),
        };
        let chains = [figures.chain, achieved.chain, to_beat.chain].map(|links| links as i64);
        let has_rows =
            game.level.rules_of(game.level.sides()[game.main_board()]).facts().attack_rules.is_rows;
        let mut rows = vec![
            figure(t!("Score"), [figures.score, achieved.score, to_beat.score], grouped),
            match has_rows {
                true => figure(t!("Lines"), [figures.lines as i64, 0, 0], grouped),
                false => figure(t!("Longest chain"), chains, grouped),
            },
        ];
        if let Some(state) = self.last_state().filter(|state| state.content().is_run) {
            let boards = state.agenda.boards_done + usize::from(status == Status::Won);
            rows.push(figure(t!("Boards cleared"), [boards as i64, 0, 0], grouped));
            rows.extend((!game.is_untimed()).then_some(time));
        } else if !game.is_untimed() {
            rows.push(figure(
                if self.last_state().is_some_and(|state| state.content().deals_no_pieces) {
                    t!("Moves a second")
                } else {
                    t!("Pieces a second")
                },
                rate([figures.pace(), achieved.pace, to_beat.pace]),
                hundredths,
            ));
            let attack = rate([figures.attack(), achieved.attack, to_beat.attack]);
            rows.extend(game.is_versus().then(|| figure(t!("Attack a minute"), attack, hundredths)));
            rows.insert(if game.is_race() { 0 } else { rows.len() }, time);
        }
        rows
    }

    fn ways_on(&self, outcome: &Outcome) -> Vec<(Request, &'static str)> {
        let (game, is_won) = (&self.game, outcome.status == Status::Won);
        let retry = match game.is_versus() {
            true => (Request::Game(Command::Retry), t!("Rematch")),
            false => (
                Request::Game(if game.is_untimed() { Command::Restart } else { Command::Retry }),
                t!("Retry"),
            ),
        };
        let mut buttons = vec![retry];
        if game.is_untimed() && !is_won && game.slot().session.can_undo() {
            buttons.push((Request::Game(Command::Undo), t!("Take back")));
        }
        if self.next.is_some() && game.is_versus() && outcome.achieved.solved {
            buttons.insert(0, (Request::Next, t!("Next match")));
        } else if self.next.is_some() && is_won && !game.is_versus() {
            buttons.insert(usize::from(!game.is_untimed()), (Request::Next, t!("Next level")));
        }
        let is_daily_win = game.place().day().is_some() && outcome.achieved.solved;
        buttons.extend(is_daily_win.then_some((Request::CopyResult, t!("Copy result"))));
        buttons.extend(outcome.replay.is_some().then_some((Request::Replay, t!("Replay"))));
        let is_worth_review = outcome.replay.is_some() && !(game.is_untimed() && is_won);
        buttons.extend(is_worth_review.then_some((Request::Review, t!("Review"))));
        let has_best = outcome.to_beat.frames.is_some()
            || !game.is_race() && outcome.to_beat.score > 0
            || outcome.is_new_best;
        let offers_race =
            has_best && can_be_raced(&game.level) && game.rival_board().is_none() && !self.is_test();
        buttons.extend(offers_race.then_some((Request::RaceBest, t!("Race best"))));
        buttons.push((Request::Share, t!("Share")));
        let is_done = is_won && (self.is_test() || game.is_untimed() && self.next.is_none());
        buttons.insert(if is_done { 0 } else { buttons.len() }, self.way_back());
        buttons
    }
}
