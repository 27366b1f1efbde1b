// Loaded with `--import` into a process that is to be killed. Before each step that changes
// something, it names the step on descriptor 3, and it dies at the one that FATAL_STEP names.
// It is JavaScript because stripping types would slow the start of every process.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import Database from "better-sqlite3";

const { FATAL_STEP, FATAL_NTH } = process.env;
const { writeSync } = fs;
let seen = 0;

/** @param {string} name */
function step(name) {
  writeSync(3, `${name}\n`);
  if (name === FATAL_STEP && ++seen === Number(FATAL_NTH)) process.kill(process.pid, "SIGKILL");
}

/**
 * @param {object} owner
 * @param {string} method
 * @param {(self: { source?: string }, first: unknown) => string} nameOf
 */
function watch(owner, method, nameOf = () => method) {
  Reflect.set(
    owner,
    method,
    new Proxy(Reflect.get(owner, method), {
      apply(original, self, args) {
        step(nameOf(self, args[0]));
        return Reflect.apply(original, self, args);
      },
    }),
  );
}

/** @param {unknown} sql */
const firstWords = (sql) => String(sql).trim().split(/\s+/, 5).join(" ");

const sample = new Database(":memory:");
watch(Object.getPrototypeOf(sample.prepare("SELECT 1")), "run", ({ source }) => firstWords(source));
sample.close();
watch(Database.prototype, "exec", (_, sql) => firstWords(sql));
watch(Database.prototype, "pragma", (_, sql) => firstWords(`PRAGMA ${sql}`));

for (const method of ["writeFile", "rename", "chmod", "rm"]) {
  watch(fs, `${method}Sync`);
  watch(fs.promises, method);
}
syncBuiltinESMExports();
watch(globalThis, "fetch", (_, url) => `fetch ${URL.parse(String(url))?.pathname}`);
watch(process.stdout, "write", () => "print");
