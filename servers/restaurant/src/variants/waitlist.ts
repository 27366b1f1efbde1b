// Adds `join_waitlist`, which may take days to answer. It teaches tasks: the call returns an id at
// once, and the client asks about that id until a table has come free.
import type { Role } from "@larkspur/server-kit";
import type { McpServer } from "@modelcontextprotocol/server";
import { declaresTasksExtension, TasksExtension } from "@modelcontextprotocol/server/ext/tasks";
import * as z from "zod";
import { nearestFree, PastError, parseRequest, whyNot } from "../availability.ts";
import { date, guestName, newBooking, partySize, shortText, time } from "../fields.ts";
import { booked } from "../format.ts";
import { reserve, UnavailableError } from "../reserve.ts";
import { findRestaurants } from "../restaurants.ts";
import { createServer as createDefault } from "../server.ts";
import type { Store } from "../store.ts";
import { SqliteTaskStore, type State } from "../task-store.ts";
import { type BookInput, confirmationOf, type Desk } from "../tools.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

const NO_TASKS =
  "Nobody was put on the waitlist, because this host does not support MCP tasks (the extension " +
  "io.modelcontextprotocol/tasks, of protocol 2026-07-28). Call book_restaurant instead: it books " +
  "the table if it is free, and otherwise offers the nearest free times.";

export function createServer(desk: Desk, role: Role): McpServer {
  if (role === "read-only") return createDefault(desk, role);

  // The extension answers tasks/get and tasks/cancel from the store, and names each task's owner.
  const tasks = new TasksExtension(
    new SqliteTaskStore(desk.dir, (wish: BookInput, store) => tryToSeat(desk, wish, store)),
  );
  const server = createDefault(desk, role, { extensions: [tasks] });

  server.registerTool(
    "join_waitlist",
    {
      description:
        "Wait for a table that is taken, and book it when it comes free. Use it only when " +
        "book_restaurant found the time taken, and the user would rather wait than take another.",
      inputSchema: z.object({
        restaurant: shortText.describe("A restaurant's name, or a cuisine, as for book_restaurant"),
        date,
        time,
        party_size: partySize,
        guest_name: guestName,
      }),
      outputSchema: newBooking,
      annotations: {
        readOnlyHint: false,
        destructiveHint: false,
        idempotentHint: true,
        openWorldHint: false,
      },
    },
    (wish, context) => {
      if (!declaresTasksExtension(context)) throw new Error(NO_TASKS);
      const now = desk.now?.() ?? new Date();
      const request = parseRequest(findRestaurants(wish.restaurant), wish, now);
      if (nearestFree(request, [])[0]?.time !== request.time)
        throw new Error(`Waiting would not help. ${whyNot(request)}`);

      return tasks.create(context, {
        // The date is stored in full, since "tomorrow" will be another day tomorrow.
        context: { ...wish, date: request.date },
        ttlMs: Date.parse(request.date) + 7 * DAY_MS - now.getTime(),
        pollIntervalMs: 1000,
      });
    },
  );
  return server;
}

/** One step of a task: books the table if it is free now. */
function tryToSeat(desk: Desk, wish: BookInput, store: Store): State {
  try {
    const request = parseRequest(findRestaurants(wish.restaurant), wish, desk.now?.());
    const { booking, isRepeat } = reserve(store, request, wish.guest_name);
    const result = booked({ ...confirmationOf(booking), already_booked: isRepeat });
    return { status: "completed", result };
  } catch (error) {
    if (error instanceof UnavailableError)
      return { status: "working", statusMessage: `On the waitlist. ${error.reason}` };
    if (!(error instanceof PastError)) throw error;
    // A tool's own failure completes its task. The status `failed` is for a JSON-RPC error.
    const content = [{ type: "text", text: "No table came free in time, so nothing was booked." }];
    return { status: "completed", result: { content, isError: true } };
  }
}
