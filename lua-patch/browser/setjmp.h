/* The browser's C library has no setjmp. LLVM turns these calls into those of runtime.c. */
#pragma once

typedef struct {
  void *invocation;
  unsigned label;
  struct { void *buffer; int value; } thrown;
} jmp_buf[1];

int setjmp(jmp_buf) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf, int);
