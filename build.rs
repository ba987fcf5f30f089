//! Builds Lua with the changes in `lua-patch/`, and watches the files that are built into the program.

#[path = "lua-patch/edits.rs"]
mod edits;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use edits::{EDITS, Edit};
// It is a dependency only so that Cargo downloads Lua's source.
use lua_src as _;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The same as in Cargo.toml.
const LUA_SRC_VERSION: &str = "=551.1.1";
/// The folder of that crate that holds the Lua to build.
const LUA_FOLDER: &str = "lua-5.4.9";

/// All that decides how Lua is built.
const RECIPE: &str = concat!(
    include_str!("build.rs"),
    include_str!("lua-patch/edits.rs"),
    include_str!("lua-patch/config.h"),
    include_str!("lua-patch/additions.c"),
    include_str!("lua-patch/insides.c"),
    include_str!("lua-patch/browser/runtime.c"),
);

fn main() -> Result<()> {
    for path in ["levels", "scripts", "locales", "lua-patch"] {
        println!("cargo::rerun-if-changed={path}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let patched = out.join("lua");
    // A changed level or text runs this script again, and need not wait for the C compiler.
    let last_recipe = out.join("recipe.txt");
    if !fs::read_to_string(&last_recipe).is_ok_and(|last| last == RECIPE) {
        copy_files(&find_lua_source(&out)?, &patched)?;
        for edit in EDITS {
            apply(edit, &patched)?;
        }
        compile(&patched)?;
        fs::write(last_recipe, RECIPE)?;
    }
    println!("cargo::rustc-link-search=native={}", patched.display());
    // mlua comes later on the linker's command line, so its needs are not known when this is read.
    println!("cargo::rustc-link-lib=static:+whole-archive=lua");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        add_windows_resources()?;
    }
    if is_for_browser() {
        println!("cargo::rustc-link-search=native={}", env::var("WASI_LIB").map_err(|_| "use web/build")?);
        println!("cargo::rustc-link-lib=static:-bundle=c");
        // The library's constructors only look for files. Unless they are exported, the linker runs them at each call.
        println!("cargo::rustc-link-arg=--export=__wasm_call_ctors");
        println!("cargo::rustc-link-arg=-zstack-size={}", 4 << 20);
    }
    Ok(())
}

/// Gives the program its icon, its version and its manifest.
fn add_windows_resources() -> Result<()> {
    println!("cargo::rerun-if-changed=packaging/windows");
    let mut resources = winresource::WindowsResource::new();
    resources.set("ProductName", "Ochimono").set("FileDescription", "Ochimono");
    resources.set_icon("packaging/windows/icon.ico").set_manifest_file("packaging/windows/manifest.xml");
    Ok(resources.compile()?)
}

/// Asks Cargo where it has put `lua-src`, which does not tell that itself.
///
/// The question is about a package that needs nothing else. One about this package would make Cargo
/// download the dependencies of the tests too.
fn find_lua_source(out: &Path) -> Result<PathBuf> {
    let manifest = out.join("Cargo.toml");
    let package = format!(
        "package = {{ name = 'find-lua', edition = '2024' }}
         lib = {{ path = 'lib.rs' }}
         dependencies = {{ lua-src = '{LUA_SRC_VERSION}' }}
         workspace = {{}}"
    );
    fs::write(&manifest, package)?;
    fs::copy("Cargo.lock", out.join("Cargo.lock"))?;
    let answer = Command::new(env::var("CARGO")?)
        .args(["metadata", "--offline", "--format-version=1"])
        .args(["--filter-platform", &env::var("HOST")?])
        .arg("--manifest-path")
        .arg(manifest)
        .output()?;
    if !answer.status.success() {
        return Err(String::from_utf8_lossy(&answer.stderr).into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&answer.stdout)?;
    let packages = metadata["packages"].as_array().ok_or("Cargo has listed no packages")?;
    let lua_src = packages.iter().find(|package| package["name"] == "lua-src");
    let path = lua_src.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(path.ok_or("Cargo has not found lua-src")?).with_file_name(LUA_FOLDER))
}

/// Makes `to` a copy of `from`, with nothing left in it from an earlier build.
fn copy_files(from: &Path, to: &Path) -> Result<()> {
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir_all(to)?;
    for file in fs::read_dir(from)? {
        let file = file?;
        // `fs::copy` would keep a read-only file read-only.
        fs::write(to.join(file.file_name()), fs::read(file.path())?)?;
    }
    Ok(())
}

fn apply(edit: &Edit, folder: &Path) -> Result<()> {
    let path = folder.join(edit.file);
    let source = fs::read_to_string(&path)?;
    let count = source.matches(edit.find).count();
    if count != 1 {
        return Err(format!("{} has `{}` {count} times, not once", edit.file, edit.find).into());
    }
    let replacement = edit.replace.replace("$0", edit.find);
    Ok(fs::write(path, source.replace(edit.find, &replacement))?)
}

fn compile(folder: &Path) -> Result<()> {
    let mut files = vec![PathBuf::from("lua-patch/additions.c"), "lua-patch/insides.c".into()];
    for file in fs::read_dir(folder)? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "c") {
            files.push(path);
        }
    }
    files.sort();

    let mut build = cc::Build::new();
    if is_for_browser() {
        files.retain(|file| !file.ends_with("liolib.c") && !file.ends_with("loslib.c"));
        files.push("lua-patch/browser/runtime.c".into());
        // Lua's errors are longjmps, which a browser has only as exceptions.
        build.include("lua-patch/browser").flags([
            "-std=gnu23",
            "-mexception-handling",
            "-mllvm",
            "-wasm-enable-sjlj",
        ]);
        build.define("_WASI_EMULATED_SIGNAL", None);
    }
    build.files(files).include(folder).include("lua-patch").out_dir(folder);
    build.define("LUA_USER_H", "<config.h>").define("LUA_COMPAT_5_3", None);
    // A fused multiply and add would round differently on the processors that have one.
    build.flag_if_supported("-ffp-contract=off");
    if env::var_os("CARGO_CFG_UNIX").is_some() {
        build.define("LUA_USE_POSIX", None);
    }
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some() {
        build.define("LUA_USE_APICHECK", None);
    }
    Ok(build.warnings(false).cargo_metadata(false).try_compile("lua")?)
}

fn is_for_browser() -> bool {
    env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32")
}
