// `larkspur/servers/restaurant`: the server and its tools, for use inside another program.
import { join } from "node:path";
import { checkOptions } from "@larkspur/platform/errors";
import { larkspurHome, userPath } from "@larkspur/platform/folders";
import type { Role } from "@larkspur/server-kit";
import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import * as server from "./server.ts";
import type { Desk } from "./tools.ts";

export {
  type Booked,
  type BookInput,
  bookRestaurant,
  type Cancelled,
  type Confirmation,
  cancelBooking,
  type Listed,
  listBookings,
} from "./tools.ts";
export type { Desk, Role };

const OPTIONS = z.object({
  dir: z.string().trim().min(1).describe("the path of a folder"),
  now: z.function().describe("a function"),
});

/** With no `dir`, the bookings are kept in `LARKSPUR_HOME`. */
export function createServer(options: Partial<Desk> = {}, role: Role = "admin"): McpServer {
  checkOptions("createServer", options, OPTIONS);
  const dir = userPath(options.dir ?? join(larkspurHome(process.env), "restaurant"));
  return server.createServer({ ...options, dir }, role);
}
