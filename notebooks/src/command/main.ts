// `npm run notebooks`
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { type Env, userPath } from "@larkspur/platform/folders";
import { printable } from "@larkspur/platform/printable";
import { Command, CommanderError } from "commander";
import { loadEnvFile } from "../../../cli/src/env-file/load.ts";
import { modelVariables, SETTABLE } from "../../../cli/src/env-file/variables.ts";
import { succeeds } from "./child.ts";
import { chooseNotebooks, FOLDER } from "./files.ts";
import { jupyterEnv, KERNEL, turnOffNews } from "./kernel.ts";
import { venvPython } from "./python.ts";
import { type RunOptions, runNotebooks } from "./run.ts";
import { setUp } from "./set-up.ts";

const { env } = process;
/** npm runs its scripts in the root, and says where the user was. */
const typedIn = env.INIT_CWD ?? process.cwd();

const program = new Command("npm run notebooks --")
  .description("Open or run the course's notebooks. Name one by its number, or by its path.")
  .option("--yes", "download Deno and JupyterLab without asking")
  .configureHelp({ showGlobalOptions: true })
  .hook("preAction", (_, command) =>
    loadEnvFile(variablesOf(command), { file: join(typedIn, ".env") }),
  )
  .exitOverride();

program
  .command("open", { isDefault: true })
  .description("open JupyterLab (the default)")
  .argument("[notebook]", "the one to show first", "1")
  .option("--no-browser", "only print the address")
  .option("--port <N>", "the port on loopback (default: 8888, or the next that is free)")
  .action(async (name: string, { browser, port }: { browser: boolean; port?: string }) => {
    const [file = ""] = chooseNotebooks([name], typedIn);
    if (join(dirname(file), "/") !== FOLDER)
      throw new UsageError(`Copy ${name} into ${FOLDER} first, where its imports are.`);
    if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65_535))
      throw new UsageError("--port takes a number from 0 to 65535.");

    const jupyter = await prepare();
    await turnOffNews(env);
    const args = [
      ...["-m", "jupyterlab", "--ip=127.0.0.1", ...(port ? [`--port=${port}`] : [])],
      // The whole clone, so that a notebook's links to source files open.
      `--ServerApp.root_dir=${join(FOLDER, "..")}`,
      `--LabApp.default_url=/lab/tree/notebooks/${encodeURIComponent(basename(file))}`,
      `--MappingKernelManager.default_kernel_name=${KERNEL}`,
      // The usual manager calls on PyPI.
      "--LabApp.extension_manager=readonly",
      // Containers often have no other user.
      "--allow-root",
      ...(browser ? [] : ["--no-browser"]),
    ];
    process.exitCode = (await succeeds(venvPython(env), args, jupyter)) ? 0 : 1;
  });

program
  .command("check")
  .description("run notebooks from top to bottom, and fail on an error")
  .argument("[notebooks...]", "default: all")
  .option("--model <SPEC>", "run on openai:NAME or ollama:NAME instead of the script")
  .option("--out <DIR>", "save the executed copies in this folder")
  .action((names: string[], { model, out }: RunOptions) =>
    run(names, { model, out: out && userPath(out, typedIn) }),
  );

program
  .command("update")
  .description("run notebooks on the script, and rewrite their saved outputs")
  .argument("[notebooks...]", "default: all")
  .action((names: string[]) => run(names, { model: "script", update: true }));

program
  .command("register")
  .description("add the kernel to your own Jupyter or VS Code")
  .action(async () => {
    const kernel = await setUp(env, program.opts().yes);
    const args = ["-m", "jupyter_client.kernelspecapp", "install", "--user", kernel];
    process.exitCode = (await succeeds(venvPython(env), args, env)) ? 0 : 1;
  });

/** The variables that a command reads. In JupyterLab, a cell may choose any model. */
function variablesOf(command: Command): string[] {
  if (command.name() === "open") return SETTABLE;
  const model = command.name() === "check" ? command.opts().model : "script";
  return ["LARKSPUR_HOME", ...modelVariables(model ?? "script")];
}

async function run(names: string[], options: RunOptions): Promise<void> {
  const files = chooseNotebooks(names, typedIn);
  if (options.out && files.some((file) => dirname(file) === options.out))
    throw new UsageError("--out would overwrite a notebook. Name another folder, or use update.");
  process.exitCode = await runNotebooks(files, options, await prepare());
}

/** Returns Jupyter's environment, with a folder for the notebooks' data that ends when we do. */
async function prepare(): Promise<Env> {
  await setUp(env, program.opts().yes);
  const scratch = mkdtempSync(join(tmpdir(), "larkspur-notebooks-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  return jupyterEnv(env, scratch);
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    console.error(`notebooks: ${printable(messageOf(error))}`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
