//! Short games that call each of a mod's hooks and goals, since loading its file calls none.

use std::sync::Arc;

use crate::mods::game::{Failure, Game, GameConfig};
use crate::mods::lua::{ModInfo, OnDrawFault, Script};
use crate::rules::level::{Board, Level, Rows};
use crate::rules::puyo::Pair;
use crate::rules::tetromino::Shape;
use crate::rules::{
    Cell, Count, Goal, ModContent, ModGoal, Mode, Move, NoMods, Note, RuleSet, Settings, State, Step, Turn,
};
use crate::text::Problem;
use crate::text::words::Named;

/// The most moves of one game.
const MAX_MOVES: usize = 16;

/// Plays the games, and returns their warnings. A mod that names no rules may be meant for one family alone, so
/// it is at fault only if it fails under both.
pub fn try_out(script: &Script, info: &ModInfo) -> Result<Vec<Note>, Problem> {
    let named = &info.manifest.rules;
    let rule_sets = if named.is_empty() { &[RuleSet::Tsu, RuleSet::Tetromino] } else { &named[..] };
    let mut warnings = Vec::new();
    let mut failures = Vec::new();
    for &rules in rule_sets {
        let played = levels(rules, info).into_iter().try_for_each(|level| play(level, script, &mut warnings));
        if let Err(mut problem) = played {
            problem.cause += &format!(" (in a sample game under the `{}` rules)", rules.name());
            failures.push(problem);
        }
    }
    match failures.first() {
        Some(first) if !named.is_empty() || failures.len() == rule_sets.len() => return Err(first.clone()),
        Some(first) => warnings.push(Note::Warn(format!("{first}; if it is not for those, set `mod.rules`"))),
        None => {}
    }
    Ok(warnings)
}

/// A level for each mode, and one with the mod's own cells and goals if it has any.
fn levels(rules: RuleSet, info: &ModInfo) -> Vec<Level> {
    let blank = Level { rules, ..Level::blank("sample") };
    let settings = blank.settings_of(0, &info.manifest.settings);
    let level = |mode, board| Level { mode: Some(mode), boards: vec![board], ..blank.clone() };
    let mut levels = vec![
        level(Mode::Puzzle, eventful_board(&settings)),
        level(Mode::Versus, eventful_board(&settings)),
        level(Mode::Endless, Board::default()),
    ];
    let content = ModContent::new(rules, &blank.legend, [&info.manifest.parts]);
    let own_cells: Vec<Cell> = content.declared().map(|(cell, _)| *cell).collect();
    if !own_cells.is_empty() || !content.goals.is_empty() {
        let cells = rows(&settings, own_cells.chunks(settings.width - 1).take(settings.height / 2));
        let mut own = level(Mode::Puzzle, Board { cells, ..eventful_board(&settings) });
        for spec in &content.goals {
            let count = Count { number: spec.count.unwrap_or(0), exact: false };
            own.goals.push(Goal::of_mod(ModGoal { id: spec.id.clone(), params: Default::default() }, count));
        }
        own.extend_legend(&content);
        levels.push(own);
    }
    levels
}

/// Rows that start with these cells, top first.
fn rows<'a>(settings: &Settings, starts: impl Iterator<Item = &'a [Cell]>) -> Rows {
    let row =
        |start: &[Cell]| (0..settings.width).map(|x| start.get(x).copied().unwrap_or_default()).collect();
    Rows(starts.map(row).collect())
}

/// A board whose opening is a chain, and whose queue then empties it and drops garbage.
fn eventful_board(settings: &Settings) -> Board {
    let mut drop = vec![1; settings.width];
    drop[0] = 0;
    let pairs = Cell::COLORS.map(|color| Step::Pair(Pair { pivot: color, satellite: color }));
    let size = settings.erase_count;
    let (cells, mut queue) = if settings.family().plays(&pairs[0]) {
        let column = [vec![Cell::GREEN], vec![Cell::BLUE; size], vec![Cell::GREEN; size - 1]].concat();
        let queue = pairs.iter().flat_map(|pair| vec![pair.clone(); size.div_ceil(2)]);
        (rows(settings, column.chunks(1).take(settings.height)), queue.take(MAX_MOVES - 3).collect())
    } else {
        (Rows::default(), vec![Step::Tetromino(Shape::O); settings.width.div_ceil(2).min(MAX_MOVES - 3)])
    };
    queue.extend([Step::Garbage(drop), queue[0].clone()]);
    Board { cells, queue, ..Board::default() }
}

/// Plays one game, and adds its new warnings.
fn play(level: Level, script: &Script, warnings: &mut Vec<Note>) -> Result<(), Problem> {
    let scripts = vec![Script { on_draw_fault: OnDrawFault::Fail, ..script.clone() }];
    let config = GameConfig { level: Arc::new(level), board: 0, seed: "sample".into(), scripts };
    let played = Game::start(config).and_then(|mut game| {
        for number in 0..MAX_MOVES {
            play_first_legal(&mut game, number)?;
        }
        for note in game.record.turns.iter().flat_map(Turn::notes) {
            if matches!(note, Note::Warn(_)) && !warnings.contains(note) {
                warnings.push(note.clone());
            }
        }
        Ok(())
    });
    match played {
        Err(Failure::Mod(fault)) => Err(fault.problem),
        // If the sample does not suit the mod, that is no fault of the mod's.
        _ => Ok(()),
    }
}

/// Plays the move with this number. For every third move it prefers an action or a timer, each in turn.
fn play_first_legal(game: &mut Game, number: usize) -> Result<(), Failure> {
    let mut moves = lowest_stack_first(&game.record.state);
    moves.push(Move::Timer(0));
    if number % 3 == 2 {
        let prefers_timer = !number.is_multiple_of(2);
        moves.sort_by_key(|&played| {
            let is_preferred_timer = prefers_timer && played == Move::Timer(0);
            (!played.is_mod_move(), !is_preferred_timer)
        });
    }
    let mut outcomes = moves.into_iter().map(|played| game.play(played));
    outcomes.find(|outcome| !matches!(outcome, Err(Failure::Move(_)))).unwrap_or(Ok(()))
}

/// The legal moves, starting with the one that leaves the lowest and then leftmost stack without the mod.
fn lowest_stack_first(state: &State) -> Vec<Move> {
    let weight = |played: &Move| match state.apply(*played, &mut NoMods) {
        Ok((after, _)) => after.grid.filled().map(|(pos, _)| 64 * (pos.y + 1) + pos.x).sum(),
        Err(_) => usize::MAX,
    };
    let mut moves = state.moves();
    moves.sort_by_cached_key(weight);
    moves
}
