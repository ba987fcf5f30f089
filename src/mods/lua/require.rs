//! The host's side of `require.lua`.

use mlua::LuaString;

use super::Script;
use super::sandbox::{Natives, Sandbox, compile, excerpt, host_chunk};
use crate::rules::mod_files::{MAIN_FILE, is_lua, leads_out};

/// Compiling takes about an instruction's time for each byte.
const INSTRUCTIONS_PER_BYTE: u64 = 1;

pub fn install(sandbox: &Sandbox) -> mlua::Result<()> {
    let state = (sandbox.script.clone(), sandbox.meter.clone(), sandbox.purpose);
    let natives = Natives::new(&sandbox.lua, state.into(), &sandbox.meter)?;
    natives.add("find", |_, (script, ..), name: LuaString| {
        Ok(find(script, &excerpt(&name, 300))
            .map_or_else(|cause| (None, Some(cause)), |path| (Some(path), None)))
    })?;
    natives.add("compile", |lua, (script, meter, purpose), path: String| {
        let found = script.modules().zip(&meter.chunks.0[1..]).find(|((known, _), _)| *known == path);
        let ((_, bytes), chunk) = found.ok_or_else(|| mlua::Error::runtime(&path))?;
        meter.charge(lua, INSTRUCTIONS_PER_BYTE * bytes.len() as u64)?;
        compile(lua, &String::from_utf8_lossy(bytes), chunk, *purpose)
    })?;
    host_chunk(&sandbox.lua, include_str!("require.lua"))?.call((natives.table, &sandbox.tools))
}

/// `lib.count` is `lib/count.lua`, or else `lib/count/init.lua`. A path serves too.
fn find(script: &Script, name: &str) -> Result<String, String> {
    let (files, name) = (&script.files, name.trim().trim_start_matches("./"));
    let stem = if leads_out(name) { name.to_owned() } else { name.replace('.', "/") };
    let paths = [format!("{stem}.lua"), format!("{stem}/{MAIN_FILE}"), name.to_owned()];
    let found = paths.iter().filter(|path| is_lua(path)).find_map(|path| files.find(path));
    let path = found.unwrap_or(if is_lua(name) { name } else { &paths[0] });
    files.get(path).map(|_| if path.eq_ignore_ascii_case(MAIN_FILE) { MAIN_FILE } else { path }.to_owned())
}
