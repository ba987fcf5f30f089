/*
** Reads and writes what Lua's interface does not show of an object: its "insides". Looking ahead needs them
** to take a mod back to an earlier state. src/mods/lua/sandbox/raw.rs calls these functions.
**
** | Object                       | Its insides                                                       |
** |------------------------------|-------------------------------------------------------------------|
** | A coroutine                  | Its stack, its calls, and its variables that closures share       |
** | The state of `string.gmatch` | How far it has come                                               |
** | A table                      | Its layout, which decides its length if it has holes              |
**
** Insides are a plain list of values. They are only ever written to the object that they were read from.
*/

#define LUA_CORE

#include "lprefix.h"

#include "lua.h"

#include "ldo.h"
#include "lfunc.h"
#include "lgc.h"
#include "lmem.h"
#include "lobject.h"
#include "lopcodes.h"
#include "lstate.h"
#include "ltable.h"

/* The bits of a table's `flags` that belong to its layout. */
#define LAYOUT_FLAGS (BITRAS | OCHIMONO_HAD_ADDRESS_KEY)

/* A list of insides, and how many of its values have been put or taken. */
typedef struct Cursor {
  lua_State *L;
  Table *list;
  lua_Integer count;
} Cursor;

static void put(Cursor *to, TValue *value) {
  to->count++;
  if (isempty(value)) return;
  luaH_setint(to->L, to->list, to->count, value);
  luaC_barrierback(to->L, obj2gco(to->list), value);
}

static void put_number(Cursor *to, lua_Integer number) {
  TValue value;
  setivalue(&value, number);
  put(to, &value);
}

#define put_pointer(to, pointer) put_number(to, (lua_Integer)(uintptr_t)(pointer))

static const TValue *take(Cursor *from) {
  const TValue *value = luaH_getint(from->list, ++from->count);
  return isempty(value) ? &G(from->L)->nilvalue : value;
}

static lua_Integer take_number(Cursor *from) {
  return ivalue(take(from));
}

#define take_pointer(from, type) ((type)(uintptr_t)take_number(from))

/* Coroutines ---------------------------------------------------------------------------------- */

/* Lua leaves the fields that a call does not use as it finds them. They are read as 0, so that equal calls read alike. */
static void read_call(Cursor *to, lua_State *co, CallInfo *ci) {
  put_number(to, ci->func.p - co->stack.p);
  put_number(to, ci->top.p - co->stack.p);
  put_number(to, ci->nresults);
  put_number(to, ci->callstatus);
  if (isLua(ci)) {
    Proto *proto = clLvalue(s2v(ci->func.p))->p;
    const Instruction *next = ci->u.l.savedpc;
    int is_returning = next > proto->code && GET_OPCODE(next[-1]) == OP_RETURN;
    put_pointer(to, next);
    put_number(to, proto->is_vararg ? ci->u.l.nextraargs : 0);
    put_number(to, is_returning ? ci->u2.nres : 0);
  } else {
    lua_KFunction continuation = co->status == LUA_YIELD ? ci->u.c.k : NULL;
    put_pointer(to, continuation);
    put_number(to, continuation ? ci->u.c.ctx : 0);
    put_number(to, ci->callstatus & CIST_YPCALL ? ci->u.c.old_errfunc : 0);
    put_number(to, ci->callstatus & (CIST_YPCALL | CIST_CLSRET) ? ci->u2.funcidx : 0);
  }
}

static void write_call(Cursor *from, lua_State *co, CallInfo *ci) {
  ci->func.p = co->stack.p + take_number(from);
  ci->top.p = co->stack.p + take_number(from);
  ci->nresults = (short)take_number(from);
  ci->callstatus = (unsigned short)take_number(from);
  if (isLua(ci)) {
    ci->u.l.savedpc = take_pointer(from, const Instruction *);
    ci->u.l.nextraargs = (int)take_number(from);
    ci->u2.nres = (int)take_number(from);
    ci->u.l.trap = 1;
  } else {
    ci->u.c.k = take_pointer(from, lua_KFunction);
    ci->u.c.ctx = (lua_KContext)take_number(from);
    ci->u.c.old_errfunc = (ptrdiff_t)take_number(from);
    ci->u2.funcidx = (int)take_number(from);
  }
}

