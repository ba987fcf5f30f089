//! A fumen's pages. Each gives its field as the change from what the page before left.

use crate::formats::share_link::cells::{code_of, value_of};
use crate::rules::tetromino::{Piece, Shape};
use crate::rules::{Cell, Facing};
use crate::text::words::clip;

pub const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
pub const WIDTH: usize = 10;
/// Each version's rows, without the garbage row under the floor.
const VERSIONS: [(&str, usize); 2] = [("115", 23), ("110", 21)];
/// The value of a run of squares that have not changed. Any other is this plus the change in their cell's code.
pub const UNCHANGED: usize = 8;

const SHAPES: [Shape; 7] = [Shape::I, Shape::L, Shape::O, Shape::Z, Shape::T, Shape::J, Shape::S];
const FACINGS: [Facing; 4] = [Facing::South, Facing::East, Facing::North, Facing::West];
/// How many codes a page has for its piece: seven shapes or none, in four facings.
pub const PIECE_CODES: usize = 8 * 4;

// A page's flags.
const RAISES: usize = 1;
const MIRRORS: usize = 2;
pub const STANDARD_COLORS: usize = 4;
pub const HAS_COMMENT: usize = 8;
const STAYS_LOOSE: usize = 16;

/// The code of each cell.
pub fn cells() -> Vec<(usize, Cell)> {
    [Cell::EMPTY].into_iter().chain(SHAPES.map(Shape::cell)).chain([Cell::GRAY]).enumerate().collect()
}

/// One picture of a fumen.
pub struct Page {
    /// Its place in the fumen, from 1.
    pub number: usize,
    /// The cells from the top left, without the piece.
    pub field: Vec<Cell>,
    pub has_garbage_row: bool,
    /// The piece, if it locks.
    pub lock: Option<Piece>,
    /// `None` if the page keeps the comment of the one before.
    pub comment: Option<String>,
}

impl Page {
    pub fn is_blank(&self) -> bool {
        self.lock.is_none() && self.field.iter().all(|cell| cell.is_empty())
    }
}

/// Reads a fumen page by page.
pub struct Pages {
    digits: std::vec::IntoIter<usize>,
    /// The field and then the garbage row.
    squares: Vec<Cell>,
    /// How many of the pages to come give no field.
    unchanged: usize,
    pages_read: usize,
}

impl Pages {
    /// `text` starts with the version's number.
    pub fn new(text: &str) -> Result<Self, String> {
        let (version, data) = text.split_once('@').unwrap_or((text, ""));
        let rows = value_of(&VERSIONS, version).ok_or_else(|| {
            t!(
                "this is fumen version %{version}, and only 110 and 115 can be read",
                version = clip(version, 3)
            )
        })?;
        let value = |digit: char| {
            DIGITS.find(digit).ok_or_else(|| t!("`%{digit}` in the fumen is not a digit", digit))
        };
        // A plus that has been through a query comes out as a space.
        let digits: Vec<usize> =
            data.replace('?', "").replace(' ', "+").chars().map(value).collect::<Result<_, _>>()?;
        Ok(Self {
            digits: digits.into_iter(),
            squares: vec![Cell::EMPTY; WIDTH * (rows + 1)],
            unchanged: 0,
            pages_read: 0,
        })
    }

    pub fn is_done(&self) -> bool {
        self.digits.len() == 0
    }

    pub fn next(&mut self) -> Result<Page, String> {
        self.pages_read += 1;
        match self.unchanged.checked_sub(1) {
            Some(left) => self.unchanged = left,
            None => self.change_field()?,
        }
        let action = self.number(3, &t!("page %{number}", number = self.pages_read))?;
        let square = action / PIECE_CODES % self.squares.len();
        let flags = action / PIECE_CODES / self.squares.len();
        let comment = if flags & HAS_COMMENT == 0 { None } else { Some(self.comment()?) };
        let floor = self.squares.len() - WIDTH;
        let (field, garbage) = self.squares.split_at_mut(floor);
        let page = Page {
            number: self.pages_read,
            field: field.to_vec(),
            has_garbage_row: garbage.iter().any(|cell| !cell.is_empty()),
            lock: piece_at(action % PIECE_CODES, square, floor / WIDTH).filter(|_| flags & STAYS_LOOSE == 0),
            comment,
        };
        if flags & STAYS_LOOSE == 0 {
            lock(field, page.lock);
            if flags & RAISES != 0 {
                field.rotate_left(WIDTH);
                field[floor - WIDTH..].copy_from_slice(garbage);
                garbage.fill(Cell::EMPTY);
            }
            if flags & MIRRORS != 0 {
                field.chunks_mut(WIDTH).for_each(<[Cell]>::reverse);
            }
        }
        Ok(page)
    }

