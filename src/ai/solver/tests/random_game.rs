//! Writes small levels and mods at random.

use super::snippets::{
    EDIT, EVENT_HOOKS, GLANCES, GOALS, LIMITS, OFFERS, PAIR_LEGEND, PARTS, READS, ROW_GOALS, RULE_HOOKS,
    STATES, VERDICTS, WATCHES_THE_DEAL, WATCHES_THE_PIVOT,
};
use crate::rules::Rng;

/// What a random game is about, beside all that any of them may have.
#[derive(Clone, Copy, PartialEq)]
enum Theme {
    Anything,
    Cards,
    /// Limits on the queue, and further boards.
    Limits,
    /// Under `tetromino`, a spin before an action. Under the other rules, the pivot of the last pair.
    LastPiece,
    /// A win before the first move.
    Opening,
    /// An action, in the queue or beside it.
    Action,
    /// Mods that only score, and often fail.
    OnlyScoring,
    /// Mods that look at little, and so get stand-ins for the rest.
    Glances,
}

/// A level, and the texts of its mods, which are named `a` and `b`.
pub fn random_game(seed: u64, is_tetromino: bool) -> (String, Vec<String>) {
    use Theme::*;
    let themes = [
        Anything,
        Cards,
        Limits,
        Action,
        LastPiece,
        OnlyScoring,
        Cards,
        Limits,
        LastPiece,
        Anything,
        Glances,
        Glances,
        Action,
    ];
    let theme = if seed % 50 == 9 { Opening } else { themes[seed as usize % themes.len()] };
    let mut writer = Writer { rng: Rng::stream(&seed.to_string(), "random game"), theme, is_tetromino };
    let (level, steps) = if is_tetromino { writer.tetromino_level() } else { writer.pair_level() };
    let mut scripts = vec![writer.script(true)];
    if writer.one_in(4) {
        scripts.push(writer.script(false));
    }
    for script in &mut scripts {
        *script = script.replace("LAST_TURN", &steps.to_string());
        for (blob, block) in
            [("'red'", "'gray'"), ("'garbage'", "'gray'"), ("'green'", "'I'"), ("'blue'", "'O'")]
        {
            if is_tetromino {
                *script = script.replace(blob, block);
            }
        }
    }
    (level, scripts)
}

struct Writer {
    rng: Rng,
    theme: Theme,
    is_tetromino: bool,
}