/* Returns 0 for a coroutine that is running, or that has a to-be-closed variable. */
static int read_coroutine(Cursor *to, lua_State *co) {
  StkId slot, end = co->top.p;
  CallInfo *ci;
  UpVal *variable;
  int calls = 0;
  if ((co->status == LUA_OK && co->ci != &co->base_ci) || co->tbclist.p != co->stack.p) return 0;
  for (ci = co->ci; ci != NULL; ci = ci->previous, calls++) {
    if (end < ci->top.p) end = ci->top.p;
  }
  put_number(to, end - co->stack.p);
  put_number(to, co->top.p - co->stack.p);
  put_number(to, calls);
  put_number(to, co->status);
  put_number(to, co->errfunc);
  for (slot = co->stack.p; slot < co->top.p; slot++) put(to, s2v(slot));
  for (ci = &co->base_ci; calls > 0; ci = ci->next, calls--) read_call(to, co, ci);
  for (variable = co->openupval; variable != NULL; variable = variable->u.open.next) {
    /* No mod sees this list, so it can hold what is not a value of the language. That keeps it alive. */
    TValue value;
    setgcovalue(to->L, &value, obj2gco(variable));
    put(to, &value);
    put_number(to, uplevel(variable) - co->stack.p);
  }
  return 1;
}

/* Makes closed variables live on the stack again, as `newupval` in lfunc.c would have left them. */
static void reopen_variables(Cursor *from, lua_State *co) {
  UpVal **link = &co->openupval;
  const TValue *value;
  while (!isempty(value = take(from))) {
    UpVal *variable = gco2upv(gcvalue(value));
    variable->v.p = s2v(co->stack.p + take_number(from));
    variable->u.open.next = NULL;
    variable->u.open.previous = link;
    resetbit(variable->marked, BLACKBIT);
    *link = variable;
    link = &variable->u.open.next;
  }
  if (co->openupval != NULL && !isintwups(co)) {
    co->twups = G(co)->twups;
    G(co)->twups = co;
  }
}

static void write_coroutine(Cursor *from, lua_State *co) {
  int room = (int)take_number(from);
  int top = (int)take_number(from);
  int calls = (int)take_number(from);
  int i;
  luaF_closeupval(co, co->stack.p);
  if (stacksize(co) < room && !luaD_reallocstack(co, room, 0)) luaM_error(from->L);
  co->status = (lu_byte)take_number(from);
  co->errfunc = (ptrdiff_t)take_number(from);
  for (i = 0; i < top; i++) setobj2s(co, co->stack.p + i, take(from));
  co->top.p = co->stack.p + top;
  co->ci = &co->base_ci;
  write_call(from, co, co->ci);
  for (i = 1; i < calls; i++) {
    if (co->ci->next == NULL && luaE_extendCI(co, 0) == NULL) luaM_error(from->L);
    co->ci = co->ci->next;
    write_call(from, co, co->ci);
  }
  reopen_variables(from, co);
}

/* Iterators ----------------------------------------------------------------------------------- */

/* The start of `GMatchState` in lstrlib.c. The rest of it does not change from one match to the next. */
typedef struct Iterator {
  const char *position, *pattern, *last_match;
} Iterator;

/* Returns 0 for a userdata of the host. Each of those has a metatable. */
static int read_iterator(Cursor *to, Udata *data) {
  const Iterator *iterator = (const Iterator *)getudatamem(data);
  if (data->metatable != NULL || data->len != OCHIMONO_GMATCH_SIZE) return 0;
  put_pointer(to, iterator->position);
  put_pointer(to, iterator->last_match);
  return 1;
}

static void write_iterator(Cursor *from, Udata *data) {
  Iterator *iterator = (Iterator *)getudatamem(data);
  iterator->position = take_pointer(from, const char *);
  iterator->last_match = take_pointer(from, const char *);
}

/* Tables -------------------------------------------------------------------------------------- */

static void read_layout(Cursor *to, Table *t) {
  int i;
  /* The length of such a table does not depend on its layout: see `ochimono_length`. */
  if (t->flags & OCHIMONO_HAD_ADDRESS_KEY) {
    put_number(to, OCHIMONO_HAD_ADDRESS_KEY);
    return;
  }
  put_number(to, t->flags & LAYOUT_FLAGS);
  put_number(to, t->alimit);
  put_number(to, luaH_realasize(t));
  put_number(to, allocsizenode(t));
  put_number(to, isdummy(t) ? 0 : t->lastfree - t->node);
  for (i = 0; i < allocsizenode(t); i++) {
    TValue key;
    getnodekey(to->L, &key, gnode(t, i));
    put(to, &key);
    put_number(to, gnext(gnode(t, i)));
  }
}

static void copy_unless_empty(lua_State *L, TValue *to, const TValue *from) {
  if (!isempty(from)) setobj(L, to, from);
}

