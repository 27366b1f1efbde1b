// Loaded into the command with `--import`. It kills the process after its Nth write to SQLite. A
// signal from outside would come too late, since a run of writes takes less than a millisecond.
import { appendFileSync } from "node:fs";
import Database from "better-sqlite3";

const { FATAL_STEP, STEPS_FILE } = process.env;
const sample = new Database(":memory:");
let steps = 0;

for (const [prototype, method] of [
  [Database.prototype, "exec"],
  [Object.getPrototypeOf(sample.prepare("SELECT 1")), "run"],
]) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    const result = original.apply(this, args);
    appendFileSync(STEPS_FILE, ".");
    if (++steps === Number(FATAL_STEP)) process.kill(process.pid, "SIGKILL");
    return result;
  };
}
sample.close();
