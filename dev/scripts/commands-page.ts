// `npm run docs:commands` writes docs/commands.md from the help of every command and bundled server.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { BUNDLED, INSTALLATION } from "../../cli/src/bundled.ts";
import { program } from "../../cli/src/program.ts";

export const PAGE = fileURLToPath(new URL("../../docs/commands.md", import.meta.url));

interface Help {
  name: string;
  usage: string;
  description: string;
  /** Each option as a row of a table. */
  options: string[];
}

/** Options that many commands have, which the page lists once. */
interface SharedOptions {
  title: string;
  options: string[];
}

const INTRODUCTION = `# Commands

To see what a command takes, add \`--help\` to it, as in \`larkspur threads fork --help\`. This page holds the same text
for every command. \`npm run docs:commands\` writes it, so change the program's help and not this file.

In a clone, type \`npm start "--" ARGS\` for \`larkspur ARGS\`. An argument in \`<angle brackets>\` is required, and one in
\`[square brackets]\` is optional. A [target](configuration.md#targets) names a server, and a
[variant](servers.md#variants) is another design of a bundled one. [Errors](errors.md) explains the exit statuses.`;

export async function commandsPage(): Promise<string> {
  const commands = leavesOf(program).map((command) => parseHelp(command.helpInformation()));
  const servers = await Promise.all(Object.keys(BUNDLED).map(serverHelp));
  const connecting = commands.filter(({ options }) => options.join().includes("--protocol"));
  const shared = [sharedBy(connecting, "Connection options"), sharedBy(servers, "Serving options")];
  const all = [...commands, ...servers];

  const contents = all.map(({ name, description }) => `| ${linkTo(name)} | ${description} |`);
  const sections = [
    INTRODUCTION,
    table("Command", contents),
    ...all.map((help) => sectionOf(help, shared)),
    ...shared.map(({ title, options }) => `## ${title}\n\n${table("Option", options)}`),
  ];
  return `${sections.join("\n\n")}\n`;
}

function leavesOf(command: typeof program): (typeof program)[] {
  return command.commands.length > 0 ? command.commands.flatMap(leavesOf) : [command];
}

/** A server parses its own options, in its own program. */
async function serverHelp(name: string): Promise<Help> {
  const args = [INSTALLATION.launcher, "serve", name, "--help"];
  return parseHelp((await promisify(execFile)(process.execPath, args)).stdout);
}

function parseHelp(text: string): Help {
  const [first = "", description = "", ...rest] = text.replace(/\n {3,}/g, " ").split("\n\n");
  const usage = first.replace("Usage: ", "");
  const options = [...rest.join("\n").matchAll(/^ {2}(-.*?) {2,}(.*)/gm)]
    .filter(([, flags]) => flags !== "-h, --help")
    .map(
      ([, flags = "", meaning = ""]) =>
        `| \`${flags.replaceAll("|", "\\|")}\` | ${asCell(meaning)} |`,
    );
  return {
    name: usage.replace(/^larkspur | [[<].*/g, ""),
    usage,
    description: asCell(description.replaceAll("\n", " ")),
    options,
  };
}

function sharedBy(group: Help[], title: string): SharedOptions {
  const isShared = (row: string): boolean => group.every(({ options }) => options.includes(row));
  return { title, options: group[0]?.options.filter(isShared) ?? [] };
}

function sectionOf({ name, usage, options }: Help, shared: SharedOptions[]): string {
  const group = shared.find((group) => group.options.every((row) => options.includes(row)));
  const own = options.filter((row) => !group?.options.includes(row));
  const parts = [`## ${name}`, `\`${usage}\``];
  if (own.length > 0) parts.push(table("Option", own));
  if (group) parts.push(`It takes the ${linkTo(group.title.toLowerCase())}.`);
  return parts.join("\n\n");
}

function table(heading: string, rows: string[]): string {
  return [`| ${heading} | What it does |`, "|---|---|", ...rows].join("\n");
}

function linkTo(heading: string): string {
  return `[${heading}](#${heading.replaceAll(" ", "-")})`;
}

function asCell(text: string): string {
  return text.replace(/[|<*]/g, "\\$&");
}

if (import.meta.main) writeFileSync(PAGE, await commandsPage());
