// biome-ignore-all lint/suspicious/noTemplateCurlyInString: configs have variables of that form
// Every parser that we wrote, with valid inputs to start from. To cover another, add an entry.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mentionsIn } from "../../client/src/terminal/mentions.ts";
import { downloadName } from "../../exercises/src/grading/download-names.ts";
import { readRequests } from "../../lab/compare/src/calls/file.ts";
import { resolved, UnresolvedError } from "../../lab/compare/src/calls/references.ts";
import { readSnapshot } from "../../lab/compare/src/snapshot/file.ts";
import { draftedIn } from "../../lab/evals/src/draft.ts";
import { readTasks } from "../../lab/evals/src/file.ts";
import { checkDomains } from "../../lab/web/src/apps/domains.ts";
import { readResults } from "../../lab/web/src/evals/results.ts";
import { readConfig } from "../../packages/host/src/config/config.ts";
import { messageReader } from "../../packages/host/src/connections/framing.ts";
import { readLock } from "../../packages/host/src/lock/file.ts";
import { promptArguments } from "../../packages/host/src/requests/prompt.ts";
import { toolArguments } from "../../packages/host/src/requests/tool.ts";
import { Targets } from "../../packages/host/src/targets.ts";
import { readVariant } from "../../packages/host/src/variant/file.ts";
import { splitLastWord, splitWords } from "../../packages/host/src/words.ts";
import { Prose } from "../../packages/local-model/src/prose.ts";
import { readEnvFile } from "../../packages/platform/src/env-file.ts";
import { readHtml } from "../../packages/retrieval/src/documents/html/read.ts";
import { splitFrontMatter } from "../../packages/retrieval/src/documents/markdown/front-matter.ts";
import { strikeBySentence } from "../../packages/retrieval/src/documents/markdown/struck.ts";
import { readCsv } from "../../packages/retrieval/src/documents/office/csv.ts";
import { idsIn, naming } from "../../servers/delivery-log/src/ids.ts";
import { linksIn } from "../../servers/notes/src/index/links.ts";
import { parseId } from "../../servers/research/src/ids.ts";
import { parseDate } from "../../servers/restaurant/src/dates.ts";
import { parseTime } from "../../servers/restaurant/src/times.ts";
import { PromptError } from "../../servers/team/src/prompt.ts";
import { parsePrompt } from "../../servers/team/src/prompt-file.ts";

export interface Parser {
  parse: (text: string) => unknown;
  samples: string[];
  /** The class of error that the parser throws for bad input, if that is not `UsageError`. */
  refusal?: new (
    ...args: never[]
  ) => Error;
  /** Functions that make an input of `count` distinct parts, which repeating one piece can't do. */
  lists?: ((count: number) => string)[];
}

/** Runs a reader on a file that holds the text. */
export async function inFile<T>(text: string, read: (file: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "larkspur-fuzz-"));
  writeFileSync(join(folder, "input"), text);
  return read(join(folder, "input")).finally(() => rmSync(folder, { recursive: true }));
}

/** What the stdio transport finds in some chunks of stdout, in order. */
export function messagesIn(chunks: Buffer[]): unknown[] {
  const found: unknown[] = [];
  const keep = (item?: unknown): void => void found.push(item);
  chunks.forEach(messageReader({ onMessage: keep, onNoise: keep, onOversize: keep }));
  return found;
}

/** What the user is shown of a local model's tokens. */
export function shownOf(tokens: string[]): { shown: string; text: string; opened: boolean } {
  const shown: string[] = [];
  const prose = new Prose((piece) => shown.push(piece), true);
  const opened = tokens.some(prose.add);
  return { text: prose.finish(), shown: shown.join(""), opened };
}

const json = (value: unknown): string => JSON.stringify(value, null, 1);
const readProjectFile = (path: string): string =>
  readFileSync(join(import.meta.dirname, "../..", path), "utf8");
const numbered = (count: number, part: (n: number) => string, between: string): string =>
  Array.from({ length: count }, (_, n) => part(n)).join(between);

const SCHEMA = {
  properties: {
    city: { type: "string" },
    days: { type: "integer" },
    tags: { type: "array", items: { type: "number" } },
    near: { anyOf: [{ type: "object" }, { type: "boolean" }] },
  },
};
const PROMPT = {
  name: "compare",
  arguments: [
    { name: "a", required: true },
    { name: "b", required: false },
  ],
};
const INSTALLATION = { launcher: "larkspur.js", servers: { notes: [] }, defaults: [] };
const REPLY = { content: [{ type: "text", text: '{"ids": [7]}' }], items: [{ id: "A-1" }] };

export const FRAMES = [
  'Starting…\n{"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text","text":"é😀"}]}}\r\n',
  'log {"jsonrpc":"2.0","method":"notifications/progress","params":{"progress":1,"total":null}}\n',
  '{"jsonrpc":"2.0","id":"a","result":{"structuredContent":{"id":12345678901234567890}}}\n',
  '{"jsonrpc":"2.0","id":2,"error":{"code":-32601,"message":"No","data":[1]}}\n',
];

