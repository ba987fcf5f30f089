//! Follows a file's scopes, to know which of its variables hold the API's tables.

use super::declarations::DECLARATIONS;
use super::tokens::Tokens;
use crate::mods::lua::lexer::Kind;

/// The type of a value, as `ochimono.d.lua` writes it.
#[derive(Clone, Copy)]
pub struct Type {
    pub name: &'static str,
    /// False if the value may as well be one of the mod's own making.
    pub is_sure: bool,
}

impl Type {
    /// The type of `game.options`, whose fields each mod declares.
    pub const OPTIONS: &'static str = "Options";

    pub fn guess(name: &'static str) -> Self {
        Self { name, is_sure: false }
    }

    /// The type of its items, if it is a list.
    pub fn item(self) -> Option<Self> {
        Some(Self { name: self.name.strip_suffix("[]")?, ..self })
    }
}

type Variable<'a> = (&'a str, Option<Type>);

/// The local variables that are in scope at one token.
#[derive(Default)]
pub struct Variables<'a> {
    in_scope: Vec<Variable<'a>>,
    /// For each open block, how many variables there were before it.
    blocks: Vec<usize>,
    /// Those of a `for`, which come into scope at its `do`.
    of_loop: Vec<Variable<'a>>,
    /// One that comes into scope at the token with this index, after its value.
    coming: Option<(usize, Variable<'a>)>,
}

impl<'a> Variables<'a> {
    pub fn type_of(&self, name: &str) -> Option<Type> {
        self.in_scope.iter().rfind(|(known, _)| *known == name)?.1
    }

    /// Where the value of a `local`, or the list of a `for`, starts, if it starts with a variable.
    pub fn source_of_value(tokens: &Tokens<'_>, keyword: usize) -> Option<usize> {
        let start = match tokens.text(keyword) {
            "local" if tokens.text(keyword + 2) == "=" => keyword + 3,
            "for" if matches!(tokens.text(keyword + 5), "ipairs" | "pairs") => keyword + 7,
            _ => return None,
        };
        tokens.is(start, Kind::Word).then_some(start)
    }

    /// Moves on to the word at `index`, and returns whether it is a keyword or is given a value, and so is not
    /// read. `source` is the type and the end of what starts at [`Self::source_of_value`].
    pub fn follow(
        &mut self,
        tokens: &Tokens<'a>,
        index: usize,
        source: Option<(Option<Type>, usize)>,
    ) -> bool {
        self.in_scope.extend(self.coming.take_if(|(start, _)| *start <= index).map(|(_, variable)| variable));
        match tokens.text(index) {
            "function" => self.open(parameters(tokens, index)),
            "do" => {
                let variables = std::mem::take(&mut self.of_loop);
                self.open(variables);
            }
            "then" | "repeat" => self.open(Vec::new()),
            "else" => {
                self.close();
                self.open(Vec::new());
            }
            "end" | "elseif" | "until" => self.close(),
            "for" => {
                let item =
                    source.filter(|&(_, end)| tokens.text(end) == ")").and_then(|(list, _)| list?.item());
                let (names, _) = tokens.names(index + 1);
                self.of_loop =
                    names.into_iter().zip([None, item].into_iter().chain(std::iter::repeat(None))).collect();
            }
            "local" => match source
                .filter(|&(value, end)| value.is_some() && !continues_a_value(tokens.text(end)))
            {
                Some((value, end)) => self.coming = Some((end, (tokens.text(index + 1), value))),
                None => self.in_scope.extend(tokens.names(index + 1).0.into_iter().map(|name| (name, None))),
            },
            _ if tokens.before(index, 1) == "local" => {}
            name if tokens.text(index + 1) == "=" => {
                let is_key = tokens.before(index, 1) == "{";
                if let Some((_, value)) =
                    self.in_scope.iter_mut().rfind(|(known, _)| *known == name && !is_key)
                {
                    *value = None;
                }
            }
            _ => return false,
        }
        true
    }

    fn open(&mut self, variables: Vec<Variable<'a>>) {
        self.blocks.push(self.in_scope.len());
        self.in_scope.extend(variables);
    }

    fn close(&mut self) {
        self.in_scope.truncate(self.blocks.pop().unwrap_or(0));
    }
}

/// Whether this token makes a longer expression of the value before it.
fn continues_a_value(token: &str) -> bool {
    matches!(token, "and" | "or")
        || token.starts_with(|first: char| first.is_ascii_punctuation() && !"_;".contains(first))
}

/// The parameters of the function whose keyword is at `index`. Those of a hook are known by their places, and
/// those of any other function are guessed from their names.
fn parameters<'a>(tokens: &Tokens<'a>, index: usize) -> Vec<Variable<'a>> {
    let (name, before_name) = match tokens.text(index + 1) {
        "(" if tokens.before(index, 1) == "=" => (tokens.before(index, 2), tokens.before(index, 3)),
        name => (name, tokens.before(index, 1)),
    };
    let is_global =
        !matches!(before_name, "local" | "." | "," | "{") && !matches!(tokens.text(index + 2), "." | ":");
    let hook = DECLARATIONS.hooks.get(name).filter(|_| is_global);
    let opener = (index..tokens.indices().end).find(|&index| tokens.text(index) == "(").unwrap_or(index);
    let type_of = |place: usize, name: &str| match hook {
        Some(hook) => {
            Some(Type { name: hook.parameters.get(place)?.1, is_sure: place == 0 || !hook.returns_a_list })
        }
        None => DECLARATIONS.usual_type_of(name).map(Type::guess),
    };
    let (names, _) = tokens.names(opener + 1);
    names.into_iter().enumerate().map(|(place, name)| (name, type_of(place, name))).collect()
}
