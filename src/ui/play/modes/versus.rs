//! A match's cards, panel and keys.

use egui::Ui;

use super::{ModeContext, ModeUi, View};
use crate::play::modes::Versus;
use crate::play::{Command, LiveGame, Outcome};
use crate::store::Place;
use crate::text::language::tr;
use crate::text::words::clip;
use crate::ui::contest::{self, name_of};
use crate::ui::input::bindings::{Action, Player};
use crate::ui::ladder::{Moment, line_of, record_words};
use crate::ui::play::Request;
use crate::ui::play::cards::{self, Card, Figure, results};
use crate::ui::play::input::{KeyHints, Seats};
use crate::ui::shell::Shell;
use crate::ui::widgets::key_bar::Hint;
use crate::ui::{theme, widgets};

impl ModeUi for Versus {
    fn ending_card(&self, view: &View<'_>) -> Option<Card> {
        let outcome = view.outcome?;
        let contest = view.game.level.contest;
        let (title, color) = match Self::lone_player(view.game) {
            None => (t!("%{name} wins!", name = name_of(contest, view.main_board)), theme::ACCENT),
            Some(_) if outcome.is_won() => (t!("You win!").into(), theme::GOOD),
            Some(_) => (t!("You lose").into(), theme::BAD),
        };
        let [left, right] = self.wins(view.game);
        let mut figures = results::score_figures(outcome, view);
        figures.push(results::pace_figure(outcome, view));
        figures.push(results::attack_figure(outcome));
        figures.push(results::time_figure(outcome));
        figures.extend(self.record_figure(view.game));
        let moment = if outcome.is_won() { Moment::Beaten } else { Moment::Victorious };
        Some(Card {
            title,
            color,
            lead: format!("{}  {left} : {right}  {}", name_of(contest, 0), name_of(contest, 1)),
            text: results::closing_words("", &opponents_words(view.game, moment), view),
            figures,
            buttons: ending_buttons(outcome, view),
            has_controls: false,
        })
    }

    fn key_hints(&self, hints: &KeyHints<'_>) -> Vec<Hint> {
        let players: &[Player] = match hints.steering.seats {
            Seats::BothSides => &[Player::Second, Player::Main],
            Seats::OneSide(_) | Seats::Solo => &[Player::Main],
            Seats::Watching => &[],
        };
        let mut all: Vec<Hint> = players.iter().flat_map(|&player| hints.steering_keys(player)).collect();
        all.push(hints.action(Action::Pause, t!("Pause")));
        all.push(KeyHints::back());
        all
    }

    fn ready_card(&self, view: &View<'_>) -> Card {
        let game = view.game;
        let mut card = cards::ready_card(view);
        let hint = game.level.hint.trim();
        if !hint.is_empty() {
            card.text = clip(hint, 300);
        }
        card.text = format!("{}\n\n{}", opponents_words(game, Moment::Greeting), card.text).trim().into();
        card.figures.extend(self.record_figure(game));
        let is_ladder =
            matches!(game.place(), Place::Bundled(_)) && game.file.level.contest.opponent(1).is_some();
        card.has_controls = !is_ladder;
        card
    }

    /// Asks who is to play.
    fn card_controls(&mut self, ui: &mut Ui, game: &mut LiveGame, shell: &mut Shell) {
        let mut chosen = game.level.contest;
        contest::show(ui, &mut chosen);
        if chosen != game.level.contest {
            self.set_contest(chosen, game, &mut shell.records);
        }
    }

    fn has_left_panel(&self, game: &LiveGame) -> bool {
        !game.level.goals.is_empty()
            || game.board_loops().any(|board_loop| !board_loop.scene.panel.is_empty())
    }

    /// What else wins a round, and the figures that mods show.
    fn left_panel(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        let game = &*context.game;
        let content = game.board_loops().next()?.state.content();
        widgets::card(ui, t!("Match"), |ui| {
            for goal in &game.level.goals {
                let words = content.words_for(goal);
                widgets::note(ui, t!("Also wins a round: %{words}", words), theme::ACCENT);
            }
            for (side, board_loop) in game.board_loops().enumerate() {
                let name = name_of(game.level.contest, side);
                for (label, value) in &board_loop.scene.panel {
                    widgets::value_row(ui, &format!("{name}: {}", tr(label)), tr(value), theme::GOOD);
                }
            }
        });
        None
    }

    fn summary(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        if self.has_left_panel(context.game) { self.left_panel(ui, context) } else { None }
    }

    fn shows_points(&self) -> bool {
        false
    }

    fn round_wins(&self, game: &LiveGame) -> [usize; 2] {
        self.wins(game)
    }

    fn is_in_motion(&self, game: &LiveGame) -> bool {
        Self::is_between_rounds(game)
    }

    fn seats(&self, game: &LiveGame) -> Seats {
        match Self::players(game)[..] {
            [] => Seats::Watching,
            [side] => Seats::OneSide(side),
            _ => Seats::BothSides,
        }
    }
}

impl Versus {
    /// The player's record, against an opponent of the ladder.
    fn record_figure(&self, game: &LiveGame) -> Option<Figure> {
        let record = self.record(game).filter(|_| ladder_opponent(game).is_some())?;
        Some(Figure::plain(t!("Your record"), record_words(record)))
    }
}

/// The side and the id of the ladder's opponent whom a lone player faces.
fn ladder_opponent(game: &LiveGame) -> Option<(usize, &'static str)> {
    let side = 1 - Versus::lone_player(game)?;
    Some((side, game.level.contest.opponent(side)?))
}

/// What that opponent says at this moment, or nothing.
fn opponents_words(game: &LiveGame, moment: Moment) -> String {
    let Some((side, id)) = ladder_opponent(game) else { return String::new() };
    t!("%{name}: “%{line}”", name = name_of(game.level.contest, side), line = line_of(id, moment))
}

fn ending_buttons(outcome: &Outcome, view: &View<'_>) -> Vec<(Request, &'static str)> {
    let mut buttons = Vec::new();
    if view.has_next_level && outcome.achieved.solved {
        buttons.push((Request::NextLevel, t!("Next match")));
    }
    buttons.push((Request::Game(Command::Retry), t!("Rematch")));
    buttons.extend(results::replay_buttons(outcome));
    results::add_last_buttons(&mut buttons, view.game.is_play_test && outcome.is_won(), view);
    buttons
}
