//! What the editor's keys, buttons and parts can ask for.

use super::board_card::BoardEdit;
use super::files::FileRequest;
use super::neighbors::Direction;
use super::toolbox::ToolRequest;
use crate::ai::solver::Line;
use crate::store::ScriptFile;

/// Something that one part of the editor wants done, and cannot do by itself.
pub enum Request {
    File(FileRequest),
    /// Open the next or the previous level of the pack.
    OpenNeighbor(Direction),
    /// Stop showing a chain or a solution. Otherwise end the selection, and if there is none, leave.
    Escape,
    PlayTest,
    /// Open a mod in the workshop.
    EditMod(ScriptFile),
    Undo,
    Redo,
    /// Make this board the active one.
    PickBoard(usize),
    EditBoard(BoardEdit),
    Tool(ToolRequest),
    CopySelection,
    PasteSelection,
    /// Go back from a chain or a solution to the boards.
    ShowBoards,
    /// Show the link of the chain that has this index.
    ShowLink(usize),
    /// Go forward or back by this many links of the chain.
    StepChain(isize),
    /// Play this solution in place of the boards.
    Watch(Line),
    /// Open the dialog that generates a puzzle.
    Generate,
    /// Open the dialog that makes a picture or a GIF.
    SharePicture,
}
