// `larkspur threads`.
import { program, storeOption, usesHome } from "../command.ts";

export function addThreads(): void {
  const threads = program
    .command("threads")
    .description("list, show, fork, export or delete threads")
    .hook("preAction", usesHome);

  for (const [action, usage, description] of [
    ["list", "", "list the threads, the latest first"],
    ["show", "<NAME>", "print a thread's turns"],
    ["fork", "<NAME> <NEW>", "copy a thread"],
    ["export", "<NAME>", "print a thread as Markdown"],
    ["delete", "<NAME>", "delete a thread for good"],
  ] as const) {
    const command = threads
      .command(`${action} ${usage}`.trim())
      .description(description)
      .addOption(storeOption);
    if (action === "list" || action === "show") command.option("--json", "print JSON");
    if (action === "fork") command.option("--turn <N>", "keep only the turns up to this one");
    command.action(async () => {
      const { runThreads } = await import("@larkspur/client/terminal/threads");
      await runThreads({ ...command.opts(), action, names: command.args, env: process.env });
    });
  }
}
