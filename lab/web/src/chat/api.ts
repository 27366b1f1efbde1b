// The routes of the Chat view.
import { suggestionsOf } from "@larkspur/client/suggestions";
import { UsageError } from "@larkspur/platform/errors";
import { UriTemplate } from "@modelcontextprotocol/client";
import type { Hono } from "hono";
import * as z from "zod";
import type { Lab } from "../lab.ts";
import { actionsOf, type Offer } from "../menu.ts";
import { routesOn, serversIn } from "../route.ts";
import type { Chats } from "./chats.ts";
import { type Drawing, drawing } from "./drawing.ts";
import type { StepDetails } from "./steps.ts";
import type { ListedThread, Setup } from "./thread-servers.ts";
import type { Entries } from "./transcript.ts";
import type { View } from "./view.ts";

export interface ChatReplies {
  "chat/about": { model: string; drawing: Drawing; threads: ListedThread[] };
  "chat/setup": Setup;
  /** Example messages for some servers. */
  "chat/suggestions": string[];
  /** The prompts and resources of some servers, for the pickers. */
  "chat/offers": (Offer & { id: string; server: string })[];
  "chat/uri": string;
  "chat/view": View;
  "chat/entries": Entries;
  "chat/step": StepDetails;
  "chat/send": null;
  "chat/answer": null;
  "chat/stop": null;
}

/** The commands that go to another thread. */
const MOVES = /^\/((new|fork)(\s|$)|threads\s+\S)/;

export function chatRoutes(app: Hono, lab: Lab, chats: Chats): void {
  const route = routesOn<ChatReplies>(app);
  const thread = z.string().transform((name) => chats.get(name));
  const ids = serversIn(lab);

  route("chat/about", {}, async () => ({
    model: chats.defaultModel,
    drawing: await drawing(),
    threads: await chats.threadServers.list(),
  }));
  route("chat/setup", { thread }, ({ thread }) => chats.threadServers.setupOf(thread.name));
  route("chat/suggestions", { ids }, ({ ids: servers }) => {
    // A variant is tried with its default's lines, which show how it differs.
    const defaults = servers.map((each) => lab.server(each.registration.variantOf ?? "") ?? each);
    return suggestionsOf(defaults.map(({ registration }) => registration.entry));
  });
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
  route("chat/entries", { thread, turns: z.int().min(1) }, ({ thread, turns }) =>
    thread.transcript.entries(turns),
  );
  route("chat/step", { thread, index: z.int() }, ({ thread, index }) => thread.step(index));

  const sides = z.array(z.strictObject({ thread, ids })).min(1).max(2);
  const file = z.strictObject({
    name: z.string().max(255),
    bytes: z.base64().transform((text) => Buffer.from(text, "base64")),
  });
  const setting = {
    sides,
    key: z.string().max(100).optional(),
    line: z.string().optional(),
    files: z.array(file).default([]),
    model: z.string(),
    tools: z.enum(["all", "relevant"]).optional(),
  };
  route("chat/send", setting, ({ sides, key, line, files, model, tools }) => {
    const isPair = sides.length > 1;
    if (isPair && MOVES.test(line ?? ""))
      throw new UsageError(
        "Side by side there are two threads, and that command moves only one. Press New thread, or choose another under Thread.",
      );
    if (files.length > 0 && /^\/[a-z]+(\s|$)/i.test(line ?? ""))
      throw new UsageError("A command takes no files. Send them with a message of their own.");
    const idle = sides.filter(({ thread }) => !thread.isBusy);
    if (line !== undefined && idle.length < sides.length)
      throw new UsageError("The last message is still under way. Wait for it, or press Stop.");
    const runs = idle.map(({ thread, ids: servers }) => {
      // Side by side, each thread has data of its own, so that neither sees a write that the other does not.
      const entries = servers.map((each) => each.entryFor(isPair ? thread.name : undefined));
      return { thread, setting: { servers, entries, model, tools, isPair } };
    });
    for (const { thread, setting } of runs) thread.begin({ key, line, files }, setting);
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
