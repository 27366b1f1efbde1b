import { chat as spawnChat, toolNames } from "@larkspur/testing/chat";
import { chat, larkspur } from "@larkspur/testing/in-process";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

const NAMED = [
  { name: "getWeather", description: "Current temperature and wind in a city." },
  { name: "send_mail", description: "Delivers a message to an address." },
  { name: "keyvault_list", description: "Lists secrets." },
  { name: "shred", description: "Destroys documents." },
];
const filler = (count) =>
  Array.from({ length: count }, (_, n) => ({
    name: `t${n}`,
    description: `Handles topic${n} and group${n % 15}.`,
  }));
const serving = (tools, entry = {}, more = {}) => [
  "--config",
  configFile({ odd: { ...oddServer({ tools, ...more }), ...entry } }),
];
const RELEVANT = ["--tools", "relevant"];

test("it offers what matches, keeps that for a follow-up, and only adds at the end, in another process too", {
  tags: "slow",
}, async () => {
  const model = await serveModel();
  const env = { ...model.env, LARKSPUR_HOME: scratchFolder() };
  const args = [...serving(NAMED), ...RELEVANT, "--thread", "t"];
  const { events, shown } = await spawnChat(
    args,
    ['What\'s the "weather" in Rome? NEAR( *', "and in Paris?", "/tools"],
    env,
  );
  await spawnChat(args, [...Array(10).fill("Thanks"), "Open the key vault"], env);

  const lists = model.requests.map(toolNames);
  expect(lists.slice(0, -1)).toEqual(Array(12).fill(["find_tools", "getWeather"]));
  expect(lists.at(-1)).toEqual(["find_tools", "getWeather", "keyvault_list"]);
  expect(events.find(({ type }) => type === "turn_end").tools).toMatchObject({ sent: 1, of: 4 });
  expect(shown[0]).toMatch(/getWeather.*Not sent from odd: send_mail.*sent 1 of 4 tools/s);
});

test("find_tools needs no approval, finds nothing that is excluded, and its finds are offered next", async () => {
  const finding = (query) => ["find_tools", { query }];
  const model = await serveModel([
    { calls: [finding("destroy documents"), finding("deliver"), ["find_tools", {}]] },
    "Done.",
  ]);
  const { results } = await chat(
    [...serving(NAMED, { excludeTools: ["shred"] }), ...RELEVANT],
    ["Go"],
    model.env,
  );
  expect(results).toEqual([
    expect.stringContaining("No tool matches"),
    expect.stringContaining("send_mail: Delivers"),
    expect.stringContaining("invalid arguments"),
  ]);
  expect(model.requests.map(toolNames)).toEqual([["find_tools"], ["find_tools", "send_mail"]]);
});

test("in a small context, the searches of one reply share the room", async () => {
  const tools = filler(150).map((tool) => ({
    ...tool,
    description: tool.description + " pad".repeat(150),
  }));
  const calls = [1, 2, 3].map((n) => ["find_tools", { query: `group${n}` }]);
  const model = await serveModel([{ calls }, "Done."]);
  const { results } = await chat(
    [...serving(tools), "--context-tokens", "4000"],
    ["Go"],
    model.env,
  );
  const promised = results.map((text) => text.match(/^t\d+/gm));
  expect(promised.map((names) => names.length > 1)).toEqual([true, true, true]);
  expect(toolNames(model.requests[1])).toEqual(expect.arrayContaining(promised.flat()));
});

test("a real tool that was not offered is approved like any other, and offered from the next turn", async () => {
  const { log, seen } = oddLog();
  const calling = () => serveModel([{ calls: [["t199", {}]] }, "Done."]);
  const args = serving(filler(200), {}, { log });
  const refused = await chat(args, ["Go"], (await calling()).env);
  expect([refused.results[0], seen("tools/call")]).toEqual([
    expect.stringContaining("needs approval"),
    [],
  ]);

  const model = await calling();
  const { results, notices } = await chat(
    [...args, "--approve", "all"],
    ["Go", "Again"],
    model.env,
  );
  expect([results, toolNames(model.requests[2])]).toEqual([
    ["odd ran t199 with {}"],
    ["find_tools", "t199"],
  ]);
  expect(notices.filter((text) => text.startsWith("200 tools are more"))).toHaveLength(1);
});

test("all is the default while all fit, and when it is asked for, it stops at 128", async () => {
  const counts = async (...args) => {
    const model = await serveModel();
    const { warnings } = await chat(args, ["topic3"], model.env);
    return [toolNames(model.requests[0]).length, warnings.length];
  };
  expect(await counts(...serving(filler(128)))).toEqual([128, 0]);
  expect(await counts(...serving(filler(128)), "--context-tokens", "2000")).toEqual([2, 0]);
  expect(await counts(...serving(filler(130)), "--tools", "all")).toEqual([128, 1]);
});

test("the list stays within its bound, always has the match, and seldom loses its start", async () => {
  const model = await serveModel();
  await chat(
    serving(filler(150)),
    Array.from({ length: 15 }, (_, n) => `group${n}`),
    model.env,
  );
  const lists = model.requests.map(toolNames);
  expect(Math.max(...lists.map(({ length }) => length))).toBeLessThanOrEqual(49);
  expect(lists.filter((list, n) => !list.includes(`t${n}`))).toEqual([]);
  const misses = lists.slice(1).filter((list, n) => !list.join().startsWith(lists[n].join()));
  expect(misses.length).toBeLessThanOrEqual(4);
});

test("a server's own find_tools keeps its name, and one that is switched off is not found", async () => {
  const model = await serveModel([{ calls: [["find_tools", {}]] }, "Done."]);
  const config = configFile({
    odd: oddServer({ tools: ["find_tools"] }),
    post: oddServer({ tools: NAMED }),
  });
  const lines = ["Send mail", "/servers off post", "Send mail"];
  const { results } = await chat(
    ["--config", config, ...RELEVANT, "--approve", "all"],
    lines,
    model.env,
  );
  expect(results).toEqual(["odd ran find_tools with {}"]);
  expect(toolNames(model.requests[2])).toEqual([
    expect.stringMatching(/^find_tools_/),
    "find_tools",
  ]);
});

test("compare --tasks takes --tools", { tags: "slow" }, async () => {
  const model = await serveModel();
  const cwd = scratchFolder({
    "tasks.json": '[{"ask": "Cancel it", "expect": {"answer_contains": "Heard"}}]',
  });
  await larkspur(["compare", "restaurant", "restaurant", "--tasks", "tasks.json", ...RELEVANT], {
    cwd,
    env: model.env,
  });
  expect(toolNames(model.requests[0]).slice(0, 2)).toEqual(["find_tools", "cancel_booking"]);
});
