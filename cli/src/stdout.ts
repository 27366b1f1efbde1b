import { fstatSync } from "node:fs";
import { appendWhole } from "@larkspur/platform/append";
import { codeOf, fileProblem } from "@larkspur/platform/errors";

/** Makes output that was lost, as on a full disk, an error. */
export function failOnLostOutput(): void {
  const { stdout } = process;
  const fail = (error: unknown): never => {
    // A reader that has seen enough, such as `head`, closes the pipe.
    if (codeOf(error) === "EPIPE" || codeOf(error) === "ECONNRESET") process.exit();
    console.error(`larkspur: Can't write the output: ${fileProblem(error)}.`);
    process.exit(1);
  };
  stdout.on("error", fail);

  // When stdout is a file, Node treats a partial write as complete.
  const target = fstatSync(1);
  if (stdout.isTTY || !(target.isFile() || target.isCharacterDevice())) return;
  stdout._write = (chunk, _encoding, done) => {
    try {
      appendWhole(1, chunk);
    } catch (error) {
      fail(error);
    }
    done();
  };
}
