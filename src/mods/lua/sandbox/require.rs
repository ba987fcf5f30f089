//! The Rust side of `require.lua`.

use std::rc::Rc;

use mlua::LuaString;

use super::{Natives, Sandbox, compile, excerpt, host_chunk};
use crate::mods::lua::Script;
use crate::rules::mod_files::{MAIN_FILE, is_lua, leads_out};

/// Compiling takes about an instruction's time for each byte.
const INSTRUCTIONS_PER_BYTE: u64 = 1;

pub fn install(sandbox: &Sandbox) -> mlua::Result<()> {
    let natives = Natives::new(&sandbox.lua, Rc::new(sandbox.script.clone()), &sandbox.meter)?;
    natives.add("find", |_, script, name: LuaString| {
        Ok(match find(script, &excerpt(&name, 300)) {
            Ok(path) => (Some(path), None),
            Err(cause) => (None, Some(cause)),
        })
    })?;
    let meter = sandbox.meter.clone();
    natives.add("compile", move |lua, script, path: String| {
        let mut modules = script.modules().zip(meter.chunk_names.of_modules());
        let Some(((_, bytes), chunk_name)) = modules.find(|((known, _), _)| *known == path) else {
            return Err(mlua::Error::runtime(&path));
        };
        meter.charge(lua, INSTRUCTIONS_PER_BYTE * bytes.len() as u64)?;
        compile(lua, &String::from_utf8_lossy(bytes), chunk_name)
    })?;
    host_chunk(&sandbox.lua, include_str!("require.lua"))?.call((natives.table, &sandbox.tools))
}

/// The path of a module's file. `lib.count` is `lib/count.lua`, or else `lib/count/init.lua`. A path serves too.
fn find(script: &Script, name: &str) -> Result<String, String> {
    let name = name.trim().trim_start_matches("./");
    let stem = if leads_out(name) { name.to_owned() } else { name.replace('.', "/") };
    let candidates = [format!("{stem}.lua"), format!("{stem}/{MAIN_FILE}"), name.to_owned()];
    let found = candidates.iter().filter(|path| is_lua(path)).find_map(|path| script.files.find(path));
    let likeliest = if is_lua(name) { name } else { &candidates[0] };
    let path = found.unwrap_or(likeliest);
    script.files.get(path)?;
    Ok(if path.eq_ignore_ascii_case(MAIN_FILE) { MAIN_FILE } else { path }.to_owned())
}
