//! The time and the size of a PNG and of a GIF: `cargo bench --features bench --bench pictures`.

use ochimono::bench::{Measured, pictures, report};

fn main() -> Measured<()> {
    for (what, is_gif, count) in [("PNG of a 10-link puzzle", false, 50), ("GIF of its solution", true, 5)] {
        let (times, bytes) = pictures("expert/05-double-figures", is_gif, count)?;
        report(&format!("{what}, {} kB", bytes / 1000), times);
    }
    Ok(())
}
