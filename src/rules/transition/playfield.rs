//! What a turn needs of the board that it is played on, and of the mods whose hooks it calls.

use crate::rules::{
    Hook, HookEvent, Link, LinkFacts, Loss, Order, Overflow, RuleQuery, State, Status, Step, Summary, Totals,
};

/// A game in the middle of a turn: a board of some kind, with some way to get the answers of hooks.
///
/// Each method is one small step. Which steps make a turn is said once, by [`super::TurnRunner`]. A method
/// that returns points has also added them to the score. A parameter `mod_index` is the index of a mod in the
/// game's list of mods.
pub trait Playfield {
    type Error;
    /// The cells of a piece or of garbage, where they come to rest.
    type Landing;
    type Group;
    type Link: LinkFacts;

    /// The game's state. Its cells, its score and its counts of removed cells may be kept elsewhere.
    fn state(&self) -> &State;

    fn state_mut(&mut self) -> &mut State;

    /// The figures that goals are tested on.
    fn totals(&self) -> &impl Totals;

    /// Adds the links of this turn, of which there are `chain`, to the game's totals.
    fn add_chain_to_totals(&mut self, chain: usize);

    /// What [`State::dead_end`] says of the game as it stands.
    fn dead_end(&mut self) -> Result<Option<Loss>, Self::Error>;

    /// Marks the game as over.
    fn set_ending(&mut self, status: Status);

    fn land(&mut self, landing: &Self::Landing);

    /// What the rule set would erase, in the order of the groups' first cells.
    fn find_groups(&mut self) -> Vec<Self::Group>;

    /// Takes note of a step that has just landed and is about to erase `groups`. Returns the points of a spin
    /// that erases nothing.
    fn judge_lock(&mut self, groups: &[Self::Group]) -> i64;

    /// Works out what link number `chain` takes from the board, and the points that the rule set offers for
    /// it. `is_direct` says that these are the groups that [`Self::judge_lock`] saw.
    fn plan_link(
        &mut self,
        chain: usize,
        groups: Vec<Self::Group>,
        is_direct: bool,
    ) -> Result<(Self::Link, i64), Self::Error>;

    /// Takes a link's cells off the board. Nothing falls yet.
    fn erase(&mut self, link: Self::Link);

    /// Lets cells fall by the rule set's own rule, either just after a link or after some other change.
    fn fall(&mut self, is_after_link: bool);

    fn is_board_empty(&self) -> bool;

    /// Replaces the board with the level's starting board.
    fn restore_starting_board(&mut self) -> Result<(), Self::Error>;

    /// In versus, the link that has just been erased and the garbage that the rule set gives for it.
    fn attack_of_last_link(&mut self) -> Option<(Link, u32)> {
        None
    }

    /// Sends garbage: that of a link, once the mods' `attack` hooks have changed it, or that of `game:send`.
    fn send_attack(&mut self, _amount: u32) {}

    /// The index of the first mod that has this rule hook, starting at the index `from`.
    fn next_mod_with(&self, hook: Hook, from: usize) -> Option<usize>;

    /// Tells every mod of an event, offering `base` points for it. Returns the points that were paid.
    fn announce(&mut self, event: HookEvent<'_>, base: i64) -> Result<i64, Self::Error>;

    /// Announces that a piece has landed, or with no piece, garbage.
    fn announce_landing(
        &mut self,
        landing: &Self::Landing,
        piece: Option<&Step>,
        base: i64,
    ) -> Result<i64, Self::Error>;

    /// Announces the group with this index in a link.
    fn announce_group(&mut self, link: &mut Self::Link, index: usize) -> Result<i64, Self::Error>;

    fn announce_link(&mut self, link: &mut Self::Link, base: i64) -> Result<i64, Self::Error>;

    /// Calls one mod's rule hook, and makes its changes to the board.
    fn ask(&mut self, mod_index: usize, query: &mut RuleQuery<'_>) -> Result<HookOutcome, Self::Error>;

    /// Asks one mod which groups link number `chain` erases.
    fn ask_for_groups(
        &mut self,
        mod_index: usize,
        chain: usize,
        groups: &mut Vec<Self::Group>,
    ) -> Result<HookOutcome, Self::Error>;

    /// Asks one mod where garbage lands.
    fn ask_for_garbage(
        &mut self,
        mod_index: usize,
        landing: &mut Self::Landing,
    ) -> Result<HookOutcome, Self::Error>;

    /// Tests every goal that a mod has declared, and says whether all of them are met.
    fn ask_for_goals(&mut self, turn: Summary) -> Result<bool, Self::Error>;

    /// Fails because a mod's order has passed a limit.
    fn refuse(&mut self, mod_index: usize, overflow: Overflow) -> Result<(), Self::Error>;

    /// Fails because a chain has passed [`crate::rules::MAX_LINKS`].
    fn stop_chain(&mut self) -> Result<(), Self::Error>;
}

/// What one call of a rule hook means for the rest of the turn.
pub struct HookOutcome {
    pub has_changed_board: bool,
    pub points: i64,
    /// How the game is to end with this turn.
    pub ending: Option<Status>,
    /// Whether the game is lost, unless this turn wins it.
    pub tops_out: bool,
    pub orders: Vec<Order>,
}
