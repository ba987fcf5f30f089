---@meta
-- The types of Ochimono's mod API, for the Lua language server. The game keeps this file up to date.

---@alias Color "green"|"blue"|"purple"|"red"|"yellow"
---@alias CellName Color|"garbage"|"hard_garbage"|"I"|"O"|"T"|"S"|"Z"|"J"|"L"|"gray"|string
---@alias RuleSet "classic"|"tsu"|"tetromino"
---@alias Cue "shift"|"turn"|"land"|"garbage"|"pop"|"feat"|"all_clear"|"danger"|"select"|"confirm"|"count"|"go"|"win"|"lose"
---@alias Options table<string, Option|boolean|number|string>

-- The `mod` table ---------------------------------------------------------------------------------

---The optional global table `mod`, which names the mod and declares what it adds.
---@class Mod
---@field name? string What the mods panel calls it.
---@field description? string One line for the mods panel.
---@field rules? RuleSet|RuleSet[] The rule sets that it is for. By default, all.
---@field options? Options Values that the player can set, such as `prize = { default = 50, min = 0, max = 500 }`.
---@field settings? table<string, integer|boolean> Defaults for the level's settings, such as `erase_count = 3`.
---@field cells? table<string, CellKind> The cells that it adds, by name.
---@field pieces? table<string, PieceKind> The pieces that it adds, by name.
---@field goals? table<string, GoalKind> The goals that it adds, by name.
---@field skin? Skin Its own images and sounds, in place of the game's.
---@field lands_whole? boolean Whether a piece stays as it locked until `settle`.
---@field actions? table<string, ActionKind> The moves that it adds, by name. The hook `act` plays them.
---@field cards? table<string, Card> The cards that `game:offer` can offer, by name.
---@field deals_pieces? boolean With false, no piece comes after those of the level's own queue.
---@field run? boolean Whether the game goes on over many boards, and is kept when it is left.

---@class ActionKind
---@field label? string
---@field target? "cell"|"column"|"none"
---@field key? "left"|"right"|"up"|"down"|string An arrow, or one letter or digit.
---@field width? integer The columns that the cursor covers, from 1 to 3.
---@field uses? integer On each board, where the level does not say.

---@class Card
---@field name? string For one that is written out in an offer.
---@field label? string
---@field text? string
---@field deck? string By which `game:cards` finds it.
---@field color? string Such as "#ff8800".
---@field mark? string One character.
---@field image? string The path of a picture, in place of its medal.

---@class Option
---@field default boolean|number|string
---@field label? string
---@field min? number
---@field max? number
---@field choices? string[]|integer[] Whole numbers only in a cell's data.

---@class CellKind
---@field look? Look
---@field looks? table<string, table<any, Look>> For fields of its data, how some values change its look.
---@field letter? string For boards drawn as text.
---@field falls? boolean By default it does.
---@field joins? Color|boolean The color whose groups it joins, or true for groups of its own.
---@field breaks? CellName|boolean What an erase beside it turns it into, or true for nothing.
---@field data? Options Values that each such cell has, and takes with it.
---@field shows? string The one of those that it shows in its middle.
---@field links? boolean Whether it has bonds to the other such cells of its piece, and falls with them.

---@class Look
---@field shape? "round"|"spiky"|"gem"|"cube"|"bomb"|"block"
---@field color? Color|string Or such as "#ff8800".
---@field mark? string One character, in place of a face.
---@field holds? Color A small blob, in place of a face.
---@field image? string The path of a PNG or an SVG, in place of its shape and face.

---@class Skin
---@field cells? table<CellName, string> The path of a PNG or an SVG for each of the game's own cells.
---@field backdrop? string
---@field sounds? table<Cue, string> The path of a WAV, an Ogg Vorbis, a FLAC or an MP3 for each of the game's sounds.
---@field music? string

---@class PieceKind
---@field shape? string[] Rows, top first, with a dot for each gap.
---@field shapes? string[][] In place of `shape`: one for each of N, E, S and W. A digit names one of its cells.
---@field cell? CellName What it is made of, unless each step says.
---@field turn? "rotate"|"cycle"|"never"
---@field kicks? integer[][]|table<string, integer[][]> Shifts that a blocked turn tries: one list, or one for each turn such as `NE`.

---@class GoalKind
---@field label? string With {count} and its parameters' names in braces.
---@field count? integer The number to reach by default, if its test counts something.
---@field params? Options
---@field test fun(game: Game, turn: Turn, params: table<string, any>): boolean|integer

-- `game` -------------------------------------------------------------------------------------------

