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
        let played = play_samples(rules, script, info, &mut warnings);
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

/// Plays an endless game, and then the other samples with the kinds of piece that it has dealt.
fn play_samples(
    rules: RuleSet,
    script: &Script,
    info: &ModInfo,
    warnings: &mut Vec<Note>,
) -> Result<(), Problem> {
    let endless =
        Level { rules, mode: Some(Mode::Endless), boards: vec![Board::default()], ..Level::blank("sample") };
    let dealt = play(endless, script, warnings)?;
    levels(rules, info, dealt).into_iter().try_for_each(|level| play(level, script, warnings).map(drop))
}

/// A puzzle, a match, and a puzzle with the mod's own cells and goals if it has any. `dealt` is the pieces of an
/// endless game, if that has started.
fn levels(rules: RuleSet, info: &ModInfo, dealt: Option<Vec<Step>>) -> Vec<Level> {
    let blank = Level { rules, ..Level::blank("sample") };
    let settings = blank.settings_of(0, &info.manifest.settings);
    let content = ModContent::new(rules, &blank.legend, [&info.manifest.parts]);
    let dealt = dealt.unwrap_or_else(|| {
        (0..MAX_MOVES).map(|number| settings.family().dealer(&settings, "sample").step(number)).collect()
    });
    let eventful = || eventful_board(&settings, &dealt);
    let level = |mode, board| {
        let mut level = Level { mode: Some(mode), boards: vec![board], ..blank.clone() };
        level.extend_legend(&content);
        level
    };
    let mut levels = vec![level(Mode::Puzzle, eventful()), level(Mode::Versus, eventful())];
    let own_cells: Vec<Cell> = content.declared().map(|(cell, _)| *cell).collect();
    if !own_cells.is_empty() || !content.goals.is_empty() {
        let cells = rows(&settings, own_cells.chunks(settings.width - 1).take(settings.height / 2));
        let mut own = level(Mode::Puzzle, Board { cells, ..eventful() });
        for spec in &content.goals {
            let count = Count { number: spec.count.unwrap_or(0), exact: false };
            own.goals.push(Goal::of_mod(ModGoal { id: spec.id.clone(), params: Default::default() }, count));
        }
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

/// A board whose opening is a chain, and whose queue then empties it and drops garbage. It has only such pieces
/// and colors as are in `dealt`, since a mod need not know what to do with any others.
fn eventful_board(settings: &Settings, dealt: &[Step]) -> Board {
    let pairs = dealt.iter().filter(|step| matches!(step, Step::Pair(_)));
    let mut colors = Cell::COLORS.to_vec();
    colors.retain(|color| pairs.clone().any(|pair| pair.cells().contains(color)));
    let size = settings.erase_count;
    let square = Step::Tetromino(Shape::O);
    let mut cells = Rows::default();
    let mut queue = if let [first, second, ..] = colors[..] {
        let column = [vec![first], vec![second; size], vec![first; size - 1]].concat();
        cells = rows(settings, column.chunks(1).take(settings.height));
        let double = |&color| vec![Step::Pair(Pair { pivot: color, satellite: color }); size.div_ceil(2)];
        colors.iter().flat_map(double).collect()
    } else if dealt.contains(&square) {
        vec![square; settings.width.div_ceil(2)]
    } else {
        dealt.to_vec()
    };
    queue.truncate(MAX_MOVES - 3);
    let mut drop = vec![1; settings.width];
    drop[0] = 0;
    let after_the_drop = queue.first().cloned();
    queue.push(Step::Garbage(drop));
    queue.extend(after_the_drop);
    Board { cells, queue, ..Board::default() }
}

/// Plays one game, and adds its new warnings. Returns the pieces that came, unless the game did not suit the mod.
fn play(level: Level, script: &Script, warnings: &mut Vec<Note>) -> Result<Option<Vec<Step>>, Problem> {
    let scripts = vec![Script { on_draw_fault: OnDrawFault::Fail, ..script.clone() }];
    let config = GameConfig { level: Arc::new(level), board: 0, seed: "sample".into(), scripts };
    let played = Game::start(config).and_then(|mut game| {
        let mut pieces = Vec::new();
        for number in 0..MAX_MOVES {
            pieces.extend(game.record.state.next_step().filter(Step::is_piece));
            play_first_legal(&mut game, number)?;
        }
        for note in game.record.turns.iter().flat_map(Turn::notes) {
            if matches!(note, Note::Warn(_)) && !warnings.contains(note) {
                warnings.push(note.clone());
            }
        }
        Ok(pieces)
    });
    match played {
        Ok(pieces) => Ok(Some(pieces)),
        Err(Failure::Mod(fault)) => Err(fault.problem),
        // If the sample does not suit the mod, that is no fault of the mod's.
        Err(_) => Ok(None),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mods::game::inspect;

    fn tried(source: &str) -> Result<Vec<Note>, Problem> {
        let script = Script::of("a", source);
        try_out(&script, &inspect(script.clone()).unwrap())
    }

    #[test]
    fn a_mod_is_given_only_the_pieces_that_it_deals() {
        let deals_threes = "mod = { rules = 'tsu', pieces = { three = { shape = { '###' } } } }
            function nextPiece(_, piece)
              if piece.random then return { name = 'three', cells = { 'red', 'blue', 'green' } } end
            end
            function onLock(_, lock) lock.score = #lock.piece.cells[3] end\n";
        assert_eq!(tried(deals_threes), Ok(Vec::new()));
        assert_eq!(
            tried("mod = { deals_pieces = false } function onLock() error('a piece') end"),
            Ok(Vec::new())
        );

        let knows_the_dealt_colors = "mod = { rules = 'tsu', settings = { colors = 3 } } local price = {}
            function onStart(game) for index, color in ipairs(game.colors) do price[color] = index end end
            function onErase(_, group) group.score = 10 * price[group.color] end";
        assert_eq!(tried(knows_the_dealt_colors), Ok(Vec::new()));

        let fails_on_garbage = format!("{deals_threes}function onGarbage() error('heard') end");
        assert!(tried(&fails_on_garbage).unwrap_err().cause.starts_with("heard"));
        assert!(tried(&deals_threes.replace("piece.random", "piece.number > 2")).is_err());
    }
}
