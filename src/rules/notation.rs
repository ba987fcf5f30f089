//! Moves as text: `3N`, `34`, `h5S2t`, `--`, and for mods `pluck:1,2`, `pick:3` and `timer`.

use super::tetromino::Spin;
use super::{ActionName, Facing, Loss, Move, OpponentNews, Placement, PlacementDetails, Settings, Target};

/// The letter of each facing.
const LETTERS: [char; 4] = ['N', 'E', 'S', 'W'];
const SPINS: [(char, Spin); 2] = [('t', Spin::Full), ('m', Spin::Mini)];

/// The widest board on which a flat pair is written as its two columns. On a wider one, `12` could be one
/// column or two.
const MAX_WIDTH_FOR_TWO_COLUMNS: usize = 9;

impl Move {
    /// The move as solutions write it on a board with these settings.
    pub fn token(self, settings: &Settings) -> String {
        let has_two_columns = settings.family().facts().has_two_column_tokens
            && !settings.has_mod_pieces
            && settings.width <= MAX_WIDTH_FOR_TWO_COLUMNS;
        if let Self::Place { placement, finesse, .. } = self
            && let pivot = placement.column
            && let satellite = placement.satellite_column()
            && has_two_columns
            && pivot != satellite
            && pivot.max(satellite) < settings.width
            && finesse == PlacementDetails::default()
        {
            return format!("{}{}", pivot + 1, satellite + 1);
        }
        self.long_token()
    }

    /// The spelling that is the same on every board.
    pub fn long_token(self) -> String {
        match self {
            Self::Place { placement, finesse, .. } => placement_token(placement, finesse),
            Self::Garbage => "--".to_owned(),
            Self::Incoming(count) => format!("g{count}"),
            Self::Tray(news) => format!("g{}w{}c{}", news.falling, news.waiting, news.canceled),
            Self::Paint(pos, cell) => format!("{}={},{}", cell.name(), pos.x + 1, pos.y + 1),
            Self::End(Loss::OutOfTime, _) => "time".to_owned(),
            Self::End(..) => "blocked".to_owned(),
            Self::Opponent(OpponentNews { score, top, cells, garbage, waiting, chain, frame: _ }) => {
                format!("opponent:{score},{top},{cells},{garbage},{waiting},{chain}")
            }
            Self::Timer(_) => "timer".to_owned(),
            Self::Pick { card, .. } => format!("pick:{}", usize::from(card) + 1),
            Self::Act { action, target, .. } => match (target.column(), target.row()) {
                (Some(x), Some(y)) => format!("{action}:{},{}", x + 1, y + 1),
                (Some(x), None) => format!("{action}:{}", x + 1),
                (None, _) => action.to_string(),
            },
        }
    }
}

fn placement_token(placement: Placement, PlacementDetails { hold, row, spin }: PlacementDetails) -> String {
    let prefix = if hold { "h" } else { "" };
    let mut token = format!("{prefix}{}{}", placement.column + 1, LETTERS[placement.facing as usize]);
    if let Some(row) = row {
        token += &(usize::from(row) + 1).to_string();
    }
    if let Some(&(letter, _)) = SPINS.iter().find(|(_, known)| Some(*known) == spin) {
        token.push(letter);
    }
    token
}

/// The tokens of `moves`, with spaces between them.
pub fn write_moves(moves: &[Move], settings: &Settings) -> String {
    moves.iter().map(|played| played.token(settings)).collect::<Vec<_>>().join(" ")
}

/// Reads one move, for a board of this width.
pub fn parse_token(token: &str, width: usize) -> Option<Move> {
    if token == "--" {
        return Some(Move::Garbage);
    }
    parse_placement(token, width).or_else(|| parse_mod_move(token))
}

/// Reads a number that counts from 1, and returns it counted from 0.
fn parse_from_one(number: &str) -> Option<u8> {
    number.parse::<u8>().ok()?.checked_sub(1)
}

