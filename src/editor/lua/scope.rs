//! Reads a script up to some point, and works out what is known there: the variables, and the types of the API.
//!
//! It is one pass over the tokens, with no grammar, so that a half-typed script does not confuse it.

use super::reference::{API, Entry};
use super::types::Type;
use crate::mods::lua::lexer::{KEYWORDS, Kind, Token};

/// What is known of an expression.
#[derive(Clone, Copy, Default)]
pub struct Value<'a> {
    /// The last name in it.
    pub name: &'a str,
    pub kind: Option<&'static Type>,
    /// The member or the function of the API that it names.
    entry: Option<&'static Entry>,
}

impl<'a> Value<'a> {
    fn of_type(kind: Option<&'static Type>) -> Self {
        Self { kind, ..Self::default() }
    }

    fn element(self) -> Option<&'static Type> {
        API.element(self.kind?)
    }

    fn member(self, name: &'a str) -> Self {
        let members = self.kind.map(|kind| API.members_of(kind)).unwrap_or_default();
        let entry = members.into_iter().find(|member| member.name == name);
        Self { name, kind: entry.map(|entry| &entry.kind).or_else(|| self.element()), entry }
    }

    fn parameter(self, index: usize) -> Option<&'static Type> {
        let Type::Function(function) = self.kind? else { return None };
        Some(&function.parameters.get(index)?.1)
    }
}

