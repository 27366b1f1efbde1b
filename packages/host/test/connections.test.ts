import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { toolNames } from "@larkspur/testing/chat";
import { chat, larkspur } from "@larkspur/testing/in-process";
import { serveLoopback } from "@larkspur/testing/loopback";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR, larkspur as spawnLarkspur, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { openTerminal } from "@larkspur/testing/terminal";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { describe, expect, test } from "vitest";

/** A chat in which the model makes these calls, one a reply. */
async function calling(servers, calls, args = []) {
  const model = await serveModel(calls.map(([name, input = {}]) => ({ calls: [[name, input]] })));
  return {
    model,
    ...(await chat(
      ["--config", configFile(servers), "--approve", "all", ...args],
      ["Go"],
      model.env,
    )),
  };
}

function isAlive(pid) {
  try {
    // An orphan that nothing has reaped still has its id.
    return (
      process.kill(pid, 0) &&
      (process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")))
    );
  } catch {
    return false;
  }
}

describe("starting", () => {
  test.for(["Ready {v1}\nStill here\n", "Ready {v1}"])(
    "the banner %j gives one warning",
    async (banner) => {
      const { log, seen } = oddLog();
      const { results, warnings } = await calling(
        { odd: oddServer({ banner, log, tools: ["t"] }) },
        [["t"]],
      );
      expect(results).toEqual(["odd ran t with {}"]);
      expect(warnings).toEqual([expect.stringMatching(/^odd wrote to stdout.*Ready \{v1\}$/)]);
      expect(seen("start")).toHaveLength(1);
    },
  );

  test("servers that are silent, exit or are invalid are each reported, and the rest work", async () => {
    const servers = {
      silent: { ...oddServer({ silent: true }), timeout: 700 },
      crash: oddServer({ exitWith: 3, stderr: "no licence\n" }),
      unset: { command: "${NOT_SET}" },
      good: oddServer({ tools: ["t"] }),
    };
    const { results, warnings, status } = await calling(servers, [["t"]]);
    expect(warnings.sort()).toEqual([
      expect.stringMatching(/"unset" can't be used.*NOT_SET/),
      expect.stringMatching(/^crash did not start: it exited with status 3\..*\n {2}no licence$/),
      expect.stringMatching(/^silent did not start: it did not answer within 0\.7 s/),
    ]);
    expect([results, status]).toEqual([["odd ran t with {}"], 0]);
  });

  test.for([
    ["ignore", 1],
    ["exit", 2],
  ])(
    "a server that does %s on server/discover connects the older way",
    async ([discover, starts]) => {
      const { log, seen } = oddLog();
      const { results } = await calling({ odd: oddServer({ discover, log, tools: ["t"] }) }, [
        ["t"],
      ]);
      expect([results, seen("start").length]).toEqual([["odd ran t with {}"], starts]);
    },
  );

  test.for(["serve", "reject"])(
    "a slow server on the current SDK connects (older clients: %s)",
    { tags: "slow" },
    async (legacy) => {
      const source = `
      import { McpServer } from "@modelcontextprotocol/server";
      import { serveStdio } from "@modelcontextprotocol/server/stdio";
      console.error("started");
      await new Promise((resolve) => setTimeout(resolve, 1700));
      serveStdio(() => {
        const server = new McpServer({ name: "slow", version: "1" });
        server.registerTool("t", {}, () => ({ content: [{ type: "text", text: "worth the wait" }] }));
        return server;
      }, { legacy: "${legacy}" });`;
      const slow = {
        command: process.execPath,
        args: ["--input-type=module", "-e", source],
        cwd: join(import.meta.dirname, "../../../servers/notes"),
        timeout: 30_000,
      };
      const { stdout, stderr } = await spawnLarkspur([
        "call",
        "slow",
        "t",
        "--logs",
        "--config",
        configFile({ slow }),
      ]);
      expect(stdout).toBe("worth the wait\n");
      // One that takes `initialize` too has to be started again, to be spoken to in the newer way.
      if (legacy === "reject") expect(stderr.match(/started/g)).toHaveLength(1);
    },
  );

  test("a person can chat while a server is still starting, and it joins when ready", {
    tags: "slow",
  }, async (context) => {
    const waitForFile = join(scratchFolder(), "go");
    const servers = {
      late: { ...oddServer({ waitForFile, tools: ["late"] }), timeout: 50_000 },
      early: oddServer({ tools: ["early"] }),
    };
    const model = await serveModel();
    const terminal = openTerminal(context, ["--config", configFile(servers)], model.env);

    await terminal.waitFor(/late is still starting.*you>$/s);
    terminal.type("one");
    await terminal.waitFor("Heard: one");
    writeFileSync(waitForFile, "");
    await terminal.waitFor("late is ready.");
    terminal.type("two");
    await terminal.waitFor("Heard: two");
    expect(model.requests.map(toolNames)).toEqual([["early"], ["late", "early"]]);
  });

  test.for([
    ["legacy", "initialize"],
    ["modern", "server/discover"],
    ["auto", "server/discover"],
  ])("--protocol %s opens with %s, as the trace shows", async ([protocol, method]) => {
    const cwd = scratchFolder();
    await larkspur(
      ["call", "notes", "search", "query=a", "--protocol", protocol, "--trace", "t.jsonl"],
      { cwd },
    );
    const lines = readFileSync(join(cwd, "t.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

    expect(lines[0]).toMatchObject({
      type: "mcp",
      server: "notes",
      direction: "sent",
      message: { method },
    });
    const ids = (direction) =>
      lines
        .filter((line) => line.direction === direction)
        .flatMap(({ message }) => message.id ?? []);
    expect([ids("received"), ids("sent").length]).toEqual([ids("sent"), 3]);
  });
});

describe("tools", () => {
  test("pages and a cursor that repeats give every tool, with legal names that route back", async () => {
    const long = "y".repeat(70);
    const tools = [
      "admin.tools.list",
      long,
      { name: "either", inputSchema: { anyOf: [{ required: ["a"] }, { required: ["b"] }] } },
      { name: "bad", inputSchema: { type: "string" } },
      "e",
    ];
    const model = await serveModel((request) =>
      request.messages.at(-1).role === "user"
        ? { calls: toolNames(request).map((name) => [name, { a: 1 }]) }
        : "Done",
    );
    const config = configFile({ odd: oddServer({ tools, pageSize: 2, cursorLoops: true }) });
    const { results, warnings } = await chat(
      ["--config", config, "--approve", "all"],
      ["Go"],
      model.env,
    );

    expect(results).toEqual(
      ["admin.tools.list", long, "either", "e"].map((name) => `odd ran ${name} with {"a":1}`),
    );
    expect(warnings).toEqual([expect.stringContaining("bad is left out")]);
  });

  test("two servers with one name can both be reached, unless the policy is error", async () => {
    const servers = Object.fromEntries(
      ["a", "b"].map((name) => [name, oddServer({ name, tools: ["send_email"] })]),
    );
    expect((await calling(servers, [["a__send_email"], ["b__send_email"]])).results).toEqual([
      "a ran send_email with {}",
      "b ran send_email with {}",
    ]);
    expect(await calling(servers, [], ["--collisions", "error"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("a and b each offer send_email"),
    });
  });

  test("the next request follows list_changed", async () => {
    const { model, results } = await calling({ odd: oddServer({ tools: ["become"] }) }, [
      ["become", { tools: ["fresh"] }],
      ["fresh"],
    ]);
    expect(model.requests.slice(0, 2).map(toolNames)).toEqual([["become"], ["fresh"]]);
    expect(results[1]).toBe("odd ran fresh with {}");
  });

  test("filters hide a tool from the model and from call, and a misspelt one is reported", async () => {
    const odd = {
      ...oddServer({ tools: ["a", "b", "c"] }),
      includeTools: ["a", "b"],
      excludeTools: ["b", "dd"],
    };
    const { model, warnings } = await calling({ odd }, []);
    expect([toolNames(model.requests[0]), warnings]).toEqual([
      ["a"],
      [expect.stringContaining("named dd")],
    ]);
    expect(await larkspur(["call", "odd", "b", "--config", configFile({ odd })])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("filtered out"),
    });
  });

  test("/servers shows the cost, and switches a server off and a disabled one on", async () => {
    const config = configFile({
      a: oddServer({ tools: ["x"] }),
      b: { ...oddServer({ tools: ["y"] }), disabled: true },
    });
    const model = await serveModel();
    const { shown, errors } = await chat(
      ["--config", config],
      ["/servers", "1", "/servers off a", "/servers on b", "2", "/servers on c"],
      model.env,
    );

    expect(shown[0]).toMatch(/^a +on +1 tool +\d\d tokens a request\nb +off$/);
    expect(model.requests.map(toolNames)).toEqual([["x"], ["y"]]);
    expect(errors).toEqual([expect.stringContaining("The names are: a, b")]);
  });
});

describe("calls", () => {
  test("a server that dies in a call fails that call once, and the next call restarts it", async () => {
    const { log, seen } = oddLog();
    const { results } = await calling({ odd: oddServer({ log, tools: ["die", "t"] }) }, [
      ["die"],
      ["t"],
    ]);
    expect(results).toEqual([
      expect.stringMatching(
        /^Error: odd failed: it exited with status 7.*out of cheese\nIt may have had/s,
      ),
      "odd ran t with {}",
    ]);
    expect([seen("tools/call").length, seen("start").length]).toEqual([2, 2]);
  });

  test("progress is shown and renews the deadline; silence ends the call and cancels it", {
    tags: "slow",
  }, async () => {
    const { log, seen } = oddLog();
    const odd = { ...oddServer({ log }), timeout: 2500 };
    const { results, notices } = await calling({ odd }, [
      ["slow", { steps: 30, pause: 100 }],
      ["hang"],
    ]);

    expect(results).toEqual([
      "churned",
      expect.stringMatching(/^Error: odd failed: it did not answer within 2\.5 s/),
    ]);
    expect(notices).toContain("slow: Churning 1/30");
    expect(seen("notifications/cancelled")).toHaveLength(1);
  });

  test("a message past the limit names it, and the server is usable afterwards", {
    tags: "slow",
  }, async () => {
    const { log, seen } = oddLog();
    const { results } = await calling({ odd: oddServer({ log }) }, [
      ["large", { bytes: 33 * 2 ** 20 }],
      ["large", { bytes: 2 }],
    ]);
    expect(results).toEqual([expect.stringMatching(/^Error: .*limit of 32 MB/), "xx"]);
    expect(seen("start")).toHaveLength(1);
  });

  test("the model gets structured data, a note of an image, and a link", async () => {
    const contents = [
      { structuredContent: { total: 3 } },
      { content: [{ type: "image", mimeType: "image/png", data: "AAAA" }] },
      { content: [{ type: "resource_link", name: "Report", uri: "doc://1" }] },
    ];
    expect(
      (
        await calling(
          { odd: oddServer() },
          contents.map((reply) => ["reply", reply]),
        )
      ).results,
    ).toEqual([
      '{"total":3}',
      expect.stringContaining("image, image/png, 3 bytes"),
      "[link to Report: doc://1]",
    ]);
  });
});

describe("closing", () => {
  test("goes in reverse order", async () => {
    const { log, seen } = oddLog();
    await calling(
      Object.fromEntries(
        ["a", "b", "c"].map((name) => [name, oddServer({ name, log, tools: [] })]),
      ),
      [],
    );
    expect(seen("end").map(({ name }) => name)).toEqual(["c", "b", "a"]);
  });

  test.for([
    ["quitting", false],
    ["SIGTERM", false],
    ["quitting", true],
  ])(
    "%s leaves no process behind a wrapper (in a group of its own: %s)",
    { tags: "slow" },
    async ([how, detached], { skip }) => {
      skip(detached && process.platform !== "linux", "needs /proc");
      const { log, seen } = oddLog();
      const { command, args } = oddServer({ log, stubborn: true });
      const wrapper = `child_process.spawn(process.execPath, process.argv.slice(1), { stdio: "inherit", detached: ${detached} })`;
      const { child, done } = startScript(LARKSPUR, [
        "--model=manual",
        "--config",
        configFile({ odd: { command, args: ["-e", wrapper, ...args] } }),
      ]);

      await expect.poll(() => seen("tools/list")).toHaveLength(1);
      const [{ pid }] = seen("start");
      expect(isAlive(pid)).toBe(true);
      if (how === "SIGTERM") child.kill("SIGTERM");
      else child.stdin.end("quit\n");
      await done;
      await expect.poll(() => isAlive(pid)).toBe(false);
    },
  );
});

describe("at a URL", () => {
  /** A server on the SDK's first line, over SSE at /sse and Streamable HTTP at /mcp. It wants a token. */
  async function serveOld() {
    const sessions = new Map();
    const create = (response) => {
      const server = new McpServer({ name: "old", version: "1" });
      server.registerTool("t", {}, () => ({ content: [{ type: "text", text: "from afar" }] }));
      server.registerTool(
        "drop",
        {},
        () => new Promise(() => setTimeout(() => response.destroy(), 50)),
      );
      return server;
    };
    return serveLoopback(async (request, response) => {
      const { pathname, searchParams } = new URL(request.url, "http://localhost");
      if (request.headers.authorization !== "Bearer open-sesame")
        return response.writeHead(401).end();
      if (pathname === "/messages")
        return sessions.get(searchParams.get("sessionId")).handlePostMessage(request, response);
      if (pathname === "/sse" && request.method === "GET") {
        const transport = new SSEServerTransport("/messages", response);
        sessions.set(transport.sessionId, transport);
        return create(response).connect(transport);
      }
      if (pathname !== "/mcp" || request.method !== "POST") return response.writeHead(405).end();
      const transport = new StreamableHTTPServerTransport({});
      await create(response).connect(transport);
      return transport.handleRequest(request, response, await json(request));
    });
  }

  test.for([
    ["http", "/mcp"],
    ["sse", "/sse"],
    [undefined, "/mcp"],
    [undefined, "/sse"],
  ])(
    "type %s at %s works with its headers, and again after a call is dropped",
    async ([type, path]) => {
      const remote = {
        type,
        url: (await serveOld()) + path,
        headers: { Authorization: "Bearer open-sesame" },
        timeout: 20_000,
      };
      const { results } = await calling({ remote }, [["t"], ["drop"], ["t"]]);
      expect(results).toEqual([
        "from afar",
        expect.stringMatching(/^Error: remote failed: (?!it did not answer)/),
        "from afar",
      ]);
    },
  );

  test.for(["/mcp", "/sse"])(
    "one call to %s ends cleanly, also when traced",
    { tags: "slow" },
    async (path) => {
      const remote = {
        url: (await serveOld()) + path,
        headers: { Authorization: "Bearer open-sesame" },
      };
      const args = ["call", "remote", "t", "--config", configFile({ remote })];
      expect(await spawnLarkspur(args)).toEqual({ status: 0, stdout: "from afar\n", stderr: "" });
      expect(
        (await spawnLarkspur([...args, "--trace", "-"])).stderr.match(/from afar/g),
      ).toHaveLength(1);
    },
  );

  test("a wrong token is named as the cause, and never shown", async () => {
    const remote = {
      url: `${await serveOld()}/mcp`,
      headers: { Authorization: "Bearer wrong-token" },
    };
    const { status, stderr } = await larkspur([
      "call",
      "remote",
      "t",
      "--config",
      configFile({ remote }),
    ]);
    expect([status, stderr]).toEqual([3, expect.stringMatching(/HTTP 401.*"headers"\.\n$/)]);
  });
});