fn parse_mod_move(token: &str) -> Option<Move> {
    let (name, target) = match token.split_once(':') {
        None => (token, Target::None),
        Some((name, place)) => match place.split_once(',') {
            None => (name, Target::Column(parse_from_one(place)?)),
            Some((x, y)) => (name, Target::Square(parse_from_one(x)?, parse_from_one(y)?)),
        },
    };
    match (&*name.to_ascii_lowercase(), target) {
        ("timer", Target::None) => Some(Move::Timer(0)),
        ("pick", Target::Column(card)) => Some(Move::pick(card.into())),
        _ => Some(Move::act(ActionName::parse(name)?, target)),
    }
}

fn parse_placement(token: &str, width: usize) -> Option<Move> {
    let token = token.to_ascii_uppercase();
    let Some(at) = token.find(LETTERS) else { return parse_two_columns(&token, width) };
    let front = &token[..at];
    let back = &token[at + 1..];
    let spin =
        SPINS.iter().find(|(letter, _)| back.ends_with(letter.to_ascii_uppercase())).map(|(_, spin)| *spin);
    let row = &back[..back.len() - usize::from(spin.is_some())];
    let finesse = PlacementDetails {
        hold: front.starts_with('H'),
        row: if row.is_empty() { None } else { Some(parse_from_one(row)?) },
        spin,
    };
    let placement = Placement {
        column: parse_from_one(&front[usize::from(finesse.hold)..])?.into(),
        facing: Facing::ALL[LETTERS.iter().position(|&letter| token[at..].starts_with(letter))?],
    };
    Some(Move::place(placement, finesse))
}

fn parse_two_columns(token: &str, width: usize) -> Option<Move> {
    let &[pivot @ b'1'..=b'9', satellite @ b'0'..=b'9'] = token.as_bytes() else { return None };
    let is_valid = pivot.abs_diff(satellite) == 1 && width <= MAX_WIDTH_FOR_TWO_COLUMNS;
    let facing = if satellite > pivot { Facing::East } else { Facing::West };
    is_valid.then(|| Placement { column: (pivot - b'1').into(), facing }.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RuleSet;
    use crate::rules::labels::parse_moves;

    fn rewritten(text: &str, width: usize) -> String {
        write_moves(
            &parse_moves(text, width).unwrap(),
            &Settings { width, ..Settings::new(RuleSet::Tsu, &[]) },
        )
    }

    #[test]
    fn a_tetromino_may_have_a_hold_a_row_and_a_spin() {
        let narrow = Settings { width: 6, ..Settings::new(RuleSet::Tetromino, &[]) };
        assert_eq!(
            write_moves(&parse_moves("3e H5s2T 1Em 10w12", 6).unwrap(), &narrow),
            "3E h5S2t 1Em 10W12"
        );
    }

    #[test]
    fn a_flat_pair_is_two_columns_up_to_nine_wide() {
        assert_eq!(rewritten(" 3n, 3E\t32 -- 6S", 6), "3N 34 32 -- 6S");
        assert_eq!(rewritten("3E 12W", 12), "3E 12W");
    }

    #[test]
    fn a_comma_parts_moves_except_within_a_target() {
        assert_eq!(
            rewritten("Pluck:1,2,34,sink:2,3N flip,pick:3 timer", 6),
            "pluck:1,2 34 sink:2 3N flip pick:3 timer"
        );
    }

    #[test]
    fn a_bad_token_is_named_with_its_number() {
        for token in
            ["0N", "35", "33", "N", "3", "3X", "999N", "３Ｎ", "-", "3N0", "hN", "3Né", "pick", "go:0", "go:"]
        {
            let cause = parse_moves(&format!("1N {token}"), 6).unwrap_err();
            assert!(cause.starts_with(&format!("move 2 ({token})")), "{cause}");
        }
        assert!(parse_moves("12", 12).is_err());
    }
}