---What every hook is given first: the board, and ways to tell the player something.
---@class Game
---@field score integer The total so far. To pay points, change the `score` of a hook's event.
---@field turn integer The step being played, 0 in the opening.
---@field width integer The board's columns.
---@field height integer Visible rows.
---@field rows integer Visible and hidden rows.
---@field rules RuleSet
---@field colors Color[] Those that are dealt.
---@field options table<string, any> The values of `mod.options`, by name.
---@field saved table Plain values that last from game to game: 2,000 of them, with 16 KiB of text, 8 deep.
---@field side 1|2 The side of a match that this board is. Outside versus it is 1.
---@field get fun(self: Game, x: integer, y: integer): CellName? From 1 at the bottom left.
---@field cells fun(self: Game, name?: CellName): Filled[] Lowest, then leftmost, first.
---@field count fun(self: Game, name?: CellName): integer How many cells of that name are on the board, or of any.
---@field top fun(self: Game): integer The highest row that holds a cell, or 0.
---@field runs fun(self: Game, least: integer, diagonals?: boolean): Run[] Straight lines of one cell.
---@field data fun(self: Game, x: integer, y: integer): table<string, any> A copy; nil for a cell with no data.
---@field say fun(self: Game, text: any) Shows a pop-up on the board.
---@field talk fun(self: Game, speech: Speech) A line of dialogue. It is no move, and may follow a win.
---@field play fun(self: Game, path: string) Plays a sound of the mod's folder.
---@field show fun(self: Game, label: any, value: any) Keeps a line on the side panel. A value of nil removes it.
---@field set fun(self: Game, x: integer, y: integer, name: CellName?, data?: table<string, any>) Rule hooks only.
---@field update fun(self: Game, x: integer, y: integer, data: table<string, any>) Rule hooks only.
---@field move fun(self: Game, x: integer, y: integer, to_x: integer, to_y: integer) Rule hooks only.
---@field raise fun(self: Game) Moves every cell up a row. Rule hooks only.
---@field float fun(self: Game, row: integer) Closes up each column under that row. Rule hooks only.
---@field drop_clumps fun(self: Game) Lets each clump of one name fall as one. Rule hooks only.
---@field top_out fun(self: Game) Loses, unless this turn meets the goals. Rule hooks only.
---@field swap fun(self: Game, x: integer, y: integer, other_x: integer, other_y: integer) Rule hooks only.
---@field win fun(self: Game, words?: string) Rule hooks only.
---@field lose fun(self: Game, words?: string) Rule hooks only.
---@field time fun(self: Game): integer The frames played when this move was made, at 60 a second.
---@field after fun(self: Game, frames: number, name?: string) Sets a timer, or sets it again. Rule hooks only.
---@field cancel fun(self: Game, name?: string) Stops a timer. Rule hooks only.
---@field speed fun(self: Game, percent: number) How fast pieces fall. Rule hooks only.
---@field offer fun(self: Game, title: string, cards: (string|Card)[]) The next move is a pick. Rule hooks only.
---@field cards fun(self: Game, deck?: string): string[] The names of those that any mod declares.
---@field send fun(self: Game, amount: number) In versus, sends garbage now. Rule hooks only.
---@field limit fun(self: Game, steps?: integer) Ends the queue after this many more. Rule hooks only.
---@field next_board fun(self: Game) Starts a run's next board after this turn. Rule hooks only.
---@field credit fun(self: Game, label: string, points: number) Names some points in the list. It pays nothing.

---@class Speech
---@field text string Up to 300 characters.
---@field name? string Who speaks.
---@field portrait? "mame"|"chiku"|"kaku"|"sora"|"tsurara"|"kagami"|"yagura"|"ikazuchi"|string Or an image's path.

---@class Position
---@field x integer The column, from 1 at the left.
---@field y integer The row, from 1 at the floor.

---@class Filled: Position
---@field name CellName

---@class Broken: Filled
---@field into? CellName Unless it has gone.

---@class Run
---@field name CellName
---@field cells Filled[]

---@class Landed: Filled
---@field color CellName The same as its name.

-- What hooks are given -------------------------------------------------------------------------------

---@class Event
---@field score number The points that it is about to pay.

---@class Start: Event
---@field mode "puzzle"|"endless"|"versus"

---@class Landing: Event
---@field cells Landed[] Those that are on the board, which may be none.
---@field piece? Piece In `onLock` only.

---@class Group: Event
---@field color? CellName A full row has none, nor has a mod's group of several colors.
---@field size integer How many cells are in the group.
---@field cells Filled[]
---@field chain integer The number of its link, from 1.

