// Runs the `larkspur` command on the learner's files, so that a check judges them as their CI would.
import { isDeepStrictEqual } from "node:util";
import type { Bench } from "../api.ts";
import type { Evidence } from "./evidence.ts";
import { serveModel } from "./model.ts";
import type { Start } from "./program.ts";
import type { Scratch } from "./scratch.ts";

/** This catches a hang. It is long, since the command starts servers that have limits of their own. */
const SECONDS = 50;

type Given = NonNullable<Parameters<Bench["larkspur"]>[1]>;

export function larkspurCommand(
  launcher: string,
  start: Start,
  scratch: Scratch,
  evidence: Evidence,
): Bench["larkspur"] {
  const runs: { asked: unknown; result: () => ReturnType<Bench["larkspur"]> }[] = [];

  async function run(args: string[], { files = {}, replies }: Given, own: Evidence) {
    const typed = args.map((arg) => (arg.includes(" ") ? `"${arg}"` : arg)).join(" ");
    const replaced = Object.keys(files).join(", ");
    own.send(`larkspur ${typed}${replaced && `, with the checker's ${replaced}`}`);

    const model = await serveModel(replies);
    try {
      // The command gets neither the user's data nor their model, whatever the folder's `.env` says.
      const env = {
        LARKSPUR_HOME: scratch.folder(),
        LARKSPUR_DOTENV: "off",
        LARKSPUR_MODEL: "openai:checker",
        OPENAI_BASE_URL: `${model.origin}/v1`,
      };
      const program = start({ args: [launcher, ...args], env, files });
      const status = await program.finish("command", SECONDS);
      const { stdout, stderr } = program;
      own.received = `${(stdout + stderr).trim()}\nIt exited with status ${status}.`;
      return { status, stdout, output: stdout + stderr };
    } finally {
      model.close();
    }
  }

  // The command takes a second or two, so checks that ask for the very same run share it.
  return (args, given = {}) => {
    const earlier = runs.find(({ asked }) => isDeepStrictEqual(asked, [args, given]));
    const result = earlier?.result ?? evidence.shared((own) => run(args, given, own));
    if (!earlier) runs.push({ asked: [args, given], result });
    return result();
  };
}
