import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Bench, Check, Issuer, Packed, Server } from "../../src/api.ts";

type Room = { name: string; seats: number };
type Booking = { room: string; hour: number; by: string };

const SHIPPED: Room[] = JSON.parse(
  readFileSync(join(import.meta.dirname, "starter/rooms.json"), "utf8"),
);

function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

export default function checks({ packed, issuer, folder, fits, random, expect }: Bench): Check[] {
  const { word, integer } = random;
  const room = (from: number, to: number): Room => ({ name: word(), seats: integer(from, to) });
  const [small, middle, large] = [room(2, 5), room(6, 9), room(10, 40)];
  const rooms = [middle, large, small];
  const env = { ROOMS_FILE: join(folder({ "rooms.json": JSON.stringify(rooms) }), "rooms.json") };
  const hour = integer(8, 16);

  const installed = once((): Promise<Packed> => packed("rooms"));
  const overStdio = once(async () => (await installed()).server(env));

  const overHttp = once(async () => {
    const { url, bearer: signed } = await issuer();
    // The resource is only a name here. It is on loopback, in case an answer fetches it.
    const resource = `${url}/${word()}/mcp`;
    const flags = ["--http", "0", "--issuer", url, "--resource", resource];
    const bearer: Issuer["bearer"] = (claims, options) =>
      signed({ aud: resource, scope: "mcp:read mcp:write", ...claims }, options);
    return { http: (await installed()).httpServer(flags, env), url, bearer };
  });

  async function expectFound(server: Server, people: number, among: Room[]): Promise<void> {
    const wanted = among.filter(({ seats }) => seats >= people).sort((a, b) => a.seats - b.seats);
    const { ok, result } = await server.call("find_rooms", { people });
    const found = Object(result.structuredContent).rooms;
    expect(ok && isDeepStrictEqual(found, wanted), JSON.stringify({ rooms: wanted }));
  }

  async function bookingsOf(server: Server): Promise<Booking[]> {
    const { ok, text } = await server.read("rooms://bookings");
    expect(ok && /^\s*\[/.test(text), "a JSON list");
    return JSON.parse(text);
  }

  async function book(server: Server, { room, hour }: Booking): Promise<void> {
    expect((await server.call("book_room", { room, hour })).ok, "a success, since it is free");
  }

  const callOf = (name: string, args: object) => ({
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name, arguments: args },
  });

  return [
    {
      name: "The package runs by itself, and brings its rooms",
      hint: "The package has only what npm pack lists. Import rooms.json, so that the build bundles it. Pack again after each change.",
      async run() {
        const { files, server } = await installed();
        expect(
          !files.some((path) => /(^|\/)(\.env(?!\.example$)[^/]*|mcp\.json)$/.test(path)),
          "no .env and no mcp.json",
          files.join(", "),
          'Anyone can read a published package. Keep "files" in package.json to what the server needs.',
        );
        await expectFound(await server(), integer(1, 2), SHIPPED);
      },
    },
    {
      name: "The definitions tell a model what it needs",
      hint: "Describe each tool and each argument. Put the bounds in the schemas, with z.int(), and give only find_rooms a readOnlyHint.",
      async run() {
        const mine = await overStdio();
        const valid = { people: 1, room: small.name, hour };
        for (const [name, bounded, good, bad] of [
          ["find_rooms", "people", [1, integer(2, 40)], [0, 2.5]],
          ["book_room", "hour", [8, 17], [7, 18, 9.5]],
        ] as const) {
          const { description, inputSchema, annotations } = await mine.tool(name);
          const properties = Object.entries(Object(inputSchema.properties));
          const texts = [description, ...properties.map(([, each]) => Object(each).description)];
          expect(texts.every(Boolean), `a description of ${name}, and of each argument`);

          const own = Object.entries(valid).filter(([key]) => properties.some(([k]) => k === key));
          const takes = (value: number): boolean =>
            fits(inputSchema, { ...Object.fromEntries(own), [bounded]: value });
          expect(
            good.every(takes) && !bad.some(takes),
            `a schema whose ${bounded} may be ${good.join(" or ")}, but not ${bad.join(" or ")}`,
          );
          const reads = name === "find_rooms";
          const isMarked = Object(annotations).readOnlyHint === true;
          expect(isMarked === reads, `${reads ? "a" : "no"} readOnlyHint of true`);
        }
      },
    },
    {
      name: "Over stdio, it finds the rooms of ROOMS_FILE",
      hint: "A room with exactly enough seats counts. Sort by seats, as numbers. Finding none is an empty list, and no error.",
      async run() {
        for (const people of [1, middle.seats, large.seats + 1])
          await expectFound(await overStdio(), people, rooms);
      },
    },
    {
      name: "Over stdio, it books a room that is free, and no other",
      hint: "A booking clashes only with one for the same room at the same hour. Throw before you store anything, and name the room.",
      async run() {
        const mine = await overStdio();
        const wanted = [
          { room: large.name, hour: hour + 1, by: "local" },
          { room: large.name, hour, by: "local" },
          { room: small.name, hour, by: "local" },
        ];
        for (const booking of wanted) await book(mine, booking);
        for (const room of [large.name, word()]) {
          const { isError, text } = await mine.call("book_room", { room, hour });
          expect(isError && text.includes(room), `a result with isError that names ${room}`);
        }
        expect(isDeepStrictEqual(await bookingsOf(mine), wanted), JSON.stringify(wanted));
      },
    },
    {
      name: "Over HTTP, callers share the bookings, each under their own name",
      hint: "createServer runs for every request, so whatever is made inside it is lost. Keep the bookings outside.",
      async run() {
        const { http, bearer } = await overHttp();
        const wanted = [middle, small].map(({ name }) => ({ room: name, hour, by: word() }));
        for (const booking of wanted)
          await book(await http.connect("/mcp", bearer({ sub: booking.by })), booking);

        const stored = await bookingsOf(await http.connect("/mcp", bearer({})));
        expect(stored.length === wanted.length, JSON.stringify(wanted));
        expect(
          isDeepStrictEqual(stored, wanted),
          JSON.stringify(wanted),
          stored,
          "by is the token's subject, in extra.sub. clientId names the program, which many users share.",
        );
      },
    },
    {
      name: "Over HTTP, a request with no good token is refused",
      hint: "Keep all of the project's checks in src/serve/auth.ts. Without the audience, a token for any other service of that issuer works here too.",
      async run() {
        const { http, url, bearer } = await overHttp();
        const booking = callOf("book_room", { room: large.name, hour });
        for (const [what, headers] of Object.entries({
          "no token": {},
          "a token for another audience": bearer({ aud: `${url}/${word()}/mcp` }),
          "an expired token": bearer({ exp: Math.floor(Date.now() / 1000) - 3600 }),
          "a token that the issuer did not sign": bearer({}, { forged: true }),
        })) {
          const status = await http.post("/mcp", booking, headers);
          expect(status === 401, `status 401, for ${what}`);
        }
      },
    },
    {
      name: "Over HTTP, a token that may only read can't book",
      hint: 'A valid token does not allow everything. Give book_room, and only that, scopeChallenge: requireScopes("mcp:write").',
      async run() {
        const { http, bearer } = await overHttp();
        const [headers, later] = [bearer({ scope: "mcp:read" }), hour + 1];
        const booking = callOf("book_room", { room: middle.name, hour: later });
        expect((await http.post("/mcp", booking, headers)) < 500, "a refusal, and no failure");
        const search = callOf("find_rooms", { people: 1 });
        expect((await http.post("/mcp", search, headers)) === 200, "status 200, for find_rooms");

        const reader = await http.connect("/mcp", headers);
        await expectFound(reader, small.seats + 1, rooms);
        const stored = await bookingsOf(reader);
        expect(
          stored.every((each) => each.hour !== later),
          `no booking at ${later}, which a token with only mcp:read asked for`,
        );
      },
    },
  ];
}
