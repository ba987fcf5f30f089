//! What the ladder's opponents say before and after a match.

/// When an opponent speaks.
#[derive(Clone, Copy)]
pub enum Moment {
    Greeting,
    /// The opponent has won.
    Victorious,
    Beaten,
}

/// What the opponent with this id says. Each line suits a player of either family.
pub fn line_of(id: &str, moment: Moment) -> &'static str {
    let lines = match id {
        "mame" => [
            t!("Mm? Is it my turn? Five more minutes…"),
            t!("Oh, did I win? I was dreaming."),
            t!("It is warm under all this. Good night."),
        ],
        "chiku" => [
            t!("Jab, jab, jab! Try to keep up!"),
            t!("Small needles add up!"),
            t!("Ow! I am curling up now. Do not look."),
        ],
        "kaku" => [
            t!("Opponent found. All corners are ready."),
            t!("Result as calculated. Please stack more neatly."),
            t!("Error. You do not fit in my table."),
        ],
        "sora" => [
            t!("What a fine day. Let us keep it clear."),
            t!("Clear skies here, and heavy rain over you."),
            t!("Oh dear. That was not in the forecast."),
        ],
        "tsurara" => [
            t!("Welcome to my ice. Watch your step."),
            t!("A cool head always wins."),
            t!("Too hot! You have melted my floor."),
        ],
        "kagami" => [
            t!("After you. I insist."),
            t!("I only gave back what you sent me."),
            t!("Well, well. You have fooled a fox."),
        ],
        "yagura" => [
            t!("No hurry, young one. A tower takes time."),
            t!("One stone on another. That is all it takes."),
            t!("Ho! I had only one floor to go."),
        ],
        "ikazuchi" => [
            t!("Hear that drum? The storm is here!"),
            t!("Boom! Come back when you can keep the beat!"),
            t!("Ha! Now that was thunder! Play it again!"),
        ],
        _ => return "",
    };
    lines[moment as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::cpu::Opponent;

    #[test]
    fn every_opponent_has_lines() {
        for opponent in Opponent::all() {
            assert_ne!(line_of(&opponent.id, Moment::Greeting), "", "{}", opponent.id);
        }
    }
}
