import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Check, Server } from "../../src/api.ts";

const SERVER = readFileSync(join(import.meta.dirname, "starter/server.ts"), "utf8");

export default function checks({ configured, folder, copy, random, expect }: Bench): Check[] {
  const files = { WORK_DIR: random.word(), HOME_DIR: random.word() };
  const contents = { WORK_DIR: random.word(), HOME_DIR: random.word() };
  const env = {
    WORK_DIR: folder({ [files.WORK_DIR]: contents.WORK_DIR }),
    HOME_DIR: folder({ [files.HOME_DIR]: contents.HOME_DIR }),
  };
  let servers: Server[] | undefined;

  /** Each tool's name and its server, in the config's order. */
  async function offered(): Promise<[string, Server][]> {
    // The task is to change only the config, so the starter's server is put back.
    servers ??= await configured(
      join(copy({ "server.ts": SERVER }) ?? "", "server_config.json"),
      env,
    );
    const all: [string, Server][] = [];
    for (const server of servers) {
      for (const { name } of await server.tools()) all.push([name, server]);
    }
    return all;
  }

  const listing = (all: [string, Server][]): string =>
    all.map(([name, server]) => `${name} from ${server.name}`).join("\n") || "no tools";

  /**
   * Calls each tool whose name has this ending, and joins the results. Of two tools with one name,
   * only the later is called, as in a host that routes by a plain map.
   */
  async function answers(ending: string, args: Record<string, string>): Promise<string> {
    const texts: string[] = [];
    for (const [name, server] of new Map(await offered())) {
      if (name.endsWith(ending)) texts.push(`${name}: ${(await server.call(name, args)).text}`);
    }
    return texts.join("\n") || `no tool whose name ends in ${ending}`;
  }

  return [
    {
      name: "Every name is legal, and has one owner",
      hint: "Give the entries different prefixes. today takes no prefix, so filter it out of one.",
      async run() {
        const all = await offered();
        for (const [name, owners] of Map.groupBy(all, ([each]) => each)) {
          expect(owners.length === 1, `one tool named ${name}`, listing(all));
          expect(/^[\w-]{1,64}$/.test(name), "up to 64 letters, digits, _ and -", name);
        }
      },
    },
    {
      name: "Both folders can be listed and read",
      hint: "Rename the file tools, and don't remove them. Keep the two variables in args.",
      async run() {
        for (const variable of ["WORK_DIR", "HOME_DIR"] as const) {
          const [name, content] = [files[variable], contents[variable]];
          const listed = await answers("list_files", {});
          expect(listed.includes(name), `a tool that lists ${name}, in ${variable}`, listed);
          const read = await answers("read_file", { name });
          expect(read.includes(content), `a tool that reads "${content}", in ${variable}`, read);
        }
      },
    },
    {
      name: "today is offered once",
      hint: "It is the same on both servers, so keep it in one entry and exclude it from the other.",
      async run() {
        const all = await offered();
        expect(all.filter(([name]) => name === "today").length === 1, "one today", listing(all));
      },
    },
  ];
}
