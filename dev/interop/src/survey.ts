// What a client learns by listing a server and making its example calls. Every client must learn
// the same.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect } from "vitest";
import * as z from "zod";
import { type Address, type Command, overStdio, serverFile, TRANSPORTS } from "./servers.ts";

const Call = z.union([
  z.object({ tool: z.string(), arguments: z.record(z.string(), z.unknown()).default({}) }),
  z.object({ resource: z.string() }),
  z.object({ prompt: z.string(), arguments: z.record(z.string(), z.string()).default({}) }),
]);

export const LISTS = ["tools", "resources", "prompts"] as const;

export type Step = { list: (typeof LISTS)[number] } | z.infer<typeof Call>;

/** The parts of an answer that don't depend on the protocol's version. Parsing drops the rest. */
const Named = z.array(z.object({ name: z.string(), description: z.string().optional() }));
const Answer = z.object({
  tools: Named.optional(),
  resources: Named.optional(),
  prompts: Named.optional(),
  content: z.unknown().optional(),
  structuredContent: z.unknown().optional(),
  isError: z.boolean().default(false),
  contents: z.unknown().optional(),
  messages: z.unknown().optional(),
});

/** What the SDK's two lines have in common. */
interface SdkClient {
  listTools(): Promise<unknown>;
  listResources(): Promise<unknown>;
  listPrompts(): Promise<unknown>;
  callTool(params: { name: string; arguments: Record<string, unknown> }): Promise<unknown>;
  readResource(params: { uri: string }): Promise<unknown>;
  getPrompt(params: { name: string; arguments: Record<string, string> }): Promise<unknown>;
}

function take(client: SdkClient, step: Step): Promise<unknown> {
  if ("tool" in step) return client.callTool({ name: step.tool, arguments: step.arguments });
  if ("prompt" in step) return client.getPrompt({ name: step.prompt, arguments: step.arguments });
  if ("resource" in step) return client.readResource({ uri: step.resource });
  if (step.list === "tools") return client.listTools();
  return step.list === "resources" ? client.listResources() : client.listPrompts();
}

export async function takeSteps(client: SdkClient, steps: Step[]): Promise<unknown[]> {
  const answers = [];
  for (const step of steps) answers.push(await take(client, step));
  return answers;
}

export async function withStdioClient<T>(
  command: Command & { cwd?: string },
  use: (client: Client) => Promise<T>,
): Promise<T> {
  const client = new Client({ name: "test", version: "1.0.0" });
  try {
    await client.connect(new StdioClientTransport({ ...command, stderr: "ignore" }));
    return await use(client);
  } finally {
    await client.close();
  }
}

/** A list of each kind that the server declares. */
export function listSteps(client: Client): Step[] {
  return LISTS.filter((list) => client.getServerCapabilities()?.[list]).map((list) => ({ list }));
}

export const essentials = (answers: unknown): z.infer<typeof Answer>[] =>
  z.array(Answer).parse(answers);

/** Checks that another client, over stdio and HTTP, gets the answers that the current SDK's gets. */
export async function expectSameAnswers(
  target: string,
  otherClient: (address: Address, steps: Step[]) => Promise<unknown>,
): Promise<void> {
  const examples = JSON.parse(serverFile(target.replace(/:.*/, ""), "examples.json"));
  const calls = z.array(Call).parse(examples.calls);
  const { steps, expected } = await withStdioClient(await overStdio(target), async (client) => {
    const steps = [...listSteps(client), ...calls];
    return { steps, expected: essentials(await takeSteps(client, steps)) };
  });
  // Agreeing on nothing but failures would show little.
  expect(expected.slice(-calls.length).map(({ isError }) => isError)).toContain(false);

  for (const [transport, start] of Object.entries(TRANSPORTS)) {
    const answers = await otherClient(await start(target), steps);
    expect(essentials(answers), `over ${transport}`).toEqual(expected);
  }
}
