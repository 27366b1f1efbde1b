import type { Bench, Check, Server } from "../../src/api.ts";

const uriOf = (id: string): string => `delivery://orders/${id}`;

export default function checks({ server, random, expect }: Bench): Check[] {
  const [first, second, third] = [random.word(), random.word(), random.word()];
  const env = {
    ORDERS: JSON.stringify({ [first]: "Packed", [second]: "Packed", [third]: "Packed" }),
  };
  const [modern, older] = [server({ env }), server({ env, protocol: "legacy" })];

  /** Subscribes to these orders for as long as the work lasts. */
  async function following(mine: Server, ids: string[], work: () => Promise<void>): Promise<void> {
    const stop = new AbortController();
    try {
      for (const id of ids) {
        const { ok, text } = await mine.subscribe(uriOf(id), stop.signal);
        const hint = /has no subscriptions|declined/.test(text)
          ? "A client subscribes only if the server declares { resources: { subscribe: true } } among its capabilities."
          : "An older client sends resources/subscribe, which needs a handler of yours that returns {}.";
        expect(ok, "a subscription", text, hint);
      }
      await work();
    } finally {
      stop.abort();
    }
  }

  /** Sets an order's status, and gives the URI of each update that this brings. */
  async function updatesAfter(mine: Server, id: string, status: string): Promise<unknown[]> {
    await mine.notifications();
    expect((await mine.call("set_status", { id, status })).ok, "a success");
    const all = await mine.notifications();
    const { text } = await mine.read(uriOf(id));
    expect(
      text === status,
      `the status ${status}`,
      undefined,
      "set_status must still store the status.",
    );
    return all
      .filter(({ method }) => method === "notifications/resources/updated")
      .map(({ params }) => params.uri);
  }

  async function expectUpdate(mine: Server, id: string, status = random.word()): Promise<void> {
    const uris = await updatesAfter(mine, id, status);
    expect(uris.length > 0, `an update of ${uriOf(id)}`, "no update");
    expect(
      uris.join() === uriOf(id),
      `one update, of ${uriOf(id)}`,
      uris,
      "Send one update for each change, and only of the order that changed.",
    );
  }

  async function expectNone(
    mine: Server,
    id: string,
    status: string,
    hint?: string,
  ): Promise<void> {
    const uris = await updatesAfter(mine, id, status);
    expect(uris.length === 0, "no update", uris, hint);
  }

  return [
    {
      name: "A subscriber is told when its order changes",
      hint: "Call sendResourceUpdated with the order's whole URI. A modern client never sends resources/subscribe, so send it every update, and let the SDK choose.",
      run: () =>
        following(modern, [first, second], async () => {
          for (const id of [first, second, first]) await expectUpdate(modern, id);
        }),
    },
    {
      name: "A status that stays the same brings no update",
      hint: "Each update makes the client read again. Compare the new status with the old one, before you store it.",
      run: () =>
        following(modern, [third], async () => {
          const status = random.word();
          await expectUpdate(modern, third, status);
          await expectNone(modern, third, status);
        }),
    },
    {
      name: "An older client is told of its own orders, and no others",
      hint: "Keep the URI of each resources/subscribe in a Set, and send an update if the Set has the order's URI.",
      run: () =>
        following(older, [first, second], async () => {
          for (const id of [first, second]) await expectUpdate(older, id);
          const hint =
            "The SDK filters nothing for an older client. Send it only the URIs that it subscribed to.";
          await expectNone(older, third, random.word(), hint);
        }),
    },
    {
      name: "An older client can unsubscribe from one order",
      hint: "resources/unsubscribe ends the subscription to one URI, and leaves the others.",
      run: () =>
        following(older, [first], async () => {
          await following(older, [second], () => expectUpdate(older, second));
          const hint =
            "The updates went on. Handle resources/unsubscribe, and take its URI out of the Set.";
          await expectNone(older, second, random.word(), hint);
          await expectUpdate(older, first);
        }),
    },
  ];
}
