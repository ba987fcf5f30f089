//! Installing and listing large packs: `cargo bench --features bench --bench packs`.

use ochimono::bench::{Measured, installs, report};

fn main() -> Measured<()> {
    let levels = [
        include_str!("../levels/expert/05-double-figures.toml"),
        include_str!("../levels/bombs/02-powder-trail.toml"),
    ];
    for count in [1000, 10_000] {
        let runs = (0..5).map(|_| installs(&levels, count)).collect::<Measured<Vec<_>>>()?;
        for (stage, name) in ["unpack and look into", "install", "list"].into_iter().enumerate() {
            report(&format!("{count} levels: {name}"), runs.iter().map(|run| run[stage]).collect());
        }
        report(&format!("{count} levels: in all"), runs.iter().map(|run| run.iter().sum()).collect());
    }
    Ok(())
}
