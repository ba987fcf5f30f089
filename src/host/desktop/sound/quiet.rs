//! Keeps the complaints of sound drivers off the terminal.
//!
//! ALSA prints several lines for each device that it fails to open. The audio library has no setting for that.

/// Runs `work` while the process's standard error goes nowhere.
#[cfg(unix)]
pub fn without_stderr<T>(work: impl FnOnce() -> T) -> T {
    use std::fs::File;
    use std::io::{self, StderrLock};
    use std::os::fd::{AsFd, OwnedFd};

    use nix::unistd::dup2_stderr;

    /// Puts the real standard error back when it is dropped.
    struct Redirection {
        real: OwnedFd,
        /// Makes the program's other threads wait with their own messages, so that none is lost.
        _lock: StderrLock<'static>,
    }

    impl Redirection {
        fn start() -> io::Result<Self> {
            let lock = io::stderr().lock();
            let real = lock.as_fd().try_clone_to_owned()?;
            dup2_stderr(File::options().write(true).open("/dev/null")?)?;
            Ok(Self { real, _lock: lock })
        }
    }

    impl Drop for Redirection {
        fn drop(&mut self) {
            // There would be nowhere to report a failure.
            let _ = dup2_stderr(&self.real);
        }
    }

    let _redirection = Redirection::start();
    work()
}

/// Runs `work`. This system's sound drivers print nothing.
#[cfg(not(unix))]
pub fn without_stderr<T>(work: impl FnOnce() -> T) -> T {
    work()
}