---@class Link: Event
---@field chain integer Its number in the chain, from 1.
---@field erased integer How many cells pop.
---@field colors integer How many colors pop.
---@field groups Group[] The groups that pop.
---@field broken Broken[] The cells that break beside the groups.
---@field lines? integer This and the rest are for the tetromino rules.
---@field spin? "mini"|"full"
---@field combo? integer
---@field back_to_back? boolean

---@class Clear: Event
---@field chain integer How many links the chain had.

---@class Turn: Event
---@field chain integer How many links it set off, or 0.
---@field erased integer How many cells popped.
---@field points integer What it has paid so far.

---@class Ending: Event
---@field won boolean
---@field pieces_left integer

---@class Tray: Event
---@field falling integer The garbage that lands now.
---@field waiting integer What is left hanging after that.
---@field canceled integer By its own attacks, since the last call.

---@class Action: Event
---@field name string
---@field x integer If it is aimed at a cell or a column.
---@field y integer If it is aimed at a cell.

---@class Timer: Event
---@field name string

---@class Pick: Event
---@field name string
---@field label string
---@field number integer Its place in the offer, from 1.
---@field title string The offer's.

---@class Opponent: Event
---@field points integer Its score.
---@field top integer Its highest row that holds a cell, or 0.
---@field count integer How many cells it has.
---@field garbage integer How many of those are garbage.
---@field waiting integer The garbage that hangs over it.
---@field chain integer Its longest chain so far.

---@class Piece
---@field name? string "pair", a tetromino's letter, or the name of a mod's piece.
---@field cells? CellName[] A pair's pivot and satellite, or another piece's cells in reading order.
---@field number? integer Its step in the queue, from 1.
---@field random? boolean Whether it was dealt, rather than written in the level.

---@class Member: Position
---@field name? CellName Those that you add need none.

---@class Found
---@field cells Member[]
---@field color? CellName
---@field size? integer
---@field chain? integer

---@class Settling
---@field chain integer The link that has just gone, or 0.

---@class Attack
---@field amount number The garbage that it is about to send: blobs, or rows.
---@field chain integer
---@field points integer What the link paid.

-- Hooks --------------------------------------------------------------------------------------------

---Before the opening.
---@param game Game
---@param start Start
function onStart(game, start) end

---When a piece has landed.
---@param game Game
---@param landing Landing
function onLock(game, landing) end

---When garbage has landed.
---@param game Game
---@param landing Landing
function onGarbage(game, landing) end

---For each group of a link.
---@param game Game
---@param group Group
function onErase(game, group) end

---For each link, after its groups.
---@param game Game
---@param link Link
function onChain(game, link) end

---When a chain has emptied the board.
---@param game Game
---@param clear Clear
function onZenkeshi(game, clear) end

---After each step, before the goals are tested.
---@param game Game
---@param turn Turn
function onTurnEnd(game, turn) end

---When the game is won or lost.
---@param game Game
---@param ending Ending
function onEnd(game, ending) end

---In versus, after a piece, if garbage is on its way or has been canceled.
---@param game Game
---@param tray Tray
function onIncoming(game, tray) end

---Rule hook: before the starting board falls, and before each further board of a run.
---@param game Game
---@param start Start
function beforeGame(game, start) end

---Rule hook: as a piece comes into sight. Change it, or return another.
---@param game Game
---@param piece Piece
---@return Piece|string|nil
function nextPiece(game, piece) end

---Rule hook: before each link. Change the list, or return another.
---@param game Game
---@param groups Found[]
---@return Found[]?
function findErase(game, groups) end

---Rule hook: before cells fall. Return true if the rule set's gravity is not to follow.
---@param game Game
---@param after Settling
---@return boolean?
function settle(game, after) end

---Rule hook: when a step's chain is over.
---@param game Game
---@param turn Turn
function afterTurn(game, turn) end

---Rule hook: after each link in versus. Change the amount, or return another.
---@param game Game
---@param sending Attack
---@return number?
function attack(game, sending) end

---Rule hook: before garbage lands. Change the list, or return another.
---@param game Game
---@param cells Filled[]
---@return Filled[]?
function placeGarbage(game, cells) end

---Rule hook: plays one of the mod's actions. Return false if it is not legal.
---@param game Game
---@param action Action
---@return boolean?
function act(game, action) end

---Rule hook: when one of the mod's timers fires.
---@param game Game
---@param timer Timer
function onTimer(game, timer) end

---Rule hook: when a card has been picked, whichever mod offered it.
---@param game Game
---@param pick Pick
function onPick(game, pick) end

---Rule hook: in versus, at the start and whenever the other board has changed.
---@param game Game
---@param opponent Opponent
function onOpponent(game, opponent) end

