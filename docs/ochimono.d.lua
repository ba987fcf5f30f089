---@meta
-- The types of Ochimono's mod API, for the Lua language server. modding.md describes them.

---@alias Color "green"|"blue"|"purple"|"red"|"yellow"
---@alias CellName Color|"garbage"|"hard_garbage"|"I"|"O"|"T"|"S"|"Z"|"J"|"L"|"gray"

---@class Option
---@field default boolean|number|string
---@field label? string
---@field min? number
---@field max? number
---@field choices? string[]

---@class Mod
---@field name? string
---@field description? string
---@field api? integer
---@field options? table<string, Option|boolean|number|string>
---@field settings? table<string, integer|boolean>

---@class Game
---@field score integer
---@field turn integer
---@field width integer
---@field height integer
---@field rules "classic"|"tsu"|"tetromino"
---@field options table<string, any>
---@field get fun(self: Game, x: integer, y: integer): CellName?
---@field say fun(self: Game, text: any)
---@field show fun(self: Game, label: any, value: any)

---@class Position
---@field x integer
---@field y integer

---@class Landed: Position
---@field color CellName

---@class Event
---@field score number The points that it is about to pay.

---@class Start: Event
---@field mode "puzzle"|"endless"

---@class Landing: Event
---@field cells Landed[]

---@class Group: Event
---@field color? Color A full row has none.
---@field size integer
---@field cells Position[]
---@field chain integer

---@class Link: Event
---@field chain integer
---@field erased integer
---@field colors integer
---@field groups Group[]
---@field lines? integer This and the rest are for the tetromino rules.
---@field spin? "mini"|"full"
---@field combo? integer
---@field back_to_back? boolean

---@class Clear: Event
---@field chain integer

---@class Turn: Event
---@field chain integer
---@field erased integer
---@field points integer

---@class Ending: Event
---@field won boolean
---@field pieces_left integer
