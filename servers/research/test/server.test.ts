import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serveArxiv } from "@larkspur/testing/arxiv";
import { requestByHand } from "@larkspur/testing/by-hand";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { builtServer, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { openResearch, searchPapers } from "../src/tools.ts";

const MAIN = builtServer("research");
const QUICK = new URL("quick-main.ts", import.meta.url);

type Client = Awaited<ReturnType<typeof connectTo>>["client"];

const search = (client: Client, topic: string) =>
  client.callTool({ name: "search_papers", arguments: { topic } });

async function read(client: Client, uri: string): Promise<string> {
  const [block] = (await client.readResource({ uri })).contents;
  return block && "text" in block ? block.text : "";
}

test.for(["legacy", "modern"] as const)(
  "the whole surface, over the %s handshake",
  async (protocol) => {
    const { env, requests } = await serveArxiv();
    const home = scratchFolder();
    const { client } = await connectTo(MAIN, { protocol, env: { ...env, LARKSPUR_HOME: home } });
    const { tools } = await client.listTools();
    expect(tools.map(({ name, annotations }) => [name, annotations?.readOnlyHint])).toEqual([
      ["search_papers", false],
      ["extract_info", true],
    ]);
    expect(readdirSync(home)).toEqual([]);

    const found = await search(client, "Quantum computing");
    expect(textOf(found)).toMatch(
      /2401.00001v2: Quantum Computing with Noisy Gates.*Thank you to arXiv/s,
    );
    expect(found.structuredContent.papers[1]).toEqual({
      id: "quant-ph/0201001v1",
      title: "Computing on a Quantum Lattice",
      authors: ["C. Author"],
      published: "2024-01-02",
    });
    const info = await client.callTool({
      name: "extract_info",
      arguments: { paper_id: "https://arxiv.org/pdf/quant-ph/0201001" },
    });
    expect(info.structuredContent).toMatchObject({ summary: "An early scheme." });
    expect(requests).toHaveLength(1);
    expect(readdirSync(join(home, "research"))).toContain("papers.db");

    expect(await read(client, "papers://folders")).toContain(
      "Quantum computing (2 papers): papers://topics/Quantum%20computing",
    );
    expect(await read(client, "papers://topics/quantum computing")).toContain("An early scheme.");
    await expect(read(client, "papers://topics/other")).rejects.toThrow("Read papers://folders");
    const { completion } = await client.complete({
      ref: { type: "ref/resource", uri: "papers://topics/{+topic}" },
      argument: { name: "topic", value: "COMP" },
    });
    expect(completion.values).toEqual(["Quantum computing"]);

    for (const topic of [" ", "x".repeat(1001)])
      expect((await search(client, topic)).isError).toBe(true);

    const prompt = async (more: object) =>
      JSON.stringify(
        await client.getPrompt({
          name: "generate_search_prompt",
          arguments: { topic: "ice", ...more },
        }),
      );
    expect(await prompt({})).toContain("max_results 5,");
    expect(await prompt({ num_papers: "" })).toContain("max_results 5,");
    expect(await prompt({ num_papers: "12" })).toContain("max_results 12,");
    await expect(prompt({ num_papers: "0" })).rejects.toThrow("from 1 to 100");
  },
);

test("a read-only user can look a paper up, but not search", async () => {
  const { env } = await serveArxiv();
  const { client } = await connectTo(MAIN, { env, args: ["--read-only"] });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["extract_info"]);
  await expect(search(client, "quantum")).rejects.toThrow("not found");
  const info = await client.callTool({
    name: "extract_info",
    arguments: { paper_id: "2404.00004" },
  });
  expect(info.structuredContent).toMatchObject({ title: "0" });
  expect(await read(client, "papers://folders")).toContain("No topics");
});

