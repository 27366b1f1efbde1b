import type { ClientCapabilities } from "@modelcontextprotocol/client";

export const TASKS_EXTENSION = "io.modelcontextprotocol/tasks";
export const APPS_EXTENSION = "io.modelcontextprotocol/ui";
/** The MIME type of an App's view. */
export const VIEW_TYPE = "text/html;profile=mcp-app";

/**
 * What Larkspur tells every server that it supports. A server may choose its tools by this, so it is
 * the same in every command, even in one that has nobody to answer a question.
 */
export const CLIENT_CAPABILITIES: ClientCapabilities = {
  elicitation: { form: {}, url: {} },
  extensions: { [TASKS_EXTENSION]: {}, [APPS_EXTENSION]: { mimeTypes: [VIEW_TYPE] } },
};

/** The capabilities as a lock records them, with each extension under its own name. */
export const CAPABILITY_NAMES: string[] = Object.entries(CLIENT_CAPABILITIES).flatMap(
  ([name, value]) => (name === "extensions" ? Object.keys(value ?? {}) : name),
);
