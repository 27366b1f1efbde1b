// What a server sends that is not a reply: its notifications, and its questions for the user.
import type { ConnectionOptions } from "@larkspur/host/connections/connection";
import { type ElicitResult, isJSONRPCNotification } from "@modelcontextprotocol/client";
import type { CallOptions, Notification } from "../api.ts";

/** A server that sends notifications in an endless loop must not fill the memory. */
const MAX_NOTIFICATIONS = 10_000;

export class Inbox {
  readonly notifications: Notification[] = [];
  /** A question does not say which call it is for, so it goes to the newest call that can answer. */
  readonly answerers = new Set<NonNullable<CallOptions["answer"]>>();

  /** The options that make a connection fill this inbox. */
  readonly options: Pick<ConnectionOptions, "elicit" | "onConnect"> = {
    elicit: async (_server, question) => {
      const answer = await [...this.answerers].at(-1)?.(question);
      return (answer ?? { action: "decline" }) as ElicitResult;
    },
    // Notifications are taken from the transport, because the SDK drops a progress report that has
    // the wrong token, or that arrives together with the result.
    onConnect: async ({ transport }) => {
      if (!transport) return;
      const deliver = transport.onmessage;
      transport.onmessage = (message, extra): void => {
        if (isJSONRPCNotification(message) && this.notifications.length < MAX_NOTIFICATIONS) {
          const { _meta, ...params } = message.params ?? {};
          this.notifications.push({ method: message.method, params });
        }
        deliver?.(message, extra);
      };
    },
  };
}
