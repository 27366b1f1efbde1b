// Elicitation: when the time is taken, the server asks the user to choose another.
//
// The handler returns its question, and runs again from the top with the answer. A client of protocol
// version 2026-07-28 repeats the call. For an older client, the SDK sends `elicitation/create` and
// reruns the handler itself. No table is held in between, so the chosen time is checked afresh.
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { booked } from "./format.ts";
import { UnavailableError } from "./reserve.ts";
import { type BookInput, bookRestaurant, type Desk, declinedBooking } from "./tools.ts";

export async function bookOrAsk(
  desk: Desk,
  input: BookInput,
  server: McpServer,
  context: ServerContext,
): Promise<CallToolResult | InputRequiredResult> {
  const answer = inputResponse(context.mcpReq.inputResponses, "other_time");
  // A client with nobody to ask declines too, so the error still has to name the free times.
  if (answer.kind === "elicit" && answer.action !== "accept")
    throw await declinedBooking(desk, input);

  try {
    const offer = answer.kind === "elicit" ? String(answer.content?.time) : undefined;
    return booked(await bookRestaurant(desk, input, offer, context.mcpReq.signal));
  } catch (error) {
    // The error's text lists the offers too, so a client that can't ask loses nothing.
    if (!(error instanceof UnavailableError && error.offers.length > 0)) throw error;
    if (!showsForms(server, context)) throw error;

    const question = inputRequired.elicit({
      message: `${error.reason} Would another time do?`,
      requestedSchema: z.object({ time: z.enum(error.offers).meta({ title: "Free times" }) }),
    });
    return inputRequired({ inputRequests: { other_time: question } });
  }
}

const elicitationModes = z.object({ elicitation: z.record(z.string(), z.unknown()) });

/**
 * Whether the client can show the user a form. A 2026-07-28 client states its capabilities with each
 * request. An older one states them only in `initialize`, which a stateless HTTP server does not keep.
 */
function showsForms({ server }: McpServer, context: ServerContext): boolean {
  const envelope: Record<string, unknown> = context.mcpReq.envelope ?? {};
  const capabilities = envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities();
  const modes = elicitationModes.safeParse(capabilities).data?.elicitation;
  // A client that names no elicitation mode supports forms, as the protocol specifies.
  return modes !== undefined && ("form" in modes || !("url" in modes));
}
