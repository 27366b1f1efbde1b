// The routes of the Chat view.
import { randomUUID } from "node:crypto";
import type { ThreadRecord } from "@larkspur/client/threads/record";
import { UsageError } from "@larkspur/platform/errors";
import { UriTemplate } from "@modelcontextprotocol/client";
import type { Hono } from "hono";
import * as z from "zod";
import type { Lab } from "../lab.ts";
import { actionsOf, type Offer } from "../menu.ts";
import { routesOn, serversIn } from "../route.ts";
import type { Chats } from "./chats.ts";
import type { View } from "./conversation.ts";
import { type Drawing, drawing } from "./drawing.ts";
import type { StepDetails } from "./steps.ts";
import type { Images, ShownMessage } from "./turns.ts";

export interface ChatReplies {
  "chat/about": { model: string; drawing: Drawing; threads: ThreadRecord[] };
  /** The prompts and resources of some servers, for the pickers. */
  "chat/offers": (Offer & { id: string; server: string })[];
  "chat/uri": string;
  "chat/view": View;
  /** The last turns, how many there are, and the images of the turn under way, by their call's id. */
  "chat/turns": { turns: ShownMessage[][]; total: number; images: Record<string, Images> };
  "chat/step": StepDetails;
  "chat/send": null;
  "chat/answer": null;
  "chat/stop": null;
}

export function chatRoutes(app: Hono, lab: Lab, chats: Chats): void {
  const route = routesOn<ChatReplies>(app);
  const thread = z.string().transform((name) => chats.get(name));
  const ids = serversIn(lab);

  route("chat/about", {}, async () => ({
    model: chats.defaultModel,
    drawing: await drawing(),
    threads: await chats.store.list(),
  }));
  route("chat/offers", { ids }, async ({ ids: servers }) => {
    const lists = servers.map(async (server) => {
      const found = await server.survey();
      const offers = actionsOf({ ...found, tools: [] }).filter(
        ({ kind, uri }) => kind === "prompt" || uri,
      );
      return offers.map((offer) => ({ ...offer, id: server.registration.id, server: found.name }));
    });
    return (await Promise.all(lists)).flat();
  });
  route(
    "chat/uri",
    { uri: z.string(), values: z.record(z.string(), z.string()) },
    ({ uri, values }) => new UriTemplate(uri).expand(values),
  );

  route("chat/view", { thread, after: z.number().optional() }, ({ thread, after }) =>
    thread.view(after),
  );
  route("chat/turns", { thread, last: z.int().min(1) }, async ({ thread, last }) => {
    const turns = await thread.turns();
    return {
      turns: turns.slice(-last),
      total: turns.length,
      images: Object.fromEntries(thread.images),
    };
  });
  route("chat/step", { thread, index: z.int() }, ({ thread, index }) => thread.step(index));

  const sides = z.array(z.strictObject({ thread, ids })).min(1).max(2);
  const setting = {
    sides,
    line: z.string().optional(),
    model: z.string(),
    tools: z.enum(["all", "relevant"]).optional(),
  };
  route("chat/send", setting, ({ sides, line, model, tools }) => {
    const idle = sides.filter(({ thread }) => !thread.isBusy);
    if (line !== undefined && idle.length < sides.length)
      throw new UsageError("The last message is still under way. Wait for it, or press Stop.");
    const runs = idle.map(({ thread, ids: servers }) => {
      // Side by side, each thread has data of its own, so that neither sees a write that the other does not.
      const entries = servers.map((each) =>
        each.entryFor(sides.length > 1 ? thread.name : undefined),
      );
      // A single thread works on the data that the Call view uses too.
      const onWrite = (name: string): unknown =>
        sides.length === 1 &&
        servers.find(({ connection }) => connection.name === name)?.writes.push(randomUUID());
      return { thread, setting: { servers, entries, model, tools, onWrite } };
    });
    for (const { thread, setting } of runs) thread.begin(line, setting);
    return null;
  });
  route(
    "chat/answer",
    { thread, number: z.int(), text: z.string().optional() },
    ({ thread, number, text }) => {
      thread.answer(number, text);
      return null;
    },
  );
  route("chat/stop", { thread }, async ({ thread }) => {
    await thread.stop();
    return null;
  });
}
