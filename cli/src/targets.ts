// Turns the command line's targets into servers. In a terminal, it asks for a config's inputs.
import type { Additions } from "@larkspur/host/additions";
import type { AskInput } from "@larkspur/host/config/variables";
import { Targets } from "@larkspur/host/targets";
import type { Env } from "@larkspur/platform/folders";
import { INSTALLATION } from "./bundled.ts";
import { loadEnvFile } from "./env-file/load.ts";

/** The user's answers by input id, so that a watched config does not ask again at each save. */
const answers = new Map<string, string | undefined>();

const ask: AskInput = async (input) => {
  if (process.stdin.isTTY && !answers.has(input.id))
    answers.set(
      input.id,
      await (await import("@larkspur/client/terminal/ask-input")).askInput(input),
    );
  return answers.get(input.id);
};

/** `additions` are the command's options, of which `--env` and `--header` are read. */
export function targetsIn(env: Env, additions?: Additions): Targets {
  const beforeReading = (names: string[]): Promise<void> => loadEnvFile(names, { env });
  return new Targets(INSTALLATION, env, { ask, additions, beforeReading });
}

/** Targets that a student wrote. They get none of the user's variables, and a config sees only `variables`. */
export function studentTargets(home: string, variables: Env, additions?: Additions): Targets {
  return new Targets(INSTALLATION, { LARKSPUR_HOME: home }, { additions, sealedWith: variables });
}
