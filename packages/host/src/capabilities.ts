import type { ClientCapabilities } from "@modelcontextprotocol/client";

/**
 * What Larkspur tells every server that it supports. A server may choose its tools by this, so it is
 * the same in every command, even in one that has nobody to answer a question.
 */
export const CLIENT_CAPABILITIES: ClientCapabilities = { elicitation: { form: {}, url: {} } };
