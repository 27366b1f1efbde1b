// The `larkspur` command. A bundled server skips the parser, since hosts wait for it to start.
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { printable } from "@larkspur/platform/printable";
import { serveBundled } from "./serve-bundled.ts";
import { failOnLostOutput } from "./stdout.ts";

failOnLostOutput();

// Larkspur sends no telemetry, even if the shell turns on LangChain's tracing for other programs.
for (const name of Object.keys(process.env)) {
  if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];
}

try {
  if (!(await serveBundled(process.argv.slice(2))))
    await (await import("./program.ts")).program.parseAsync();
} catch (error) {
  const { UnreachableError } = await import("@larkspur/host/errors");
  console.error(printable(`larkspur: ${messageOf(error)}`));
  process.exitCode = error instanceof UsageError ? 2 : error instanceof UnreachableError ? 3 : 1;
}