export const MODEL_OUTPUT = [
  "<think>\nIs 1 < 2?\n</think>\n\nIt is. ",
  "\n</think>Let me see.\n<tool_call>",
  "<think>I could write <tool_call>.</think>Qwen writes <think> and </think>",
];

export const PARSERS: Record<string, Parser> = {
  "a tool's typed arguments": {
    parse: (text) => toolArguments(text, SCHEMA),
    samples: ['city="São Paulo" days=+3 tags=[1,"2"] near=True', json({ city: "Oslo", tags: [1] })],
    lists: [(count) => numbered(count, (n) => `k${n}="v"`, " ")],
  },
  "a prompt's typed arguments": {
    parse: (text) => promptArguments(PROMPT, splitWords(text), "/prompt"),
    samples: ["“New York” b='x = 1'", "O'Hare C:\\Users"],
  },
  "a line that is being completed": {
    parse: splitLastWord,
    samples: ['/prompt compare a="New York" "San Fr'],
  },
  "a file's name in a class's download": {
    parse: downloadName,
    samples: [
      "leeann_LATE_31_907_work-1.zip",
      "Ann Lee_31_assignsubmission_file_work.zip",
      "Week 1_alee_attempt_2026-03-17-09-30-00_work.zip",
    ],
  },
  "@ mentions": {
    parse: (text) => mentionsIn(text, () => false),
    samples: ['Compare @a.txt, (@"my file.md") and @my\\ notes.pdf’s end'],
  },
  targets: {
    parse: (text) => new Targets(INSTALLATION, {}).one(text),
    samples: [
      'notes:protocol-errors --dir "my notes"',
      "npx -y @scope/server-memory@1",
      "node tide/dist/index.js",
      "http://user@127.0.0.1:3000/mcp?a=b",
      "~/old.snapshot.json",
    ],
  },
  "--env and --header": {
    parse: (text) =>
      new Targets(INSTALLATION, {}, { additions: { env: [text], header: [text] } }).each([
        "notes",
        "http://127.0.0.1:3000/mcp",
      ]),
    samples: ["X-Team:level=debug"],
  },
  "an eval's saved results": {
    parse: readResults,
    samples: [readProjectFile("dev/test/released/0.2.0/task-results.json")],
  },
  configs: {
    parse: (text) => inFile(text, (file) => readConfig(file, { env: { KEY: "token=abcdefg" } })),
    samples: [
      json({
        mcpServers: {
          a: { command: "npx", args: ["-y", "${KEY}", "~/$KEY"], env: { A: "${B:-1}" }, cwd: "." },
          b: { command: 'node "my server.js"', timeout: 5, disabled: false, includeTools: ["t"] },
        },
      }),
      json({
        inputs: [{ id: "key", default: "abcdefg", password: true }],
        servers: {
          c: {
            type: "http",
            url: "http://127.0.0.1:3000/mcp",
            headers: { Authorization: "Bearer ${input:key}" },
            oauth: { clientId: "c", scopes: ["a"], callbackPort: 1, issuer: "i" },
          },
        },
      }),
      '// Mine\n{"projects": {"/": {"mcpServers": {"d": {"command": "d",}}}}} /* end */',
    ],
    lists: [
      (count) => `{"servers": {${numbered(count, (n) => `"s${n}": {"command": "c"}`, ",\n")}}}`,
      (count) => `{"servers": {${numbered(count, (n) => `"s${n}": 0`, ",\n")}}}`,
    ],
  },
  ".env files": {
    parse: (text) => inFile(text, readEnvFile),
    samples: [
      '# Keys\nexport A=b#c # note\nB="two\\n\nlines \\" x"\r\nC=\'d\'\n',
      'set "D=e f"\n$env:E = “g”\nF="C:\\new\\table"\nG: h\n',
    ],
    lists: [(count) => numbered(count, (n) => `K${n}="v"`, "\n")],
  },
  "a view's domains": {
    parse: (text) => checkDomains({ connectDomains: text.split("\n") }, ["http://127.0.0.1:4100"]),
    samples: ["https://*.example.com:8443/a/b\nexample.com\nhttp://localhost:4100"],
  },
  "lock files": {
    parse: (text) => inFile(text, readLock),
    samples: [json(JSON.parse(readProjectFile("dev/test/released/0.1.0/larkspur.lock.json")))],
  },
  "calls files": {
    parse: (text) => inFile(text, readRequests),
    samples: [
      json([
        { tool: "add", arguments: { n: 1 }, ignore: ["items[*].id"] },
        { resource: "todo://{{1.items[0].id}}", isError: true },
        { prompt: "plan", arguments: { day: 3 }, expect: { contains: "{{1.id}}" } },
        { tool: "list", expect: { matches: { $length: 2, $some: { n: { $any: [1] } } } } },
      ]),
    ],
  },
  "references to earlier results": {
    parse: (text) => resolved(text, [REPLY]),
    refusal: UnresolvedError,
    samples: ["{{1.text.ids[0]}}", "See {{ 1.items.~A-1.id }} and {{!1.text}}"],
  },
  "drafted tasks": {
    parse: draftedIn,
    samples: ['Sure:\n{"ask": "Is T-1 open?", "arguments": {"id": "T-1"}}\n{"ask": "Hi"}'],
  },
  "tasks files": {
    parse: (text) => inFile(text, readTasks),
    samples: [
      json([
        {
          ask: "Book {{weekday today+1}}",
          setup: [{ tool: "add", arguments: { on: "{{date Friday}}" } }],
          expect: { tool: ["book"], stored: { tool: "list", matches: { n: { $any: [1] } } } },
        },
        { ask: "Hi", expect: { tool: "a", arguments: { n: 1 }, forbid: ["b"] }, origin: "mine" },
        { name: "Sum", ask: "1 + 1?", expect: { answer_contains: 2 } },
      ]),
    ],
    lists: [(count) => `[${numbered(count / 8, () => json({ ask: "?", expect: {} }), ",")}]`],
  },
  "variant files": {
    parse: (text) => inFile(text, readVariant),
    samples: [
      json({
        version: 1,
        target: "node server.js",
        cwd: "..",
        tools: {
          a: {
            name: "b",
            description: "",
            arguments: { c: { arguments: { d: { description: "D" } } } },
          },
          e: false,
        },
      }),
    ],
    lists: [
      (count) =>
        `{"version":1,"target":"x","tools":{${numbered(count / 4, (n) => `"t${n}":{"arguments":{"a":{}}}`, ",")}}}`,
    ],
  },
  "snapshot files": {
    parse: (text) => inFile(text, readSnapshot),
    samples: [
      json({
        version: 1,
        tools: [{ name: "t", inputSchema: { type: "object" } }],
        resources: [{ name: "r", uri: "a://b" }],
        templates: [{ name: "p", uriTemplate: "a://{b}" }],
        prompts: [PROMPT],
        calls: [
          { request: { tool: "t" }, reply: { content: [{ type: "text", text: ["a", "b"] }] } },
          { request: { resource: "a://b" }, reply: { error: { code: 1, message: "No" } } },
        ],
      }),
    ],
  },
  "stdio framing": {
    parse: (text) => messagesIn(`${text}\n`.split(/(.{64})/s).map((chunk) => Buffer.from(chunk))),
    samples: FRAMES,
  },
  "a local model's output": {
    parse: (text) => shownOf(text.match(/.{1,3}/gs) ?? []),
    samples: MODEL_OUTPUT,
  },
  "team prompt files": {
    parse: (text) => parsePrompt("file", text).write(new Map([["topic", "tides"]])),
    refusal: PromptError,
    samples: [
      "---\nname: explain\narguments:\n  - name: topic\n    required: yes\n  - tone?: &a How\n" +
        "description: *a\n---\nExplain {{topic}} in {{ tone }}, not \\{{this}}.",
      "---\nargs: [topic]\n---\r\n${input:topic:hint}",
    ],
  },
  "delivery-log lines": {
    parse: (text) => [idsIn(text), naming("10583")(text), naming(text)("Order 10583")],
    samples: [
      "Order #10583: left at Apt 4, 12 High Street with 10584",
      "2027-03-14 09:30,A-105,orders 1058-B and 77_1",
    ],
  },
  "a booking's date": {
    parse: (text) => parseDate(text, "2027-03-14"),
    refusal: Error,
    samples: ["2027-04-01", "Friday, the 19th of March 2027", "this tue", "13/04"],
  },
  "a booking's time": { parse: parseTime, refusal: Error, samples: ["at 7:30 p.m.", "12 noon"] },
  "arXiv ids": {
    parse: parseId,
    samples: ["arXiv:1707.08567v2 [cs.IT]", "<https://arxiv.org/pdf/math.GT%2F0309136.pdf>"],
  },
  "a note's links": {
    parse: linksIn,
    samples: ["See [[Plan#Goals|it]], ![[a.png]], `[[code]]` and [b](My%20note.md#c)."],
  },
  "a CSV file": {
    parse: (text) => readCsv(Buffer.from(text), "csv"),
    refusal: Error,
    samples: ['Rates\nItem;Limit\n"Tea ""and""\ncake";1,50\n', "sep=,\na,b\n"],
  },
  "a web page's stylesheet": {
    parse: (css) => readHtml(Buffer.from(`<p>A<p class=a id=b>B</p><style>${css}</style>`)),
    refusal: Error,
    samples: ["@media screen { p.a:not(.c), #b[x='y'] { display: none !important } } a:hover {}"],
  },
  "long struck-out text": { parse: strikeBySentence, samples: ["~~One. Two!~~ Three.\n\n~~~"] },
  "a page's front matter": {
    parse: splitFrontMatter,
    samples: ["---\ntitle: Leave\ntags: [a, b]\nnote: {a: b}\n---\nText", '+++\nkey = "A"\n+++\n'],
  },
};
