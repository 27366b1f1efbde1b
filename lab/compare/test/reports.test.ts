import { sharedBrowser } from "@larkspur/testing/browser";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { authorsFolder } from "@larkspur/testing/todo";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";

const openPage = sharedBrowser();

const HOSTILE =
  '<img src=x onerror="document.title=1">]]>\n````\n# @someone [link](x) \u001b[2J\u0000\uffff';
const REPORTS = ["r.html", "r.md", "out/r.xml"].flatMap((file) => ["--report", file]);

function casesIn(xml) {
  expect(XMLValidator.validate(xml)).toBe(true);
  expect(xml).not.toMatch(/(?![\t\n])\p{Cc}|\uffff/u);
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    isArray: (name) => /^test(suite|case)$/.test(name),
  });
  return parser.parse(xml).testsuites.testsuite.flatMap(({ testcase }) => testcase);
}

async function hostileReports() {
  const folder = authorsFolder({}, [{ tool: "echo", arguments: { text: HOSTILE } }]);
  const config = configFile({
    a: oddServer({ name: HOSTILE, tools: [HOSTILE, "echo"] }),
    b: oddServer({ tools: [{ name: "echo", description: HOSTILE }] }),
  });
  const args = ["a", "b", "--config", config, "--calls", "calls.json", "--fail-on", "breaking"];
  expect((await folder.compare(...args, ...REPORTS)).status).toBe(1);
  return folder;
}

test("a server's text stays text in Markdown and JUnit, and only what fails the check is a failure", async () => {
  const { read } = await hostileReports();
  const nodes = fromMarkdown(read("r.md")).children;
  expect(JSON.stringify(nodes.filter(({ type }) => type !== "code"))).not.toMatch(
    /someone|img|"link"|"html"/,
  );
  expect(nodes.filter(({ value }) => value?.includes("@someone")).length).toBeGreaterThan(1);

  const cases = casesIn(read("out/r.xml"));
  expect(cases.map(({ failure }) => failure?.type)).toEqual(["breaking", undefined, undefined]);
  expect(cases[0].name).toContain('<img src=x onerror="document.title=1">]]>');
});

test("the page shows it as text, and asks for nothing else", { tags: "slow" }, async (context) => {
  const { page } = await openPage(context);
  const { read } = await hostileReports();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.setContent(read("r.html"));
  expect([
    await page.title(),
    await page.locator("img, script, a").count(),
    requests.length,
  ]).toEqual(["Larkspur compare: failed", 0, 0]);
  expect(await page.locator("body").innerText()).toContain(
    '<img src=x onerror="document.title=1">',
  );
});

test("a server that does not start replaces a report that passed", async () => {
  const { compare, read } = authorsFolder({ a: {} });
  await compare("a", "a", ...REPORTS);
  expect(read("r.md")).toContain("passed");
  expect((await compare("a", "no-such-program x", ...REPORTS)).status).toBe(3);
  expect(read("r.md")).toMatch(/failed.*no-such-program/s);
  expect(casesIn(read("out/r.xml"))).toMatchObject([
    { failure: { message: expect.stringContaining("was not found") } },
  ]);
  expect(await compare("a", "a", "--report", "r.pdf")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(".html, .md or .xml"),
  });
});

test("each covers the tasks, with their intervals drawn", { tags: "slow" }, async () => {
  const { compare, write, read } = authorsFolder();
  write("tasks.json", [{ ask: "Say hello", expect: { answer_contains: "hello" } }]);
  write("script.json", [{ text: "hello" }, { text: "goodbye" }]);
  const args = [
    "notes",
    "notes",
    "--tasks",
    "tasks.json",
    "--model",
    "script:script.json",
    "--fail-on",
    "breaking",
  ];
  expect(await compare(...args, ...REPORTS)).toMatchObject({ status: 1, breaking: true });

  expect(read("r.md")).toMatch(
    /0% ·{8}━{32}● 100% {2}A: notes, 1 of 1 passed, 95% interval 21%–100%/,
  );
  expect(
    [...read("r.html").matchAll(/<line x1="([\d.]+)" x2="([\d.]+)"/g)].map(([, ...ends]) =>
      ends.map(Math.round),
    ),
  ).toEqual([
    [72, 310],
    [10, 248],
  ]);
  expect(casesIn(read("out/r.xml")).at(-1)).toMatchObject({
    name: "1. Say hello",
    failure: { type: "breaking" },
  });
});
