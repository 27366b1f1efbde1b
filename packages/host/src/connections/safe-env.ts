// The environment variables that every server inherits. This is a copy of the SDK's list, and a
// test keeps the two equal. Importing the list would mean loading the SDK before a server can
// start.
const POSIX = "HOME LOGNAME PATH SHELL TERM USER";
const WINDOWS = `APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATH PATHEXT PROCESSOR_ARCHITECTURE
  PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432 SYSTEMDRIVE SYSTEMROOT TEMP USERNAME
  USERPROFILE WINDIR`;

export function safeEnv(): Record<string, string> {
  const names = (process.platform === "win32" ? WINDOWS : POSIX).split(/\s+/);
  return Object.fromEntries(
    names.flatMap((name) => {
      const value = process.env[name];
      // A value that begins with `()` is a shell function.
      return value === undefined || value.startsWith("()") ? [] : [[name, value]];
    }),
  );
}
