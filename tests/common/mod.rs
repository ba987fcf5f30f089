//! Runs the built program in a folder of its own, with no display.

#![allow(dead_code, clippy::unwrap_used, reason = "each test file uses its own part of this")]

use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text.as_bytes()));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ochimono"));
        command.args(args).current_dir(self.0.path()).env("OCHIMONO_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.stdin(Stdio::null());
        command
    }

    pub fn call(&self, args: &[&str]) -> Outcome {
        Outcome::of(self.command(args).output().unwrap())
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn text(&self, args: &[&str]) -> String {
        let outcome = self.call(args);
        assert_eq!(outcome.status, 0, "{args:?}: {outcome:?}");
        outcome.out
    }

    #[track_caller]
    pub fn json(&self, args: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.text(&[args, &["--json"]].concat())).unwrap()
    }

    /// The command must end as bad input, with all of `words` in its message.
    #[track_caller]
    pub fn refuses(&self, args: &[&str], words: &[&str]) {
        let outcome = self.call(args);
        assert_eq!((outcome.status, outcome.out.as_str()), (2, ""), "{args:?}: {outcome:?}");
        assert!(words.iter().all(|word| outcome.err.contains(word)), "{args:?}: {}", outcome.err);
    }
}

impl Outcome {
    pub fn of(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}
