// A call to a tool that has an App, with all that the page needs to draw it.
import { viewUriOf } from "@larkspur/host/apps/views";
import type { Connection } from "@larkspur/host/connections/connection";
import type { JsonObject } from "@larkspur/platform/json";

export interface AppCall {
  server: string;
  tool: string;
  arguments: JsonObject;
  result: JsonObject;
}

export function hasApp({ tools }: Connection, tool: string): boolean {
  return viewUriOf(tools.find(({ name }) => name === tool)) !== undefined;
}
