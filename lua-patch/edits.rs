//! The changes that `build.rs` makes to a copy of Lua's source.
//!
//! Read them again beside that source whenever `lua-src` is updated. An edit fails the build unless its
//! text is found exactly once.

pub struct Edit {
    pub file: &'static str,
    pub find: &'static str,
    /// `$0` stands for the text that was found.
    pub replace: &'static str,
}

const fn edit(file: &'static str, find: &'static str, replace: &'static str) -> Edit {
    Edit { file, find, replace }
}

pub const EDITS: &[Edit] = &[
    // Each object gets a serial number when it is made.
    edit(
        "lobject.h",
        "struct GCObject *next; lu_byte tt;",
        "struct GCObject *next; uint64_t serial; lu_byte tt;",
    ),
    edit("lstate.h", "} global_State;", "OchimonoCounters ochimono; $0"),
    edit("lstate.c", "g->mainthread = L;", "$0 L->serial = 0; memset(&g->ochimono, 0, sizeof g->ochimono);"),
    edit("lgc.c", "o->tt = tt;", "$0 o->serial = ++g->ochimono.newest_serial;"),
    // Every length of a table goes through `ochimono_length`.
    edit("lvm.c", "luaH_getn(h)", "ochimono_length(L, h)"),
    edit("lapi.c", "luaH_getn(hvalue(o))", "ochimono_length(L, hvalue(o))"),
    edit(
        "ltable.c",
        "mp = mainpositionTV(t, key);",
        "if (!ttisnumber(key) && !ttisstring(key) && !ttisboolean(key)) { t->flags |= OCHIMONO_HAD_ADDRESS_KEY; } $0",
    ),
    // The collector leaves a cleared string key in its place. Otherwise its timing would decide whether setting
    // that key again takes a new place, and so when the table grows.
    edit(
        "lgc.c",
        "if (isempty(gval(n)))  /* entry is empty? */\n      clearkey(n);  /* clear its key */\n    else {\n      \
         lua_assert(!keyisnil(n));\n      markkey(g, n);\n      markvalue",
        "if (isempty(gval(n)) && novariant(keytt(n)) == LUA_TSTRING) { markkey(g, n); } else $0",
    ),
    // The host learns when a coroutine or a `string.gmatch` iterator moves on, which it cannot undo.
    edit(
        "ldo.c",
        "if (L->status == LUA_OK) {  /* may be starting",
        "ochimono_note_resumed(L, L->serial); $0",
    ),
    edit("lstate.c", "L->nCcalls = (from) ?", "ochimono_note_resumed(L, L->serial); $0"),
    edit(
        "lstrlib.c",
        "gm->ms.L = L;",
        "$0 ochimono_note_resumed(L, ochimono_serial(L, lua_upvalueindex(3)));",
    ),
    // The host learns when a stand-in is compared, used as a key, or given to a library. Any other operation
    // on a userdata looks for a metamethod, or names the type in an error.
    edit(
        "lvm.c",
        "if (ttypetag(t1) != ttypetag(t2)) {",
        "if (ttislightuserdata(t1) || ttislightuserdata(t2)) { ochimono_note_compared(t1, t2); ochimono_note_compared(t2, t1); } $0",
    ),
    edit(
        "lvm.c",
        "cond = 0;  /* other types cannot",
        "{ ochimono_examine(s2v(ra)); cond = 0; } /* others cannot",
    ),
    edit("ltable.c", "void *p = pvalue(key);", "$0 ochimono_examine(key);"),
    edit("lapi.c", "return (isvalid(L, o) ? ttype(o) : LUA_TNONE);", "ochimono_examine(o); $0"),
    edit("ltm.c", "mt = G(L)->mt[ttype(o)];", "ochimono_examine(o); $0"),
    edit("ltm.c", "luaT_callTMres(L, tm, p1, p2, res);", "ochimono_examine(p2); $0"),
    edit("ltm.c", "return ttypename(ttype(o));", "ochimono_examine(o); $0"),
    // Counting an instruction takes no call, unless it ends a batch.
    edit(
        "lvm.c",
        "trap = luaG_traceexec(L, pc);",
        "if (L->hookmask == LUA_MASKCOUNT && L->hookcount > 1) { L->hookcount--; ci->u.l.savedpc = pc + 1; } else $0",
    ),
    // A slow string pattern counts against the budget, and so it ends when its job is dropped.
    edit("lstrlib.c", "} MatchState;", "unsigned int steps; $0"),
    edit("lstrlib.c", "ms->p_end = p + lp;", "$0 ms->steps = 0;"),
    edit("lstrlib.c", "if (l_unlikely(ms->matchdepth-- == 0))", "ochimono_pattern_step(ms); $0"),
    edit(
        "lstrlib.c",
        "const char *ep) {\n  if (s >= ms->src_end)",
        "const char *ep) { ochimono_pattern_step(ms);\n  if (s >= ms->src_end)",
    ),
    // Windows gets the same code as other systems. As C89, `math.log(x, 2)` would divide two logarithms.
    edit("luaconf.h", "#define LUA_USE_C89\t/* broadly", "/* broadly"),
    // `string.format` writes floats as `tostring` does, without the C library.
    edit(
        "lstrlib.c",
        "l_sprintf(buff, maxitem, form, (LUAI_UACNUMBER)n)",
        "ochimono_format_float(buff, maxitem, form, n)",
    ),
    // `string.pack` has the sizes of 64-bit Linux on every system, and one NaN.
    edit("lstrlib.c", "'l': *size = sizeof(long)", "'l': *size = 8"),
    edit("lstrlib.c", "'L': *size = sizeof(long)", "'L': *size = 8"),
    edit("lstrlib.c", "'T': *size = sizeof(size_t)", "'T': *size = 8"),
    edit("lstrlib.c", "getnumlimit(h, fmt, sizeof(size_t))", "getnumlimit(h, fmt, 8)"),
    edit("lstrlib.c", "offsetof(struct cD, u)", "8"),
    edit(
        "lstrlib.c",
        "(float)luaL_checknumber(L, arg)",
        "(float)ochimono_usual_nan(luaL_checknumber(L, arg))",
    ),
    edit("lstrlib.c", "(double)luaL_checknumber(L, arg)", "ochimono_usual_nan($0)"),
    edit("lstrlib.c", "lua_Number f = luaL_checknumber(L, arg);", "$0 f = ochimono_usual_nan(f);"),
    // A 32-bit system does not cut a position or a length to its lowest bits.
    edit("lstrlib.c", "if (pos > 0)\n", "if (pos > (lua_Integer)len + 1) return len + 2; else $0"),
    edit("lstrlib.c", "size_t len = (size_t)unpackint(", "lua_Unsigned len = (lua_Unsigned)unpackint("),
    // Every object takes as much memory as on a 64-bit system: see `OCHIMONO_SIZES`.
    edit("lstate.c", "} LG;", "$0\n#include \"lparser.h\"\nOCHIMONO_SIZES(ochimono_check_size)"),
    edit("lstate.c", "sizeof(LG), 0)", "ochimono_size((LG *)0), 0)"),
    edit("lstate.c", "LUA_TTHREAD, sizeof(LG)", "LUA_TTHREAD, ochimono_size((LG *)0)"),
    edit("lstate.c", "g->totalbytes = sizeof(LG)", "g->totalbytes = ochimono_size(l)"),
    edit("lstate.c", "sizeof(LX)", "ochimono_size((LX *)0)"),
    edit("lmem.h", "(b), sizeof(*(b))", "(b), ochimono_size(b)"),
    edit("lmem.h", "(n)*sizeof(*(b))", "(n)*ochimono_size(b)"),
    edit("lmem.h", "(L, sizeof(t), 0)", "(L, ochimono_size((t *)0), 0)"),
    edit("lmem.h", "(n)*sizeof(t)", "(n)*ochimono_size((t *)0)"),
    edit("lmem.h", "&(size),sizeof(t)", "&(size),ochimono_size(v)"),
    edit("lmem.h", "(oldn) * sizeof(t)", "(oldn) * ochimono_size((t *)0)"),
    edit("lmem.h", "(n) * sizeof(t)", "(n) * ochimono_size((t *)0)"),
    edit("lmem.h", "fs, sizeof(t)", "fs, ochimono_size(v)"),
    edit("ltable.c", "sizeof(Table)", "ochimono_size((Table *)0)"),
    edit("lfunc.c", "sizeof(Proto)", "ochimono_size((Proto *)0)"),
    edit("lfunc.c", "sizeof(UpVal));\n    UpVal", "ochimono_size((UpVal *)0));\n    UpVal"),
    edit("lfunc.c", "sizeof(UpVal));\n  UpVal", "ochimono_size((UpVal *)0));\n  UpVal"),
    edit("lfunc.h", "offsetof(CClosure, upvalue)", "40"),
    edit("lfunc.h", "offsetof(LClosure, upvals)", "40"),
    edit("lfunc.h", "sizeof(TValue *)", "8"),
    edit("lstring.h", "offsetof(TString, contents)", "32"),
    edit(
        "lobject.h",
        "(udatamemoffset(nuv) + (nb))",
        "(48 + sizeof(UValue) * (nuv) + ((nb) < OCHIMONO_MIN_USERDATA ? OCHIMONO_MIN_USERDATA : (nb)))",
    ),
    edit("lstrlib.c", "} GMatchState;", "$0 ochimono_check_size(GMatchState, OCHIMONO_GMATCH_SIZE)"),
    edit("lstrlib.c", "sizeof(GMatchState)", "OCHIMONO_GMATCH_SIZE"),
    edit("luaconf.h", "(16 * sizeof(void*) * sizeof(lua_Number))", "1024"),
    // Garbage does not count against the limit when a string is being built, just as at any other time.
    edit(
        "lauxlib.c",
        "if (l_unlikely(temp == NULL && newsize > 0)) {",
        "if (temp == NULL && newsize > 0) { lua_gc(L, LUA_GCCOLLECT); temp = allocf(ud, box->box, box->bsize, newsize); } $0",
    ),
];
