//! Waits for a file that another program holds for a moment.

use std::io;
use std::time::Duration;

/// The pauses between tries, in milliseconds.
const PAUSES: [u64; 9] = [1, 2, 5, 10, 20, 50, 100, 300, 500];

/// Tries again for about a second while another program holds the file. On Windows, virus scanners, indexers
/// and sync clients do that with every file that has just been written.
pub fn retry_while_busy<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(is_busy, &PAUSES, attempt)
}

fn is_busy(error: &io::Error) -> bool {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

fn retry<T>(
    is_temporary: fn(&io::Error) -> bool,
    pauses: &[u64],
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for &pause in pauses {
        match attempt() {
            Err(error) if is_temporary(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_busy_for_a_moment_is_waited_for_and_other_errors_are_not() {
        let success_and_tries = |kind: io::ErrorKind, failures: usize| {
            let mut tries = 0;
            let attempt = || {
                tries += 1;
                if tries > failures { Ok(()) } else { Err(kind.into()) }
            };
            let result = retry(|error| error.kind() == io::ErrorKind::ResourceBusy, &[0; 5], attempt);
            (result.is_ok(), tries)
        };
        assert_eq!(success_and_tries(io::ErrorKind::ResourceBusy, 3), (true, 4));
        assert_eq!(success_and_tries(io::ErrorKind::ResourceBusy, 99), (false, 6));
        assert_eq!(success_and_tries(io::ErrorKind::StorageFull, 3), (false, 1));
    }
}
