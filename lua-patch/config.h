/*
** Settings that make Lua give the same results on every run and every machine. Every file of Lua
** includes this one, through LUA_USER_H. What no macro can change is in edits.rs.
*/

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

/* Order ------------------------------------------------------------------------------------- */

/*
** Lua seeds its hashes from addresses and the clock. The seed decides when a table grows, and so
** which border `#` finds in a table with holes.
*/
#define luai_makeseed(L) 0u

/*
** A weak table would show when the collector runs, and `__mode` can be set at any time. So the
** collector looks for another field, which the sandbox uses for its own tables.
*/
#define luai_userstateopen(L) \
  (G(L)->tmname[TM_MODE] = luaS_newliteral(L, "__mode of the host"), \
   luaC_fix(L, obj2gco(G(L)->tmname[TM_MODE])))

/*
** Instructions are counted in batches. A new coroutine goes on with its maker's batch, or else
** short ones would never be counted.
*/
#define luai_userstatethread(L, L1) ((L1)->hookcount = (L)->hookcount)

/* What the host can learn of a Lua state. `Counters` in src/mods/lua/sandbox/raw.rs is the same. */
typedef struct OchimonoCounters {
  uint64_t newest_serial;   /* of the object that was made last */
  uint64_t oldest_resumed;  /* the lowest serial of a coroutine or an iterator that has been run */
  uint64_t watched_serial;  /* when a table up to this one is measured, it is checked for holes */
  uint64_t slots_checked;   /* by those checks */
  uint64_t has_seen_holes;
} OchimonoCounters;

/* A bit of a table's `flags`: it has had a key that Lua files by its address. */
#define OCHIMONO_HAD_ADDRESS_KEY (1 << 6)

/* These are in additions.c. */
struct Table;
lua_Unsigned ochimono_length(lua_State *L, struct Table *t);
void ochimono_note_resumed(lua_State *L, uint64_t serial);
uint64_t ochimono_serial(lua_State *L, int index);
void ochimono_count_batch(lua_State *L);

/*
** So many steps of a string pattern count as one batch of instructions. That is far less than they cost,
** so that no pattern that ends within the time limit uses up the budget.
*/
#define ochimono_pattern_step(ms) \
  do { if (++(ms)->steps % (1u << 18) == 0) ochimono_count_batch((ms)->L); } while (0)

/* Stand-ins ----------------------------------------------------------------------------------- */

/*
** A light userdata from 1 to 31 stands in for a number or a string: see src/mods/lua/sandbox/stand_ins.rs.
** The host is told of each operation whose outcome could depend on the real value.
*/
#define ochimono_is_stand_in(value) (ttislightuserdata(value) && (uintptr_t)pvalue(value) - 1 < 31)

/* This is in raw.rs. `text` is NULL unless the stand-in has only been compared with that string. */
void ochimono_note_examined(size_t stand_in, const char *text, size_t length);

#define ochimono_examine(value) \
  do { if (ochimono_is_stand_in(value)) ochimono_note_examined((uintptr_t)pvalue(value), NULL, 0); } while (0)

struct TValue;
void ochimono_note_compared(const struct TValue *value, const struct TValue *other);

/* Memory -------------------------------------------------------------------------------------- */

/*
** The memory limit counts bytes, and structures with pointers are smaller on a 32-bit system. So there Lua
** asks for the size that each has on a 64-bit one. edits.rs does the same for the objects of no fixed size.
*/
#define OCHIMONO_SIZES(X) \
  X(struct Table, 64) X(struct Proto, 136) X(struct UpVal, 48) X(struct CallInfo, 64) X(struct LX, 216) \
  X(struct LG, 1672) X(struct LocVar, 16) X(struct Upvaldesc, 16) X(struct Labeldesc, 24) \
  X(struct TValue, 16) X(union StackValue, 16) X(union Node, 24) X(struct TString *, 8) X(struct Proto *, 8)

struct Table; struct Proto; struct UpVal; struct CallInfo; struct LX; struct LG; struct LocVar;
struct Upvaldesc; struct Labeldesc; struct TString; struct TValue; union StackValue; union Node;

#define ochimono_size_case(type, size) type *: (size_t)size,

/* Fails to compile unless `condition` holds. */
#define ochimono_require(condition) extern char ochimono_requirement[(condition) ? 1 : -1];

/* `ochimono_size` is the size to ask for, for what `pointer` points to. */
#if UINTPTR_MAX > UINT32_MAX
#define ochimono_size(pointer) sizeof(*(pointer))
#define ochimono_check_size(type, size) ochimono_require(sizeof(type) == size)
#else
#define ochimono_size(pointer) _Generic((pointer), OCHIMONO_SIZES(ochimono_size_case) default: sizeof(*(pointer)))
#define ochimono_check_size(type, size) ochimono_require(sizeof(type) <= size)
#endif

