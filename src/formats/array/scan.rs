//! Finds the two-dimensional arrays of numbers in source code, in one pass and without knowing
//! its language. What it does not understand it passes over.

use logos::Logos;

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"\s+")]
#[logos(skip(r"(//|#)[^\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
enum Token {
    #[regex(r"[\[{(]")]
    // A JavaScript private field, which would otherwise read as a Python comment.
    #[regex(r"#\w+ *= *\[ *\n")]
    Open,
    #[regex(r"[\]})]")]
    Close,
    #[token(",")]
    Comma,
    #[regex(r"-?[0-9]+[uUlL]*", |lexer| lexer.slice().trim_end_matches(char::is_alphabetic).parse().ok())]
    #[regex(r"0[xX][0-9a-fA-F]+", |lexer| i64::from_str_radix(&lexer.slice()[2..], 16).ok())]
    Number(i64),
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[regex(r#""([^"\\\n]|\\.)*""#)]
    #[regex(r"'([^'\\\n]|\\.)*'")]
    #[regex(r#""""([^"]|"[^"]|""[^"])*""""#)]
    #[regex(r"'''([^']|'[^']|''[^'])*'''")]
    #[token(".#")]
    Other,
}

/// A list that is mostly rows.
pub struct ScannedArray {
    /// Where it starts in the source, in bytes.
    pub offset: usize,
    pub rows: Vec<Row>,
    /// Whether its closing bracket was found.
    pub closed: bool,
}

/// A list that is mostly numbers, or something else that stands among such lists.
pub struct Row {
    pub offset: usize,
    /// `None` for whatever is not a plain number. Empty if this is no list at all.
    pub cells: Vec<Option<i64>>,
}

/// What stands between two commas.
enum Item {
    Number(i64),
    Row(Vec<Option<i64>>),
    /// Names only, such as the `new int[]` before a C# row.
    Words,
    Other,
}

/// A bracket that is still open.
struct List {
    offset: usize,
    /// Whether it is a round or square bracket straight after a name, as in a call, a subscript or a type.
    follows_name: bool,
    items: Vec<(usize, Item)>,
    /// What has stood since the last comma.
    current: Option<(usize, Item)>,
}

impl List {
    fn new(offset: usize, follows_name: bool) -> Self {
        Self { offset, follows_name, items: Vec::new(), current: None }
    }

    fn add(&mut self, offset: usize, item: Item) {
        self.current = Some(match (self.current.take(), item) {
            (None, item) | (Some((_, Item::Words)), item @ (Item::Words | Item::Row(_))) => (offset, item),
            // A forgotten comma between two rows loses neither.
            (Some(first @ (_, Item::Row(_))), second @ Item::Row(_)) => {
                self.items.push(first);
                (offset, second)
            }
            (Some((start, _)), _) => (start, Item::Other),
        });
    }

    fn end_item(&mut self) {
        self.items.extend(self.current.take());
    }

    /// What this list is to the one around it. If it is an array of rows, it goes to `arrays`.
    fn close(mut self, closed: bool, arrays: &mut Vec<ScannedArray>) -> Item {
        self.end_item();
        let mostly = |is: fn(&Item) -> bool| {
            2 * self.items.iter().filter(|(_, item)| is(item)).count() > self.items.len()
        };
        if mostly(|item| matches!(item, Item::Row(_))) {
            let row = |(offset, item)| Row {
                offset,
                cells: if let Item::Row(cells) = item { cells } else { Vec::new() },
            };
            arrays.push(ScannedArray {
                offset: self.offset,
                rows: self.items.into_iter().map(row).collect(),
                closed,
            });
            Item::Other
        } else if self.follows_name {
            Item::Words
        } else if mostly(|item| matches!(item, Item::Number(_))) {
            let cell = |(_, item)| if let Item::Number(number) = item { Some(number) } else { None };
            Item::Row(self.items.into_iter().map(cell).collect())
        } else {
            Item::Other
        }
    }
}

/// Every two-dimensional array in `source`, in order. Rows with no bracket around them count as one.
pub fn scan(source: &str) -> Vec<ScannedArray> {
    let mut arrays = Vec::new();
    let mut outer: Vec<List> = Vec::new();
    let mut list = List::new(0, false);
    for (token, span) in Token::lexer(source).spanned() {
        match token.unwrap_or(Token::Other) {
            Token::Open => {
                let follows_name =
                    matches!(list.current, Some((_, Item::Words))) && &source[span.clone()] != "{";
                outer.push(std::mem::replace(&mut list, List::new(span.start, follows_name)));
            }
            Token::Close => close_one(&mut list, &mut outer, true, &mut arrays),
            Token::Comma => list.end_item(),
            Token::Number(number) => list.add(span.start, Item::Number(number)),
            Token::Word => list.add(span.start, Item::Words),
            Token::Other => list.add(span.start, Item::Other),
        }
    }
    while !outer.is_empty() {
        close_one(&mut list, &mut outer, false, &mut arrays);
    }
    if !list.items.is_empty() {
        list.close(true, &mut arrays);
    }
    arrays.sort_by_key(|table| table.offset);
    arrays
}

/// Ends the innermost list, and goes on with the one around it.
fn close_one(list: &mut List, outer: &mut Vec<List>, closed: bool, arrays: &mut Vec<ScannedArray>) {
    if let Some(around) = outer.pop() {
        let inner = std::mem::replace(list, around);
        let offset = inner.offset;
        list.add(offset, inner.close(closed, arrays));
    }
}
