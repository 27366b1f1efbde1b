// A server's command line: its own options, and those that every server has.
import { Command, Option } from "commander";

/** An option that takes a value: any text, or one of a few choices. */
type OptionSpec = { help: string; value: string } | { help: string; choices: readonly string[] };

export type OptionSpecs = Record<string, OptionSpec>;

export type OptionValues<Specs extends OptionSpecs> = {
  [Name in keyof Specs]?: Specs[Name] extends { choices: readonly (infer Choice)[] }
    ? Choice
    : string;
};

/** The options that every server has. */
export interface SharedOptions {
  variant?: string;
  readOnly?: boolean;
  http?: string;
  host?: string;
  allowedHost?: string[];
  tokens?: string;
  issuer?: string;
  resource?: string;
}

interface CommandSpec<Specs> {
  name: string;
  summary: string;
  options: Specs;
  variants?: object;
}

/** Parses the command line. Bad usage ends the process with status 2, and `--help` with 0. */
export function parseOptions<Specs extends OptionSpecs>(
  { name, summary, options, variants = {} }: CommandSpec<Specs>,
  args: string[],
): OptionValues<Specs> & SharedOptions {
  const command = new Command(`larkspur serve ${name}`)
    .description(summary)
    .showHelpAfterError()
    .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : 2));

  for (const [flag, spec] of Object.entries(options)) {
    command.addOption(
      "choices" in spec
        ? new Option(`--${flag} <NAME>`, spec.help).choices(spec.choices)
        : new Option(`--${flag} <${spec.value}>`, spec.help),
    );
  }
  const names = Object.keys(variants).join(", ") || "none";
  command.option(
    "--variant <NAME>",
    `the same as ${name}:NAME; its variants: ${names}`,
    (variant) => {
      if (Object.hasOwn(variants, variant)) return variant;
      return command
        .showHelpAfterError(false)
        .error(`${name} has no variant "${variant}". Its variants: ${names}.`);
    },
  );
  // Commander runs a hook only before an action.
  return addServingOptions(command)
    .action(() => {})
    .parse(args, { from: "user" })
    .opts();
}

/** Adds the options that say how a server is served, and refuses those that don't go together. */
export function addServingOptions(command: Command): Command {
  return command
    .option("--read-only", "offer only the tools that change nothing")
    .option("--http <PORT>", "serve Streamable HTTP at /mcp, not stdio; 0 picks a port")
    .option("--host <ADDRESS>", "where to listen (default: 127.0.0.1)")
    .option(
      "--allowed-host <NAME>",
      "a name by which clients may reach the server; repeat it for more",
      (host, earlier: string[] = []) => [...earlier, host],
    )
    .option("--tokens <FILE>", 'a JSON object from bearer token to "admin" or "read-only"')
    .option(
      "--issuer <URL>",
      "take the JWTs of this OAuth issuer; the scope mcp:write makes an admin",
    )
    .option("--resource <URL>", "this server's URL, for which those must have been issued")
    .hook("preAction", () => {
      const { http, host, allowedHost, tokens, issuer, resource } = command.opts();
      if (
        http === undefined &&
        (host ?? allowedHost ?? tokens ?? issuer ?? resource) !== undefined
      ) {
        command
          .showHelpAfterError(false)
          .error("--issuer, --resource, --host, --allowed-host and --tokens need --http PORT.");
      }
    });
}
