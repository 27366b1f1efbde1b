// Someone else's project, which has installed Larkspur's tarball.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchFolder } from "@larkspur/testing/scratch";

export interface Ending {
  /** It is `null` for a program that had to be killed because it did not exit. */
  status: number | string | null;
  stdout: string;
  stderr: string;
}

export class Project {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
    mkdirSync(folder);
    this.write("package.json", '{ "type": "module" }');
  }

  write(name: string, content: string): void {
    writeFileSync(join(this.folder, name), content);
  }

  async install(...packages: string[]): Promise<void> {
    await promisify(execFile)("npm", ["install", "--no-audit", ...packages], { cwd: this.folder });
  }

  /** Its stdin stays open, so a program that read it would never exit. */
  node(args: string[], env: NodeJS.ProcessEnv = {}, node = process.execPath): Promise<Ending> {
    const options = {
      cwd: this.folder,
      env: { PATH: process.env.PATH, LARKSPUR_HOME: scratchFolder(), NO_COLOR: "1", ...env },
      timeout: 150_000,
    };
    return new Promise((resolve) =>
      execFile(node, args, options, (error, stdout, stderr) =>
        resolve({ status: error ? (error.code ?? null) : 0, stdout, stderr }),
      ),
    );
  }

  /** Runs a module that prints one JSON value. It throws if the module fails or prints anything else. */
  async evaluate(source: string, env?: NodeJS.ProcessEnv, node?: string): Promise<unknown> {
    this.write("program.js", source);
    const { status, stdout, stderr } = await this.node(["program.js"], env, node);
    if (status !== 0 || stderr) throw new Error(`It ended with status ${status}.\n${stderr}`);
    return JSON.parse(stdout);
  }

  /** Runs the project's own `tsc --strict`. */
  typeCheck(...args: string[]): Promise<Ending> {
    const strict = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2024"];
    return this.node(["node_modules/typescript/bin/tsc", ...strict, ...args]);
  }
}
