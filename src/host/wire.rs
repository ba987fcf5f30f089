//! A job's requests and answers as bytes, for a worker that shares no memory with its owner.

use std::cell::RefCell;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A value that holds no closure, channel, lock or other way to share memory that changes.
pub trait PlainData: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> PlainData for T {}

thread_local! {
    /// The files of the [`Wire`] that is at work on this thread.
    static FILES: RefCell<Vec<Arc<[u8]>>> = RefCell::default();
}

/// One end of a one-way connection. The other end must decode all that this one encodes, in the same order.
#[cfg(any(test, target_family = "wasm"))]
#[derive(Default)]
pub(super) struct Wire {
    /// The [`file_bytes`] that have crossed it.
    files: Vec<Arc<[u8]>>,
}

#[cfg(any(test, target_family = "wasm"))]
impl Wire {
    pub fn encode<T: Serialize>(&mut self, value: &T) -> Vec<u8> {
        self.with_files(|| postcard::to_stdvec(value)).expect("plain data can be encoded")
    }

    pub fn decode<T: DeserializeOwned>(&mut self, bytes: &[u8]) -> T {
        self.with_files(|| postcard::from_bytes(bytes)).expect("the same program has encoded it")
    }

    fn with_files<T>(&mut self, work: impl FnOnce() -> T) -> T {
        FILES.set(std::mem::take(&mut self.files));
        let result = work();
        self.files = FILES.take();
        result
    }
}

/// For `#[serde(with)]` on the bytes of a mod's file. They cross a connection once, and after that only their
/// number does. Otherwise each move would copy all of a mod's images and music.
pub mod file_bytes {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Arc, FILES, Serialize};

    #[derive(Serialize, Deserialize)]
    enum Sent<'a> {
        New(&'a [u8]),
        Known(usize),
    }

    pub fn serialize<S: Serializer>(bytes: &Arc<[u8]>, serializer: S) -> Result<S::Ok, S::Error> {
        FILES.with_borrow_mut(|files| match files.iter().position(|known| Arc::ptr_eq(known, bytes)) {
            Some(number) => Sent::Known(number).serialize(serializer),
            None => {
                files.push(bytes.clone());
                Sent::New(bytes).serialize(serializer)
            }
        })
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<[u8]>, D::Error> {
        let sent = Sent::deserialize(deserializer)?;
        let file = FILES.with_borrow_mut(|files| match sent {
            Sent::New(bytes) => Some(files.push_mut(bytes.into()).clone()),
            Sent::Known(number) => files.get(number).cloned(),
        });
        file.ok_or_else(|| D::Error::custom("a file has not been sent"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Song(#[serde(with = "file_bytes")] Arc<[u8]>);

    #[test]
    fn a_file_crosses_a_connection_once() {
        let songs = [Song(vec![1; 1000].into()), Song(vec![2; 1000].into())];
        let mut sender = Wire::default();
        let mut receiver = Wire::default();
        let mut kilobytes = Vec::new();
        for song in songs.iter().cycle().take(4) {
            let bytes = sender.encode(song);
            assert_eq!(receiver.decode::<Song>(&bytes), *song);
            kilobytes.push(bytes.len() / 1000);
        }
        assert_eq!(kilobytes, [1, 1, 0, 0]);
    }
}
