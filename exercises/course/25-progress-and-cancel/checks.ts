import type { Bench, Check, Reply } from "../../src/api.ts";

export default async function checks({ server, service, random, expect }: Bench): Promise<Check[]> {
  const mailed: string[] = [];
  /** For a customer, what happens while the mail service keeps their reminder waiting. */
  const holds = new Map<string, () => Promise<unknown>>();
  const MAIL_URL = await service(async ({ searchParams }) => {
    const customer = searchParams.get("to") ?? "";
    mailed.push(customer);
    await holds.get(customer)?.();
    return { status: 200, json: {} };
  });
  const mine = server({ env: { MAIL_URL } });

  const someCustomers = (): string[] => Array.from({ length: random.integer(4, 6) }, random.word);
  const mailedOf = (customers: string[]): string[] => mailed.filter((to) => customers.includes(to));

  async function reports(): Promise<Record<string, unknown>[]> {
    const all = await mine.notifications();
    return all
      .filter(({ method }) => method === "notifications/progress")
      .map(({ params }) => params);
  }

  async function send(customers: string[], progressToken?: string | number): Promise<Reply> {
    await reports();
    const _meta = progressToken === undefined ? undefined : { progressToken };
    return mine.request("tools/call", { name: "send_reminders", arguments: { customers }, _meta });
  }

  function expectAllMailed(customers: string[], { ok }: Reply, hint?: string): void {
    expect(ok, "a success", undefined, hint);
    const got = mailedOf(customers);
    expect(got.join() === customers.join(), "one reminder for each customer, in order", got, hint);
  }

  async function expectProgress(token: string | number): Promise<void> {
    const customers = someCustomers();
    expectAllMailed(customers, await send(customers, token));
    const got = await reports();
    const ifNone =
      token === 0
        ? "The number 0 is falsy. Compare the token with undefined."
        : "The token is in mcpReq._meta, and mcpReq.notify sends a report. Await it before the tool returns.";
    expect(got.length > 0, "a progress report after each reminder", "no report", ifNone);
    expect(
      got.every(({ progressToken }) => progressToken === token),
      `the progressToken ${JSON.stringify(token)} in each report`,
      got,
      "The token tells the client which call a report is about. Send back the request's own, unchanged.",
    );
    const counts = got.map(({ progress }) => progress).filter((count, at) => at > 0 || count !== 0);
    const wanted = customers.map((_, index) => index + 1);
    expect(
      counts.join() === wanted.join() && got.every(({ total }) => total === customers.length),
      `the progress ${wanted.join(", ")}, each with the total ${customers.length}`,
      got,
      "progress counts the reminders that have been sent, so it ends at total. An index starts at 0.",
    );
  }

  /** Cancels a call while one of its reminders is under way, and then makes another call. */
  async function cancelOne(): Promise<{ started: string[]; got: string[] }> {
    const customers = someCustomers();
    const started = customers.slice(0, random.integer(1, 2));
    const cancel = new AbortController();
    let heard: Promise<unknown> | undefined;
    holds.set(started.at(-1) ?? "", () => {
      cancel.abort();
      heard = mine.notifications();
      return heard;
    });
    const { cancelled } = await mine.call(
      "send_reminders",
      { customers },
      { signal: cancel.signal },
    );
    expect(cancelled, "a call that lasts until its reminders are sent");
    await heard;

    // A loop that has not stopped sends its next reminder long before this call has sent its last.
    const later = someCustomers();
    expectAllMailed(
      later,
      await send(later),
      "A cancel is for one call. Use that call's own signal, and no flag that all calls share.",
    );
    return { started, got: mailedOf(customers) };
  }

  return [
    {
      name: "Each reminder is followed by a progress report",
      hint: "Keep the loop, and add a report after each await of remind.",
      run: () => expectProgress(random.word()),
    },
    {
      name: "A report comes when its reminder has been sent",
      hint: "Send each report inside the loop, so that the user sees it while the work goes on.",
      async run() {
        const customers = someCustomers();
        const done = random.integer(1, 3);
        let soFar: Record<string, unknown>[] = [];
        holds.set(customers[done] ?? "", async () => {
          soFar = await reports();
        });
        expectAllMailed(customers, await send(customers, random.word()));
        const progress = Number(soFar.at(-1)?.progress ?? 0);
        expect(
          progress === done,
          `the progress ${done}, while reminder ${done + 1} is under way`,
          soFar,
          progress > done
            ? "A report counted a reminder that was not sent yet. Await remind first, and then report."
            : undefined,
        );
      },
    },
    {
      name: "Only a call with a token gets reports, and 0 is a token",
      hint: "A client that wants no progress sends no token. Do the work all the same, and report nothing.",
      async run() {
        const customers = someCustomers();
        expectAllMailed(customers, await send(customers));
        const got = await reports();
        expect(got.length === 0, "no report", got);
        for (const token of [random.integer(1000, 9999), 0]) await expectProgress(token);
      },
    },
    {
      name: "A cancelled call starts no more reminders",
      hint: "The SDK does not stop your code. Look at mcpReq.signal before each reminder, and not just once.",
      async run() {
        const { started, got } = await cancelOne();
        expect(got.join() === started.join(), `reminders to ${started.join(" and ")} only`, got);
      },
    },
  ];
}
