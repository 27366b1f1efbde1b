// The routes of the page's API. Secrets are masked where a server's text comes in, and not in whole
// replies, so that a secret which equals an id can't change that id.
import { setTimeout as sleep } from "node:timers/promises";
import { suggest } from "@larkspur/client/commands/complete";
import { requestSchema } from "@larkspur/compare/calls/requests";
import { estimatedTokens, inspect, type Report } from "@larkspur/compare/inspect/report";
import { RULE_NAMES } from "@larkspur/compare/inspect/rules";
import { emptySurvey } from "@larkspur/compare/survey";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { Hono } from "hono";
import * as z from "zod";
import { type Adding, type AddReplies, addRoutes } from "./add-server.ts";
import { type AppReplies, appRoutes } from "./apps/api.ts";
import { type ChatReplies, chatRoutes } from "./chat/api.ts";
import type { Chats } from "./chat/chats.ts";
import { type Contrast, contrastOf } from "./contrast.ts";
import { type EvalReplies, evalRoutes } from "./evals/api.ts";
import { forPage } from "./for-page.ts";
import { type CallDetails, type CallSummary, History } from "./history.ts";
import type { Lab } from "./lab.ts";
import type { Status } from "./lab-server.ts";
import { type Menu, menuOf } from "./menu.ts";
import type { Registration } from "./registration.ts";
import type { Registry } from "./registry.ts";
import { routesOn, serverIn, serversIn } from "./route.ts";
import { type RequestResult, sendRequest } from "./send-request.ts";
import type { Held, LabSurvey } from "./withheld.ts";

interface ListedServer
  extends Pick<Registration, "id" | "origin" | "shows" | "variantOf" | "note"> {
  name: string;
  /** The package and version that the server's recording was made from. */
  recordedFrom?: string;
  starting?: string;
  hasScratchData: boolean;
}

/** The type of each route's reply. The page's code is type-checked against these too. */
export interface Replies extends ChatReplies, AppReplies, AddReplies, EvalReplies {
  servers: Omit<Registry, "servers"> & { servers: ListedServer[]; revision: number };
  /** The state that the page polls. When `revision` changes, the page fetches the rest again. */
  status: { revision: number; statuses: Status[]; calls: CallSummary[]; problem?: string };
  /** `statuses` and `held` are in the order of `servers`. */
  report: Report & { statuses: Status[]; held: Held[][]; estimate: number };
  relist: null;
  start: Status;
  stop: Status;
  reset: Status;
  "sign-in": { url?: string };
  menu: Menu;
  contrast: Contrast | null;
  complete: string[];
  call: RequestResult;
  "calls/send": null;
  "calls/repeat": null;
  "calls/get": CallDetails;
  "calls/cancel": null;
}

/** `sandbox` is the origin at which Apps are drawn. */
export function api(lab: Lab, chats: Chats, sandbox: string, adding: Adding): Hono {
  const { redact } = lab.connectionOptions;
  const app = new Hono().onError((error, c) =>
    c.json({ error: forPage(redact(messageOf(error))) }, error instanceof UsageError ? 400 : 500),
  );
  const route = routesOn<Replies>(app);
  const [server, several] = [serverIn(lab), serversIn(lab)];
  const oneOrTwo = several.min(1).max(2);
  const history = new History(redact);

  route("servers", {}, () => ({
    ...lab.registry,
    revision: lab.revision,
    servers: lab.registry.servers.map(
      ({ id, entry, origin, shows, variantOf, note, recording, starting, folder }) => ({
        id,
        name: entry.name,
        origin,
        shows: redact(shows),
        variantOf,
        note,
        starting,
        hasScratchData: folder !== undefined,
        recordedFrom: recording && `${recording.package} ${recording.version}`,
      }),
    ),
  }));
  route("status", {}, async () => {
    await lab.checkForChanges();
    const { revision, servers, problem } = lab;
    return {
      revision,
      statuses: servers.map(({ status }) => status),
      calls: history.summaries,
      problem,
    };
  });

  // With `waitMs`, a server that has not started within that time is reported as empty.
  const policy = z.enum(["prefix", "last-wins", "error"]);
  route(
    "report",
    { ids: several, policy, waitMs: z.int().max(10_000).optional() },
    async ({ ids, policy, waitMs }) => {
      const asked = ids.map((each) =>
        Promise.race<LabSurvey>([
          each.survey(),
          ...(waitMs === undefined ? [] : [sleep(waitMs, emptySurvey(each.registration.entry))]),
        ]),
      );
      const surveys = await Promise.all(asked);
      const report = await inspect(
        surveys.map(({ held: _held, ...survey }) => survey),
        policy,
      );
      return {
        ...report,
        warnings: report.warnings.map(forPage),
        findings: report.findings.toSorted(
          (a, b) => RULE_NAMES.indexOf(a.rule) - RULE_NAMES.indexOf(b.rule),
        ),
        statuses: ids.map(({ status }) => status),
        held: surveys.map(({ held = [] }) => held),
        estimate: estimatedTokens(report.totals.characters),
      };
    },
  );

  route("relist", {}, async () => {
    await Promise.all(lab.servers.map((each) => each.relist()));
    return null;
  });
  for (const name of ["start", "stop", "reset"] as const) {
    route(name, { id: server }, async ({ id: chosen }) => {
      await chosen[name]();
      return chosen.status;
    });
  }
  route("sign-in", { id: server }, async ({ id: chosen }) => ({ url: await chosen.signIn() }));

  const action = z.strictObject({
    kind: z.enum(["tool", "prompt", "resource"]),
    name: z.string(),
    uri: z.string().optional(),
  });
  const values = z.record(z.string(), z.unknown());
  const key = z.string().max(100);
  route("menu", { ids: oneOrTwo }, ({ ids }) => menuOf(ids));
  route("contrast", { ids: several.length(2) }, async ({ ids }) =>
    contrastOf(await Promise.all(ids.map((each) => each.survey()))),
  );
  route(
    "complete",
    {
      id: server,
      action,
      name: z.string(),
      value: z.string(),
      others: z.record(z.string(), z.string()).default({}),
    },
    async ({ id: chosen, action, name, value, others }) => {
      if (chosen.status.state !== "live") return [];
      const ref = action.uri
        ? { type: "ref/resource" as const, uri: action.uri }
        : { type: "ref/prompt" as const, name: action.name };
      const found = await suggest(chosen.connection, AbortSignal.timeout(2000), {
        ref,
        argument: { name, value },
        context: { arguments: others },
      }).catch(() => []);
      return found.map(redact);
    },
  );
  route("call", { ids: oneOrTwo, request: requestSchema }, ({ ids, request }) =>
    sendRequest(ids, request, { redact }),
  );
  route("calls/send", { key, ids: oneOrTwo, action, values }, ({ ids, ...sent }) => {
    history.send({ ...sent, ids: ids.map(({ registration }) => registration.id) }, ids);
    return null;
  });
  route("calls/repeat", { key, of: key }, ({ key, of }) => {
    const sent = history.original(of);
    const servers = sent.ids.flatMap((id) => lab.server(id) ?? []);
    if (servers.length < sent.ids.length)
      throw new UsageError("That call's server is no longer in your config.");
    history.send({ ...sent, key }, servers);
    return null;
  });
  route("calls/get", { key }, ({ key }) => history.get(key));
  route("calls/cancel", { key }, ({ key }) => {
    history.cancel(key);
    return null;
  });

  addRoutes(app, lab, adding);
  evalRoutes(app);
  chatRoutes(app, lab, chats);
  appRoutes(app, lab, chats, sandbox);
  return app;
}
