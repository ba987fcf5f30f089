//! The types of the Lua language server's annotations, such as `Filled[]` or `fun(x: integer): string?`.

/// What a value may be.
#[derive(Debug)]
pub enum Type {
    /// A class, an alias, or one of Lua's own types.
    Named(&'static str),
    /// Exactly this string.
    Text(&'static str),
    List(Box<Type>),
    /// A table with values of this type, under names of the author's choice.
    Map(Box<Type>),
    Union(Vec<Type>),
    Function(Function),
}

#[derive(Debug, Default)]
pub struct Function {
    /// Whether it is called with a colon. Its `self` is not among the parameters.
    pub is_method: bool,
    pub parameters: Vec<(&'static str, Type)>,
    pub result: Option<Box<Type>>,
}

/// Reads types from the start of a text, and keeps what follows them.
pub struct TypeReader {
    pub rest: &'static str,
}

impl TypeReader {
    pub fn read(&mut self) -> Type {
        let mut choices = vec![self.read_choice()];
        while self.take("|") || self.take(" | ") {
            choices.push(self.read_choice());
        }
        if choices.len() == 1 { choices.remove(0) } else { Type::Union(choices) }
    }

    fn read_choice(&mut self) -> Type {
        let mut choice = if self.take("\"") {
            Type::Text(self.take_through('"'))
        } else if self.take("fun(") {
            Type::Function(self.read_function())
        } else if self.take("table<") {
            self.take_through(',');
            self.take(" ");
            let values = self.read();
            self.take(">");
            Type::Map(Box::new(values))
        } else if self.take("(") {
            let inner = self.read();
            self.take(")");
            inner
        } else if self.take("{") {
            self.take_through('}');
            Type::Named("table")
        } else {
            Type::Named(self.take_name())
        };
        while self.take("[]") {
            choice = Type::List(Box::new(choice));
        }
        self.take("?");
        choice
    }

    fn read_function(&mut self) -> Function {
        let mut function = Function::default();
        loop {
            let name = self.take_name();
            self.take("?");
            let kind = if self.take(": ") { self.read() } else { Type::Named("any") };
            match name {
                "" => {}
                "self" => function.is_method = true,
                _ => function.parameters.push((name, kind)),
            }
            if !self.take(", ") {
                break;
            }
        }
        self.take(")");
        if self.take(": ") {
            function.result = Some(Box::new(self.read()));
        }
        function
    }

    /// Skips `start`, if the text begins with it.
    pub fn take(&mut self, start: &str) -> bool {
        let rest = self.rest.strip_prefix(start);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    pub fn take_name(&mut self) -> &'static str {
        let is_past_name = |letter: char| !letter.is_ascii_alphanumeric() && !"_.".contains(letter);
        let (name, rest) = self.rest.split_at(self.rest.find(is_past_name).unwrap_or(self.rest.len()));
        self.rest = rest;
        name
    }

    /// Returns the text before `end`, and skips both.
    fn take_through(&mut self, end: char) -> &'static str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }
}
