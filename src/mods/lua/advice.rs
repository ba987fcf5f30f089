//! What to add to Lua's own message, for the mistakes that newcomers make.

use crate::text::words::lookalike_advice;

/// What people bring from other languages, and Lua's way.
const HABITS: [(&str, &str); 5] =
    [("!=", "~="), ("+=", "a = a + b"), ("-=", "a = a - b"), ("&&", "and"), ("||", "or")];

/// What plain Lua has and the sandbox lacks.
const ABSENT: [&str; 9] =
    ["io", "os", "debug", "package", "require", "dofile", "loadfile", "collectgarbage", "warn"];

/// For a line that does not compile.
pub fn on_syntax(line: &str) -> String {
    match HABITS.iter().find(|(sign, _)| line.contains(sign)) {
        Some((sign, lua)) => t!("; Lua writes `%{sign}` as `%{lua}`", sign, lua),
        None => lookalike_advice(line),
    }
}

/// For a message such as `attempt to index a nil value (global 'os')`.
pub fn on_error(message: &str) -> String {
    let variable = || message.split_once("a nil value (")?.1.strip_suffix("')")?.split_once(" '");
    match variable() {
        Some(("field" | "method", "dump")) => t!("; the sandbox has no `%{name}`", name = "string.dump"),
        Some(("global" | "local" | "upvalue", name)) if ABSENT.contains(&name) => {
            let more = match name {
                "os" => t!(", and `math.random` needs no seed"),
                "require" => {
                    return t!("; only a mod that is a folder with an init.lua has `require`").into();
                }
                _ => "",
            };
            t!("; the sandbox has no `%{name}`", name) + more
        }
        _ => String::new(),
    }
}