---For the CPU: the points that the position is worth beyond its score, or nil for no opinion.
---@param game Game
---@return number?
function worth(game) end

-- Drawing ------------------------------------------------------------------------------------------

---@class Canvas
---@field mark fun(self: Canvas, mark: CanvasMark) On a square. It moves with the cell there.
---@field highlight fun(self: Canvas, highlight: CanvasHighlight) Behind the cells.
---@field line fun(self: Canvas, line: CanvasLine)
---@field text fun(self: Canvas, text: CanvasText) Beside the board, unless it has a place.
---@field bar fun(self: Canvas, bar: CanvasBar) Beside the board, unless it has a place.
---@field image fun(self: Canvas, image: CanvasImage) Beside the board, unless it has a place.

---@alias Tint Color|"white"|"gray"|"black"|"orange"|string

---@class CanvasMark: Position
---@field shape? "ring"|"dot"|"cross"|"star"|"frame"
---@field text? string|number Up to 4 characters.
---@field color? Tint
---@field tip? string A tooltip.

---@class CanvasHighlight
---@field x? integer With none, whole rows.
---@field y? integer With none, whole columns.
---@field width? integer
---@field height? integer
---@field pulse? boolean
---@field cover? boolean Whether it hides the cells, in place of tinting the squares behind them.
---@field color? Tint
---@field tip? string A tooltip.

---@class CanvasLine
---@field x number
---@field y number
---@field to_x number
---@field to_y number
---@field color? Tint
---@field tip? string A tooltip.

---@class CanvasText
---@field text string|number
---@field x? number
---@field y? number
---@field size? number From 0.5 to 4.
---@field color? Tint
---@field tip? string A tooltip.

---@class CanvasBar
---@field value number
---@field max? number By default 1.
---@field label? string
---@field x? number
---@field y? number
---@field width? number In squares, on the board.
---@field color? Tint
---@field tip? string A tooltip.

---@class CanvasImage
---@field path string A PNG, a JPEG or an SVG in the mod's folder.
---@field x? number
---@field y? number
---@field size? number Its longer side: in squares on the board, or up to 4 beside it.
---@field text? string|number Up to 4 characters, in its corner.
---@field behind? boolean Whether it lies behind the cells.
---@field credit? string It jumps and shows the points whenever `game:credit` names this label.
---@field color? Tint
---@field tip? string A tooltip.

---@class Hand
---@field piece? HandPiece While there is a piece to steer.
---@field cursor? HandCursor While an action is being aimed.

---@class HandPiece
---@field name string
---@field cells Filled[] Where its cells are now, which may be above the board.
---@field landing Filled[] Where they would come to rest.

---@class HandCursor
---@field action string
---@field x? integer If it is aimed at a cell or a column.
---@field y? integer If it is aimed at a cell.

---After each turn, to describe the whole picture. What else it changes is undone, and a fault in it stops nothing.
---@param game Game
---@param canvas Canvas
---@param hand Hand If `draw` takes it, it is also called whenever that changes.
function draw(game, canvas, hand) end

-- A mod's tests --------------------------------------------------------------------------------------

---@class Setup
---@field rules? RuleSet
---@field mode? "puzzle"|"endless"|"versus"
---@field seed? string
---@field mods? string|string[] Other mods to run, after this one unless it is among them.
---@field settings? table<string, integer|boolean>
---@field options? table<string, any>
---@field goal? table<string, any>
---@field legend? table<string, CellName> Further letters for the board and the queue.
---@field board? string|string[] Rows of letters, top first.
---@field queue? string|string[]
---@field actions? table<string, integer> How often each may be used beside the queue.
---@field moves? string|string[]
---@field saved? table What `game.saved` starts with.

---@class Result
---@field board string[]
---@field status "playing"|"won"|"lost"
---@field chain integer Of the last turn.
---@field sent integer All the garbage that it has sent in versus.
---@field drawn table[] The last picture. Each has a `kind`, its place and what it says.
---@field sounds string[] The paths that `game:play` was given.
---@field offered string[] The names of the cards that wait for a pick.
---@field credited table<string, integer> The last move's points, by the names that `game:credit` gave them.
---@field words string Those of `game:win` or `game:lose`.
---@field worth? integer
---@field said string[]
---@field talked string[] The texts of `game:talk`.
---@field saved table What is in `game.saved` at the end.
---@field shown table<string, string>

---@param name string
---@param setup Setup
---@param check fun(game: Game, result: Result)
function test(name, setup, check) end

---Fails unless the two are equal. Tables are compared by what they hold.
---@param found any
---@param wanted any
function expect(found, wanted) end
