/* The functions that edits.rs has Lua call, and those that src/mods/lua/sandbox/raw.rs calls. */

#define LUA_CORE

#include "lprefix.h"

#include "lua.h"

#include "ldo.h"
#include "lobject.h"
#include "lstate.h"
#include "ltable.h"

/* Past this many slots, checks for holes would slow a mod down, so every watched table counts as having some. */
#define MAX_SLOTS_CHECKED 20000000

/* The sizes that edits.rs gives to the start of each object of no fixed size. */
ochimono_require(offsetof(TString, contents) <= 32 && offsetof(Udata, uv) <= 48)
ochimono_require(offsetof(CClosure, upvalue) <= 40 && offsetof(LClosure, upvals) <= 40)

OchimonoCounters *ochimono_counters(lua_State *L) {
  return &G(L)->ochimono;
}

/* The serial number of a value on the stack, or 0 if it is not an object. It needs one free slot. */
uint64_t ochimono_serial(lua_State *L, int index) {
  const TValue *value;
  uint64_t serial;
  lua_pushvalue(L, index);
  value = s2v(L->top.p - 1);
  serial = iscollectable(value) ? gcvalue(value)->serial : 0;
  lua_pop(L, 1);
  return serial;
}

void ochimono_note_resumed(lua_State *L, uint64_t serial) {
  OchimonoCounters *counters = ochimono_counters(L);
  if (serial < counters->oldest_resumed) counters->oldest_resumed = serial;
}

/* Neither a number nor a string is ever equal to a value of another type, so that tells nothing of a stand-in. */
void ochimono_note_compared(const TValue *value, const TValue *other) {
  if (ttisnumber(other) || ttislightuserdata(other)) {
    ochimono_examine(value);
  } else if (ttisstring(other) && ochimono_is_stand_in(value)) {
    ochimono_note_examined((uintptr_t)pvalue(value), getstr(tsvalue(other)), tsslen(tsvalue(other)));
  }
}

/* Calls the hook that counts instructions, which may raise an error. */
void ochimono_count_batch(lua_State *L) {
  if (L->hookmask & LUA_MASKCOUNT) luaD_hook(L, LUA_HOOKCOUNT, -1, 0, 0);
}

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
  return hash ^ (hash >> 32);
}

static uint64_t mix_value(uint64_t hash, int tag, Value value) {
  return mix(hash + (uint64_t)tag, (uint64_t)value.i);
}

/* Adds to `hash` all that the table on top of the stack holds. It is much quicker than `lua_next`. */
uint64_t ochimono_fingerprint(lua_State *L, uint64_t hash) {
  Table *t = hvalue(s2v(L->top.p - 1));
  unsigned int array_size = luaH_realasize(t);
  unsigned int i;
  hash = mix(hash, (uintptr_t)t->metatable);
  for (i = 0; i < array_size; i++) {
    if (!isempty(&t->array[i])) hash = mix_value(mix(hash, i), rawtt(&t->array[i]), val_(&t->array[i]));
  }
  for (i = 0; i < cast_uint(sizenode(t)); i++) {
    Node *node = gnode(t, i);
    if (isempty(gval(node))) continue;
    hash = mix_value(hash, keytt(node), keyval(node));
    hash = mix_value(hash, rawtt(gval(node)), val_(gval(node)));
  }
  return hash;
}

static int has_index(Table *t, lua_Unsigned index) {
  return !isempty(luaH_getint(t, l_castU2S(index)));
}

/* A border that depends only on which indexes the table has. */
static lua_Unsigned border_by_contents(Table *t) {
  lua_Unsigned present = 0;
  lua_Unsigned absent = 1;
  while (absent <= l_castS2U(LUA_MAXINTEGER) && has_index(t, absent)) {
    present = absent;
    absent *= 2;
  }
  while (absent - present > 1) {
    lua_Unsigned middle = present + (absent - present) / 2;
    if (has_index(t, middle)) present = middle;
    else absent = middle;
  }
  return present;
}

/* Whether the table's positive indexes are anything other than 1 to `length`. */
static int has_holes(Table *t, lua_Unsigned length) {
  lua_Unsigned count = 0;
  unsigned int array_size = luaH_realasize(t);
  unsigned int i;
  for (i = 0; i < array_size; i++) {
    if (isempty(&t->array[i])) continue;
    if (i >= length) return 1;
    count++;
  }
  for (i = 0; i < cast_uint(sizenode(t)); i++) {
    Node *node = gnode(t, i);
    if (isempty(gval(node)) || !keyisinteger(node) || keyival(node) <= 0) continue;
    if (l_castS2U(keyival(node)) > length) return 1;
    count++;
  }
  return count != length;
}

/*
** The length of a table, with no metamethod. Lua's own answer for a table with holes depends on when the
** table has grown, and that depends on addresses once any key has been filed by its address.
*/
lua_Unsigned ochimono_length(lua_State *L, Table *t) {
  OchimonoCounters *counters = ochimono_counters(L);
  lua_Unsigned length = (t->flags & OCHIMONO_HAD_ADDRESS_KEY) ? border_by_contents(t) : luaH_getn(t);
  if (t->serial <= counters->watched_serial && !counters->has_seen_holes) {
    counters->slots_checked += luaH_realasize(t) + cast_uint(sizenode(t));
    counters->has_seen_holes = counters->slots_checked > MAX_SLOTS_CHECKED || has_holes(t, length);
  }
  return length;
}
