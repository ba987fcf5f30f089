//! Perfect clears: `cargo bench --features bench --bench tetromino`. With `-- --queues` it only
//! prints its queues, so that another solver can be timed on them.

use ochimono::bench::{Measured, dealt, report, search, verdict};
use serde_json::Value;

fn level(rows: &[String], queue: &str, hold: bool, more_goals: &str) -> String {
    let cells: Vec<Vec<u8>> =
        rows.iter().map(|row| row.bytes().map(|mark| 8 * u8::from(mark == b'#')).collect()).collect();
    let queue: Vec<char> = queue.chars().collect();
    format!(
        "rules = 'tetromino'\nsettings = {{ hold = {hold} }}\ngoal = [{{ kind = 'clear' }}, {more_goals}]\nboard = [{{ queue = {queue:?}, cells = {cells:?} }}]"
    )
}

fn main() -> Measured<()> {
    let queues: Vec<String> = (0..100).map(|seed: u32| dealt(&seed.to_string(), 11)).collect();
    if std::env::args().any(|argument| argument == "--queues") {
        println!("{}", queues.join("\n"));
        return Ok(());
    }
    let mut times = Vec::new();
    for line in include_str!("../tests/data/perfect-clears.jsonl").lines() {
        let case: Value = serde_json::from_str(line)?;
        let rows: Vec<String> = serde_json::from_value(case["board"].clone())?;
        times.push(verdict(&level(
            &rows,
            case["queue"].as_str().ok_or("a case has no queue")?,
            case["hold"] == true,
            "",
        ))?);
    }
    report("verdict on a reference puzzle", times);

    let first =
        |queue: &String| search(&level(&[], queue, true, "{ kind = 'total_lines', exactly = 4 }"), 1, 1);
    let (times, counts): (Vec<_>, Vec<u64>) = queues.iter().map(first).collect::<Measured<_>>()?;
    report("first four-line clear of an empty field", times);
    println!("{} of {} queues have one", counts.iter().sum::<u64>(), queues.len());
    Ok(())
}
