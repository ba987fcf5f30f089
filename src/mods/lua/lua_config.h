/*
** Makes Lua give the same results on every run and every machine, where that cannot be done from
** inside Lua. build.rs has every file of Lua include this, through LUA_USER_H.
*/

#include <math.h>
#include <string.h>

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
** Instructions are counted in batches. A coroutine goes on with its maker's batch, or else short
** ones would never be counted.
*/
#define luai_userstatethread(L, L1) ((L1)->hookcount = (L)->hookcount)

/* The sign of a NaN differs between processors, and its spelling between systems. */
#undef lua_number2str
#define lua_number2str(s, size, n) \
  ((n) != (n) ? l_sprintf((s), size, "%s", "nan") \
              : l_sprintf((s), size, LUA_NUMBER_FMT, (LUAI_UACNUMBER)(n)))

/* Strings compare by their bytes, whatever locale another library has set. */
#define strcoll strcmp

/* Systems differ in the last digit of these. raw.rs supplies them from the libm crate. */
double ochimono_acos(double), ochimono_asin(double), ochimono_atan2(double, double),
    ochimono_cos(double), ochimono_cosh(double), ochimono_exp(double), ochimono_log(double),
    ochimono_log10(double), ochimono_log2(double), ochimono_pow(double, double),
    ochimono_sin(double), ochimono_sinh(double), ochimono_tan(double), ochimono_tanh(double);
#define acos ochimono_acos
#define asin ochimono_asin
#define atan2 ochimono_atan2
#define cos ochimono_cos
#define cosh ochimono_cosh
#define exp ochimono_exp
#define log ochimono_log
#define log10 ochimono_log10
#define log2 ochimono_log2
#define pow ochimono_pow
#define sin ochimono_sin
#define sinh ochimono_sinh
#define tan ochimono_tan
#define tanh ochimono_tanh
