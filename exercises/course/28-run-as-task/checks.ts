import type { Bench, Check, Reply } from "../../src/api.ts";

/** It catches a task that is never settled. */
const TASK_MILLISECONDS = 10_000;

export default async function checks({ server, service, random, expect }: Bench): Promise<Check[]> {
  /** An order at the warehouse, whose packing lasts until the check resolves `packed`. */
  class Order {
    readonly id = random.word();
    /** The tracking code, or the reason for a refusal. */
    readonly answer = random.word();
    readonly steps: string[] = [];
    readonly arrived = Promise.withResolvers<void>();
    readonly packed = Promise.withResolvers<void>();
    status = 200;

    constructor() {
      orders.set(this.id, this);
    }
  }
  const orders = new Map<unknown, Order>();

  const WAREHOUSE_URL = await service(async ({ pathname, searchParams }) => {
    const order = orders.get(searchParams.get("id"));
    if (!order) return { status: 404, json: "There is no such order." };
    order.steps.push(pathname.slice(1));
    order.arrived.resolve();
    await order.packed.promise;
    const isDone = pathname === "/dispatch" || order.status !== 200;
    return { status: order.status, json: isDone ? order.answer : "packed" };
  });
  const shipping = server({ env: { WAREHOUSE_URL } });

  /** Calls the tool, and gives the task that it answers with while the order is being packed. */
  async function begin(order: Order): Promise<{ taskId: string; pollIntervalMs: unknown }> {
    const calling = shipping.request("tools/call", {
      name: "ship_order",
      arguments: { id: order.id },
    });
    // A server that has begun the work, and has since answered a later request, is waiting for it.
    const isWaiting = order.arrived.promise.then(() => shipping.notifications());
    const early = await Promise.race([calling, isWaiting.then(() => undefined)]);
    if (!early) order.packed.resolve();
    const { taskId, pollIntervalMs } = (await calling).result;
    expect(
      typeof taskId === "string",
      "a task, with a taskId",
      undefined,
      "Return what tasks.create gives, in place of the work's result.",
    );
    expect(
      early,
      "the task at once",
      "no answer until the order was packed",
      "The call waited for the work. Start it with no await, and return the task.",
    );
    await expectStatus(String(taskId), "working");
    return { taskId: String(taskId), pollIntervalMs };
  }

  async function finish(order: Order, taskId: string): Promise<Reply> {
    order.packed.resolve();
    const reply = await shipping.follow(taskId, { signal: AbortSignal.timeout(TASK_MILLISECONDS) });
    expect(
      !reply.cancelled,
      "a task that ends",
      `it was still working after ${TASK_MILLISECONDS / 1000} s`,
      "A task ends only when you say so. Call handle.complete, whether the work succeeds or throws.",
    );
    return reply;
  }

  function expectShipped({ answer, steps }: Order, { ok, text }: Reply): void {
    expect(ok && text.includes(answer), `a success that holds the tracking code ${answer}`);
    expect(steps.join() === "pack,dispatch", "one pack, and then one dispatch", steps);
  }

  async function expectStatus(taskId: string, status: string): Promise<void> {
    const { result, error } = await shipping.request("tasks/get", { taskId });
    expect(
      result.status === status,
      `the status ${status}`,
      undefined,
      error &&
        "The extension answers tasks/get. Give McpServer { extensions: [tasks] }, and use one store.",
    );
  }

  return [
    {
      name: "The call gives a task at once, and the task ends with the result",
      hint: "Each task has a handle of its own. Pass what ship gives to handle.complete, when it has finished.",
      async run() {
        const [first, second] = [new Order(), new Order()];
        const [slow, quick] = [await begin(first), await begin(second)];
        expect(
          Number(slow.pollIntervalMs) <= 1000,
          "a pollIntervalMs of 1000 or less",
          undefined,
          "By default a client asks only every five seconds. Give tasks.create a pollIntervalMs.",
        );
        expectShipped(second, await finish(second, quick.taskId));
        await expectStatus(slow.taskId, "working");
        expectShipped(first, await finish(first, slow.taskId));
      },
    },
    {
      name: "Work that fails gives a result with isError",
      hint: "Catch the error, and complete the task with its message and isError: true.",
      async run() {
        const order = Object.assign(new Order(), { status: 409 });
        const { isError, text, error } = await finish(order, (await begin(order)).taskId);
        expect(
          isError && text.includes(order.answer),
          `isError: true, and a text that holds ${order.answer}`,
          undefined,
          error &&
            "handle.fail sends a JSON-RPC error, which a model may never see. Use handle.complete, with isError: true.",
        );
      },
    },
    {
      name: "A cancelled task's order is not dispatched",
      hint: "The call has already ended, so its signal says nothing of the task. Give ship the handle's signal.",
      async run() {
        const order = new Order();
        const { taskId } = await begin(order);
        expect((await shipping.request("tasks/cancel", { taskId })).ok, "a success");
        order.packed.resolve();
        // Work that has not stopped takes its next step before a later order has taken both of its own.
        const later = new Order();
        expectShipped(later, await finish(later, (await begin(later)).taskId));
        expect(!order.steps.includes("dispatch"), `no dispatch of ${order.id}`, order.steps);
        await expectStatus(taskId, "cancelled");
      },
    },
    {
      name: "A client with no tasks gets an ordinary result",
      hint: "Ask declaresTasksExtension(context) first. If it is false, do the work within the call, as before.",
      async run() {
        const order = new Order();
        order.packed.resolve();
        const older = server({ env: { WAREHOUSE_URL }, protocol: "legacy" });
        expectShipped(order, await older.call("ship_order", { id: order.id }));
      },
    },
  ];
}