test("any text is a topic, and reads back", async () => {
  const { env } = await serveArxiv();
  const home = scratchFolder();
  const { client } = await connectTo(QUICK, { env: { ...env, LARKSPUR_HOME: home } });
  const awkward = [
    "a/b",
    "../../up",
    "/root/",
    "C:\\x",
    "50% off",
    "x%20y",
    "why?",
    "C# #1",
    "🙂 ice",
    "🙂",
    "__proto__",
    "'; DROP TABLE topics;--",
    "量".repeat(1000),
  ];

  for (const topic of [...awkward, ".", "..", "%2e%2e"]) {
    const { uri } = (await search(client, topic)).structuredContent;
    expect((await read(client, uri)).split("\n")[0]).toBe(`# ${topic}`);
  }
  for (const topic of awkward) {
    expect((await read(client, `papers://topics/${topic}`)).split("\n")[0]).toBe(`# ${topic}`);
  }
  for (const topic of ["Gravity", "GRAVITY"]) {
    await search(client, topic);
    expect(await read(client, `papers://topics/${topic}`)).toMatch(/^# Gravity\n\n1 paper\./);
  }
  expect(readdirSync(home).sort()).toEqual(["papers.db"]);
});

test("processes that share a store share one rate limit, and lose nothing", {
  tags: "slow",
}, async () => {
  const gaps: number[] = [];
  let freeSince = Number.NEGATIVE_INFINITY;
  const { env, requests } = await serveArxiv(async () => {
    gaps.push(performance.now() - freeSince);
    freeSince = Number.POSITIVE_INFINITY;
    await sleep(10);
    freeSince = performance.now();
    return undefined;
  });
  const shared = { env: { ...env, LARKSPUR_HOME: scratchFolder(), INTERVAL_MS: "80" } };
  const servers = await Promise.all([0, 1, 2].map(() => connectTo(QUICK, shared)));
  const results = await Promise.all(
    servers.flatMap(({ client }, n) => [
      search(client, `own${n}`),
      // Fifteen topics, and all the same query.
      ...[1, 2, 3, 4, 5].map((marks) => search(client, `quantum${"!".repeat(n * 5 + marks)}`)),
    ]),
  );
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  expect(requests).toHaveLength(4);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(78);
  const topics = await openResearch({
    dir: shared.env.LARKSPUR_HOME,
    origin: env.ARXIV_URL,
  }).store.topics();
  expect(topics.map(({ papers }) => papers).sort()).toEqual([0, 0, 0, ...Array(15).fill(3)]);
});

test("a kill in mid-write leaves the store as it was, and the turn free", async () => {
  const { env } = await serveArxiv();
  const dir = scratchFolder();
  const research = openResearch({ dir, origin: env.ARXIV_URL, intervalMs: 1 });
  await searchPapers(research, { topic: "gravity" });

  const { child, done } = startScript(new URL("killed-writer.ts", import.meta.url), [dir]);
  expect((await done).stderr).toBe("");
  expect(child.signalCode).toBe("SIGKILL");
  expect(readdirSync(dir)).toContain("papers.db-journal");

  expect(await research.store.paper("2501.00000v1")).toBeUndefined();
  await searchPapers(research, { topic: "quantum" });
  expect(await research.store.topics()).toEqual([
    { name: "quantum", papers: 3 },
    { name: "gravity", papers: 1 },
  ]);
});

test("the process ends with its input, even while arXiv keeps it waiting", async () => {
  const { env, requests } = await serveArxiv(() => new Promise(() => {}));
  const { child, done } = startScript(QUICK, [], { env });
  requestByHand(child.stdin, "tools/call", { name: "search_papers", arguments: { topic: "ice" } });
  await expect.poll(() => requests.length).toBe(1);
  child.stdin.end();
  expect((await done).status).toBe(0);
  expect(requests).toHaveLength(1);
});

test.for([
  [["--dir", ""], "http://127.0.0.1", "--dir is empty"],
  [[], "localhost:80", "ARXIV_URL must be"],
] as const)("bad usage %j with %s is refused", async ([args, ARXIV_URL, message]) => {
  const { done } = startScript(MAIN, [...args], { env: { ARXIV_URL } });
  expect(await done).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("other requests go on while a search waits for another process's lock", async () => {
  const { env } = await serveArxiv();
  const dir = scratchFolder();
  await openResearch({ dir }).store.topics();
  const lock = new Sqlite(join(dir, "papers.db")).exec("BEGIN EXCLUSIVE");
  onTestFinished(() => void lock.close());
  const { client } = await connectTo(MAIN, { args: ["--dir", dir], env });

  const waiting = search(client, "quantum computing");
  for (let i = 0; i < 50; i++) expect(await Promise.race([waiting, client.ping()])).toEqual({});
  lock.close();
  expect(textOf(await waiting)).toContain("saved in papers://topics/quantum%20computing");
});

test("a topic of very many combining marks is refused, however it arrives", async () => {
  const { client } = await connectTo(MAIN);
  const topic = `a${"\u0301\u0316".repeat(250_000)}`;
  const limit = "1,000 characters at most";
  const ref = { type: "ref/resource", uri: "papers://topics/{+topic}" } as const;

  expect(textOf(await search(client, topic))).toContain(limit);
  for (const request of [
    () => client.getPrompt({ name: "generate_search_prompt", arguments: { topic } }),
    () => client.complete({ ref, argument: { name: "topic", value: topic } }),
    () => read(client, `papers://topics/${topic.slice(0, 100_000)}`),
  ]) {
    await expect(request()).rejects.toThrow(limit);
  }
});
