// `larkspur exercise`.
import { fileURLToPath } from "node:url";
import { UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { type Command, Option } from "commander";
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
    // Every command but an instructor's reads or writes the user's progress.
    .hook("preAction", (_, command) =>
      ["grade", "handout"].includes(command.name()) ? undefined : usesHome(),
    );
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
    .description("list the exercises in the course's order, with your passes, tries and hints")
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
    .command("handout [ID...]")
    .description("write exercises for students, with no answers and no hidden checks")
    .requiredOption("--out <DIR>", "the new folder")
    .addOption(from)
    .action(async (ids: string[], options) => {
      await (await import("@larkspur/exercises/handout")).runHandout(ids, {
        ...options,
        ...context(),
      });
    });

  exercise
    .command("grade [ID] [SUBMISSION...]")
    .description("check students' folders or zips, all with the same inputs")
    .option("--all", "grade every exercise, and give no ID")
    .addOption(from)
    .option("--seed <TEXT>", "use the inputs of an earlier run")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .option("--json", "print JSON")
    .option("--feedback <DIR>", "write a file for each student in this folder")
    .action(async (_id, _paths, options, { args }: Command) => {
      const [id, paths] = options.all ? [undefined, args] : [args[0], args.slice(1)];
      if (paths.length === 0)
        throw new UsageError("grade needs an ID or --all, and then each student's folder or zip.");
      const { runGrade } = await import("@larkspur/exercises/grade");
      process.exitCode = await runGrade(id, paths, { ...options, ...context() });
    });
}
