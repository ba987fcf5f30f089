//! Turns an error of Lua into a fault with a file, a line, a cause and advice for common mistakes.

use mlua::{Error, Value};

use super::meter::{Limit, Meter};
use super::{HOST_CHUNK, excerpt};
use crate::mods::lua::{Fault, Script};
use crate::text::words::{clip, lookalike_advice};

/// Operators that people bring from other languages, and how Lua writes each.
const FOREIGN_OPERATORS: [(&str, &str); 5] =
    [("!=", "~="), ("+=", "a = a + b"), ("-=", "a = a - b"), ("&&", "and"), ("||", "or")];

/// The globals that plain Lua has and the sandbox lacks.
const MISSING_GLOBALS: [&str; 8] =
    ["io", "os", "debug", "require", "dofile", "loadfile", "collectgarbage", "warn"];

pub fn fault(script: &Script, meter: &Meter, error: &Error) -> Fault {
    let too_deep = t!("its calls went too deep for the stack; is there a recursion that never ends?");
    let error = root_cause(error);
    let mut line = meter.watchdog.line();
    let mut limit = meter.passed_limit();
    if limit.is_none() && is_out_of_memory(error) {
        limit = Some(Limit::Memory);
    }
    let mut cause = match (limit, error) {
        (Some(_), _) if meter.is_deep() => too_deep,
        (Some(limit), _) => limit.cause(),
        (None, Error::RuntimeError(message) | Error::SyntaxError { message, .. }) => message,
        (None, _) => return script.fault(line, error),
    };
    // An error that has left a coroutine starts with several places. The last is the innermost.
    while let Some((place, rest)) = split_place(meter, cause) {
        line = place.or(line);
        cause = rest;
    }
    if cause.contains("stack overflow") {
        cause = too_deep;
    }
    let source = line.and_then(|line| script.text_of_line(line));
    let advice = match (error, source) {
        (Error::SyntaxError { .. }, Some(source)) => syntax_advice(&source),
        _ => runtime_advice(cause),
    };
    script.fault(line, clip(cause, 500) + &advice)
}

/// Splits `chunk:12: cause` into its line and its cause. A place in the host's own scripts has no line.
fn split_place<'a>(meter: &Meter, message: &'a str) -> Option<(Option<usize>, &'a str)> {
    meter.chunk_names.iter().chain([HOST_CHUNK]).find_map(|chunk| {
        let rest = message.strip_prefix(chunk)?.strip_prefix(':')?;
        let (line, cause) = rest.split_once(": ")?;
        Some((meter.chunk_names.line(chunk, line.parse().ok()?), cause))
    })
}

/// The error for a value that Lua code has raised.
pub fn from_thrown(thrown: Value) -> Error {
    match thrown {
        Value::Error(error) => *error,
        Value::String(text) => Error::runtime(excerpt(&text, 1000)),
        Value::Integer(code) => Error::runtime(t!("error %{code}", code)),
        other => Error::runtime(t!("it raised an error with a %{kind} value", kind = other.type_name())),
    }
}

fn root_cause(error: &Error) -> &Error {
    match error {
        Error::CallbackError { cause, .. } => root_cause(cause),
        error => error,
    }
}

pub fn is_out_of_memory(error: &Error) -> bool {
    match root_cause(error) {
        Error::RuntimeError(message) => message == "not enough memory",
        error => matches!(error, Error::MemoryError(_)),
    }
}

/// What to add to the message for a line that does not compile.
fn syntax_advice(line: &str) -> String {
    match FOREIGN_OPERATORS.iter().find(|(sign, _)| line.contains(sign)) {
        Some((sign, lua)) => t!("; Lua writes `%{sign}` as `%{lua}`", sign, lua),
        None => lookalike_advice(line),
    }
}

/// What to add to a message such as `attempt to index a nil value (global 'os')`.
fn runtime_advice(message: &str) -> String {
    let lacks = |name: &str| t!("; the sandbox has no `%{name}`", name);
    match nil_variable(message) {
        Some(("field" | "method", "dump")) => lacks("string.dump"),
        Some(("global" | "local" | "upvalue", name)) if MISSING_GLOBALS.contains(&name) => match name {
            "os" => lacks(name) + t!(", and `math.random` needs no seed"),
            "require" => t!("; only a mod that is a folder with an init.lua has `require`").into(),
            _ => lacks(name),
        },
        _ => String::new(),
    }
}

/// The kind and the name of the variable that a message says is nil.
fn nil_variable(message: &str) -> Option<(&str, &str)> {
    let (_, variable) = message.split_once("a nil value (")?;
    variable.strip_suffix("')")?.split_once(" '")
}