/* Gives `to` the parts of `from` that hold keys and values. */
static void give_parts(Table *to, const Table *from) {
  to->flags = cast_byte((to->flags & ~LAYOUT_FLAGS) | (from->flags & LAYOUT_FLAGS));
  to->alimit = from->alimit;
  to->array = from->array;
  to->lsizenode = from->lsizenode;
  to->node = from->node;
  to->lastfree = from->lastfree;
}

/* The table must hold what it held when its layout was read. It is laid out in a new table, and the two swap. */
static void write_layout(Cursor *from, Table *t) {
  lua_State *L = from->L;
  lu_byte flags = (lu_byte)take_number(from);
  unsigned int limit, array_size, nodes, last_free, i;
  Table *built, old;
  if (flags & OCHIMONO_HAD_ADDRESS_KEY) {
    t->flags |= OCHIMONO_HAD_ADDRESS_KEY;
    return;
  }
  limit = (unsigned int)take_number(from);
  array_size = (unsigned int)take_number(from);
  nodes = (unsigned int)take_number(from);
  last_free = (unsigned int)take_number(from);
  lua_newtable(L);
  built = hvalue(s2v(L->top.p - 1));
  luaH_resize(L, built, array_size, nodes);
  for (i = 0; i < array_size; i++) copy_unless_empty(L, &built->array[i], luaH_getint(t, i + 1));
  for (i = 0; i < nodes; i++) {
    Node *node = gnode(built, i);
    const TValue *key = take(from);
    gnext(node) = (int)take_number(from);
    if (isempty(key)) continue;
    setnodekey(L, node, key);
    luaC_barrierback(L, obj2gco(t), key);
    copy_unless_empty(L, gval(node), luaH_get(t, key));
  }
  if (nodes > 0) built->lastfree = gnode(built, last_free);
  built->flags = flags;
  built->alimit = limit;
  old = *t;
  give_parts(t, built);
  give_parts(built, &old);
  lua_pop(L, 1);
}

/* For the host -------------------------------------------------------------------------------- */

/* Replaces the object on top of the stack with its insides. Returns 0 if they cannot be read. */
int ochimono_read_insides(lua_State *L) {
  Cursor to = { L, NULL, 0 };
  const TValue *object;
  int is_read = 1;
  lua_createtable(L, 32, 0);
  to.list = hvalue(s2v(L->top.p - 1));
  object = s2v(L->top.p - 2);
  if (ttistable(object)) read_layout(&to, hvalue(object));
  else if (ttisthread(object)) is_read = read_coroutine(&to, thvalue(object));
  else is_read = ttisfulluserdata(object) && read_iterator(&to, uvalue(object));
  lua_remove(L, -2);
  return is_read;
}

/* The stack has an object, and on top of it insides that have been read from it. */
void ochimono_write_insides(lua_State *L) {
  Cursor from = { L, hvalue(s2v(L->top.p - 1)), 0 };
  const TValue *object = s2v(L->top.p - 2);
  if (ttistable(object)) write_layout(&from, hvalue(object));
  else if (ttisthread(object)) write_coroutine(&from, thvalue(object));
  else if (ttisfulluserdata(object)) write_iterator(&from, uvalue(object));
}

typedef struct Image {
  char *bytes;
  size_t room, size;
} Image;

static void append(Image *image, const void *bytes, size_t size) {
  if (size > 0 && image->size + size <= image->room) memcpy(image->bytes + image->size, bytes, size);
  image->size += size;
}

/*
** Copies the memory of the table or the Lua function on top of the stack, if that fits in `room` bytes, and
** returns its size. While that "image" stays the same, so does the object. Any other object has the size 0.
*/
size_t ochimono_image(lua_State *L, char *bytes, size_t room) {
  Image image = { bytes, room, 0 };
  const TValue *object = s2v(L->top.p - 1);
  if (ttistable(object)) {
    Table *t = hvalue(object);
    uintptr_t head[4] = { (uintptr_t)t->metatable, (uintptr_t)t->lastfree, t->alimit, t->flags & LAYOUT_FLAGS };
    append(&image, head, sizeof head);
    append(&image, t->array, luaH_realasize(t) * sizeof(TValue));
    append(&image, t->node, allocsizenode(t) * sizeof(Node));
  } else if (ttisLclosure(object)) {
    LClosure *closure = clLvalue(object);
    int i;
    append(&image, &closure->nupvalues, 1);
    for (i = 0; i < closure->nupvalues; i++) append(&image, closure->upvals[i]->v.p, sizeof(TValue));
  }
  return image.size;
}