/// Something that is open.
#[derive(Clone, Copy)]
enum Frame<'a> {
    /// A block, with the number of variables outside it.
    Block(usize),
    /// The arguments of a call, with the index of the present one.
    Call(Value<'a>, usize),
    /// The square brackets after a value.
    Index(Value<'a>),
    /// The braces of a table.
    Table(Value<'a>),
}

/// What may be written at a point.
pub enum Slot<'a> {
    /// A name that the author makes up.
    NewName,
    /// The name after a `function` that is in no block.
    GlobalFunction,
    /// The name after a dot or a colon.
    Member {
        of: Value<'a>,
        is_after_colon: bool,
    },
    /// The start of an item of a table that has this type.
    Key(&'static Type),
    /// The start of a statement that is in no block.
    TopLevel,
    Expression,
}

#[derive(Default)]
pub struct Scope<'a> {
    /// The variables in reach, innermost last.
    pub variables: Vec<Value<'a>>,
    /// The keys of the tables in the `mod` table, such as `("cells", "rock")`.
    pub declared: Vec<(&'a str, &'a str)>,
    frames: Vec<Frame<'a>>,
    /// The expression that has just ended. It is kept over a dot, a colon, and `=` or a comparison.
    value: Value<'a>,
    previous: &'a str,
    /// The variable whose first value is being read, and the number of frames around it.
    initializing: Option<(usize, usize)>,
    /// The variable of the `for` whose list is being read.
    loop_variable: Option<usize>,
    /// The names and the classes in the `---@param` comments since the last function.
    annotated: Vec<(&'a str, &'a str)>,
    is_in_declaration: bool,
}

impl<'a> Scope<'a> {
    /// What is known after `tokens`.
    pub fn after(mut tokens: &[Token<'a>]) -> Self {
        let mut scope = Self::default();
        while let [token, rest @ ..] = tokens {
            tokens = rest;
            if token.kind == Kind::Comment {
                scope.read_comment(token.text);
                continue;
            }
            scope.finish_initializing(token.text);
            match (token.kind, token.text) {
                (Kind::Word, "function") => scope.read_function(&mut tokens),
                (Kind::Word, "local" | "for") => scope.read_variables(token.text, &mut tokens),
                (Kind::Word, word) if KEYWORDS.contains(&word) => scope.read_keyword(word),
                (Kind::Word, name) => {
                    scope.read_name(name, rest.first().is_some_and(|next| next.text == "="))
                }
                (_, symbol) => scope.read_symbol(symbol),
            }
            // Only the name of a global function may still follow a `function`.
            let is_past_name =
                token.text == "function" && (tokens.len() < rest.len() || scope.previous == "local");
            scope.previous = if is_past_name { ")" } else { token.text };
        }
        scope.finish_initializing("");
        scope
    }

    pub fn slot(&self) -> Slot<'a> {
        let follows_operator =
            !self.previous.ends_with(|last: char| last.is_alphanumeric() || "_)]}\"'".contains(last));
        match (self.previous, self.frames.last()) {
            ("function", _) if self.is_in_declaration && self.frames.len() == 1 => Slot::GlobalFunction,
            _ if self.is_in_declaration => Slot::NewName,
            ("." | ":", _) => Slot::Member { of: self.value, is_after_colon: self.previous == ":" },
            ("{" | "," | ";", Some(Frame::Table(Value { kind: Some(kind), .. }))) => Slot::Key(kind),
            (_, None) if self.previous.is_empty() || !follows_operator => Slot::TopLevel,
            _ => Slot::Expression,
        }
    }

    /// The type that a value should have here.
    pub fn expected(&self) -> Option<&'static Type> {
        match (self.previous, self.frames.last()) {
            ("=" | "==" | "~=", _) => self.value.kind,
            ("(" | ",", Some(&Frame::Call(callee, index))) => callee.parameter(index),
            ("{" | ",", Some(Frame::Table(table))) => table.element(),
            // Lua lets a call with one string or table leave its parentheses out.
            _ => self.value.parameter(0),
        }
    }

    /// The function of the API whose arguments are being written.
    pub fn callee(&self) -> Option<&'static Entry> {
        let in_block = self.frames.iter().rev().take_while(|frame| !matches!(frame, Frame::Block(_)));
        in_block
            .filter_map(|frame| if let Frame::Call(callee, _) = frame { callee.entry } else { None })
            .next()
    }

    /// What a name means here.
    pub fn look_up(&self, name: &'a str) -> Value<'a> {
        if let Some(variable) = self.variables.iter().rfind(|variable| variable.name == name) {
            return *variable;
        }
        let entry = API.function(name);
        let kind = if name == "mod" { class_type("Mod") } else { entry.map(|entry| &entry.kind) };
        Value { name, kind, entry }
    }

    fn read_comment(&mut self, comment: &'a str) {
        let mut words = comment.split_whitespace();
        if let (Some("---@param"), Some(name), Some(class)) = (words.next(), words.next(), words.next()) {
            self.annotated.push((name, class));
        }
    }

    /// Gives a new variable the type of its value, once `next` shows that the value has ended.
    fn finish_initializing(&mut self, next: &str) {
        let goes_on = matches!(next, "." | ":" | "(" | "[" | "=") || matches!(self.previous, "." | ":" | "=");
        if let Some((index, _)) =
            self.initializing.take_if(|(_, depth)| *depth == self.frames.len() && !goes_on)
            && let Some(variable) = self.variables.get_mut(index)
        {
            variable.kind = self.value.kind;
        }
    }

    /// Reads names with commas between them.
    fn take_names(&mut self, tokens: &mut &[Token<'a>]) -> Vec<&'a str> {
        let mut names = Vec::new();
        while let [name @ Token { kind: Kind::Word, .. }, rest @ ..] = *tokens
            && !KEYWORDS.contains(&name.text)
        {
            names.push(name.text);
            let [Token { text: ",", .. }, after_comma @ ..] = rest else {
                *tokens = rest;
                return names;
            };
            *tokens = after_comma;
        }
        self.is_in_declaration = tokens.is_empty();
        names
    }

    fn read_variables(&mut self, keyword: &str, tokens: &mut &[Token<'a>]) {
        let names = self.take_names(tokens);
        let first = self.variables.len();
        self.variables.extend(names.iter().map(|name| Value { name, ..Value::default() }));
        self.value = Value::default();
        match (keyword, names.len()) {
            ("local", 1) => self.initializing = Some((first, self.frames.len())),
            ("for", 2) => self.loop_variable = Some(first + 1),
            _ => {}
        }
    }

    /// Reads a function's name and parameters, and opens its block.
    fn read_function(&mut self, tokens: &mut &[Token<'a>]) {
        let mut function = Value::of_type(self.expected());
        let is_in_name = |token: &&Token<'_>| token.kind == Kind::Word || matches!(token.text, "." | ":");
        let (name, rest) = tokens.split_at(tokens.iter().take_while(is_in_name).count());
        if let [name] = name {
            function = self.look_up(name.text);
        }
        self.frames.push(Frame::Block(self.variables.len()));
        self.value = Value::default();
        self.is_in_declaration = rest.is_empty();
        *tokens = rest;
        let [Token { text: "(", .. }, parameters @ ..] = rest else { return };
        *tokens = parameters;
        let annotated = std::mem::take(&mut self.annotated);
        for (index, name) in self.take_names(tokens).into_iter().enumerate() {
            let class = annotated.iter().find(|(other, _)| *other == name).and_then(|(_, it)| class_type(it));
            let kind = function.parameter(index).or(class).or_else(|| usual_type_of(name));
            self.variables.push(Value { name, kind, entry: None });
        }
    }

    fn read_keyword(&mut self, keyword: &str) {
        if keyword == "do"
            && let Some(variable) = self.loop_variable.take().and_then(|index| self.variables.get_mut(index))
        {
            variable.kind = self.value.element();
        }
        match keyword {
            "if" | "do" | "repeat" => self.frames.push(Frame::Block(self.variables.len())),
            "end" | "until" => self.close_block(),
            _ => {}
        }
        self.value = Value::default();
    }

    /// Closes the innermost block, and any bracket that was left open in it.
    fn close_block(&mut self) {
        while let Some(frame) = self.frames.pop() {
            if let Frame::Block(outer_variables) = frame {
                return self.variables.truncate(outer_variables);
            }
        }
    }

    fn read_name(&mut self, name: &'a str, is_assigned: bool) {
        self.value = match (self.previous, self.frames.last()) {
            ("." | ":", _) => self.value.member(name),
            (_, Some(Frame::Table(table))) if is_assigned => table.member(name),
            _ => self.look_up(name),
        };
        if is_assigned && let [Frame::Table(Value { name: "mod", .. }), Frame::Table(part)] = self.frames[..]
        {
            self.declared.push((part.name, name));
        }
    }

    fn read_symbol(&mut self, symbol: &str) {
        let value = self.value;
        let mut next = Value::default();
        match (symbol, self.frames.last_mut()) {
            ("." | ":" | "=" | "==" | "~=", _) => next = value,
            ("(", _) => self.frames.push(Frame::Call(value, 0)),
            ("[", _) => self.frames.push(Frame::Index(value)),
            ("{", _) => self.frames.push(Frame::Table(Value { kind: self.expected(), ..value })),
            (",", Some(Frame::Call(_, index))) => *index += 1,
            (")", Some(&mut Frame::Call(callee, _))) => {
                self.frames.pop();
                next = match callee.kind {
                    Some(Type::Function(function)) => Value::of_type(function.result.as_deref()),
                    _ if matches!(callee.name, "" | "ipairs" | "pairs") => value,
                    _ => next,
                };
            }
            ("]", Some(&mut Frame::Index(list))) => {
                self.frames.pop();
                next = Value::of_type(list.element());
            }
            ("}", Some(Frame::Table(_))) => drop(self.frames.pop()),
            _ => {}
        }
        self.value = next;
    }
}

fn class_type(name: &str) -> Option<&'static Type> {
    Some(&API.class(name)?.entry.kind)
}

/// The type of the hooks' parameters of this name. A mod's own functions mostly name theirs alike.
fn usual_type_of(name: &str) -> Option<&'static Type> {
    let hooks = API.functions.iter().filter(|entry| entry.is_hook()).filter_map(Entry::function);
    let mut parameters = hooks.flat_map(|hook| &hook.parameters);
    Some(&parameters.find(|(other, _)| *other == name)?.1)
}
