import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { requestByHand } from "@larkspur/testing/by-hand";
import { connectTo } from "@larkspur/testing/connect";
import { builtServer, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { describe, expect, test } from "vitest";

const MAIN = builtServer("team");
const EXAMPLES = join(import.meta.dirname, "../prompts");

type Client = Awaited<ReturnType<typeof connectTo>>["client"];

async function get(client: Client, name: string, args?: Record<string, string>): Promise<string> {
  const { messages } = await client.getPrompt({ name, ...(args && { arguments: args }) });
  return messages.map(({ content }) => (content.type === "text" ? content.text : "")).join();
}

const names = async (client: Client): Promise<string[]> =>
  (await client.listPrompts()).prompts.map(({ name }) => name);

describe.for(["legacy", "modern"] as const)("over the %s handshake", (protocol) => {
  test("the resource and code_review are the same with a folder and without", async () => {
    const [plain, { client, stderr }] = await Promise.all([
      connectTo(MAIN, { protocol, args: ["--read-only"] }),
      connectTo(MAIN, { protocol, args: ["--dir", EXAMPLES] }),
    ]);
    for (const each of [plain.client, client]) {
      expect((await each.readResource({ uri: "config://database" })).contents).toEqual([
        {
          uri: "config://database",
          mimeType: "application/json",
          text: '{"host":"localhost","port":5432,"database":"larkspur"}',
        },
      ]);
      const review = await get(each, "code_review", { language: "Go", code: "  a\r\n```\n" });
      expect(review).toMatch(/Go code.*Bugs.*Performance.*Readability/s);
      expect(review).toContain("````go\n  a\r\n```\n\n````");
      await expect(get(each, "code_review", { language: "Go", code: " " })).rejects.toMatchObject({
        code: -32602,
      });
    }
    expect((await client.listPrompts()).prompts.slice(0, 1)).toEqual(
      (await plain.client.listPrompts()).prompts,
    );

    expect(await names(client)).toEqual([
      "code_review",
      "handover",
      "incident_summary",
      "reply_to_customer",
    ]);
    expect(await get(client, "handover")).toMatch(/^Write a handover note/);
    expect(await get(client, "reply_to_customer", { message: "Hi", tone: "" })).toContain(
      "warm and brief",
    );
    await expect(get(client, "incident_summary")).rejects.toThrow(
      "needs a value for service, notes",
    );
    await expect(get(client, "reply_to_customer", { message: "Hi", tome: "x" })).rejects.toThrow(
      "has no argument tome. It takes message, tone.",
    );
    await expect(get(client, "../README")).rejects.toThrow("The prompts are code_review, handover");
    expect(stderr()).toBe("");
  });

  test("edits show at once, and a broken file costs only its own prompt", async () => {
    const dir = scratchFolder({
      "a.md": "One",
      "a.prompt.md": "Again",
      "broken.md": "---\ntitle: x\narguments: [who]\n---\nHello",
      "huge.md": "x".repeat(2 ** 20 + 1),
      "folder.md/inner.md": "Inner",
      "README.md": "About",
      "._a.md": "\0",
    });
    const { client, stderr } = await connectTo(MAIN, { protocol, args: ["--dir", dir] });
    expect(await names(client)).toEqual(["code_review", "a"]);
    await expect(get(client, "broken")).rejects.toThrow(
      "broken.md:3: the argument who is never used",
    );
    await expect
      .poll(() => stderr().trim().split("\n"))
      .toEqual([
        expect.stringContaining("a.prompt.md:1: a.md already has the name a"),
        expect.stringContaining("broken.md:3:"),
        expect.stringContaining("folder.md: it is not a file"),
        expect.stringContaining("huge.md: it is larger than the limit of 1 MB"),
      ]);

    let announced = false;
    client.setNotificationHandler("notifications/prompts/list_changed", () => {
      announced = true;
    });
    if (protocol === "modern") await client.listen({ promptsListChanged: true });
    writeFileSync(join(dir, "a.md"), "Two");
    writeFileSync(join(dir, "broken.md"), "---\nname: code_review\n---\nOurs");
    expect(await get(client, "a")).toBe("Two");
    expect(await get(client, "code_review")).toBe("Ours");
    await expect.poll(() => announced).toBe(true);

    rmSync(dir, { recursive: true });
    await expect(names(client)).rejects.toThrow("it does not exist");
  });
});

test.for([
  ["", "--dir is empty"],
  ["missing", "it does not exist"],
] as const)("--dir %j is refused", async ([dir, message]) => {
  const { done } = startScript(MAIN, ["--dir", dir]);
  expect(await done).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("the process ends with its input, even while it watches the folder", async () => {
  const { child, output, done } = startScript(MAIN, ["--dir", EXAMPLES]);
  requestByHand(child.stdin, "prompts/list");
  await expect.poll(() => output.stdout).toContain("handover");
  child.stdin.end();
  expect((await done).status).toBe(0);
});

test("a request for a name of a megabyte of combining marks is refused", async () => {
  const { client } = await connectTo(MAIN, { args: ["--dir", EXAMPLES] });
  await expect(get(client, `a${"\u0301\u0316".repeat(250_000)}`)).rejects.toThrow("255 characters");
});