    /// Reads a number in base 64, lowest digit first. `part` is what a message calls its place.
    fn number(&mut self, digits: u32, part: &str) -> Result<usize, String> {
        (0..digits).try_fold(0, |sum, place| {
            let digit = self.digits.next().ok_or_else(|| {
                t!("the fumen ends in the middle of its %{part}; is its end cut off?", part)
            })?;
            Ok(sum + digit * 64_usize.pow(place))
        })
    }

    fn change_field(&mut self) -> Result<(), String> {
        let squares = self.squares.len();
        let cells = cells();
        let mut done = 0;
        while done < squares {
            let run = self.number(2, t!("field"))?;
            let change = run / squares;
            let length = run % squares + 1;
            let changed = self.squares.get_mut(done..done + length);
            for cell in changed.ok_or_else(|| t!("the fumen's field has over %{squares} cells", squares))? {
                let code = (code_of(&cells, *cell).unwrap_or(0) + change).checked_sub(UNCHANGED);
                *cell = code
                    .and_then(|code| value_of(&cells, code))
                    .ok_or(t!("the fumen's field has a cell of no known kind"))?;
            }
            done += length;
            if change == UNCHANGED && length == squares {
                self.unchanged = self.number(1, t!("field"))?;
            }
        }
        Ok(())
    }

    /// Reads a comment, which has four characters in every five digits.
    fn comment(&mut self) -> Result<String, String> {
        let length = self.number(2, t!("comment"))?;
        let mut text = String::new();
        while text.len() < length {
            let four = self.number(5, t!("comment"))?;
            text.extend((0..4).map(|place| char::from(b' ' + (four / 96_usize.pow(place) % 96) as u8)));
        }
        Ok(unescape(&text[..length]))
    }
}

/// The piece that a page gives by its code and its square, if it has one.
fn piece_at(code: usize, square: usize, rows: usize) -> Option<Piece> {
    let shape = SHAPES[(code % 8).checked_sub(1)?];
    let facing = FACINGS[code / 8];
    // A shape that looks the same in two facings is given by the same square in both, which is not always its pivot.
    let to_pivot = match (shape, facing) {
        (Shape::O, Facing::West) => (1, -1),
        (Shape::O | Shape::I, Facing::South) | (Shape::Z, Facing::West) => (1, 0),
        (Shape::O | Shape::S | Shape::Z, Facing::North) | (Shape::I, Facing::West) => (0, -1),
        (Shape::S, Facing::East) => (-1, 0),
        _ => (0, 0),
    };
    let x = (square % WIDTH) as i32;
    let y = rows as i32 - 1 - (square / WIDTH) as i32;
    Some(Piece { shape, facing, x, y }.moved(to_pivot))
}

/// Adds the piece to a field that runs from the top left, and clears the full rows.
pub fn lock(field: &mut [Cell], piece: Option<Piece>) {
    let rows = field.len() / WIDTH;
    if let Some(piece) = piece {
        for (x, y) in piece.cells() {
            if (0..WIDTH as i32).contains(&x) && (0..rows as i32).contains(&y) {
                field[(rows - 1 - y as usize) * WIDTH + x as usize] = piece.shape.cell();
            }
        }
    }
    for end in (1..=rows).map(|row| row * WIDTH) {
        if field[end - WIDTH..end].iter().all(|cell| !cell.is_empty()) {
            field[..end].rotate_right(WIDTH);
            field[..WIDTH].fill(Cell::EMPTY);
        }
    }
}

/// Undoes JavaScript's `escape`, whose `%XX` and `%uXXXX` are units of UTF-16.
fn unescape(mut text: &str) -> String {
    let mut units = Vec::new();
    while let Some(&first) = text.as_bytes().first() {
        let escaped = |mark: &str, digits: usize| {
            Some((
                u16::from_str_radix(text.strip_prefix(mark)?.get(..digits)?, 16).ok()?,
                mark.len() + digits,
            ))
        };
        let (unit, length) = escaped("%u", 4).or_else(|| escaped("%", 2)).unwrap_or((first.into(), 1));
        units.push(unit);
        text = &text[length..];
    }
    String::from_utf16_lossy(&units)
}

/// Does what JavaScript's `escape` does.
pub fn escape(text: &str) -> String {
    let escaped = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => {
            char::from(byte).to_string()
        }
        Ok(byte) => format!("%{byte:02X}"),
        Err(_) => format!("%u{unit:04X}"),
    };
    text.encode_utf16().map(escaped).collect()
}