impl Writer {
    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.rng.up_to(among.len() as u64 - 1) as usize]
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.rng.up_to(count - 1) == 0
    }

    /// The body of a function of `game` and `e`, which reads and changes things, and then does `action`.
    fn body(&mut self, states: &[[&str; 3]], action: &str) -> String {
        let [_, change, _] = self.pick(states);
        let [_, _, value] = self.pick(states);
        let reads = if self.theme == Theme::Glances { GLANCES } else { READS };
        let first = self.pick(reads);
        let second = self.pick(reads);
        let slip = if self.theme == Theme::OnlyScoring && self.one_in(2) {
            "if v % 3 == 1 and game.turn > 1 then error('often') end"
        } else if self.one_in(16) {
            "if v % 11 == 7 and game.turn == 3 then error('rare') end"
        } else {
            ""
        };
        format!("local n = {first}\n{change}\nlocal v = {value} + n + {second}\n{slip}\n{action}\nend\n")
    }

    fn hook(&mut self, states: &[[&str; 3]], name: &str, actions: &[&str]) -> String {
        let action = self.pick(actions);
        format!("function {name}(game, e)\n{}", self.body(states, action))
    }

    /// The first mod of a game declares what its level uses.
    fn script(&mut self, is_first: bool) -> String {
        let states = [self.pick(STATES), self.pick(STATES)];
        let mut text = format!("{}\n{}\n", states[0][0], states[1][0]);
        if is_first && self.theme != Theme::OnlyScoring {
            text += &self.declarations(&states);
        }
        for _ in 0..=self.rng.up_to(2) {
            let is_event = matches!(self.theme, Theme::OnlyScoring | Theme::Glances) || self.one_in(2);
            let (name, actions) = self.pick(if is_event { EVENT_HOOKS } else { RULE_HOOKS });
            text += &self.hook(&states, name, actions);
        }
        if is_first {
            text += &self.hooks_of_theme(&states);
        }
        if self.one_in(3) {
            // Nothing that this does may last.
            let change = states[0][1];
            text += &format!(
                "function draw(game)\nlocal n, e = game:count(), {{}}\n{change}\ntable.sort(game.colors)\nend\n"
            );
            if self.theme == Theme::Anything {
                // If the sorting lasted, blue would come first. Then every turn would fail in play, but not in
                // the search, which never draws.
                text += "local own = onTurnEnd or function() end
                    function onTurnEnd(game, e) assert(game.colors[1] ~= 'blue') own(game, e) end\n";
            }
        }
        text
    }

    fn declarations(&mut self, states: &[[&str; 3]]) -> String {
        let lands_whole = self.one_in(8);
        let test = self.body(states, "return v % 3 == 0 and (e.chain > 0 or game.turn >= LAST_TURN)");
        let actions = if self.has_an_action() { "actions = { poke = {} }," } else { "" };
        format!(
            "mod = {{ lands_whole = {lands_whole}, run = true, {PARTS}\n{actions}
            goals = {{ own = {{ test = function(game, e)\n{test} }},
              late = {{ test = function(game) return game.turn >= LAST_TURN end }} }} }}\n"
        )
    }

    fn hooks_of_theme(&mut self, states: &[[&str; 3]]) -> String {
        match self.theme {
            Theme::Cards => {
                let on_pick =
                    ["e.score = e.number * 200", "if (v + e.number) % 2 == 0 then game:win() end", EDIT[1]];
                self.hook(states, "afterTurn", OFFERS) + &self.hook(states, "onPick", &on_pick)
            }
            Theme::Limits => self.hook(states, "afterTurn", LIMITS) + WATCHES_THE_DEAL,
            Theme::LastPiece if self.is_tetromino => "function act() end\n".to_owned(),
            Theme::LastPiece => WATCHES_THE_PIVOT.to_owned(),
            Theme::Opening => "function beforeGame(game) game:win() end\n".to_owned(),
            Theme::Action => {
                self.hook(states, "act", &["", "", "return v % 3 > 0", EDIT[1], EDIT[3], EDIT[5], EDIT[6]])
            }
            Theme::Glances => {
                let on_lock = if self.one_in(2) { self.hook(states, "onLock", &[""]) } else { String::new() };
                on_lock + &self.hook(states, "afterTurn", VERDICTS)
            }
            Theme::Anything | Theme::OnlyScoring => String::new(),
        }
    }

    fn has_an_action(&self) -> bool {
        self.theme == Theme::Action || self.theme == Theme::LastPiece && self.is_tetromino
    }

    /// Adds the action to the queue, unless it is to be played between any two steps.
    fn add_action(&mut self, queue: &mut Vec<&str>) {
        if self.theme == Theme::Action && !self.one_in(3) {
            let place = queue.len() - usize::from(self.one_in(3));
            queue.insert(place, "{ action = 'poke' }");
        }
    }

    /// Returns the level, and how many steps its queue has.
    fn tetromino_level(&mut self) -> (String, usize) {
        let has_parts = self.theme != Theme::OnlyScoring;
        let cells: &[u16] = if has_parts { &[0, 0, 0, 0, 8, 8, 8, 1, 10, 11] } else { &[0, 0, 8] };
        let cells = [(); 2].map(|()| [(); 4].map(|()| self.pick(cells)));
        let is_about_spins = self.theme == Theme::LastPiece;
        let has_hold = !is_about_spins && self.one_in(2);
        let pieces: &[&str] =
            if has_parts { &["'O'", "'O'", "'a.bar'", "'a.bar'", "'I'"] } else { &["'O'", "'I'"] };
        let mut queue = vec![self.pick(pieces), self.pick(pieces)];
        if is_about_spins {
            queue[1] = "'T'";
            queue.push("{ action = 'poke' }");
        } else if has_hold {
            queue[1] = queue[0];
            queue.push(self.pick(&["{ garbage = [1, 1, 0, 0] }", "{ garbage = [0, 0, 2, 2] }", "'O'"]));
        } else if self.theme != Theme::Action {
            queue.push(self.pick(pieces));
        }
        self.add_action(&mut queue);
        let goals = match self.theme {
            _ if is_about_spins => "{ kind = 't_spin', at_least = 0 }, { kind = 'a.late' }".to_owned(),
            Theme::OnlyScoring => format!("{{ {} }}", self.pick(&ROW_GOALS[..4])),
            _ => format!("{{ {} }}", self.pick(ROW_GOALS)),
        };
        let legend = if has_parts { "10 = 'a.rock', 11 = 'a.ice'" } else { "" };
        let level = format!(
            "rules = 'tetromino'\nmods = ['a']\nopening = 'wait'\ngoal = [{goals}]
            settings = {{ width = 4, height = 6, hold = {has_hold} }}
            legend = {{ {legend} }}
            board = [{{ queue = [{}], cells = {cells:?} }}]",
            queue.join(", ")
        );
        (level, queue.len())
    }

    /// Returns the level, and how many steps its queue has.
    fn pair_level(&mut self) -> (String, usize) {
        let has_parts = self.theme != Theme::OnlyScoring;
        let all_cells = [1, 1, 1, 1, 4, 4, 4, 4, 0, 6, 7, 10, 11, 12, 13, 14, 15, 16, 14, 15];
        let cells = &all_cells[..if has_parts { all_cells.len() } else { 11 }];
        let cells = [(); 3].map(|()| [(); 3].map(|()| self.pick(cells)));
        // A bar has two moves, a pair of one color has five, and any other pair has ten.
        let mut queue = vec![self.pick(&["[1, 1]", "[4, 4]"])];
        if has_parts {
            queue.push(self.pick(&["[1, 1]", "[4, 4]", "[12, 12]", "[1, 4]", "[4, 11]"]));
            queue.push("'a.bar'");
        } else {
            queue.push(self.pick(&["[1, 1]", "[4, 4]", "[1, 4]"]));
        }
        if self.theme == Theme::Glances {
            // Without a pair of one color, a mod may keep stand-ins.
            queue = vec!["[1, 4]", "[4, 1]"];
        } else if self.theme != Theme::Action && self.one_in(2) {
            queue.push("{ garbage = [1, 0, 2] }");
        }
        let kept_last = usize::from(self.theme == Theme::LastPiece);
        self.rng.shuffle(&mut queue[kept_last..]);
        queue.reverse();
        self.add_action(&mut queue);
        let rules = self.pick(&["tsu", "classic"]);
        // The tallest board is too large for the bitboards.
        let height = self.pick(&[5, 6, 6, 8, 14, 15]);
        let erase_count = self.pick(&[2, 3, 3, 4, 4, 5]);
        let goals = &GOALS[..GOALS.len() - if has_parts { 0 } else { 3 }];
        let goal_count = if self.one_in(6) { 2 } else { 1 };
        let goals: Vec<String> = (0..goal_count).map(|_| format!("{{ {} }}", self.pick(goals))).collect();
        let legend = if has_parts { PAIR_LEGEND } else { "" };
        let level = format!(
            "rules = '{rules}'\nmods = ['a']\nopening = 'wait'\ngoal = [{}]
            settings = {{ width = 3, height = {height}, erase_count = {erase_count} }}
            legend = {{ {legend} }}
            board = [{{ queue = [{}], cells = {cells:?} }}]",
            goals.join(", "),
            queue.join(", ")
        );
        (level, queue.len())
    }
}
