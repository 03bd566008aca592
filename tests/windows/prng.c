/* Wine 8 has no bcryptprimitives.dll, from which libraries written in Rust take random bytes. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T size) {
  return RtlGenRandom(buffer, (ULONG)size);
}
