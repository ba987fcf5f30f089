//! What the tests of share links have in common.

mod fumen;
mod pasted;
mod random;
mod sites;

use super::*;
use crate::rules::level::*;
use crate::rules::*;

const ISHIKAWA: &str = "https://ishikawapuyo.net/simu/pn.html?";
const PON2: &str = "https://24ik.github.io/pon2/stable/studio/?";
const NEXUS: &str = "https://puyonexus.com/chainsim/?";

fn level(link: &str) -> Level {
    read("link", link).unwrap().0
}

fn grid(link: &str) -> Grid {
    level(link).grid_of(0, &Overrides::new())
}

fn toml(text: &str) -> Level {
    crate::formats::level::read("level.toml", text).unwrap().0
}

fn written(site: Site, level: &Level) -> Result<String, String> {
    write(site, level, 0, &Overrides::new()).map(|written| written.link)
}
