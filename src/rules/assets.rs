//! A mod's images and sounds, as the rules pass them on from the mod to the screen.
//!
//! The rules never look inside one. `mods::media` checks them as a mod loads, and decodes them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

/// A PNG, a JPEG or an SVG that has been checked, and can be drawn at any size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub file: AssetFile,
    pub is_svg: bool,
    /// Its own width and height.
    pub size: [f32; 2],
}

/// Its size follows from its bytes, and is never NaN.
impl Eq for Image {}

impl Hash for Image {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.file.hash.hash(state);
    }
}

/// A recording that has been checked, and can be played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sound {
    pub file: AssetFile,
    /// The path by which its mod named it.
    pub path: Arc<str>,
}

/// A file's bytes, which are compared by their hash.
#[derive(Clone, Serialize, Deserialize)]
pub struct AssetFile {
    pub hash: u64,
    #[serde(with = "crate::host::wire::file_bytes")]
    pub bytes: Arc<[u8]>,
}

impl AssetFile {
    pub fn new(bytes: Arc<[u8]>) -> Self {
        Self { hash: xxh3_64(&bytes), bytes }
    }
}

impl PartialEq for AssetFile {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for AssetFile {}

impl fmt::Debug for AssetFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes ({:x})", self.bytes.len(), self.hash)
    }
}
