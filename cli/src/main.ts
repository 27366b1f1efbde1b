// The `larkspur` command. `serve` goes straight to its server, since hosts wait for it to start.
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { printable } from "@larkspur/platform/printable";
import { serve } from "./commands/serve.ts";
import { failOnLostOutput } from "./stdout.ts";

failOnLostOutput();

// Larkspur sends no telemetry, even if the shell turns on LangChain's tracing for other programs.
for (const name of Object.keys(process.env)) {
  if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];
}

try {
  const [command, name, ...options] = process.argv.slice(2);
  if (command === "serve" && name && !name.startsWith("-")) await serve(name, options);
  else await (await import("./program.ts")).program.parseAsync();
} catch (error) {
  const { UnreachableError } = await import("@larkspur/host/errors");
  console.error(printable(`larkspur: ${messageOf(error)}`));
  process.exitCode = error instanceof UsageError ? 2 : error instanceof UnreachableError ? 3 : 1;
}
