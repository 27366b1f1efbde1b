// `larkspur exercise`.
import { fileURLToPath } from "node:url";
import { UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { Option } from "commander";
import { ROOT } from "../bundled.ts";
import { connecting, program, usesHome } from "../command.ts";
import { invocation, LAUNCHER } from "../invocation.ts";
import { studentTargets } from "../targets.ts";

const root = fileURLToPath(new URL("exercises", ROOT));

export function addExercise(): void {
  const { env } = process;
  const exercise = program
    .command("exercise")
    .description("do the course's exercises")
    // Every command but `grade` reads or writes the user's progress.
    .hook("preAction", (_, command) => (command.name() === "grade" ? undefined : usesHome()));
  const from = new Option("--from <DIR>", "an instructor's exercise, or a folder of them");
  const context = () => ({
    root,
    env,
    launcher: LAUNCHER,
    command: invocation(env),
    readConfig: (file: string, variables: Env, home: string) =>
      studentTargets(home, variables).config(file),
  });

  exercise
    .command("next")
    .description("name the first exercise that you have not passed, and what to do")
    .option("--dir <DIR>", "start it in this new folder")
    .addOption(from)
    .action(async (options) => {
      await (await import("@larkspur/exercises/next")).runNext({
        ...options,
        ...context(),
      });
    });

  exercise
    .command("list")
    .description("list the exercises in the course's order, and which you have passed")
    .addOption(from)
    .option("--json", "print JSON")
    .action(async (options) => {
      await (await import("@larkspur/exercises/list")).runList({
        ...options,
        ...context(),
      });
    });

  exercise
    .command("start <ID>")
    .description("write an exercise's task and starter into a new folder")
    .requiredOption("--dir <DIR>", "the new folder")
    .option("--solution", "write the reference answer in place of the starter")
    .addOption(from)
    .action(async (id: string, options) => {
      await (await import("@larkspur/exercises/start")).runStart(id, {
        ...options,
        ...context(),
      });
    });

  connecting("check <ID>", "check an answer, with fresh inputs each time", false, exercise)
    .addOption(new Option("--dir <DIR>", "the folder that start wrote").conflicts("config"))
    .addOption(new Option("--server <TARGET>", "or a server, in any language").conflicts("dir"))
    .addOption(from)
    .option("--seed <TEXT>", "use the inputs of an earlier run")
    .option("--watch", "check again on each save")
    .option("--json", "print JSON")
    .action(async (id: string, { server: target, config, ...options }) => {
      if (target === undefined && (options.env || options.header))
        throw new UsageError("--env and --header need --server TARGET.");
      const targets = studentTargets(larkspurHome(env), {}, options);
      const server = target === undefined ? undefined : await targets.one(target, config);
      const { runCheck } = await import("@larkspur/exercises/check");
      process.exitCode = await runCheck(id, { ...options, server, ...context() });
    });

  exercise
    .command("hint <ID>")
    .description("show one more step towards an answer")
    .addOption(from)
    .action(async (id: string, options) => {
      await (await import("@larkspur/exercises/hint")).runHint(id, {
        ...options,
        ...context(),
      });
    });

  exercise
    .command("reset <ID>")
    .description("put the starter back, and keep a copy of your work")
    .requiredOption("--dir <DIR>", "the folder that start wrote")
    .addOption(from)
    .action(async (id: string, options) => {
      await (await import("@larkspur/exercises/reset")).runReset(id, {
        ...options,
        ...context(),
      });
    });

  exercise
    .command("grade <ID> <DIR...>")
    .description("check many submissions, all with the same inputs")
    .addOption(from)
    .option("--seed <TEXT>", "use the inputs of an earlier run")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .option("--json", "print JSON")
    .action(async (id: string, folders: string[], options) => {
      const { runGrade } = await import("@larkspur/exercises/grade");
      process.exitCode = await runGrade(id, folders, { ...options, ...context() });
    });
}
