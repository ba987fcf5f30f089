//! Builds Lua with this game's settings, and watches the files that are built into the program.

use std::path::PathBuf;
use std::{env, fs};

const LUA_CONFIG: &str = "src/mods/lua/lua_config.h";

fn main() -> std::io::Result<()> {
    for path in ["levels", "scripts", "locales", LUA_CONFIG] {
        println!("cargo::rerun-if-changed={path}");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    // A changed level or text runs this script again, and need not wait for the C compiler.
    let (stamp, config) = (out.join("built_with.h"), fs::read(LUA_CONFIG)?);
    if !fs::read(&stamp).is_ok_and(|last| last == config) {
        build_lua();
        fs::write(stamp, config)?;
    }
    println!("cargo::rustc-link-search=native={}", out.join("lua/lib").display());
    // mlua comes later on the linker's command line, so its needs are not known when this is read.
    println!("cargo::rustc-link-lib=static:+whole-archive=lua5.4");
    Ok(())
}

#[allow(unsafe_code, reason = "lua-src takes compiler flags only from the environment")]
fn build_lua() {
    let flags = env::var("CFLAGS").unwrap_or_default() + " -Isrc/mods/lua -DLUA_USER_H=<lua_config.h>";
    // SAFETY: a build script starts with one thread, and this one has started no other.
    unsafe { env::set_var("CFLAGS", flags) };
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    lua_src::Build::new().out_dir(out.join("lua")).build(lua_src::Lua54);
}