/* A userdata takes at least this much, which is more than any of mlua's needs. */
#define OCHIMONO_MIN_USERDATA 128

/* The size of the userdata in which `string.gmatch` keeps its state. */
#define OCHIMONO_GMATCH_SIZE 584

/* Text ---------------------------------------------------------------------------------------- */

/* Another library in the program may set the C locale. Lua always behaves as in the "C" locale. */
#define strcoll strcmp

static inline int ascii_isdigit(int c) { return c >= '0' && c <= '9'; }
static inline int ascii_islower(int c) { return c >= 'a' && c <= 'z'; }
static inline int ascii_isupper(int c) { return c >= 'A' && c <= 'Z'; }
static inline int ascii_isgraph(int c) { return c >= '!' && c <= '~'; }
static inline int ascii_iscntrl(int c) { return c < ' ' || c == 127; }
static inline int ascii_isspace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline int ascii_isalpha(int c) { return ascii_islower(c) || ascii_isupper(c); }
static inline int ascii_isalnum(int c) { return ascii_isalpha(c) || ascii_isdigit(c); }
static inline int ascii_ispunct(int c) { return ascii_isgraph(c) && !ascii_isalnum(c); }
static inline int ascii_tolower(int c) { return ascii_isupper(c) ? c - 'A' + 'a' : c; }
static inline int ascii_toupper(int c) { return ascii_islower(c) ? c - 'a' + 'A' : c; }
static inline int ascii_isxdigit(int c) {
  return ascii_isdigit(c) || (ascii_isalpha(c) && ascii_tolower(c) <= 'f');
}

#undef isalnum
#undef isalpha
#undef iscntrl
#undef isdigit
#undef isgraph
#undef islower
#undef ispunct
#undef isspace
#undef isupper
#undef isxdigit
#undef tolower
#undef toupper
#define isalnum ascii_isalnum
#define isalpha ascii_isalpha
#define iscntrl ascii_iscntrl
#define isdigit ascii_isdigit
#define isgraph ascii_isgraph
#define islower ascii_islower
#define ispunct ascii_ispunct
#define isspace ascii_isspace
#define isupper ascii_isupper
#define isxdigit ascii_isxdigit
#define tolower ascii_tolower
#define toupper ascii_toupper

/* Numbers ------------------------------------------------------------------------------------- */

/* The C library's conversions follow the locale, and differ between systems. These are in raw.rs. */
int ochimono_format_float(char *buffer, size_t size, const char *format, double number);
double ochimono_parse_float(const char *text, char **end);

#undef lua_getlocaledecpoint
#undef lua_number2str
#undef lua_number2strx
#undef lua_str2number
#define lua_getlocaledecpoint() '.'
#define lua_number2str(s, size, n) ochimono_format_float(s, size, LUA_NUMBER_FMT, n)
#define lua_number2strx(L, s, size, format, n) ((void)L, ochimono_format_float(s, size, format, n))
#define lua_str2number ochimono_parse_float
/* Without this macro, Lua reads hexadecimal floats by its own code. */
#undef lua_strx2number

/* Processors differ in the sign of a NaN, so `string.pack` writes the same one for all. */
static inline double ochimono_usual_nan(double number) {
  const uint64_t bits = 0xFFF8000000000000u;
  if (number != number) memcpy(&number, &bits, sizeof number);
  return number;
}

/* C leaves open what exponent an infinity or a NaN has. */
static inline double ochimono_frexp(double number, int *exponent) {
  *exponent = 0;
  return isfinite(number) ? frexp(number, exponent) : number;
}
#define frexp ochimono_frexp

/* Systems differ in the last digit of these. raw.rs supplies them from the libm crate. */
double ochimono_ldexp(double, int);
double ochimono_acos(double), ochimono_asin(double), ochimono_atan2(double, double),
    ochimono_cos(double), ochimono_cosh(double), ochimono_exp(double), ochimono_fmod(double, double),
    ochimono_log(double), ochimono_log10(double), ochimono_log2(double), ochimono_pow(double, double),
    ochimono_sin(double), ochimono_sinh(double), ochimono_tan(double), ochimono_tanh(double);
#define acos ochimono_acos
#define asin ochimono_asin
#define atan2 ochimono_atan2
#define cos ochimono_cos
#define cosh ochimono_cosh
#define exp ochimono_exp
#define fmod ochimono_fmod
#define ldexp ochimono_ldexp
#define log ochimono_log
#define log10 ochimono_log10
#define log2 ochimono_log2
#define pow ochimono_pow
#define sin ochimono_sin
#define sinh ochimono_sinh
#define tan ochimono_tan
#define tanh ochimono_tanh
