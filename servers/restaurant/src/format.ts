// Results as text for the model to read, with the same facts as data for programs.
import type { CallToolResult } from "@modelcontextprotocol/server";
import { formatDate } from "./dates.ts";
import type { Booked, Cancelled, Confirmation, Listed } from "./tools.ts";

export function result(text: string, structuredContent: Record<string, unknown>): CallToolResult {
  return { content: [{ type: "text", text }], structuredContent };
}

export function booked(booking: Booked): CallToolResult {
  const outcome = booking.already_booked ? "Already booked, so nothing was added" : "Booked";
  return result(`${outcome}: ${describe(booking)}`, booking);
}

export function listed(found: Listed): CallToolResult {
  const lines = found.bookings.map(describe);
  if (found.more) lines.push("There are more. Narrow the list by guest, restaurant or date.");
  return result(lines.join("\n") || "No bookings found.", found);
}

export function cancelled(booking: Cancelled): CallToolResult {
  const outcome = booking.already_cancelled ? "Already cancelled" : "Cancelled";
  return result(`${outcome}: ${describe(booking)}`, booking);
}

function describe(booking: Confirmation): string {
  const { restaurant, date, time, until, party_size, guest_name, confirmation_code } = booking;
  return `${restaurant}, ${formatDate(date)}, ${time} to ${until}, for ${party_size}, in the name of ${guest_name}. Confirmation code ${confirmation_code}.`;
}
