// The pages that a learner pastes from must work in PowerShell as well as in a POSIX shell.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../../..");
const PAGES = globSync(["README.md", "docs/course*.md", "projects/{.,*}/README.md"], { cwd: ROOT });

/** Each rule sees a command in which any quoted text is `Q`. */
const OUTSIDE_QUOTES = {
  'a bare -- before an option: write "--"': /\bnpm start --(\s|$)|\bnpm .* -- (.* )?-/,
  "a program that Windows lacks": /(^|[|;] *)(export|printf|source|touch|grep|head|tail|curl|env) /,
  "a variable set before the command": /^\w+=\S* \S/,
  "&& or ||, which PowerShell 5 lacks": /&&|\|\|/,
  "a continued line": /\\$/,
  "input from a file": /(^| )</,
  "a variable, ~, @ or substitution": /[$`]|(^|[ =])[~@](?![\w-]+\/)/,
  "a comma or bracket": /[,(){}]/,
};

/** The commands in a page's blocks and sentences, but for a block that has a PowerShell form after it. */
function commandsIn(page) {
  const blocks = page.matchAll(/^```(\w*)\n(.*?)^```$/gms);
  const inBlocks = [...blocks].flatMap(({ 0: block, 1: kind, 2: code, index }) => {
    const next = /^```(\w*)/m.exec(page.slice(index + block.length))?.[1];
    if (kind === "sh") return next === "powershell" ? [] : code.trim().split("\n");
    return kind === "powershell" ? [] : (code.match(/(?<=^\$ ).*/gm) ?? []);
  });
  const prose = page.replace(/^```.*?^```/gms, "");
  return [...inBlocks, ...(prose.match(/(?<=`)(npm|npx|larkspur|export) [^`]*(?=`)/g) ?? [])];
}

function problemsOf(command) {
  const quoted = /'[^']*'|"(?:\\.|[^"])*"/g;
  const bare = command.replace(quoted, "Q").replace(/ +#.*/, "");
  const problems = Object.keys(OUTSIDE_QUOTES).filter((rule) => OUTSIDE_QUOTES[rule].test(bare));
  // PowerShell 5 drops a double quote inside an argument. Text that `echo` pipes is not an argument.
  const args = command.replace(/^echo '[^']*'/, "").match(quoted) ?? [];
  if (args.some((arg) => arg.slice(1, -1).includes('"'))) problems.push("a quote inside quotes");
  return problems.map((problem) => `${command}: ${problem}`);
}

test.for(PAGES)("the commands of %s work in PowerShell", (page) => {
  const commands = commandsIn(readFileSync(join(ROOT, page), "utf8"));
  expect(commands).not.toEqual([]);
  expect(commands.flatMap(problemsOf)).toEqual([]);
});

test.for([
  "npm start -- lab",
  "npm run notebooks -- 1 --yes",
  "export A=b",
  "A=b npm start",
  "cd ../mine && npm test",
  "larkspur call \\",
  "larkspur < lines.txt",
  "larkspur --config ~/mine.json",
  "larkspur call notes search query=a,b",
  `larkspur call notes search '{"query":"van"}'`,
])("%s is caught", (command) => {
  expect(commandsIn(`\`\`\`sh\n${command}\n\`\`\`\n`).flatMap(problemsOf)).toHaveLength(1);
});
