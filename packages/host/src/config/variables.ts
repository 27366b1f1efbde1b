// The variables that hosts expand in a config: `${VAR}`, `${VAR:-default}`, `$VAR`, `${env:VAR}`,
// `${input:id}` and the editors' folders.

import { homedir } from "node:os";
import { basename, sep } from "node:path";
import type { Env } from "@larkspur/platform/folders";
import { secretsIn } from "../secrets.ts";
import type { Input } from "./dialects.ts";

// `$VAR` without braces counts only at the start of a word, so that a `$` inside a password is left
// alone.
const VARIABLE = /\$\{([^{}]*)\}|(?<![^\s=:/@,"'])\$([A-Za-z_]\w*)/g;

export interface Scope {
  env: Env;
  workspace: string;
  /** The folder of the plugin or extension that the file belongs to. */
  root: string;
  /** Gets the value of `${input:id}`. Throws if it has none. */
  input?: (id: string) => Promise<string>;
  /** Collects the values that must not be shown. */
  secrets: string[];
  /**
   * Set if the config is a student's. `env` then holds only the variables that an exercise's check
   * provides.
   */
  sealed?: boolean;
  /**
   * Set if the entry is from a program. Its values may come from that program's users, who must not
   * be able to name a variable, so nothing in them is expanded.
   */
  literal?: boolean;
}

/** The names of the variables that an entry refers to, in any of its values. */
export function variablesIn(written: unknown): string[] {
  if (typeof written !== "string")
    return written && typeof written === "object"
      ? Object.values(written).flatMap(variablesIn)
      : [];
  return [...written.matchAll(VARIABLE)].map(([, braced, bare = ""]) =>
    (braced ?? bare).replace(/^env:|:-.*/gs, ""),
  );
}

/** Expands once: a value that itself looks like a variable stays as it is. */
export async function expand(text: string, scope: Scope): Promise<string> {
  if (scope.literal) return text;
  const values: string[] = [];
  for (const [whole, braced, bare = ""] of text.matchAll(VARIABLE)) {
    // `$word` that is not set is more likely a shell's own variable, or just text.
    const isText =
      braced === undefined &&
      variable(bare, scope) === undefined &&
      !/^[A-Z_][A-Z\d_]+$/.test(bare);
    values.push(isText ? whole : await lookUp(braced ?? bare, scope));
  }
  const inOrder = values.values();
  return text.replace(VARIABLE, () => inOrder.next().value ?? "");
}

/**
 * Reads only `env`'s own keys, so that `$constructor` or `$toString` does not find an inherited
 * method.
 */
function variable(name: string, { env }: Scope): string | undefined {
  return Object.hasOwn(env, name) ? env[name] : undefined;
}

async function lookUp(reference: string, scope: Scope): Promise<string> {
  const [, input] = /^(?:input:|user_config\.)(.*)/s.exec(reference) ?? [];
  if (input !== undefined && scope.input) return scope.input(input);

  const builtIn = new Map([
    ["workspaceFolder", scope.workspace],
    ["workspaceRoot", scope.workspace],
    ["workspacePath", scope.workspace],
    ["extensionPath", scope.root],
    ["__dirname", scope.root],
    ["workspaceFolderBasename", basename(scope.workspace)],
    ["userHome", homedir()],
    ["pathSeparator", sep],
    ["/", sep],
  ]).get(reference);
  if (builtIn !== undefined) return builtIn;

  const [, name, fallback] = /^(?:env:)?(\w+)(?::-(.*))?$/s.exec(reference) ?? [];
  if (!name)
    throw new Error(
      `\${${reference}} is not a kind of variable that Larkspur knows. Write its value instead`,
    );
  // A plugin's host sets these variables. If such a host started Larkspur, the inherited value
  // names another plugin's folder.
  if (/^((CLAUDE|CURSOR|CODEX|COPILOT|DROID)_)?PLUGIN_ROOT$/.test(name)) return scope.root;
  const given =
    variable(name, scope) ?? (name === "CLAUDE_PROJECT_DIR" ? scope.workspace : undefined);
  const value = fallback === undefined ? given : given || fallback;
  if (value === undefined) {
    const fix = scope.sealed ? "A check passes on none of your variables, so" : "Set it, or";
    throw new Error(
      `the variable ${name} is not set. ${fix} give it a default: \${${name}:-default}`,
    );
  }
  scope.secrets.push(...secretsIn(name, value));
  return value;
}

export type AskInput = (input: Input) => Promise<string | undefined>;

/**
 * VS Code's `${input:id}` is a value, usually a key, that is kept out of the file. The returned
 * function takes each from the environment, or else from the user, or else from its default. It
 * asks once for each id.
 */
export function inputReader(
  declared: Input[],
  env: Env,
): (id: string, secrets: string[], ask?: AskInput) => Promise<string> {
  const known = new Map<string, string>();

  return async (id, secrets, ask) => {
    const input = declared.find((each) => each.id === id) ?? { id };
    const variable = `LARKSPUR_INPUT_${id.toUpperCase().replace(/\W/g, "_")}`;
    const value = known.get(id) ?? env[variable] ?? ((await ask?.(input)) || input.default);
    if (value === undefined)
      throw new Error(`the input ${id} has no value. Set ${variable}, or type it in a terminal`);

    known.set(id, value);
    secrets.push(...secretsIn(input.password ? "password" : id, value));
    return value;
  };
}
