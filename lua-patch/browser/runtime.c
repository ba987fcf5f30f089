/* What Lua needs in a browser, and its C library lacks. */

#include <setjmp.h>

/* LLVM's tag for the exception that stands for a longjmp. */
#define LONGJMP_TAG 1

void __wasm_setjmp(jmp_buf buffer, unsigned label, void *invocation) {
  buffer->invocation = invocation;
  buffer->label = label;
}

/* The label of the setjmp that filled `buffer`, if that was in this call of its function. */
unsigned __wasm_setjmp_test(jmp_buf buffer, void *invocation) {
  return buffer->invocation == invocation ? buffer->label : 0;
}

void __wasm_longjmp(jmp_buf buffer, int value) {
  buffer->thrown.buffer = buffer;
  buffer->thrown.value = value ? value : 1;
  __builtin_wasm_throw(LONGJMP_TAG, &buffer->thrown);
}

__asm__(".globl __c_longjmp\n.tagtype __c_longjmp i32\n__c_longjmp:\n");

/*
** The library's calls to the system. A mod can reach none of them, so they all fail. With these defined, the module
** asks the page for none.
*/
#define NOT_SUPPORTED 58
#define REFUSE(name, ...) int __imported_wasi_snapshot_preview1_##name(__VA_ARGS__) { return NOT_SUPPORTED; }

REFUSE(clock_time_get, int, long long, int)
REFUSE(environ_get, int, int)
REFUSE(environ_sizes_get, int, int)
REFUSE(fd_close, int)
REFUSE(fd_fdstat_get, int, int)
REFUSE(fd_fdstat_set_flags, int, int)
REFUSE(fd_prestat_dir_name, int, int, int)
REFUSE(fd_prestat_get, int, int)
REFUSE(fd_read, int, int, int, int)
REFUSE(fd_renumber, int, int)
REFUSE(fd_seek, int, long long, int, int)
REFUSE(fd_write, int, int, int, int)
REFUSE(path_open, int, int, int, int, int, long long, long long, int, int)
REFUSE(random_get, int, int)

_Noreturn void __imported_wasi_snapshot_preview1_proc_exit(int) { __builtin_trap(); }

/* mlua names these libraries, and the sandbox never opens them. */
struct lua_State;
int luaopen_io(struct lua_State *) { return 0; }
int luaopen_os(struct lua_State *) { return 0; }
