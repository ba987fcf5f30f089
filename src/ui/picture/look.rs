use super::*;
use crate::game::GameConfig;
use crate::store::*;
#[test]
fn look_at() {
    let d = std::path::Path::new("/work/scratch/train");
    let get = |name: &str| {
        let f = Input::find(name.as_ref()).unwrap().level().unwrap();
        let scripts = Store::at("none").scripts_of(&f.level, &f.place).unwrap();
        GameConfig { level: f.level.clone(), board: 0, seed: "s".into(), scripts }
    };
    for (i, name) in std::env::var("PNGS").unwrap_or_default().split_whitespace().enumerate() {
        let t = std::time::Instant::now();
        std::fs::write(
            d.join(format!("p{i}.png")),
            Still { config: get(name), moves: vec![] }.png().unwrap(),
        )
        .unwrap();
        eprintln!("{name} {:?}", t.elapsed());
    }
    for (i, name) in std::env::var("GIFS").unwrap_or_default().split_whitespace().enumerate() {
        let c = get(name);
        let m = crate::labels::parse_moves(&c.level.boards[0].solution, 6).unwrap();
        std::fs::write(
            d.join(format!("g{i}.gif")),
            Film::of_moves(c, m).gif(&Span::WHOLE, &mut |_| true).unwrap(),
        )
        .unwrap();
    }
    let l: Vec<_> = std::env::var("PNGS")
        .unwrap_or_default()
        .split_whitespace()
        .map(|n| Input::find(n.as_ref()).unwrap().level().unwrap())
        .collect();
    std::fs::write(d.join("s.html"), sheet(&Store::at("none"), "Pack", &l, &mut |_| true).unwrap()).unwrap();
}
